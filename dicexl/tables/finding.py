"""Choose which of a workbook's headers is the Party, the Legs and so on."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from dicexl.tables.cells import Grid
from dicexl.tables.columns import Layout, split_header
from dicexl.tables.headers import Header, find_headers
from dicexl.tables.layouts import EVENTS, LAYOUTS, PARTY
from dicexl.tables.values import listed


@dataclass
class Findings:
    """What reading turned up, so that all mistakes are reported together."""

    mistakes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Table:
    layout: Layout
    header: Header
    # The row of the next header below, where this table must end.
    next_header: int | None

    @cached_property
    def columns(self) -> dict[str, int]:
        return {name: numbers[0] for name, numbers in self.header.matches(self.layout).items()}

    @cached_property
    def units(self) -> dict[str, str]:
        return {name: split_header(self.header.texts[number])[1] for name, number in self.columns.items()}

    @property
    def is_plainly_ours(self) -> bool:
        """False for what may be a GM's own list that happens to share some headers."""
        header, layout = self.header, self.layout
        if not header.missing(layout):
            return bool(header.naming(layout)) or self._has_telling_column or not header.unknown(layout)
        misspelt = {column.name for _, column, _ in header.near_misses(layout)}
        absent = set(header.missing(layout)) - misspelt
        if header.naming(layout):
            return 2 * len(absent) <= len(layout.required)
        return not absent and self._has_telling_column and not header.layouts

    @property
    def resembles_ours(self) -> bool:
        header, layout = self.header, self.layout
        if any(header.naming(other) for other in LAYOUTS if other is not layout):
            return False
        known = len(header.matches(layout)) + len(list(header.near_misses(layout)))
        most_known = known >= 2 and 2 * known > len(header.texts)
        return (
            len(header.missing(layout)) == 1
            and most_known
            and (self._has_telling_column or known > 5 or layout is EVENTS)
        )

    @property
    def _has_telling_column(self) -> bool:
        return any(column.telling and column.name in self.columns for column in self.layout.columns)


class Tables:
    def __init__(self, grids: Iterable[Grid]) -> None:
        self._headers = [header for grid in grids for header in find_headers(grid)]
        self._ends = [header for header in self._headers if header.layouts or header.is_result]

    def complete(self, layout: Layout) -> list[Table]:
        """Those with every required column. A sheet's name can claim a header that fits two tables."""
        own = [header for header in self._ends if layout in header.layouts]
        claimed = [h for h in self._ends if h.layouts and h.naming(layout) and not h.missing(layout)]
        if not any(header.naming(layout) for header in own):
            own += claimed
        return [self._table(layout, header) for header in own]

    def read_otherwise(self, layout: Layout) -> list[Table]:
        """Those that have the required columns, but fit a more specific table."""
        others = (header for header in self._ends if header.layouts and layout not in header.layouts)
        return [self._table(layout, header) for header in others if not header.missing(layout)]

    def incomplete(self, layout: Layout) -> list[Table]:
        """Those that seem meant for the layout but lack a required column, the likeliest first."""
        tables = [
            self._table(layout, header)
            for header in self._headers
            if header.missing(layout)
            and header.matches(layout)
            and len(header.texts) > 1
            and not header.is_result
        ]
        likely = [table for table in tables if table.is_plainly_ours or table.resembles_ours]
        return sorted(
            likely, key=lambda table: (not table.is_plainly_ours, -len(table.header.matches(layout)))
        )

    def candidates(self, layout: Layout) -> list[Table]:
        complete = self.complete(layout)
        if any(table.header.naming(layout) for table in complete):
            return complete
        incomplete = self.incomplete(layout)[:1]
        # A broken table on the sheet of that name must not lose quietly to some other list.
        if incomplete and incomplete[0].header.naming(layout) and incomplete[0].is_plainly_ours:
            return incomplete
        return complete or incomplete

    def _table(self, layout: Layout, header: Header) -> Table:
        left, right = min(header.texts), max(header.texts)
        below = (
            other.row
            for other in self._ends
            if other.grid is header.grid and other.row > header.row
            if min(other.texts) <= right and max(other.texts) >= left
        )
        return Table(layout, header, next(below, None))


def choose(candidates: list[Table], findings: Findings) -> Table | None:
    """The one that has its table's name, or the only one."""
    if not candidates:
        return None
    layout = candidates[0].layout
    best = max(table.header.naming(layout) for table in candidates)
    winners = [table for table in candidates if table.header.naming(layout) == best]
    if len(winners) > 1:
        places = [table.header.place for table in winners]
        findings.mistakes.append(
            f"{places[0]}: There is more than one {layout.name} table: {listed(places)}. Join them under one "
            f'header row, or put the one to use alone on a sheet named "{layout.name}".'
        )
        return None
    # Name and HP head too many lists of monsters for each to be worth a word.
    for table in candidates if layout is not PARTY else ():
        if table is not winners[0]:
            findings.warnings.append(
                f"{table.header.place}: This was left alone, as the {layout.name} table is at "
                f"{winners[0].header.place}."
            )
    return winners[0]
