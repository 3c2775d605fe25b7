"""The exact method: the true total of many hits, read at the rank of one roll."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from dicexl.budget import odds_budget
from dicexl.combat.hit import Harm, Hit
from dicexl.combat.hit_odds import harm_odds
from dicexl.dice.distribution import Distribution, certain, repeat, repeat_steps
from dicexl.dice.long_sums import long_sum
from dicexl.dice.odds import odds
from dicexl.dice.stream import WORD, Stream
from dicexl.dice.tree import Dice
from dicexl.wording import show

# Past this many steps, fixed point is quicker than whole-number weights.
_FIXED_POINT_FROM = 100_000
# Fixed point is this close, so a total that is truly on a half must still round down.
_TOLERANCE = Fraction(1, 10**9)


def exact_harm(hit: Hit, rolls: Fraction, roll: int, thrown: Dice | None = None) -> Harm:
    """The mean of the true total over the band of ranks that `roll` occupies, on other dice if `thrown`."""
    low, high = _band(thrown or hit.attack.dice, roll)
    return _read_off(hit, rolls, high - low, lambda total: total.mean_between(low, high))


def drawn_harm(hit: Hit, rolls: Fraction, roll: int, stream: Stream) -> Harm:
    """The true total at a random point of the band, which is as if every die had been thrown."""
    low, high = _band(hit.attack.dice, roll)
    words = stream.words()
    point = low + (high - low) * Fraction(2 * (next(words) * WORD + next(words)) + 1, 2 * WORD * WORD)
    return _read_off(hit, rolls, high - low, lambda total: total.at_rank(point))


def equivalent_roll(thrown: Dice, roll: int, other: Dice) -> Fraction | int:
    """What `other` dice show, on average, over the band of ranks that `roll` occupies."""
    return roll if other is thrown else odds(other).mean_between(*_band(thrown, roll))


def _band(dice: Dice, roll: int) -> tuple[Fraction, Fraction]:
    distribution = odds(dice)
    # Exploding dice can pass the point where their odds stop.
    roll = max(distribution.outcomes[0], min(roll, distribution.outcomes[-1]))
    while roll not in distribution:
        roll += 1
    return distribution.chance_below(roll), distribution.chance_below(roll + 1)


def _read_off(
    hit: Hit, rolls: Fraction, band: Fraction, read: Callable[[Distribution], Fraction | int]
) -> Harm:
    # Eighteen digits beyond the band's own, in steps of eight so that most rolls share one sum.
    digits = 8 * math.ceil((18 + math.log10(band.denominator) - math.log10(band.numerator)) / 8)
    whole, part = divmod(rolls, 1)

    def total_of(each: Distribution) -> int:
        total = Fraction(read(_true_total(hit.attack.dice, each, whole, digits)))
        if part:
            total += part * (read(_true_total(hit.attack.dice, each, whole + 1, digits)) - total)
        return math.ceil(total - Fraction(1, 2) - _TOLERANCE)

    odds = harm_odds(hit)
    hp = total_of(odds.hp)
    return Harm(
        hp, total_of(odds.stun) if hit.attack.style else math.floor(hp * (hit.rules.stun_multiplier or 0))
    )


@lru_cache(maxsize=64)
def _true_total(dice: Dice, hit: Distribution, hits: int, digits: int) -> Distribution:
    if not hits or len(hit) == 1:
        return certain(hits * hit.outcomes[0])
    budget = odds_budget(f"{show(hits)} hits of {dice.text}")
    if hits == 1 or repeat_steps(hit, hits) <= _FIXED_POINT_FROM:
        return repeat(hit, hits, budget)
    return long_sum(hit, hits, digits, budget)
