"""Many shots at once, and the quick estimate of what they do to the defenders."""

from __future__ import annotations

from fractions import Fraction

from dicexl.dice.distribution import MAX_STEPS
from dicexl.dice.stream import Die, Stream
from dicexl.dice.throwing import Thrower
from dicexl.dice.tree import Dice
from dicexl.errors import LimitError

MAX_SHOTS = 1_000_000
_RUNGS = tuple(Fraction(2) ** power for power in (-3, -2, -1, 1, 2, 3))


def volley_total(shots: int, chance: Fraction, dice: Dice, defence: int, stream: Stream) -> int:
    if shots * chance * dice.effort > MAX_STEPS:
        raise LimitError(f"{shots:,} shots of {dice.text} are past the limit of a few seconds' work.")
    most = chance.numerator
    hits = sum(face <= most for face in Die(chance.denominator, stream.branch("hits")).take(shots))
    return sum(
        total - defence for total in Thrower(dice, stream.branch("damage")).totals(hits) if total > defence
    )


def estimate_casualties(total: Fraction, defenders: int, hp: Fraction) -> tuple[int, int, int, int]:
    """Dead, badly hurt, lightly hurt and whole. It doesn't conserve damage, so rosters never use it."""
    average, per_rung = total / defenders, defenders // len(_RUNGS)
    groups = [(average * rung, per_rung) for rung in _RUNGS] + [(average, defenders % len(_RUNGS))]
    dead, half, quarter = (sum(size for damage, size in groups if damage >= hp / part) for part in (1, 2, 4))
    return dead, half - dead, quarter - half, defenders - quarter
