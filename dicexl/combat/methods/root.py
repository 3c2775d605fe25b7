"""The pencil method: one roll stands in for R rolls once its luck is shrunk by √R."""

from __future__ import annotations

import math
from fractions import Fraction

from dicexl.combat.hit import Hit
from dicexl.dice.odds import can_be_negative, can_show, extremes, mean
from dicexl.dice.tree import Dice, Pool
from dicexl.errors import DiceError, LimitError
from dicexl.tables.values import plain, read_amount
from dicexl.wording import show

MAX_ROLLS = 100_000
HANDY_ROLLS = tuple(Fraction(halves, 2) ** 2 for halves in range(4, 17))


def read_rolls(value: object) -> Fraction:
    rolls = read_amount(value)
    if rolls > MAX_ROLLS:
        raise LimitError(f"One roll can stand in for at most {MAX_ROLLS:,} rolls.")
    return rolls


def check_roll(dice: Dice, roll: int) -> int:
    if not can_show(dice, roll):
        low, high = extremes(dice)
        hint = "" if low <= roll <= high else f"; a throw is from {low} to {high}"
        raise DiceError(f"{dice.text} can't show {roll}{hint}.")
    return roll


def shrunk_total(average: Fraction, rolls: Fraction, roll: Fraction | int, defence: Fraction | int) -> int:
    """R × (mean − defence) + √R × (roll − mean), rounded down in integers so that no point is lost."""
    base = rolls * (average - defence)
    luck = (roll - average) * base.denominator
    square = luck * luck * rolls
    root = math.isqrt(math.floor(square))
    if luck < 0:
        root = -root - (root * root != square)
    return (base.numerator + root) // base.denominator


def root_total(dice: Dice, rolls: Fraction, defence: Fraction | int, roll: int) -> int:
    total = shrunk_total(mean(dice), rolls, roll, defence)
    return total if not defence and can_be_negative(dice) else max(0, total)


def root_harm(hit: Hit, rolls: Fraction, roll: int) -> int:
    """The pencil total of many hits. Saves and resistance scale the dice by their share, before Defence."""
    share = hit.share_before_defence
    return max(0, shrunk_total(share * mean(hit.attack.dice), rolls, share * roll, hit.defences.defence))


def root_steps(dice: Dice, rolls: Fraction, defence: Fraction, roll: int) -> tuple[tuple[str, float], ...]:
    average, root = mean(dice), math.sqrt(rolls)
    shrunk = float(roll - average) / root if root else 0.0
    each = float(average - defence) + shrunk
    return (
        (f"Roll {dice.text}", roll),
        ("Mean of the dice", plain(average)),
        ("Roll less the mean", plain(roll - average)),
        (f"Square root of {show(rolls)}", root),
        ("Difference divided by the root", shrunk),
        ("Add the mean back", float(average) + shrunk),
        (f"Less defence {show(defence)}", each),
        (f"Times {show(rolls)}", each * float(rolls)),
        ("Total, rounded down", root_total(dice, rolls, defence, roll)),
    )


def nearest_handy(rolls: Fraction) -> Fraction:
    """The nearest square or half-square, whose root is easy to divide by."""
    below = max(2, math.isqrt(math.floor(4 * rolls)))
    squares = (Fraction(halves, 2) ** 2 for halves in (below, below + 1))
    return min(squares, key=lambda square: abs(square - rolls))


def finer_split(dice: Dice, rolls: Fraction) -> tuple[str, int] | None:
    """The same number of dice, regrouped so that the handful is nearer to R, which gives finer results."""
    pool, everything = dice.node, rolls
    if not isinstance(pool, Pool) or pool.modifiers or pool.successes:
        return None
    everything *= pool.size
    if everything.denominator != 1 or not everything:
        return None
    count = everything.numerator
    handful = next(size for size in range(math.isqrt(count), 0, -1) if count % size == 0)
    if handful == pool.size or abs(count // handful - handful) >= abs(rolls - pool.size):
        return None
    return f"{handful}{pool.name[pool.name.index('d') :]}", count // handful
