"""How the workbook's cells are addressed inside the engine."""

from collections.abc import Iterable, Mapping
from functools import cache

from dicexl.rules.cells import Area, column_letters
from dicexl.workbook.formulas.recipe import NOWHERE
from dicexl.workbook.formulas.references import WHOLE_SHEET, Position, Reference

_letters = cache(column_letters)


class Layout:
    """`areas` says where each array formula is taken to spill."""

    def __init__(self, sheets: Iterable[str], areas: Mapping[Position, Area]) -> None:
        # Plain names, as the engine trips over some real ones, such as "sheet1".
        self.tabs = {sheet: f"Tab_{number}" for number, sheet in enumerate([NOWHERE, *sheets])}
        self.areas = areas

    def area(self, reference: Reference, at: Position) -> Area | None:
        area = reference.area(at[1], at[2])
        if area and reference.part == "spill":
            return self.areas.get((reference.sheet, area.top, area.left), area)
        return area

    def address(self, reference: Reference, at: Position) -> str:
        area = self.area(reference, at)
        if area is None:
            return "#VALUE!"
        top, left, bottom, right = area
        tab = "" if reference.sheet == at[0] else f"{self.tabs[reference.sheet]}!"
        if top == bottom and left == right:
            return f"{tab}{_letters(left)}{top}"
        if (top, bottom) == (WHOLE_SHEET.top, WHOLE_SHEET.bottom):
            return f"{tab}{_letters(left)}:{_letters(right)}"
        if (left, right) == (WHOLE_SHEET.left, WHOLE_SHEET.right):
            return f"{tab}{top}:{bottom}"
        return f"{tab}{_letters(left)}{top}:{_letters(right)}{bottom}"
