"""Draw a distribution in the terminal."""

from fractions import Fraction
from itertools import groupby

from dicexl.cli.terminal import say
from dicexl.dice.distribution import Distribution
from dicexl.dice.odds import mean, odds
from dicexl.dice.tree import Dice
from dicexl.wording import show

_MOST_BARS, _LONGEST_BAR = 48, 40
# Tails rarer than this join the bar next to them.
_TAIL = Fraction(1, 10_000)


def draw_odds(dice: Dice) -> None:
    distribution = odds(dice)
    bars = _bars(distribution)
    labels = [str(low) if low == high else f"{low} to {high}" for low, high in bars]
    chances = [distribution.chance_below(high + 1) - distribution.chance_below(low) for low, high in bars]
    width = max(map(len, ["Roll", *labels]))
    say(f"{dice.text}: mean {show(mean(dice))}")
    say(f"{'Roll':>{width}}   Chance  At least")
    at_least = Fraction(1)
    for label, chance in zip(labels, chances, strict=True):
        bar = "#" * round(_LONGEST_BAR * chance / max(chances))
        say(f"{label:>{width}}  {float(chance):7.2%}  {float(at_least):8.2%}  {bar}".rstrip())
        at_least -= chance


def _bars(distribution: Distribution) -> list[tuple[int, int]]:
    """The lowest and highest outcome of each bar."""
    if len(distribution) <= _MOST_BARS:
        return [(outcome, outcome) for outcome in distribution.outcomes]
    first, last = distribution.at_rank(_TAIL), distribution.at_rank(1 - _TAIL)
    step = (last - first) // _MOST_BARS + 1
    groups = groupby(distribution.outcomes, lambda outcome: (min(max(outcome, first), last) - first) // step)
    return [(outcomes[0], outcomes[-1]) for outcomes in (list(group) for _, group in groups)]
