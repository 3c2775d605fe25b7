"""Callbacks for lookups that settle for the nearest value.

The engine takes a blank for 0 and the text "5" for the number, and gives up at a header.
A spreadsheet passes over all that is of another type than the value sought.
"""

from collections.abc import Callable, Sequence
from typing import Any

from dicexl.formulas.checks import Doubt, flat, orderable, rows_of
from dicexl.formulas.values import BAD_REFERENCE, NOT_AVAILABLE, to_engine

_TYPES_IN_ORDER = [float, str, bool]
_ODD_ARGUMENT = "gives a lookup an argument that dicexl can't follow"


def match(sought: Any, line: Any, direction: Any) -> Any:
    rows = rows_of(line)
    if len(rows) > 1 and len(rows[0]) > 1:
        return to_engine(NOT_AVAILABLE)
    return _search(sought, flat(line), lambda index: index + 1.0, descending=_number(direction) < 0)


def in_table(sought: Any, table: Any, line: Any, is_across: bool, lines: float) -> Any:
    """VLOOKUP, or HLOOKUP if `is_across`. The table has `lines` to choose from, before blank ones are cut."""
    if isinstance(line, dict):
        return line
    rows, chosen = rows_of(table), int(_number(line)) - 1
    if chosen < 0:
        raise Doubt(_ODD_ARGUMENT)

    def found(index: int) -> Any:
        if chosen >= lines:
            return to_engine(BAD_REFERENCE)
        cells = [row[index] for row in rows] if is_across else rows[index]
        return cells[chosen] if chosen < len(cells) else None

    return _search(sought, rows[0] if is_across else [row[0] for row in rows], found)


def in_lines(sought: Any, keys: Any, results: Any, size: float) -> Any:
    """LOOKUP with a line of results, which has `size` cells before the blank ones at its end are cut."""
    if any(len(rows) > 1 and len(rows[0]) > 1 for rows in (rows_of(keys), rows_of(results))):
        raise Doubt(_ODD_ARGUMENT)
    cells = flat(results)

    def found(index: int) -> Any:
        if index >= size:
            raise Doubt("gives LOOKUP fewer results than values to search")
        return cells[index] if index < len(cells) else None

    return _search(sought, flat(keys), found)


def nearest_key(sought: Any, line: Any, mode: Any, order: Any) -> Any:
    """What XLOOKUP or XMATCH settles for, in any order of keys, so that the engine can seek it exactly."""
    keys, side, order = flat(line), _number(mode), _number(order)
    if side not in (-1, 0, 1):
        raise Doubt(_ODD_ARGUMENT)

    def nearest(value: Any) -> Any:
        value, alike = _alike(value, keys)
        ranks = [rank for _, rank in alike]
        if abs(order) == 2 and ranks != sorted(set(ranks), reverse=order < 0):
            raise Doubt("asks for a binary search of values that aren't in order")
        rank = _rank(value)
        if side == 0 or rank in ranks:
            return value
        if beyond := [(key, index) for index, key in alike if (key > rank) == (side > 0)]:
            return keys[(min if side > 0 else max)(beyond)[1]]
        place = _TYPES_IN_ORDER.index(type(value))
        next_types = [*_TYPES_IN_ORDER[place + 1 :], type(None)] if side > 0 else _TYPES_IN_ORDER[:place]
        if any(type(key) in next_types for key in keys):
            # Excel may go on to a header or a blank, which it ranks above every number.
            raise Doubt("looks up a value past the end of a list that also holds a header or blanks")
        return value

    return _for_each(sought, nearest)


def _search(sought: Any, keys: Sequence[Any], found: Callable[[int], Any], descending: bool = False) -> Any:
    def search(value: Any) -> Any:
        value, alike = _alike(value, keys)
        rank = _rank(value)
        reached = [entry for entry in alike if (entry[1] >= rank if descending else entry[1] <= rank)]
        if not reached:
            return to_engine(NOT_AVAILABLE)
        # Every binary search ends at the same key only if those reached come first, and any equal ones last.
        equal = [entry for entry in reached if entry[1] == rank]
        if reached[-1] != alike[len(reached) - 1] or (equal and equal[0] != reached[-len(equal)]):
            raise Doubt("looks for the nearest value in a list that isn't sorted")
        return found(reached[-1][0])

    return _for_each(sought, search)


def _for_each(sought: Any, look_up: Callable[[Any], Any]) -> Any:
    if isinstance(sought, list):
        return [_for_each(item, look_up) for item in sought]
    return sought if isinstance(sought, dict) else look_up(sought)


def _alike(value: Any, keys: Sequence[Any]) -> tuple[Any, list[tuple[int, Any]]]:
    """The value, and the index and rank of each key of its type."""
    value = 0.0 if value is None else float(value) if type(value) is int else value
    types = (int, float) if isinstance(value, float) else (type(value),)
    alike = [(index, key) for index, key in enumerate(keys) if type(key) in types]
    return value, [(index, _rank(key)) for index, key in alike] if isinstance(value, str) else alike


def _rank(value: Any) -> Any:
    return orderable(value).lower() if isinstance(value, str) else value


def _number(value: Any) -> float:
    if not isinstance(value, int | float | None):
        raise Doubt(_ODD_ARGUMENT)
    return float(value or 0)
