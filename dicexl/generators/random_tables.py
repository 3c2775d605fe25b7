"""Random tables: a plain list, or rows such as "1-3" beside an entry."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from dicexl.dice.notation import parse
from dicexl.dice.odds import odds
from dicexl.dice.roller import throw
from dicexl.dice.stream import Stream
from dicexl.dice.tree import Dice
from dicexl.errors import DiceError
from dicexl.tables.cells import Cell, Rows, is_blank
from dicexl.tables.values import read_text, read_typed

_RANGE = re.compile(r"(-?[0-9]+)(?: ?(?:-|to) ?(-?[0-9]+)| ?(\+|or more)| ?(-|or less))?")
# A capital D needs its count, so that "room D12" stays a room.
_POOL = r"(?:[0-9]+½?[dD]|½?d)(?:[0-9]+|%|F)(?:(?:k[hl]?|d[hl])[0-9]*|r[or][0-9]+|!(?=[-+*x×]| [a-z]))*"
# A dash between spaces is punctuation, not a minus.
_ARITHMETIC = rf"(?: ?[+*x×] ?|[-−–/])(?:{_POOL}|[0-9]+(?:,[0-9]{{3}})*(?![.,]?[0-9]))"
_DICE_IN_TEXT = re.compile(rf"(?<![\w.]){_POOL}(?:{_ARITHMETIC})*(?:(?!\w)|(?=[a-z]{{1,2}}\b))")


class _Entry(NamedTuple):
    low: float
    high: float
    entry: Cell


def roll_on_table(table: Rows, dice: Dice | None, stream: Stream) -> int | float | str:
    lines, header = _lines(table)
    dice = dice or _dice_for(lines, header)
    _check_every_roll_has_a_line(lines, dice)
    roll = throw(dice, stream)
    line = min(lines, key=lambda line: max(line.low - roll, roll - line.high))
    return _with_dice_rolled(line.entry, stream)


def _lines(table: Rows) -> tuple[list[_Entry], str]:
    filled = [row for row in table if not all(map(is_blank, row))]
    width = max(map(len, filled), default=0)
    padded = [[*row, *[None] * (width - len(row))] for row in filled]
    columns = [column for column in zip(*padded) if not all(map(is_blank, column))]
    if not columns:
        raise DiceError("The table is empty.")
    first = columns[0][0]
    one_ranged_row = len(columns) == 2 and isinstance(first, str) and _RANGE.fullmatch(read_typed(first))
    if len(columns) == 1 or (len(filled) == 1 and not one_ranged_row):
        entries = [entry for column in columns for entry in column]
        return [_Entry(number, number, entry) for number, entry in enumerate(entries, 1)], ""
    if len(columns) > 2:
        raise DiceError("The table must be one list, or two columns: the rolls, then the entries.")
    rows, header = list(zip(*columns)), ""
    if not re.match(r"-?[0-9]+(?![0-9]*d)", read_typed(first)):
        header = read_text(rows.pop(0)[0])
    lines = sorted(
        (_Entry(*span, entry) for rolls, entry in rows for span in _spans(rolls)), key=lambda x: x[:2]
    )
    # A typed 00 becomes the number 0, which ends a percentile table.
    if len(lines) > 1 and lines[0][:2] == (0, 0) and lines[-1].high == 99 and _starts_at_one(rows):
        lines = [*lines[1:], _Entry(100, 100, lines[0].entry)]
    for line, following in zip(lines, lines[1:]):
        if following.low <= line.high:
            raise DiceError(f"The table has two rows for {max(following.low, line.high):.0f}.")
    return lines, header


def _starts_at_one(rows: Sequence[Sequence[Cell]]) -> bool:
    return _spans(rows[0][0])[0][0] == 1


def _spans(rolls: Cell) -> list[tuple[float, float]]:
    text = read_typed(rolls)
    spans: list[tuple[float, float]] = []
    for item in re.split(" ?[,;] ?", text):
        found = _RANGE.fullmatch(item)
        if not found:
            raise DiceError(f'"{text}" is not a roll; write 4, 1-3 or 11;12 in a cell formatted as Text.')
        low, high = (100 if end == "00" else int(end) for end in (found[1], found[2] or found[1]))
        if found[1] == "00" and found[2]:
            low = 0
        if low > high:
            raise DiceError(f'"{item}" runs backwards; write the lower roll first.')
        spans.append((-math.inf if found[4] else low, math.inf if found[3] else high))
    return spans


def _dice_for(lines: Sequence[_Entry], header: str) -> Dice:
    if named := _DICE_IN_TEXT.search(header.lower()):
        return parse(named.group())
    if not lines or lines[0].low != 1 or lines[-1].high == math.inf:
        raise DiceError('This table does not run from 1 to a last roll, so give its dice, such as "2d6".')
    return parse(f"d{lines[-1].high}")


def _check_every_roll_has_a_line(lines: Sequence[_Entry], dice: Dice) -> None:
    remaining = iter(lines)
    line = next(remaining, None)
    for roll in odds(dice).outcomes:
        while line and line.high < roll:
            line = next(remaining, None)
        if not line or roll < line.low:
            raise DiceError(f"{dice.text} can show {roll}, but the table has no row for it.")


def _with_dice_rolled(entry: Cell, stream: Stream) -> int | float | str:
    if isinstance(entry, (int, float)) and not isinstance(entry, bool):
        return entry
    text = read_text(entry)
    rolls: list[int] = []

    def rolled(found: re.Match[str]) -> str:
        rolls.append(throw(parse(found.group().replace(",", "")), stream.branch("entry", len(rolls) + 1)))
        return str(rolls[-1])

    result = _DICE_IN_TEXT.sub(rolled, text)
    return rolls[0] if len(rolls) == 1 and result == str(rolls[0]) else result
