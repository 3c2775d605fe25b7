"""Tell a roll that the file holds from what a program saved because it couldn't roll.

Without the add-in, a formula is saved with what its IFERROR makes of #NAME?, or with a library's 0.
Real dice may give the same, so it takes the rest of the file, and a trial of the dice, to tell which it was.
"""

from collections.abc import Collection, Iterator, Set
from itertools import product

from dicexl.files.xlsx.sheet_reader import UNCALCULATED
from dicexl.formulas.callbacks import Outcome
from dicexl.formulas.engine import work_out
from dicexl.formulas.recipe import NOWHERE
from dicexl.formulas.references import Position
from dicexl.formulas.rolls import Roller
from dicexl.formulas.stand_ins import Extreme, NoAddIn
from dicexl.formulas.survey import Survey
from dicexl.formulas.trusted import CATCH_ERRORS
from dicexl.formulas.values import UNKNOWN_NAME, same
from dicexl.functions.catalogue import ERROR_PREFIX
from dicexl.tables.cells import Cell, CellError

_ORDINARY_TRIALS = 8
_NEVER_THE_SAME = {"NOW", "RAND", "RANDBETWEEN", "TODAY"}


def saved_rolls(survey: Survey, rolled: Set[Position]) -> tuple[set[Position], list[Position]]:
    """The cells whose saved value is a roll, and the keyless ones where it only looks like one."""
    saved = {at for at in rolled if not _is_failure(survey.saved(at))}
    if survey.book.was_filled:
        return saved, []
    saved = set(filter(survey.has_value, saved))
    caught, unrolled, fallen_back = _caught_errors(survey, saved)
    zeros = {at for at in saved if same(survey.saved(at), 0)}
    had_add_in = bool(saved - caught - unrolled - zeros)
    if not had_add_in or any(survey.saved(at) == UNKNOWN_NAME for at in rolled):
        false = caught | _out_of_reach(survey, zeros - caught)
    else:
        false = fallen_back | _out_of_reach(survey, zeros | caught)
    if not had_add_in and false - caught:
        survey.has_placeholders = True
        false |= zeros
    keyless = (at for at in false if any(call.leaves_out_key for call in survey.recipes[at].calls))
    return saved - false, survey.in_order(keyless)


def _is_failure(saved: Cell) -> bool:
    return isinstance(saved, CellError) or (isinstance(saved, str) and ERROR_PREFIX in saved)


def _caught_errors(survey: Survey, saved: Set[Position]) -> tuple[set[Position], ...]:
    """The cells that may hold what they would without the add-in, and those that never reach their calls.

    Last come those of the first that surely hold their fallback, and are beyond a trial of the dice.
    """
    branching = {at for at in saved if survey.recipes[at].functions}
    outcome = _trial(survey, NoAddIn(survey, ""), [at for at in branching if _can_try(survey, at)])
    unclear = {at for at, _ in outcome.doubts}
    caught, unrolled, fallen_back = set(), set(), set()
    for at in branching:
        recipe, value, held = survey.recipes[at], outcome.values.get(at, UNCALCULATED), survey.saved(at)
        if recipe.doubt or at in unclear or recipe.functions & _NEVER_THE_SAME:
            is_clear = not (isinstance(value, CellError) or recipe.functions & _NEVER_THE_SAME)
            if is_clear and _is_alike(held, value):
                fallen_back.add(at)
            elif not is_clear and recipe.functions & CATCH_ERRORS:
                caught.add(at)
        elif at not in outcome.answers:
            unrolled.add(at)
        elif _is_alike(held, value):
            caught.add(at)
    return caught | fallen_back, unrolled, fallen_back


def _can_try(survey: Survey, at: Position) -> bool:
    """Whatever an outermost IFERROR holds, an error comes out of it even if the engine is wrong."""
    recipe = survey.recipes[at]
    sheets = {reference.sheet for reference in recipe.references} - {NOWHERE}
    return not recipe.doubt or (recipe.code.startswith("IFERROR(") and sheets <= survey.sheets.keys())


def _out_of_reach(survey: Survey, cells: Set[Position]) -> set[Position]:
    """Those whose saved value no trial of the dice gives, or gives numbers on both sides of."""
    left = {at for at in cells if not survey.doubt(at)}
    sides: dict[Position, set[bool]] = {at: set() for at in left}
    # A formula that gives only errors, as for want of an input, has shown nothing.
    tried = set()
    for roller in _rollers(survey):
        for at, value in _trial(survey, roller, left).values.items():
            held = survey.saved(at)
            if isinstance(held, int | float) and isinstance(value, int | float):
                sides[at].add(value > held)
            if _is_alike(held, value) or len(sides[at]) == 2:
                left.remove(at)
            elif not isinstance(value, CellError):
                tried.add(at)
    return left & tried


def _rollers(survey: Survey) -> Iterator[Roller]:
    for even, odd in product((False, True), repeat=2):
        yield Extreme(survey, (even, odd))
    for number in range(_ORDINARY_TRIALS):
        yield Roller(survey, f"trial {number}")


def _trial(survey: Survey, roller: Roller, cells: Collection[Position]) -> Outcome:
    outcome = work_out(survey, roller, sorted(cells), unknown=(), areas=survey.arrays, holding=set())
    # Where an INDIRECT led in a trial says nothing about the fill.
    survey.looked_up.clear()
    return outcome


def _is_alike(held: Cell, value: Cell) -> bool:
    """LibreOffice may save TRUE as 1, and empty text as no value."""
    held, value = (int(cell) if isinstance(cell, bool) else cell for cell in (held, value))
    return same("" if held is None else held, value)
