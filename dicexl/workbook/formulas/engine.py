"""One pass of formualizer over a copy of the workbook, in which only the chosen cells are formulas."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, TypeVar

from dicexl.rules.cells import Area, Cell, column_letters
from dicexl.workbook.formulas import values
from dicexl.workbook.formulas.mapping import for_each
from dicexl.workbook.formulas.recipe import ADDRESS, AS_TEXT, CALL, FOR_EACH, NOWHERE, ONE, ROUNDED, Recipe
from dicexl.workbook.formulas.references import WHOLE_SHEET, Position, Reference
from dicexl.workbook.formulas.rolls import Answer, Roller
from dicexl.workbook.formulas.spills import cell_of, own_cell
from dicexl.workbook.formulas.survey import Survey
from dicexl.workbook.formulas.values import Block, from_engine, to_engine
from dicexl.workbook.xlsx.contents import UNCALCULATED
from dicexl.workbook.xlsx.markup import cells_of

_RESULT, _PART = "DICEXL_RESULT", "DICEXL_PART"
_LONGEST_BATCH = 5000
_letters = cache(column_letters)
T = TypeVar("T")


@dataclass
class Outcome:
    # The value of each formula's own cell, and all its values if it is an array formula or gave many.
    values: dict[Position, Cell] = field(default_factory=dict)
    blocks: dict[Position, Block] = field(default_factory=dict)
    answers: dict[Position, tuple[Answer, ...]] = field(default_factory=dict)
    # The cells that kept the roll which the file holds.
    held: set[Position] = field(default_factory=set)
    # Why a result can't be trusted, whatever it is, worded to follow "it".
    doubts: dict[Position, str] = field(default_factory=dict)


class Pass:
    """`areas` says where array formulas are taken to spill, and `holding` which saved rolls may stay."""

    def __init__(
        self, survey: Survey, roller: Roller, areas: Mapping[Position, Area], holding: Set[Position]
    ) -> None:
        self._survey, self._roller, self._areas, self._holding = survey, roller, areas, holding
        # Plain names, as the engine trips over some real ones, such as "sheet1".
        self._tabs = {sheet: f"Tab_{number}" for number, sheet in enumerate([NOWHERE, *survey.sheets])}
        self._cells: Sequence[Position] = ()
        self._pending: dict[int, dict[int, Answer]] = {}
        self._doubts: dict[tuple[Position, float], str] = {}
        self._outcome = Outcome()
        self._fault: BaseException | None = None

    def run(self, cells: Sequence[Position], unknown: Iterable[Position], seed: int) -> Outcome:
        """Work out `cells`. Other formulas count as their saved values, but for the `unknown` ones."""
        if not cells:
            return self._outcome
        self._cells = cells
        engine = self._start(seed)
        replaced: dict[Position, Cell] = dict.fromkeys(unknown, UNCALCULATED)
        formulas = dict(self._formulas())
        for at in filter(self._survey.arrays.__contains__, cells):
            replaced |= {(at[0], *cell): None for cell in cells_of(self._survey.arrays[at])}
        for (sheet, row, column), batch in _batches(self._constants(replaced, formulas.keys())):
            engine.set_values_batch(self._tabs[sheet], row, column, batch)
        for (sheet, row, column), batch in _batches(formulas.items()):
            engine.set_formulas_batch(self._tabs[sheet], row, column, batch)
        del formulas
        engine.evaluate_all()
        if self._fault:
            raise self._fault
        self._outcome.doubts = {at: doubt for (at, _), doubt in self._doubts.items()}
        for at in cells:
            self._outcome.values[at] = values.cell_from_engine(engine.get_value(self._tabs[at[0]], *at[1:]))
        return self._outcome

    def _start(self, seed: int) -> Any:
        new_engine = partial(_new_engine, self._survey.book.outline.date1904, seed)
        engine = new_engine()
        for tab in self._tabs.values():
            engine.add_sheet(tab)
        engine.register_function(AS_TEXT, values.as_text)
        engine.register_function(ROUNDED, values.rounded)
        engine.register_function(FOR_EACH, partial(for_each, new_engine))
        engine.register_function(ONE, self._guarded(self._one))
        engine.register_function(CALL, self._guarded(self._call))
        engine.register_function(ADDRESS, self._guarded(self._address))
        engine.register_function(_RESULT, self._guarded(self._result))
        engine.register_function(_PART, self._guarded(self._part))
        return engine

    def _constants(
        self, replaced: Mapping[Position, Cell], formulas: Set[Position]
    ) -> Iterator[tuple[Position, Any]]:
        recipes = {self._survey.recipes[at] for at in self._cells}
        read = {reference.sheet for recipe in recipes for reference in recipe.references}
        anywhere = any("INDIRECT" in recipe.functions for recipe in recipes)
        for key, sheet in self._survey.sheets.items():
            for row, cells in sheet.contents.values.items() if anywhere or key in read else ():
                for column, saved in cells.items():
                    at = key, row, column
                    if at not in formulas and (value := replaced.get(at, saved)) is not None:
                        yield at, to_engine(value)

    def _formulas(self) -> Iterator[tuple[Position, str]]:
        readable = cache(_is_readable)
        for number, at in enumerate(self._cells):
            recipe = self._survey.recipes[at]
            if not readable(recipe):
                yield at, "=#NAME?"
                continue
            if "INDIRECT" in recipe.functions:
                self._survey.looked_up[at] = {}
            code = recipe.code.format(number, *[self._text(reference, at) for reference in recipe.references])
            is_array = at in self._areas
            watched = recipe.calls or recipe.may_give_array or is_array
            yield at, f"={_RESULT}({number},{code})" if watched else f"={code}"
            # The engine never spills. Each other cell of an array is a formula that waits for the first.
            for row, column in cells_of(self._areas[at])[1:] if is_array else ():
                first = f"{_letters(at[2])}{at[1]}"
                yield (at[0], row, column), f"={_PART}({number},{row - at[1]},{column - at[2]},{first})"

    def _text(self, reference: Reference, at: Position) -> str:
        area = reference.area(at[1], at[2])
        if area is None:
            return "#VALUE!"
        top, left, bottom, right = area = self._spilled(reference, area)
        tab = "" if reference.sheet == at[0] else f"{self._tabs[reference.sheet]}!"
        if top == bottom and left == right:
            return f"{tab}{_letters(left)}{top}"
        if (top, bottom) == (WHOLE_SHEET.top, WHOLE_SHEET.bottom):
            return f"{tab}{_letters(left)}:{_letters(right)}"
        if (left, right) == (WHOLE_SHEET.left, WHOLE_SHEET.right):
            return f"{tab}{top}:{bottom}"
        return f"{tab}{_letters(left)}{top}:{_letters(right)}{bottom}"

    def _spilled(self, reference: Reference, area: Area) -> Area:
        if reference.part != "spill":
            return area
        return self._areas.get((reference.sheet, area.top, area.left), area)

    def _guarded(self, callback: Callable[..., Any]) -> Callable[..., Any]:
        """The engine turns any exception into #VALUE!, which would hide a bug or swallow Ctrl+C."""

        def guarded(number: float, *arguments: Any) -> Any:
            try:
                return None if self._fault else callback(int(number), *arguments)
            except BaseException as fault:
                self._fault = fault
                return None

        return guarded

    def _call(self, number: int, position: float, *arguments: Any) -> Any:
        answer = self._roller.answer(self._cells[number], int(position), list(map(from_engine, arguments)))
        self._pending.setdefault(number, {})[int(position)] = answer
        return to_engine(answer.result)

    def _result(self, number: int, value: Any) -> Any:
        """Runs after the formula's calls. The engine may try a cell early; the last try stands."""
        at, outcome, result = self._cells[number], self._outcome, from_engine(value)
        answers = tuple(self._pending.pop(number, {}).values())
        if answers or at in outcome.answers:
            outcome.answers[at] = answers
        block = result if isinstance(result, tuple) else ((result,),)
        if not block or not block[0]:
            block = ((UNCALCULATED,),)
        many = len(block) > 1 or len(block[0]) > 1
        outcome.held.discard(at)
        if at in self._holding and any(answer.luck == "keyless" for answer in answers):
            area = self._survey.arrays.get(at, own_cell(at))
            # A file that holds one cell of an array's result doesn't hold the roll.
            if not many or area != own_cell(at):
                outcome.held.add(at)
                block = self._survey.saved_block(at[0], area)
        if any(None in row for row in block):
            block = tuple(tuple(0 if cell is None else cell for cell in row) for row in block)
        if many or at in self._areas:
            outcome.blocks[at] = block
        else:
            outcome.blocks.pop(at, None)
        return to_engine(block[0][0])

    def _part(self, number: int, down: float, across: float, first: Any) -> Any:
        at = self._cells[number]
        block = self._outcome.blocks.get(at)
        return to_engine(cell_of(self._survey, at, block, int(down), int(across))) if block else first

    def _address(self, number: int, index: float, text: Any) -> Any:
        at = self._cells[number]
        reference = self._survey.scope.reference_in(text, at) if isinstance(text, str) else None
        area = reference.area(at[1], at[2]) if reference else None
        self._doubts.pop((at, index), None)
        if reference and area:
            self._survey.looked_up[at][index] = reference.sheet, self._spilled(reference, area)
            return self._text(reference, at)
        if isinstance(text, dict):
            return text
        # It may be a bad address, or one that only a spreadsheet understands.
        self._doubts[at, index] = "gives INDIRECT an address that dicexl can't follow"
        return to_engine(values.BAD_REFERENCE)

    def _one(self, number: int, index: float, value: Any) -> Any:
        self._doubts.pop((self._cells[number], index), None)
        if not isinstance(value, list):
            return value
        if len(value) == 1 == len(value[0]):
            return value[0][0]
        self._doubts[self._cells[number], index] = "has several values where dicexl can only take one"
        return to_engine(UNCALCULATED)


def _new_engine(date1904: bool, seed: int) -> Any:
    import formualizer

    settings = formualizer.EvaluationConfig()
    settings.enable_parallel = False
    # Only a circle that is really followed counts, not one through an IF's other branch.
    settings.cycle_detection = "runtime"
    settings.date_system = "1904" if date1904 else "1900"
    settings.workbook_seed = seed
    mode = formualizer.WorkbookMode.Ephemeral
    engine = formualizer.Workbook(config=formualizer.WorkbookConfig(mode=mode, eval_config=settings))
    engine.set_temporal_egress("serial")
    return engine


def _is_readable(recipe: Recipe) -> bool:
    """One formula that the engine can't parse would fail its whole batch."""
    import formualizer

    try:
        formualizer.parse("=" + recipe.code.format(0, *["A1"] * len(recipe.references)))
    except formualizer.ParserError:
        return False
    return True


def _batches(cells: Iterable[tuple[Position, T]]) -> Iterator[tuple[Position, list[list[T]]]]:
    """Runs of cells down a column, which the engine takes twice as fast as single cells."""
    runs: dict[tuple[str, int], tuple[Position, list[list[T]]]] = {}
    for at, content in cells:
        run = runs.get((at[0], at[2]))
        if run and run[0][1] + len(run[1]) == at[1] and len(run[1]) < _LONGEST_BATCH:
            run[1].append([content])
        else:
            if run:
                yield run
            runs[at[0], at[2]] = at, [[content]]
    yield from runs.values()
