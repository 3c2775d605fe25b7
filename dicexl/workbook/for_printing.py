"""The results to print: those on a filled workbook's sheets, or else those that a fill would give."""

from pathlib import Path

from dicexl.files.xlsx import Book
from dicexl.formulas import calculate
from dicexl.results.tables import Results
from dicexl.scenes.campaign import play, read_campaign
from dicexl.workbook.filling import Prepared, calculate_and_play, write_result_sheets
from dicexl.workbook.options import FillOptions
from dicexl.workbook.output_files import output_path
from dicexl.workbook.result_marker import input_grids, result_sheets
from dicexl.workbook.result_reading import read_results
from dicexl.workbook.seeds import same_seed
from dicexl.workbook.stored_properties import SEED, open_supported, stored_formula_sheets


def results_to_print(path: Path, options: FillOptions) -> Prepared:
    book = open_supported(path)
    filled_with = book.properties.get(SEED)
    if filled_with and (options.seed is None or same_seed(options.seed, filled_with)):
        return _read_back(book, filled_with)
    prepared = calculate_and_play(book, output_path(path, None), options)
    if prepared.formula_sheets:
        # Those sheets are printed, and their formulas may read the result sheets.
        write_result_sheets(prepared)
    return prepared


def _read_back(book: Book, seed: str) -> Prepared:
    calculation = calculate(book, seed=seed, live=True, reroll=False)
    grids = book.grids()
    campaign = read_campaign(input_grids(grids), seed, has_other_work=True)
    results, differs = read_results(result_sheets(grids), play(campaign.without_odds()))
    warnings = list(calculation.warnings)
    if differs:
        warnings.append(
            "This workbook was changed after its fill. The pages show its result sheets as they stand; "
            "fill it again to bring them up to date."
        )
    sheets = tuple(dict.fromkeys((*calculation.sheets, *stored_formula_sheets(book))))
    return Prepared(book, seed, campaign, Results(results.tables, (), tuple(warnings)), sheets)
