"""A result sheet carries a marker line, which tells it from the GM's own sheets."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, islice

from dicexl.results.rows import RESULT_KINDS
from dicexl.tables.cells import Grid
from dicexl.workbook.result_sheets import MARKER

# The GM may have put a few rows above the marker.
HEADING_ROWS = range(1, 13)


def _marker_line(grid: Grid) -> str:
    cells = (cell for row in HEADING_ROWS for cell in grid.rows.get(row, {}).values())
    return next((cell for cell in cells if isinstance(cell, str) and cell.startswith(MARKER)), "")


def is_marked(grid: Grid) -> bool:
    """Whether this is a result sheet, or a renamed copy of one. Neither is ever an input."""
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
    for name in (kind.name for kind in RESULT_KINDS):
        candidates = list(islice(_titles_for(name), len(taken) + 1))
        existing = (ours[title.lower()] for title in candidates if title.lower() in ours)
        titles[name] = next(existing, None) or next(t for t in candidates if t.lower() not in taken)
    return titles


def _titles_for(name: str) -> Iterator[str]:
    yield name
    yield f"{name} (dicexl)"
    yield from (f"{name} (dicexl {number})" for number in count(2))
