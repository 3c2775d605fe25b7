"""Callbacks that hand a value on to the engine, unless it is one that the engine would get wrong."""

from collections.abc import Iterable, Sequence
from typing import Any

from dicexl.formulas.recipe import CIRCLE
from dicexl.formulas.references import Position
from dicexl.tables.cells import Area


class Doubt(Exception):
    """Says why a result can't be trusted, worded to follow "it". Unlike an error, no IFERROR hides it."""


def rows_of(value: Any) -> list[list[Any]]:
    return value if isinstance(value, list) else [[value]]


def flat(value: Any) -> list[Any]:
    return [cell for row in rows_of(value) for cell in row]


def _texts(value: Any) -> Iterable[str]:
    return (cell for cell in flat(value) if isinstance(cell, str))


def only_one(value: Any) -> Any:
    if len(cells := flat(value)) != 1:
        raise Doubt("has several values where dicexl can only take one")
    return cells[0]


def orderable(value: Any) -> Any:
    if not all(map(str.isascii, _texts(value))):
        raise Doubt(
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
    if len({text.lower() for text in texts}) != len(
        {text.encode(errors="replace").lower() for text in texts}
    ):
        raise Doubt("gives UNIQUE texts that differ only in the case of an accented letter")
    return table


def coded(text: Any) -> Any:
    if not all(text[:1].isascii() for text in _texts(text)):
        raise Doubt("uses CODE on a letter whose code differs between computers")
    return text


def replaceable(text: Any, start: Any) -> Any:
    """The engine's REPLACE adds nothing from further on than the text's end."""
    starts = [cell for cell in flat(start) if isinstance(cell, int | float)]
    if starts and any(len(cell) + 1 < int(max(starts)) for cell in _texts(text)):
        raise Doubt("uses REPLACE past the end of a text")
    return text


def misses_own_cell(at: Position, sheet: str, base: Area | None, *steps: Any) -> Any:
    """Takes the steps and sizes of OFFSET, and gives the first. The engine reads its own cell as blank."""
    if base and sheet == at[0] and all(isinstance(step, int | float | None) for step in steps):
        down, across, height, width = (int(step or 0) for step in steps)
        top, left = base.top + down, base.left + across
        height, width = height or base.bottom - base.top + 1, width or base.right - base.left + 1
        if top <= at[1] < top + height and left <= at[2] < left + width:
            raise Doubt(CIRCLE)
    return steps[0]


def multipliable(table: Any) -> Any:
    """SUMPRODUCT takes all text as 0, even "7"."""
    if any(cell is True for cell in flat(table)):
        raise Doubt("gives SUMPRODUCT a TRUE, which is 0 in Excel and 1 in LibreOffice")
    return [[0.0 if isinstance(cell, str) else cell for cell in row] for row in rows_of(table)]


def criterion(value: Any, function: str) -> Any:
    for text in _texts(value):
        if "?" in text and function in ("MAXIFS", "MINIFS"):
            raise Doubt(f"uses {function} with the wildcard ?")
        if text[:1] in ("<", ">") and text[:2] != "<>" and text.lstrip("<>=")[:1].isalpha():
            raise Doubt(f"uses {function} to put text in order")
    return value


def countable(criteria: Sequence[Any], overhangs: bool, are_abreast: bool) -> Any:
    """COUNTIFS stops where a sheet's values do. Ranges that lie abreast are all blank from there on."""
    if overhangs and (all if are_abreast else any)(map(_matches_blank, criteria)):
        raise Doubt("counts blank cells past the last row or column in use")
    return criteria[0]


def _matches_blank(value: Any) -> bool:
    return any(text in ("", "=") or (text.startswith("<>") and text != "<>") for text in _texts(value))


def same_size(rows: float, columns: float, other_rows: float, other_columns: float) -> float:
    if (rows, columns) != (other_rows, other_columns):
        raise Doubt("tests one range and adds up another of a different size")
    return 0.0
