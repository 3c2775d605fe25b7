"""One pass of formualizer over a copy of the workbook, in which only the chosen cells are formulas."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import partial
from typing import Any, TypeVar

from dicexl.files.xlsx.addresses import cells_of
from dicexl.files.xlsx.sheet_reader import UNCALCULATED
from dicexl.formulas.callbacks import Callbacks, Outcome
from dicexl.formulas.layout import Layout
from dicexl.formulas.mapping import for_each
from dicexl.formulas.recipe import CIRCLE, FOR_EACH, PART, RESULT, UNREADABLE
from dicexl.formulas.references import Position
from dicexl.formulas.rolls import Roller
from dicexl.formulas.survey import Survey
from dicexl.formulas.values import CIRCULAR, CORRECTIONS, cell_from_engine, to_engine
from dicexl.tables.cells import Area, Cell, column_letters

_LONGEST_BATCH = 1000
T = TypeVar("T")


def work_out(
    survey: Survey,
    roller: Roller,
    cells: Sequence[Position],
    *,
    unknown: Iterable[Position],
    areas: Mapping[Position, Area],
    holding: Set[Position],
) -> Outcome:
    """Other formulas than `cells` count as their saved values, but for the `unknown` ones."""
    if not cells:
        return Outcome()
    layout = Layout(survey.sheets, areas)
    callbacks = Callbacks(survey, roller, layout, cells, holding)
    outcome, new_engine = callbacks.outcome, partial(_new_engine, survey.book.workbook_part.date1904)
    engine = new_engine()
    for tab in layout.tabs.values():
        engine.add_sheet(tab)
    for name, callback in {
        **callbacks.by_name(),
        **CORRECTIONS,
        FOR_EACH: partial(for_each, new_engine),
    }.items():
        engine.register_function(name, callback)
    for (sheet, row, column), batch in _batches(_constants(survey, cells, unknown)):
        engine.set_values_batch(layout.tabs[sheet], row, column, batch)
    for start, batch in _batches(_formulas(survey, layout, cells)):
        for at, reason in _set_formulas(engine, layout, start, batch):
            outcome.doubts[at, 0] = reason
    engine.evaluate_all()
    if callbacks.fault:
        raise callbacks.fault
    for at in cells:
        outcome.values[at] = cell_from_engine(engine.get_value(layout.tabs[at[0]], at[1], at[2]))
    return outcome


def _new_engine(date1904: bool) -> Any:
    import formualizer

    settings = formualizer.EvaluationConfig()
    settings.enable_parallel = False
    # Only a circle that is really followed counts, not one through an IF's other branch.
    settings.cycle_detection = "runtime"
    settings.date_system = "1904" if date1904 else "1900"
    mode = formualizer.WorkbookMode.Ephemeral
    engine = formualizer.Workbook(config=formualizer.WorkbookConfig(mode=mode, eval_config=settings))
    engine.set_temporal_egress("serial")
    return engine


def _constants(
    survey: Survey, cells: Sequence[Position], unknown: Iterable[Position]
) -> Iterator[tuple[Position, Any]]:
    replaced: dict[Position, Cell] = dict.fromkeys(unknown, UNCALCULATED) | dict.fromkeys(cells)
    for at in filter(survey.arrays.__contains__, cells):
        replaced |= {(at[0], *cell): None for cell in cells_of(survey.arrays[at])}
    recipes = {survey.recipes[at] for at in cells}
    read = {reference.sheet for recipe in recipes for reference in recipe.references}
    anywhere = any("INDIRECT" in recipe.functions for recipe in recipes)
    for key, sheet in survey.sheets.items():
        for row, saved in sheet.contents.values.items() if anywhere or key in read else ():
            for column in saved:
                at = key, row, column
                if (value := replaced.get(at, saved[column])) is not None:
                    yield at, to_engine(value)


def _formulas(survey: Survey, layout: Layout, cells: Sequence[Position]) -> Iterator[tuple[Position, str]]:
    for number, at in enumerate(cells):
        recipe, area = survey.recipes[at], layout.areas.get(at)
        if "INDIRECT" in recipe.functions:
            survey.looked_up[at] = {}
        code = recipe.code.format(number, *[layout.address(reference, at) for reference in recipe.references])
        yield (
            at,
            f"={RESULT}({number},{code})" if recipe.calls or recipe.may_give_array or area else f"={code}",
        )
        # The engine never spills. Each other cell of an array is a formula that waits for the first.
        for row, column in cells_of(area)[1:] if area else ():
            first = f"{column_letters(at[2])}{at[1]}"
            yield (at[0], row, column), f"={PART}({number},{row - at[1]},{column - at[2]},{first})"


def _set_formulas(
    engine: Any, layout: Layout, start: Position, batch: list[list[str]]
) -> Iterator[tuple[Position, str]]:
    """Gives the cells that the engine refuses, with the reason. One of them fails its whole batch."""
    sheet, row, column = start
    try:
        engine.set_formulas_batch(layout.tabs[sheet], row, column, batch)
    except RuntimeError as refusal:
        if len(batch) == 1:
            engine.set_value(layout.tabs[sheet], row, column, to_engine(UNCALCULATED))
            yield start, CIRCLE if CIRCULAR.code in str(refusal) else UNREADABLE
        else:
            for down, formula in enumerate(batch):
                yield from _set_formulas(engine, layout, (sheet, row + down, column), [formula])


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
