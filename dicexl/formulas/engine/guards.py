"""Guards pass a value on to the engine, or raise `Untrusted` if the engine would get it wrong."""

from collections.abc import Iterable, Sequence
from typing import Any

from dicexl.formulas.compile import CIRCULAR_REFERENCE, Position
from dicexl.formulas.engine.values import flat, rows_of
from dicexl.tables.cells import Area


class Untrusted(Exception):
    """The reason, worded to follow "it". Unlike an error value, this can't be hidden by IFERROR."""


def _texts(value: Any) -> Iterable[str]:
    return (cell for cell in flat(value) if isinstance(cell, str))


def only_one(value: Any) -> Any:
    if len(cells := flat(value)) != 1:
        raise Untrusted("has several values where dicexl can only take one")
    return cells[0]


def orderable(value: Any) -> Any:
    if not all(map(str.isascii, _texts(value))):
        raise Untrusted(
            "puts text with accented or other special letters in order, which depends on the language"
        )
    return value


def sortable(table: Any, lines: Any = 1, direction: Any = 1, by_column: Any = False) -> Any:
    """Takes the arguments of SORT."""
    rows = rows_of(table)
    keys = rows if by_column else list(zip(*rows, strict=True))
    for line in flat(lines):
        is_given = isinstance(line, int | float) and 1 <= line <= len(keys)
        orderable([list(keys[int(line) - 1 if is_given else 0])])
    return table


def distinguishable(table: Any) -> Any:
    """UNIQUE ignores case, but the engine only from A to Z."""
    texts = set(_texts(table))
    ascii_lowered = {text.encode(errors="replace").lower() for text in texts}
    if len({text.lower() for text in texts}) != len(ascii_lowered):
        raise Untrusted("gives UNIQUE texts that differ only in the case of an accented letter")
    return table


def encodable(text: Any) -> Any:
    if not all(text[:1].isascii() for text in _texts(text)):
        raise Untrusted("uses CODE on a letter whose code differs between computers")
    return text


def replaceable(text: Any, start: Any) -> Any:
    """The engine's REPLACE inserts nothing if it starts past the text's end."""
    starts = [cell for cell in flat(start) if isinstance(cell, int | float)]
    if starts and any(len(cell) + 1 < int(max(starts)) for cell in _texts(text)):
        raise Untrusted("uses REPLACE past the end of a text")
    return text


def misses_own_cell(at: Position, base: Area | None, *steps: Any) -> Any:
    """Takes OFFSET's steps and sizes. If they reach the formula's own cell, the engine reads it as blank."""
    if base and all(isinstance(step, int | float | None) for step in steps):
        down, across, height, width = (int(step or 0) for step in steps)
        top, left = base.top + down, base.left + across
        height, width = height or base.bottom - base.top + 1, width or base.right - base.left + 1
        if top <= at[1] < top + height and left <= at[2] < left + width:
            raise Untrusted(CIRCULAR_REFERENCE)
    return steps[0]


def multipliable(table: Any) -> Any:
    """SUMPRODUCT takes all text as 0, even "7"."""
    if any(cell is True for cell in flat(table)):
        raise Untrusted("gives SUMPRODUCT a TRUE, which is 0 in Excel and 1 in LibreOffice")
    return [[0.0 if isinstance(cell, str) else cell for cell in row] for row in rows_of(table)]


def criterion(value: Any, function: str) -> Any:
    for text in _texts(value):
        if "?" in text and function in ("MAXIFS", "MINIFS"):
            raise Untrusted(f"uses {function} with the wildcard ?")
        if text[:1] in ("<", ">") and text[:2] != "<>" and text.lstrip("<>=")[:1].isalpha():
            raise Untrusted(f"uses {function} to put text in order")
    return value


def misses_end_blanks(criteria: Sequence[Any], overhangs: bool, are_aligned: bool) -> Any:
    """The engine's COUNTIFS stops at a sheet's last value. Past it, aligned ranges are all blank together."""
    if overhangs and (all if are_aligned else any)(map(_matches_blank, criteria)):
        raise Untrusted("counts blank cells past the last row or column in use")
    return criteria[0]


def _matches_blank(value: Any) -> bool:
    return any(text in ("", "=") or (text.startswith("<>") and text != "<>") for text in _texts(value))


def same_size(rows: float, columns: float, other_rows: float, other_columns: float) -> float:
    if (rows, columns) != (other_rows, other_columns):
        raise Untrusted("tests one range and adds up another of a different size")
    return 0.0


ARRAY_GUARDS = only_one, orderable, sortable, distinguishable, multipliable
ARGUMENT_GUARDS = encodable, replaceable, criterion, same_size
