"""Two sides' units, and the events that befall them."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from dicexl.combat.attack import Attack
from dicexl.combat.defences import Defences
from dicexl.combat.events import Change
from dicexl.dice.tree import Dice


@dataclass(frozen=True, eq=False)
class Unit:
    """A row of Forces. Figures are numbered across the whole siege, and a side is 0 or 1."""

    side: int
    name: str
    figures: range
    hp: Dice
    defences: Defences
    # By each figure in a round.
    shots: Fraction
    attack: Attack | None
    cover: Fraction
    focuses: bool
    # The figures that it shoots at while any of them stand.
    prefers: range | None
    arrives: int
    breaks: Fraction | None
    handful: int | None
    throws: tuple[int, ...]
    throws_place: str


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

    @property
    def starting_strength(self) -> dict[str, int]:
        return {
            name: sum(len(unit.figures) for unit in self.units if unit.side == side and unit.arrives == 1)
            for side, name in enumerate(self.sides)
        }
