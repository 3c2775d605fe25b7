"""Columns and readers that several scenes' tables share."""

from __future__ import annotations

import math
import re
from collections.abc import Callable

from dicexl.dice.bounds import bounds
from dicexl.dice.notation import parse
from dicexl.dice.odds import mean
from dicexl.dice.roller import throw
from dicexl.dice.stream import Stream
from dicexl.dice.tree import Dice, pools
from dicexl.errors import LimitError
from dicexl.tables.records import Record
from dicexl.tables.schema import Column
from dicexl.tables.values import Remarked, left_out, read_dice, read_typed, read_whole, without

MAX_FIGURES = 100_000
MAX_ROUNDS = 1000
HP_ALIASES = "Hit points, Body, Health, Max HP"
_AS_PRINTED = re.compile(
    r"(?:hp )?(?P<figure>[0-9]+)(?: each)?(?: ?\((?:[0-9]+ hd; )?(?P<dice>[0-9]*d[0-9][0-9d +-]*)\)|"
    r"(?=[;,] [a-z]))"
    r"(?P<rest>[;,] .*| [a-z].*)?"
)


def rounds_from(least: int) -> Callable[[object], int]:
    """A number of rounds, with or without the word."""

    def read_round_count(value: object) -> int:
        if isinstance(value, str):
            value = re.sub(r"^rounds? ?| ?rounds?$", "", read_typed(value))
        return read_whole(value, least, MAX_ROUNDS)

    return read_round_count


def printed_hit_points(value: object) -> Remarked[tuple[int | None, Dice | None]]:
    """The figure and the dice of 84 (8d10 + 40); no figure if it is not written so."""
    found = _AS_PRINTED.fullmatch(read_typed(value)) if isinstance(value, str) else None
    if not found:
        return Remarked((None, None))
    dice = parse(found["dice"]) if found["dice"] else None
    return Remarked((read_whole(found["figure"], 1), dice), tuple(left_out(found["rest"] or "")))


def read_hit_points(value: object) -> Remarked[Dice]:
    """Dice or a number. Of 84 (8d10 + 40) it is the dice, unless the figure is not their average."""
    printed = printed_hit_points(value)
    figure, dice = printed.value
    if figure is not None:
        is_average = dice and figure == math.floor(mean(dice))
        return Remarked(dice if dice and is_average else parse(str(figure)), printed.remarks)
    dice = read_dice(value)
    if not any(pools(dice.node)):
        read_whole(dice.text, 1)
    return Remarked(dice)


def read_count(value: object) -> Dice:
    if not (isinstance(value, str) and re.search("d ?[0-9%{]", read_typed(value))):
        return parse(str(read_whole(value, 0, MAX_FIGURES)))
    dice = parse(value)
    if bounds(dice.node)[1] > MAX_FIGURES:
        raise LimitError(f"This can be at most {MAX_FIGURES:,}.")
    return dice


def most_count(record: Record) -> int:
    return max(0, bounds(record.get("Count").node)[1]) if record.get("Count") else 1


def thrown_count(record: Record, stream: Stream) -> int:
    """A row's Count, which is thrown once if it is dice."""
    dice = record.get("Count")
    return max(0, throw(dice, stream.branch("count"))) if dice else 1


def read_score(value: object) -> int:
    return read_whole(without(r" ?\([-+]?[0-9]+\)$", value), 0)



COUNT = Column("Count", read_count, "How many of them: a number, or dice. Blank is 1.",
               aliases="Quantity, Qty, How many", lookalikes="Number, #", width=8)
