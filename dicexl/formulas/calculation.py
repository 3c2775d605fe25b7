"""The two steps of a fill that touch formulas: rolling ours, and catching up with new result sheets."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dicexl.errors import Mistakes
from dicexl.files.xlsx import Book
from dicexl.formulas.held import saved_rolls
from dicexl.formulas.recalculation import Recalculation
from dicexl.formulas.storing import freeze, store_spills, store_values
from dicexl.formulas.survey import Survey, is_calculated
from dicexl.formulas.verdict import Verdict, named
from dicexl.functions.catalogue import FUNCTIONS


@dataclass(frozen=True)
class Calculation:
    """`calls` counts the cells that call our functions, and `sheets` names the sheets that hold them."""

    calls: int = 0
    sheets: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def calculate(book: Book, *, seed: str, live: bool, reroll: bool) -> Calculation:
    """Give a value to our formulas, to those that depend on them or on an edit, and to those without one.

    Ours become their values, unless `live`. A keyless roll that the file holds stays, unless `reroll`.
    Raises `Mistakes`, naming every cell of ours that can't be worked out, and then changes nothing.
    """
    is_edited = book.edited_cells or book.edited_names
    if not (is_edited or _lacks_values(book) or _mentions(book, [f"{name}(" for name in FUNCTIONS])):
        return Calculation()
    survey = Survey(book)
    rolled = {at for at, recipe in survey.recipes.items() if recipe.calls}
    held, doubted = saved_rolls(survey, rolled)
    work = Recalculation(
        survey,
        seed,
        rolled=rolled,
        holding=set() if reroll else held,
        edited={(sheet.lower(), row, column) for sheet, row, column in book.edited_cells},
        affected={at for at, recipe in survey.recipes.items() if recipe.names & book.edited_names},
    )
    verdict = Verdict(work)
    if mistakes := verdict.mistakes():
        raise Mistakes(mistakes)
    warnings = verdict.about_rolls() + verdict.left_to_spreadsheet(sheets_are_final=False)
    if doubted and not reroll:
        warnings.append(
            f"{named(survey, doubted)}: rolled anew, as the saved value seems to come from a program "
            "without the add-in."
        )
    store_values(work, verdict.unknown)
    store_spills(
        work, [at for at in work.outcome.values if at not in verdict.unknown and (live or at not in rolled)]
    )
    if live:
        warnings += _hidden_functions(
            book, {call.function for at in rolled for call in survey.recipes[at].calls}
        )
    elif lost := freeze(work):
        warnings.append(
            f"{named(survey, lost)}: too large to stay an array once frozen, so references to it with # "
            "will give #REF!. Refer to its cells instead."
        )
    holders = {at[0] for at in rolled}
    sheets = tuple(sheet.name for key, sheet in survey.sheets.items() if key in holders)
    return Calculation(len(rolled), sheets, tuple(warnings))


def refresh(book: Book, sheets: Sequence[str]) -> tuple[str, ...]:
    """Update the formulas that read these sheets, just replaced, added or removed. Returns warnings."""
    if not sheets or not _mentions(book, ["INDIRECT(", *(name.replace("'", "''") for name in sheets)]):
        return ()
    survey, changed = Survey(book), {name.lower() for name in sheets}
    ours = {at for at, recipe in survey.recipes.items() if recipe.calls}

    # An INDIRECT may read any sheet, and only working it out shows which.
    indirect = {at for at, recipe in survey.recipes.items() if "INDIRECT" in recipe.functions}
    if indirect:
        survey.looked_up |= {at: {} for at in indirect & ours}
        Recalculation(survey, "", affected=indirect - ours)
    affected = {at for at in survey.recipes if any(sheet in changed for sheet, _ in survey.reads(at))}
    work = Recalculation(survey, book.properties.get("seed", ""), affected=affected - ours)
    verdict = Verdict(work)
    warnings = verdict.left_to_spreadsheet(sheets_are_final=True)
    if early := (affected & ours).union(work.dependents(work.followers, ours)):
        warnings.append(
            f"{named(survey, survey.in_order(early))}: rolled before the result sheets were rewritten, "
            "and so from the results of the fill before."
        )
    store_values(work, verdict.unknown)
    store_spills(work, [at for at in work.outcome.values if at not in verdict.unknown])
    return tuple(warnings)


def _lacks_values(book: Book) -> bool:
    return not all(
        is_calculated(book, sheet.value(*cell))
        for sheet in book.worksheets
        for cell in sheet.formulas_as_read()
    )


def _mentions(book: Book, words: Iterable[str]) -> bool:
    """A quick look at every formula and name, which spares most workbooks a closer one."""
    mention = re.compile("|".join(map(re.escape, words)), re.I)
    names = [name.text for name in book.workbook_part.names() if not name.built_in]
    texts = (formula.text for sheet in book.worksheets for formula in sheet.formulas_as_read().values())
    return any(map(mention.search, names)) or any(map(mention.search, texts))


def _hidden_functions(book: Book, called: set[str]) -> list[str]:
    return [
        f"The defined name {name.name} hides the function {name.name.upper()} in a spreadsheet. Rename it."
        for name in book.workbook_part.names()
        if name.name.upper() in called
    ]
