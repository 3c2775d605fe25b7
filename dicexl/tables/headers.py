"""Spot the header rows on a sheet."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from dicexl.results.tables import HEADERS
from dicexl.tables.cells import Cell, Grid, is_blank
from dicexl.tables.columns import Column, Layout, near_miss, split_header
from dicexl.tables.layouts import LAYOUTS

_KNOWN_LABELS = frozenset(label for layout in LAYOUTS for label in layout.by_label)
_NOTES = re.compile(r"\s*(?:note|comment|remark|description)", re.I)
_RESULT_HEADERS = [frozenset(headers) for headers in HEADERS.values()]


@dataclass(frozen=True, eq=False)
class Header:
    """Header cells that belong together, by column number."""

    grid: Grid
    row: int
    texts: Mapping[int, str]
    # The headers of the GM's own lists beside it.
    neighbours: Mapping[int, str] = field(default_factory=dict)

    @property
    def place(self) -> str:
        return self.grid.place(self.row, min(self.texts))

    @cached_property
    def excel_table(self) -> str | None:
        return _excel_table_at(self.grid, self.row, min(self.texts))

    @cached_property
    def is_result(self) -> bool:
        """One of our own result tables, pasted or spilled among the inputs."""
        return any(headers.issubset(self.texts.values()) for headers in _RESULT_HEADERS)

    def matches(self, layout: Layout) -> dict[str, list[int]]:
        """Where each column is. Its own name beats an alias, so only a true tie gives several places."""
        ranked: dict[str, dict[tuple[bool, bool], list[int]]] = {}
        for number, text in self.texts.items():
            label, unit = split_header(text)
            if column := layout.by_label.get(label):
                rank = label != column.labels[0], bool(unit)
                ranked.setdefault(column.name, {}).setdefault(rank, []).append(number)
        return {name: places[min(places)] for name, places in ranked.items()}

    def missing(self, layout: Layout) -> list[str]:
        found = self.matches(layout)
        return [name for name in layout.required if name not in found]

    def unknown(self, layout: Layout) -> list[int]:
        return [number for number, text in self.texts.items() if split_header(text)[0] not in layout.by_label]

    def near_misses(self, layout: Layout) -> Iterator[tuple[int, Column, bool]]:
        found = self.matches(layout)
        absent = [column for column in layout.columns if column.name not in found]
        for number in self.unknown(layout):
            if miss := near_miss(self.texts[number], absent):
                yield number, *miss

    @cached_property
    def layouts(self) -> list[Layout]:
        """The most specific table that this heads, and any others that stand beside it with no gap."""
        layouts: list[Layout] = []
        used: set[int] = set()
        for layout in () if self.is_result else LAYOUTS:
            found = self.matches(layout)
            if not self.missing(layout) and used.isdisjoint(found[name][0] for name in layout.required):
                layouts.append(layout)
                used.update(places[0] for places in found.values())
        return layouts

    def naming(self, layout: Layout) -> int:
        """2 if its Excel table has the layout's name, 1 if its sheet has, else 0."""
        return 2 if layout.is_called(self.excel_table or "") else int(layout.is_called(self.grid.name))


def find_headers(grid: Grid) -> list[Header]:
    """Every row that might head a table, top to bottom."""
    # On a sheet named for a table, one known word is enough to say what its header lacks.
    fewest = 1 if any(layout.is_called(grid.name) for layout in LAYOUTS) else 2
    headers: list[Header] = []
    for row, cells in grid.rows.items():
        words = [cell for cell in cells.values() if isinstance(cell, str)]
        if len(words) >= fewest and sum(split_header(word)[0] in _KNOWN_LABELS for word in words) >= fewest:
            headers += _split_into_tables(grid, row, cells)
    return sorted(headers, key=lambda header: header.row)


def _excel_table_at(grid: Grid, row: int, column: int) -> str | None:
    inside = (
        name for name, area in grid.tables.items() if area.top == row and area.left <= column <= area.right
    )
    return next(inside, None)


def _split_into_tables(grid: Grid, row: int, cells: Mapping[int, Cell]) -> list[Header]:
    """An empty column may part two tables, or just be a gap in one."""
    runs: list[dict[int, str]] = []
    for column in sorted(column for column, cell in cells.items() if not is_blank(cell)):
        table = _excel_table_at(grid, row, column)
        if not runs or column - 1 not in runs[-1] or table != _excel_table_at(grid, row, column - 1):
            runs.append({})
        runs[-1][column] = str(cells[column])
    headers = [Header(grid, row, runs[0])]
    for index, run in enumerate(runs[1:], 1):
        current, following = headers[-1], Header(grid, row, run)
        rest = Header(grid, row, {column: text for later in runs[index:] for column, text in later.items()})
        starts_another = bool(following.layouts) or any(following.matches(layout) for layout in rest.layouts)
        joined = replace(current, texts={**current.texts, **run})
        if (
            current.excel_table != following.excel_table
            or current.is_result
            or following.is_result
            or (current.layouts and starts_another)
            or _is_another_list(current, joined)
            or _is_another_list(following, joined)
        ):
            headers.append(following)
        elif _is_mostly_unknown(following, current):
            headers[-1] = replace(current, neighbours={**current.neighbours, **run})
        elif _is_mostly_unknown(current, following):
            headers.append(replace(following, neighbours=current.texts))
        else:
            headers[-1] = joined
    return headers


def _is_mostly_unknown(part: Header, table: Header) -> bool:
    """A list such as Supplies, Qty, which must not lend its one known header to the whole table beside it."""
    if not table.layouts:
        return False
    unknown = [number for number in part.unknown(table.layouts[0]) if not _NOTES.match(part.texts[number])]
    return len(unknown) >= len(part.matches(table.layouts[0])) > 0


def _is_another_list(part: Header, joined: Header) -> bool:
    """A run with no header of its own that the table needs, and one that the table already has."""
    others = Header(joined.grid, joined.row, {n: t for n, t in joined.texts.items() if n not in part.texts})
    return any(set(part.matches(layout)) & set(others.matches(layout)) for layout in others.layouts)
