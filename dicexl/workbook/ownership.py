"""Tell our result sheets from the GM's own, and read them back."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import count, islice

from dicexl.errors import DiceError
from dicexl.results.tables import HEADERS, ResultTable
from dicexl.tables.cells import Cell, Grid
from dicexl.workbook.result_sheets import MARKER

# The GM may have put a few rows above the marker.
_HEADING_ROWS = range(1, 13)


def _marker_line(grid: Grid) -> str:
    cells = (cell for row in _HEADING_ROWS for cell in grid.rows.get(row, {}).values())
    return next((cell for cell in cells if isinstance(cell, str) and cell.startswith(MARKER)), "")


def is_marked(grid: Grid) -> bool:
    """A result sheet, or a renamed copy that the GM keeps. Neither is ever an input."""
    return bool(_marker_line(grid))


def stated_method(grid: Grid) -> str | None:
    found = re.search(r"Method: (\S+)\.$", _marker_line(grid))
    return found[1] if found else None


def input_grids(grids: Sequence[Grid]) -> list[Grid]:
    return [grid for grid in grids if not is_marked(grid)]


def result_titles(grids: Sequence[Grid], sheet_names: Sequence[str]) -> dict[str, str]:
    """The sheet that each result goes to: the one it has now, or else the first free name."""
    ours = {grid.name.lower(): grid.name for grid in grids if is_marked(grid)}
    taken = {name.lower() for name in sheet_names}
    titles = {}
    for name in HEADERS:
        candidates = list(islice(_titles_for(name), len(taken) + 1))
        existing = (ours[title.lower()] for title in candidates if title.lower() in ours)
        titles[name] = next(existing, None) or next(t for t in candidates if t.lower() not in taken)
    return titles


def _titles_for(name: str) -> Iterator[str]:
    yield name
    yield f"{name} (dicexl)"
    yield from (f"{name} (dicexl {number})" for number in count(2))


def read_result(name: str, grid: Grid) -> ResultTable:
    """A result sheet as it stands, without its marks for typed throws."""
    headers = HEADERS[name]
    header_row = next((n for n in _HEADING_ROWS if set(headers) <= set(grid.rows.get(n, {}).values())), None)
    if header_row is None:
        raise DiceError(f'The header of the sheet "{grid.name}" was changed. Fill the workbook again.')
    places: dict[Cell, int] = {
        cell: column for column, cell in sorted(grid.rows[header_row].items(), reverse=True)
    }
    lines = (grid.rows[number] for number in sorted(grid.rows) if number > header_row)
    rows = [tuple(line.get(places[header]) for header in headers) for line in lines]
    notes = grid.rows.get(header_row - 1, {}).get(places[headers[0]])
    return ResultTable(
        name, [row for row in rows if row[0] is not None], tuple(str(notes or "").splitlines())
    )
