"""Exact damage: the true total of many hits through armour, read at the rank of one roll."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from dicexl.dice.distribution import Budget, Distribution, certain, repeat, repeat_steps
from dicexl.dice.long_sums import long_sum
from dicexl.dice.odds import odds
from dicexl.dice.stream import WORD, Stream
from dicexl.dice.tree import Dice
from dicexl.tables.values import show

# Past this, fixed point is quicker than whole-number weights.
_MOST_EXACT_STEPS = 100_000
# Fixed point is this close, so a total that is truly on a half must still round down.
_TOLERANCE = Fraction(1, 10**9)


class Armour(NamedTuple):
    """All that stands between a hit's dice and a character."""

    defence: int
    save_chance: Fraction = Fraction(0)
    resisted: bool = False

    def through(self, dice_total: int, saved: bool = False) -> int:
        return max(0, (dice_total >> saved + self.resisted) - self.defence)


@lru_cache(maxsize=128)
def hit_odds(dice: Dice, armour: Armour) -> Distribution:
    saves = armour.save_chance.numerator
    cases = ((True, saves), (False, armour.save_chance.denominator - saves))
    return Distribution.gathered(
        (armour.through(total, saved), ways * weight)
        for saved, weight in cases
        if weight
        for total, ways in odds(dice)
    )


def exact_total(dice: Dice, rolls: Fraction, armour: Armour, roll: int) -> int:
    """The mean of the true total over the band of ranks that `roll` occupies."""
    low, high = _band(dice, roll)
    return _read_off(dice, rolls, armour, high - low, lambda total: total.mean_between(low, high))


def drawn_total(dice: Dice, rolls: Fraction, armour: Armour, roll: int, stream: Stream) -> int:
    """The true total at a random point of the band, which is as if every die had been thrown."""
    low, high = _band(dice, roll)
    words = stream.words()
    point = low + (high - low) * Fraction(2 * (next(words) * WORD + next(words)) + 1, 2 * WORD * WORD)
    return _read_off(dice, rolls, armour, high - low, lambda total: total.at_rank(point))


def _band(dice: Dice, roll: int) -> tuple[Fraction, Fraction]:
    distribution = odds(dice)
    # Exploding dice can pass the point where their odds stop.
    roll = max(distribution.outcomes[0], min(roll, distribution.outcomes[-1]))
    while roll not in distribution:
        roll += 1
    return distribution.chance_below(roll), distribution.chance_below(roll + 1)


def _read_off(
    dice: Dice,
    rolls: Fraction,
    armour: Armour,
    band: Fraction,
    read: Callable[[Distribution], Fraction | int],
) -> int:
    # Eighteen digits beyond the band's own, in steps of eight so that most rolls share one sum.
    digits = 8 * math.ceil((18 + math.log10(band.denominator) - math.log10(band.numerator)) / 8)
    whole, part = divmod(rolls, 1)
    total = Fraction(read(_true_total(dice, armour, whole, digits)))
    if part:
        total += part * (read(_true_total(dice, armour, whole + 1, digits)) - total)
    return math.ceil(total - Fraction(1, 2) - _TOLERANCE)


@lru_cache(maxsize=64)
def _true_total(dice: Dice, armour: Armour, hits: int, digits: int) -> Distribution:
    hit = hit_odds(dice, armour)
    if not hits or len(hit) == 1:
        return certain(hits * hit.outcomes[0])
    budget = Budget(f"{show(hits)} hits of {dice.text}")
    if hits == 1 or repeat_steps(hit, hits) <= _MOST_EXACT_STEPS:
        return repeat(hit, hits, budget)
    return long_sum(hit, hits, digits, budget)
