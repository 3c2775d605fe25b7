"""The state of a siege: every figure's hit points, and who is still there."""

from __future__ import annotations

import copy
import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import chain, filterfalse

from dicexl.combat.events import DEAD, LEFT, OUT
from dicexl.dice.stream import WORD, Stream
from dicexl.dice.throwing import Thrower
from dicexl.scenes.siege.model import Event, Siege, Unit


class Field:
    def __init__(self, siege: Siege, stream: Stream) -> None:
        self._units = sorted(siege.units, key=lambda unit: unit.figures.start)
        self.unit_of = [unit for unit in self._units for _ in unit.figures]
        self.full_hp = [
            max(1, hp)
            for unit in self._units
            for hp in Thrower(unit.hp, stream.branch(unit.name, "hp")).totals(len(unit.figures))
        ]
        # By figure, for the inner loop of a volley: the number of its `defences`, and how many of the WORD
        # draws strike its cover.
        self.defences = list(dict.fromkeys(unit.defences for unit in self._units))
        numbers = {defences: number for number, defences in enumerate(self.defences)}
        self.defences_of = [numbers[unit.defences] for unit in self.unit_of]
        covers = {unit: round(unit.cover * WORD) for unit in self._units}
        self.cover = [covers[unit] for unit in self.unit_of]
        self._breaking = {
            unit: len(unit.figures) - max(1, math.ceil(unit.breaks * len(unit.figures)))
            for unit in self._units
            if unit.breaks is not None
        }
        self._first_arrival = [
            min(unit.arrives for unit in self._units if unit.side == side) for side in (0, 1)
        ]

        self.round = 0
        # `hp` includes temporary hit points. As those go first, the rest is the lesser of it and `_own_hp`.
        self.hp = [hp + unit.temp_hp for hp, unit in zip(self.full_hp, self.unit_of)]
        self._own_hp = list(self.full_hp)
        self.stun: list[float] = [unit.stun or math.inf for unit in self.unit_of]
        # How each figure left the fight, and in which round.
        self.fates: dict[int, tuple[str, int]] = {}
        # How many of each unit have no fate yet, whether or not it has arrived.
        self.remaining = {unit: len(unit.figures) for unit in self._units}
        # Each side's figures on the field, in order. These lists are replaced, never changed.
        self.standing: list[Sequence[int]] = [(), ()]

    def copy(self) -> Field:
        other = copy.copy(self)
        other.hp, other.standing = list(self.hp), list(self.standing)
        other._own_hp, other.stun = list(self._own_hp), list(self.stun)
        other.fates, other.remaining = dict(self.fates), dict(self.remaining)
        return other

    def hp_left(self, figure: int) -> int:
        return min(self.hp[figure], self._own_hp[figure])

    def present(self, unit: Unit) -> int:
        return self.remaining[unit] if unit.arrives <= self.round else 0

    def is_beaten(self, side: int) -> bool:
        """A side with nobody on the field has lost, even if more are on their way."""
        return not self.standing[side] and self.round >= self._first_arrival[side]

    def awaited(self, side: int) -> list[Unit]:
        return [u for u in self._units if u.side == side and u.arrives > self.round and self.remaining[u]]

    def targets_of(self, side: int, prefers: range | None) -> Sequence[int]:
        enemies = self.standing[1 - side]
        if prefers is None:
            return enemies
        first, last = bisect_left(enemies, prefers.start), bisect_left(enemies, prefers.stop)
        return enemies[first:last] or enemies

    def admit(self, units: Sequence[Unit]) -> None:
        for side in (0, 1):
            joining = chain.from_iterable([unit.figures for unit in units if unit.side == side])
            self.standing[side] = sorted(
                [*self.standing[side], *filterfalse(self.fates.__contains__, joining)]
            )

    def apply(self, event: Event, amount: int) -> bool:
        """Let an event happen, and say whether anyone was still there for it."""
        figures = [figure for figure in event.figures if figure not in self.fates]
        if event.change.fate == LEFT:
            self.remove(figures, LEFT)
            return bool(figures)
        for figure in figures:
            if event.change.sign > 0:
                own = self.hp_left(figure)
                self._own_hp[figure] = min(own + amount, self.full_hp[figure])
                self.hp[figure] += self._own_hp[figure] - own
            else:
                self.hp[figure] = 0 if event.change.fate else self.hp[figure] - amount
        self.remove([figure for figure in figures if self.hp[figure] <= 0], DEAD)
        return bool(figures)

    def remove(self, figures: Iterable[int], fate: str) -> None:
        """Take figures out of the fight, and any unit that this breaks. A living casualty is out."""
        fates, remaining, ending = self.fates, self.remaining, (fate, self.round)
        shaken = set()
        for figure in figures:
            fates[figure] = ending if fate == LEFT or self.hp[figure] <= 0 else (OUT, self.round)
            unit = self.unit_of[figure]
            remaining[unit] -= 1
            shaken.add(unit)
        for unit in shaken:
            if remaining[unit] <= self._breaking.get(unit, -1):
                for figure in unit.figures:
                    fates.setdefault(figure, (LEFT, self.round))
                remaining[unit] = 0
        for side in {unit.side for unit in shaken}:
            self.standing[side] = list(filterfalse(fates.__contains__, self.standing[side]))
