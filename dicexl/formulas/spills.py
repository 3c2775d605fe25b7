"""Where the result of an array formula goes, and what stands in its way."""

from collections.abc import Iterator, Mapping

from dicexl.files.xlsx.addresses import area_address, cells_of, holds
from dicexl.formulas.references import WHOLE_SHEET, Position
from dicexl.formulas.survey import Survey
from dicexl.formulas.values import NOT_AVAILABLE, Block
from dicexl.functions.catalogue import FUNCTIONS
from dicexl.tables.cells import Area, Cell, column_letters


def own_cell(at: Position) -> Area:
    return Area(at[1], at[2], at[1], at[2])


def can_grow(survey: Survey, at: Position) -> bool:
    """A dynamic array can. So can our arrays in a single cell, as programs without spilling save them."""
    if survey.formula(at).dynamic:
        return True
    ours = any(FUNCTIONS[call.function].returns_array for call in survey.recipes[at].calls)
    return ours and survey.arrays.get(at, own_cell(at)) == own_cell(at)


def cell_of(survey: Survey, at: Position, block: Block, down: int, across: int) -> Cell:
    """In a fixed area that is too large, a single row or column repeats. The rest is #N/A; ours, blank."""
    down, across = down if len(block) > 1 else 0, across if len(block[0]) > 1 else 0
    if down < len(block) and across < len(block[0]):
        return block[down][across]
    return "" if survey.recipes[at].calls else NOT_AVAILABLE


def placed(survey: Survey, at: Position, area: Area, block: Block) -> Iterator[tuple[tuple[int, int], Cell]]:
    for row, column in cells_of(area):
        yield (row, column), cell_of(survey, at, block, row - area.top, column - area.left)


def lay_out(
    survey: Survey, blocks: Mapping[Position, Block]
) -> tuple[dict[Position, Area], dict[Position, str]]:
    """The area of each result, and for those that have no room, why not."""
    areas = {at: survey.arrays.get(at, own_cell(at)) for at in blocks}
    wanted = {at: _room_for(at, block) for at, block in blocks.items() if can_grow(survey, at)}
    # Of two that collide, the one that already lies there wins, and otherwise the first.
    growing = sorted(wanted, key=lambda at: (wanted[at] != areas[at], at))
    vacated = {(at[0], *cell) for at in growing for cell in cells_of(areas[at])}
    taken: set[Position] = set()
    blocked = {}
    for at in growing:
        area = wanted[at]
        obstacle = area != own_cell(at) and _obstacle(survey, at, area, vacated, taken)
        if obstacle:
            blocked[at] = f"needs {area_address(area)} for its result, but {obstacle}"
        areas[at] = own_cell(at) if obstacle else area
        taken.update((at[0], *cell) for cell in cells_of(areas[at]))
    return areas, blocked


def _room_for(at: Position, block: Block) -> Area:
    return Area(at[1], at[2], at[1] + len(block) - 1, at[2] + len(block[0]) - 1)


def _obstacle(survey: Survey, at: Position, area: Area, vacated: set[Position], taken: set[Position]) -> str:
    sheet = survey.sheets[at[0]]
    if not holds(WHOLE_SHEET, area.bottom, area.right):
        return "the sheet ends before that. Move the formula"
    for merged in sheet.contents.merged:
        if _overlap(area, merged):
            return f"{area_address(merged)} is merged. Unmerge it, or move the formula"
    for table in sheet.tables:
        if _overlap(area, table.area):
            return f"the table {table.name} lies there. Move the formula out of it"
    for row, column in cells_of(area)[1:]:
        cell = at[0], row, column
        if (
            cell in taken
            or cell in survey.recipes
            or (cell not in vacated and survey.saved(cell) is not None)
        ):
            return f"{column_letters(column)}{row} is in the way. Clear it, or move the formula"
    return ""


def _overlap(one: Area, other: Area) -> bool:
    return (
        one.top <= other.bottom
        and other.top <= one.bottom
        and one.left <= other.right
        and other.left <= one.right
    )
