"""Write the results of a recalculation into the workbook."""

from collections.abc import Collection, Iterator

from dicexl.files.xlsx.addresses import cells_of
from dicexl.files.xlsx.dynamic_arrays import dynamic_array_mark
from dicexl.files.xlsx.markup import formula_constant
from dicexl.files.xlsx.sheet_reader import UNCALCULATED, Formula
from dicexl.formulas.recalculation import Recalculation
from dicexl.formulas.references import Position, moved
from dicexl.formulas.spills import own_cell, placed
from dicexl.formulas.survey import Survey
from dicexl.formulas.syntax import tokens_of
from dicexl.formulas.translation import translate
from dicexl.formulas.values import Block, same

# Excel's limits, past which it offers to repair the file.
_LONGEST_FORMULA, _LONGEST_TEXT_IN_FORMULA = 8192, 255


def store_values(work: Recalculation, unknown: Collection[Position]) -> None:
    survey, outcome = work.survey, work.outcome
    # Old spills go first, as a new one may take their place.
    for at, old in survey.arrays.items():
        if at not in unknown and work.areas[at] != old:
            for cell in set(cells_of(old)) - set(cells_of(work.areas[at])):
                survey.sheets[at[0]].put(*cell, None)
    for at in unknown:
        for cell in cells_of(survey.arrays.get(at, own_cell(at))):
            survey.sheets[at[0]].put(*cell, UNCALCULATED, save=at in work.followers)
    for at, value in outcome.values.items():
        if at in unknown or at in outcome.held:
            continue
        sheet, save = survey.sheets[at[0]], True
        if survey.saved(at) is not UNCALCULATED and at not in work.rolled and at not in work.followers:
            if at not in work.unvalued:
                continue
            # What looks like a placeholder may be what the spreadsheet saved, so the file keeps it.
            save = False
        if at in work.areas:
            for cell, part in placed(survey, at, work.areas[at], outcome.blocks.get(at, ((value,),))):
                sheet.put(*cell, part, save=save)
        elif at in work.unvalued or not same(survey.saved(at), value):
            sheet.put(at[1], at[2], value, save=save)


def store_spills(work: Recalculation, cells: Collection[Position]) -> None:
    """Record where those of `cells` that keep their formulas now spill."""
    survey = work.survey
    resized = {at for at in cells if work.areas.get(at) != survey.arrays.get(at)}
    # An array formula can't be shared, and cells that share a text depend on the one that holds it.
    texts = {(at[0], *survey.formula(at)[1:3]) for at in resized}
    if not resized:
        return
    mark = dynamic_array_mark(survey.book.package, survey.book.main)
    for at in cells:
        old = survey.formula(at)
        if (at[0], old.row, old.column) in texts:
            text = moved(old.text, at[1] - old.row, at[2] - old.column)
            survey.sheets[at[0]].spill(Formula(text, *at[1:], work.areas.get(at, own_cell(at)), True), mark)


def freeze(work: Recalculation) -> list[Position]:
    """Turn our formulas into their values. Returns the spills that a reference such as A1# has lost."""
    survey, lost = work.survey, []
    referred_to = set(_spills_referred_to(survey)) if work.areas else set()
    for at in survey.in_order(work.rolled):
        sheet = survey.sheets[at[0]]
        sheet.drop_formula(at[1], at[2])
        if at in referred_to:
            # A1# only means something while A1 spills, so the values stay together as a constant array.
            area = work.areas.get(at, own_cell(at))
            if text := _constant_array(survey.saved_block(at[0], area)):
                mark = dynamic_array_mark(survey.book.package, survey.book.main)
                sheet.spill(Formula(text, *at[1:], area, True), mark)
            else:
                lost.append(at)
    return lost


def _spills_referred_to(survey: Survey) -> Iterator[Position]:
    recipes = list(survey.recipes.items())
    # A name may be used only by a chart or a drop-down list.
    for name in survey.book.workbook_part.names():
        if "#" in name.text or "ANCHORARRAY" in name.text:
            start = next(iter(survey.sheets)), 1, 1
            recipes.append((start, translate(tokens_of(name.text), survey.scope, start, as_array=True)))
    for at, recipe in recipes:
        for reference in () if recipe.calls else recipe.references:
            area = reference.area(at[1], at[2]) if reference.part == "spill" else None
            if area:
                yield reference.sheet, area.top, area.left


def _constant_array(block: Block) -> str | None:
    text = "{" + ";".join(",".join(map(formula_constant, row)) for row in block) + "}"
    texts = (cell for row in block for cell in row if isinstance(cell, str))
    return (
        text
        if len(text) < _LONGEST_FORMULA and all(len(t) <= _LONGEST_TEXT_IN_FORMULA for t in texts)
        else None
    )
