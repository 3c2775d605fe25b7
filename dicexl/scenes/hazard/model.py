"""A party, and the routes that it may take."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from dicexl.combat.attack import Attack
from dicexl.combat.defences import Defences
from dicexl.combat.hit import Hit
from dicexl.dice.odds import extremes
from dicexl.dice.tree import Dice
from dicexl.tables.quantities import Rate


@dataclass(frozen=True, eq=False)
class Character:
    name: str
    hp: int
    stun: int | None
    temp_hp: int
    defences: Defences
    hp_recovery: Rate | None
    stun_recovery: Rate | None
    move: Rate | None


@dataclass(frozen=True, eq=False)
class Leg:
    zone: str
    # The zone as typed, and its occurrence on the route.
    key: tuple[str, int]
    # The leg lasts this long, times a roll of `length_dice` if it has any.
    seconds: Fraction
    length_dice: Dice | None
    attack: Attack
    every: Fraction
    # For each of the party in order; None for those who are not hit.
    hits: tuple[Hit | None, ...]
    chance: Fraction
    throws: tuple[int, ...]
    place: str
    throws_place: str

    @property
    def longest(self) -> Fraction:
        return self.seconds * (extremes(self.length_dice)[1] if self.length_dice else 1)


@dataclass(frozen=True)
class Route:
    name: str
    legs: tuple[Leg, ...]


@dataclass(frozen=True)
class Hazards:
    party: tuple[Character, ...]
    routes: tuple[Route, ...]

    @property
    def starting_hp(self) -> dict[str, int]:
        return {character.name: character.hp for character in self.party}
