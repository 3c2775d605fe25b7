"""The look-up card: from one real throw to the damage of many rounds."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from dicexl.combat.methods.root import HANDY_ROLLS, root_total
from dicexl.dice.notation import parse
from dicexl.dice.odds import can_be_negative, can_show, mean, odds
from dicexl.dice.tree import Dice
from dicexl.errors import DiceError, LimitError
from dicexl.functions.attacks import damage
from dicexl.functions.rolls import collapse
from dicexl.printing.cell_text import shown
from dicexl.printing.typesetting import Data, Pdf, typeset
from dicexl.wording import counted, show

MAX_COLUMNS = 24
# The chance, at each end, of the throws that a crowded card may leave out.
_RARE = Fraction(1, 10_000)
# In points: the room for the table's rows on either paper, and the sizes of type that are worth printing.
_WIDTH, _HEIGHT = 510, 490
_SMALLEST_TYPE, _LARGEST_TYPE = 8.5, 14
# In sizes of the type.
_DIGIT, _PADDING, _LINE, _THROW_COLUMN = 0.47, 0.6, 1.12, 3.6
_MOST_PANELS = 6
_EXAMPLE_ROUNDS = 4


class _Fit(NamedTuple):
    """A size of type, and the number of panels that the throws stand in side by side."""

    size: float
    panels: int


def card(text: str, rolls: Sequence[Fraction], defences: Sequence[int], method: str, paper: str) -> Pdf:
    dice = parse(text)
    if not rolls or not defences:
        raise DiceError("A card needs at least one number for --rolls and one for --defence.")
    if len(rolls) * len(defences) > MAX_COLUMNS:
        raise LimitError(
            f"A card has room for {MAX_COLUMNS} columns, but {len(rolls)} --rolls for each of "
            f"{len(defences)} --defence make {len(rolls) * len(defences)}. Put some on a second card."
        )
    throws, fit, is_whole = _throws_that_fit(dice, rolls, len(defences))
    total = damage if method == "exact" else collapse
    columns = [
        [shown(total(text, count, defence, throw)) for throw in throws]
        for defence in defences
        for count in rolls
    ]
    rows = list(zip(map(shown, throws), *columns, strict=True))
    height = math.ceil(len(rows) / fit.panels)
    data = {
        "dice": shown(dice.text),
        "method": method,
        "rolls": [show(count) for count in rolls],
        "defences": list(map(str, defences)),
        "size": fit.size,
        "digits": max(len(text) for column in (*columns, map(show, rolls)) for text in column),
        "panels": [rows[first : first + height] for first in range(0, len(rows), height)],
        "is-whole": is_whole,
        "mean": shown(float(mean(dice))),
        "stops-at-zero": any(defences) or not can_be_negative(dice),
        "example": _example(dice, defences),
        "roots": [[show(count), show(math.sqrt(count))] for count in HANDY_ROLLS],
    }
    return typeset("card", data, paper)


def _throws_that_fit(
    dice: Dice, rolls: Sequence[Fraction], defences: int
) -> tuple[Sequence[int], _Fit, bool]:
    """Every throw if there is room, or else all but the rarest; and whether that is every throw."""
    distribution = odds(dice)
    every = distribution.outcomes
    low, high = distribution.at_rank(_RARE), distribution.at_rank(1 - _RARE)
    usual = [throw for throw in every if low <= throw <= high]
    explodes = can_show(dice, every[-1] + 1)
    for throws in [usual] if explodes else [every, usual]:
        fit = _best_fit(throws, rolls, defences)
        if fit.size >= _SMALLEST_TYPE:
            return throws, fit, throws is every
    if _best_fit(usual, [min(rolls)], 1).size >= _SMALLEST_TYPE:
        advice = "Give fewer --rolls or --defence, and put the rest on a second card."
    else:
        advice = "Use fewer or smaller dice, with more --rolls."
    raise LimitError(
        f"{counted(len(usual), 'throw')} of {dice.text} by {counted(len(rolls) * defences, 'column')} "
        f"can't be read on one page. {advice}"
    )


def _best_fit(throws: Sequence[int], rolls: Sequence[Fraction], defences: int) -> _Fit:
    """The largest type that fits. It goes by the widest possible totals, so a refusal waits for no sums."""
    ends = throws[0], throws[-1]
    digits = max(
        len(text) for count in rolls for text in (show(count), *(str(math.ceil(count) * e) for e in ends))
    )
    column = max(2, digits) * _DIGIT + _PADDING
    width = max(_THROW_COLUMN, column) + column * len(rolls) * defences + _PADDING
    fits = (
        _Fit(min(_LARGEST_TYPE, _WIDTH / (width * n), _HEIGHT / (math.ceil(len(throws) / n) * _LINE)), n)
        for n in range(1, _MOST_PANELS + 1)
    )
    return max(fits, key=lambda fit: fit.size)


def _example(dice: Dice, defences: Sequence[int]) -> Data:
    """A good throw, worked by pencil against the heaviest of the defences that it gets through."""
    throw, average = odds(dice).at_rank(Fraction(5, 6)), mean(dice)
    defence = max((defence for defence in defences if defence < average), default=0)
    luck = throw - average
    shrunk = luck / math.isqrt(_EXAMPLE_ROUNDS)
    steps: dict[str, Fraction | int] = {
        "throw": throw,
        "rounds": _EXAMPLE_ROUNDS,
        "defence": defence,
        "luck": luck,
        "root": math.isqrt(_EXAMPLE_ROUNDS),
        "shrunk": shrunk,
        "each": average + shrunk - defence,
        "total": root_total(dice, Fraction(_EXAMPLE_ROUNDS), defence, throw),
    }
    return {name: shown(float(value)) for name, value in steps.items()}
