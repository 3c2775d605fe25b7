"""A workbook's results for printing: those on its sheets if it is filled, else those a fill would give."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

from dicexl.files.xlsx import Book
from dicexl.formulas import calculate
from dicexl.results.rows import HAZARD_SCHEDULE, RESULT_KINDS, SIEGE_LOG
from dicexl.results.tables import Results
from dicexl.scenes.campaign import play, read_campaign
from dicexl.workbook.filling import earlier_seed, output_path, put_results
from dicexl.workbook.preparing import SEED, Options, Prepared, open_supported, prepare, stored_formula_sheets
from dicexl.workbook.result_marker import input_grids, result_titles, stated_method
from dicexl.workbook.result_reading import read_results
from dicexl.workbook.seeds import same_seed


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
    result_sheets = {
        kind: by_title[titles[kind.name]] for kind in RESULT_KINDS if titles[kind.name] in by_title
    }
    replayed = play(campaign.without_odds(), campaign.settings.seed or seed)
    results, differs = read_results(result_sheets, replayed)
    warnings = list(calculation.warnings)
    if differs:
        warnings.append(
            "This workbook was changed after its fill. The pages show its result sheets as they stand; "
            "fill it again to bring them up to date."
        )
    sheets = tuple(dict.fromkeys((*calculation.sheets, *stored_formula_sheets(book))))
    # The settings may have been changed since, but the pages must name the method behind their numbers.
    methods: dict[str, Any] = {
        setting: method
        for setting, kind in (("hazard_method", HAZARD_SCHEDULE), ("siege_method", SIEGE_LOG))
        if kind in result_sheets and (method := stated_method(result_sheets[kind]))
    }
    campaign = replace(campaign, settings=replace(campaign.settings, **methods))
    return Prepared(book, seed, campaign, Results(results.tables, (), tuple(warnings)), sheets)
