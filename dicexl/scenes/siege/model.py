"""Two sides' units, and the events that befall them."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from dicexl.combat.attack import Attack
from dicexl.combat.defences import Defences
from dicexl.combat.events import Change
from dicexl.combat.rules import Rules
from dicexl.dice.tree import Dice


@dataclass(frozen=True, eq=False)
class Weapon:
    """One of a unit's attacks, and how it is used."""

    attack: Attack
    # By each figure in a round, times a throw of `shots_dice` if there are any.
    shots: Fraction
    shots_dice: Dice | None
    focuses: bool
    # The figures that it shoots at while any of them stand.
    prefers: range | None
    handful: int | None
    throws: tuple[int, ...]
    throws_place: str
    # The labels that set its dice apart from those of the unit's first attack.
    key: tuple[str | int, ...]


@dataclass(frozen=True, eq=False)
class Unit:
    """A row of Forces. Figures are numbered across the whole siege, and a side is 0 or 1."""

    side: int
    name: str
    figures: range
    hp: Dice
    stun: int | None
    temp_hp: int
    defences: Defences
    weapons: tuple[Weapon, ...]
    cover: Fraction
    arrives: int
    breaks: Fraction | None


@dataclass(frozen=True, eq=False)
class Event:
    round: int
    figures: tuple[int, ...]
    change: Change
    # Who it names, and its occurrence among the round's events that name the same.
    key: tuple[str, int]
    place: str


@dataclass(frozen=True)
class Siege:
    sides: tuple[str, ...]
    # In the GM's order. Figure numbers follow the names instead, so that sorting rows changes nothing.
    units: tuple[Unit, ...]
    events: tuple[Event, ...]
    rules: Rules

    @property
    def starting_strength(self) -> dict[str, int]:
        return {
            name: sum(len(unit.figures) for unit in self.units if unit.side == side and unit.arrives == 1)
            for side, name in enumerate(self.sides)
        }
