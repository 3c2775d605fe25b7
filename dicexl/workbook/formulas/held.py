"""Tell a roll that the file holds from what a program saved because it couldn't roll."""

from collections.abc import Set

from dicexl.functions.catalogue import ERROR_PREFIX
from dicexl.rules.cells import CellError
from dicexl.workbook.formulas.references import Position
from dicexl.workbook.formulas.survey import Survey
from dicexl.workbook.formulas.trusted import CATCH_ERRORS
from dicexl.workbook.formulas.values import UNKNOWN_NAME


def saved_rolls(survey: Survey, rolled: Set[Position]) -> set[Position]:
    lacked_add_in = any(survey.saved(at) == UNKNOWN_NAME for at in rolled)

    def is_roll(at: Position) -> bool:
        saved, recipe = survey.saved(at), survey.recipes[at]
        if isinstance(saved, CellError) or (isinstance(saved, str) and ERROR_PREFIX in saved):
            return False
        # Without the add-in, IFERROR(ROLL("d6"), 0) is saved as a 0 that nobody rolled.
        if saved in recipe.fallbacks or (lacked_add_in and recipe.functions & CATCH_ERRORS):
            return False
        return survey.book.was_filled or survey.has_value(at)

    return set(filter(is_roll, rolled))
