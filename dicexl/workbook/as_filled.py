"""A workbook's results for printing: those on its sheets if it is filled, else those a fill would give."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from dicexl.files.xlsx import Book
from dicexl.formulas import calculate
from dicexl.results import tables as results
from dicexl.results.tables import Results, ResultTable
from dicexl.scenes.campaign import play, read_campaign
from dicexl.tables.cells import Cell
from dicexl.workbook.filling import earlier_seed, output_path, put_results
from dicexl.workbook.ownership import input_grids, read_result, result_titles, stated_method
from dicexl.workbook.preparing import SEED, Options, Prepared, open_supported, prepare, stored_formula_sheets
from dicexl.workbook.seeds import same_seed

_WITH_ODDS = (results.HAZARD_SUMMARY, results.SIEGE_ODDS)


def results_as_filled(path: Path, options: Options) -> Prepared:
    book = open_supported(path)
    seed = book.properties.get(SEED)
    if seed and (options.seed is None or same_seed(options.seed, seed)):
        return _read_back(book, seed)
    earlier = earlier_seed(output_path(path, None)) or options.earlier_seed
    prepared = prepare(path, replace(options, earlier_seed=earlier), book)
    if prepared.formula_sheets:
        # Those sheets are printed, and their formulas may read the result sheets.
        put_results(prepared)
    return prepared


def _read_back(book: Book, seed: str) -> Prepared:
    calculation = calculate(book, seed=seed, live=True, reroll=False)
    grids = book.grids()
    campaign = read_campaign(input_grids(grids), has_other_work=True)
    by_title = {grid.name: grid for grid in grids}
    titles = result_titles(grids, book.sheet_names)
    stored = [read_result(name, by_title[title]) for name, title in titles.items() if title in by_title]

    # Playing it again shows which throws were typed, and whether the sheets are out of date.
    current = {
        table.name: table for table in play(campaign.without_odds(), campaign.settings.seed or seed).tables
    }
    on_sheets = {table.name: table for table in stored if table.rows}
    differs = any(
        not _same_rows(current.get(name), on_sheets.get(name))
        for name in results.HEADERS
        if name not in _WITH_ODDS
    )
    warnings = list(calculation.warnings)
    if differs:
        warnings.append(
            "This workbook was changed after its fill. The pages show its result sheets as they stand; "
            "fill it again to bring them up to date."
        )
    tables = tuple(_with_typed_marks(table, current.get(name)) for name, table in on_sheets.items())
    sheets = tuple(dict.fromkeys((*calculation.sheets, *stored_formula_sheets(book))))
    # The settings may have been changed since, but the pages must name the method behind their numbers.
    methods: dict[str, Any] = {
        setting: method
        for setting, name in (("hazard_method", results.HAZARD_SCHEDULE), ("siege_method", results.SIEGE_LOG))
        if titles[name] in by_title and (method := stated_method(by_title[titles[name]]))
    }
    campaign = replace(campaign, settings=replace(campaign.settings, **methods))
    return Prepared(book, seed, campaign, Results(tables, (), tuple(warnings)), sheets)


def _same_rows(first: ResultTable | None, second: ResultTable | None) -> bool:
    left, right = (table.rows if table else () for table in (first, second))
    return len(left) == len(right) and all(map(_same_row, left, right))


def _same_row(first: Sequence[Cell], second: Sequence[Cell]) -> bool:
    """A spreadsheet that saves the file again may drop a float's last digit."""
    return all(
        math.isclose(a, b) if isinstance(a, float) and isinstance(b, float) else (a or None) == (b or None)
        for a, b in zip(first, second, strict=True)
    )


def _with_typed_marks(table: ResultTable, current: ResultTable | None) -> ResultTable:
    if current is None:
        return table
    rows = table.rows
    typed = (
        index for index in current.typed if index < len(rows) and _same_row(rows[index], current.rows[index])
    )
    return replace(table, typed=frozenset(typed))
