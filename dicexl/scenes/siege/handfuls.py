"""The root method for sieges: one handful of real dice stands for a unit's hits over a chunk of rounds."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from dicexl.combat.methods.exact import Armour, hit_odds
from dicexl.combat.methods.root import shrunk_total
from dicexl.dice.distribution import Budget, repeat
from dicexl.dice.odds import can_be_negative, extremes, mean, odds
from dicexl.dice.stream import Die, Stream
from dicexl.dice.throwing import Thrower
from dicexl.dice.tree import Dice, critical
from dicexl.errors import LimitError, Mistakes
from dicexl.scenes.siege.field import Field
from dicexl.scenes.siege.reading import Unit
from dicexl.scenes.siege.shooting import Shooter

# Shares of a point are carried from hit to hit in these parts, so that rounding loses nothing.
_PARTS = 10**9


class Throw(NamedTuple):
    round: int
    expected_hits: Fraction
    handful: int
    roll: int
    total: int
    typed: bool


class HandfulShooter(Shooter):
    def __init__(self, units: Sequence[Unit], damage: Dice, stream: Stream) -> None:
        super().__init__(units, damage, stream)
        self._stream = stream
        self.throws: list[Throw] = []
        self._planned: dict[int, Sequence[int]] = {}
        self._planned_for = 0
        self._hits_carried = Fraction(1, 2)
        self._damage_carried = _PARTS // 2

    def throw_for(self, field: Field, rounds: range) -> None:
        """Plan a whole chunk. An event may cut it short, but must not change the rounds before itself."""
        self._planned, self._planned_for = {}, field.present(self.unit)
        targets = field.targets_of(self.unit)
        shots = list(accumulate(map(self.shots_each, rounds), initial=0))
        if not targets:
            return
        exposed = Counter(field.unit_of[target] for target in targets)
        chance = sum(
            count * _hit_chance(self.unit, enemy) * (1 - enemy.cover) for enemy, count in exposed.items()
        )
        expected = Fraction(self._planned_for * shots[-1] * chance, len(targets))
        if not expected:
            return
        total = self._throw(expected, rounds.start)
        count = max(1, math.floor(expected + Fraction(1, 2)))
        # Odd hits fall in a drawn round, or chunks that are cut short would always gain or lose them.
        offset = Die(shots[-1], self._stream.branch("spread", rounds.start)).take(1)[0] - 1
        ends = [(count * so_far + offset) // shots[-1] for so_far in shots]
        for number, first, last in zip(rounds, ends, ends[1:]):
            self._planned[number] = [
                total * (hit + 1) // count - total * hit // count for hit in range(first, last)
            ]

    def shoot(self, field: Field, shots: int, targets: Sequence[int], slain: list[int]) -> tuple[int, int]:
        planned = self._planned.get(field.round)
        if not planned:
            return 0, 0
        # Those who have fallen since the throw take their share of the hits with them.
        self._hits_carried += Fraction(len(planned) * field.present(self.unit), self._planned_for)
        hits, self._hits_carried = divmod(self._hits_carried, 1)
        dealt = 0
        for hit, target in zip(planned[:hits], self.aim(field, targets)):
            parts = hit * _share_through(self.unit, self.damage, field.unit_of[target])
            damage, self._damage_carried = divmod(parts + self._damage_carried, _PARTS)
            dealt += damage
            if 0 < field.hp[target] <= damage:
                slain.append(target)
            field.hp[target] -= damage
        return hits, dealt

    def _throw(self, expected: Fraction, round_number: int) -> int:
        unit = self.unit
        handful = unit.handful or max(1, (math.isqrt(math.floor(4 * expected)) + 1) // 2)
        typed = len(self.throws) < len(unit.throws)
        if typed:
            roll = unit.throws[len(self.throws)]
            if not _handful_can_show(self.damage, handful, roll):
                low, high = (handful * end for end in extremes(self.damage))
                problem = f"{handful} × {self.damage.text} ({low} to {high}), which can't show {roll}"
                raise Mistakes([f"{unit.throws_place}: The handful for round {round_number} is {problem}."])
        else:
            roll = sum(Thrower(self.damage, self._stream.branch("handful", round_number)).totals(handful))
        total = max(0, shrunk_total(handful * mean(self.damage), expected / handful, roll, 0))
        self.throws.append(Throw(round_number, expected, handful, roll, total, typed))
        return total


def _hit_chance(unit: Unit, enemy: Unit) -> Fraction:
    if unit.attack is None:
        return unit.hit or Fraction(0)
    return Fraction(min(19, max(1, 21 + unit.attack - enemy.ac)), 20)


@lru_cache(maxsize=1024)
def _share_through(unit: Unit, damage: Dice, enemy: Unit) -> int:
    """The mean of what truly gets through the enemy's Defence, criticals included, over the dice's mean."""
    if mean(damage) <= 0:
        return 0
    through = _mean_through(damage, enemy.defence)
    if unit.attack is not None:
        criticals = Fraction(1, 20) / _hit_chance(unit, enemy)
        through += criticals * (_mean_through(critical(damage), enemy.defence) - through)
    return round(_PARTS * through / mean(damage))


def _mean_through(damage: Dice, defence: int) -> Fraction:
    return hit_odds(damage, Armour(defence)).mean if defence or can_be_negative(damage) else mean(damage)


def _handful_can_show(damage: Dice, handful: int, roll: int) -> bool:
    try:
        return roll in repeat(odds(damage), handful, Budget(damage.text))
    except LimitError:
        low, high = extremes(damage)
        return handful * low <= roll <= handful * high
