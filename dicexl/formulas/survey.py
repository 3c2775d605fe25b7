"""Every formula of a workbook, with its recipe and the cells that it reads."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from dicexl.files.xlsx import Book
from dicexl.files.xlsx.addresses import holds
from dicexl.files.xlsx.sheet_reader import UNCALCULATED, Formula
from dicexl.formulas.recipe import NOWHERE, Recipe
from dicexl.formulas.references import WHOLE_SHEET, Position, filled_down
from dicexl.formulas.scope import Scope
from dicexl.formulas.syntax import tokens_of
from dicexl.formulas.translation import translate
from dicexl.formulas.values import Block, same
from dicexl.tables.cells import Area, Cell, place


def is_calculated(book: Book, saved: Cell) -> bool:
    """XlsxWriter saves every formula with the value 0, and asks for a recalculation on opening."""
    if book.workbook_part.wants_recalculation and saved == 0 and not isinstance(saved, bool):
        return False
    return saved is not UNCALCULATED


class Survey:
    def __init__(self, book: Book) -> None:
        self.book, self.scope = book, Scope(book)
        self.sheets = self.scope.sheets
        self.recipes: dict[Position, Recipe] = {}
        # The areas that array formulas fill in the file.
        self.arrays: dict[Position, Area] = {}
        # What each formula's INDIRECT turned out to mean, once it has been worked out.
        self.looked_up: dict[Position, dict[float, tuple[str, Area]]] = {}
        # Set once a saved 0 proves that the zeros in this file were never calculated.
        self.has_placeholders = False
        for key, sheet in self.sheets.items():
            formulas = sheet.formulas_as_read()
            self._read(key, formulas)
            for cell in formulas:
                if (current := sheet.contents.formulas.get(cell)) and current.array:
                    self.arrays[key, *cell] = current.array

    def formula(self, at: Position) -> Formula:
        return self.sheets[at[0]].contents.formulas[at[1:]]

    def saved(self, at: Position) -> Cell:
        return self.sheets[at[0]].value(at[1], at[2])

    def saved_block(self, sheet: str, area: Area) -> Block:
        rows, columns = range(area.top, area.bottom + 1), range(area.left, area.right + 1)
        return tuple(tuple(self.saved((sheet, row, column)) for column in columns) for row in rows)

    def has_value(self, at: Position) -> bool:
        saved = self.saved(at)
        return is_calculated(self.book, saved) and not (self.has_placeholders and same(saved, 0))

    def in_order(self, cells: Iterable[Position]) -> list[Position]:
        tabs = {sheet: number for number, sheet in enumerate(self.sheets)}
        return sorted(cells, key=lambda at: (tabs[at[0]], at[1], at[2]))

    def place(self, at: Position) -> str:
        return place(self.sheets[at[0]].name, at[1], at[2])

    def reads(self, at: Position) -> Iterator[tuple[str, Area]]:
        recipe, (_, row, column) = self.recipes[at], at
        for reference in recipe.references:
            if (
                reference.sheet != NOWHERE
                and reference.part != "place"
                and (area := reference.area(row, column))
            ):
                yield reference.sheet, area
        for span in recipe.spans:
            for sheet in {reference.sheet for reference in span}:
                areas = [area for end in span if end.sheet == sheet and (area := end.area(row, column))]
                if areas:
                    tops, lefts, bottoms, rights = zip(*areas, strict=True)
                    yield sheet, Area(min(tops), min(lefts), max(bottoms), max(rights))
        if at in self.looked_up:
            yield from self.looked_up[at].values()
        elif "INDIRECT" in recipe.functions:
            yield from ((sheet, WHOLE_SHEET) for sheet in self.sheets)

    def doubt(self, at: Position) -> str | None:
        """Why the engine can't be trusted with this cell, worded to follow "it"."""
        recipe = self.recipes[at]
        if recipe.doubt is None and "SUBTOTAL" in recipe.functions:
            for sheet, area in self.reads(at):
                if self.sheets[sheet].contents.has_hidden_rows:
                    return "uses SUBTOTAL on a sheet with hidden rows"
                if any(
                    other != at and other[0] == sheet and holds(area, *other[1:]) for other in self._subtotals
                ):
                    return "uses SUBTOTAL over other subtotals"
        if recipe.doubt is None and at in self.arrays and recipe.functions & {"ROW", "COLUMN"}:
            area = self.arrays[at]
            if not self.formula(at).dynamic and area[:2] != area[2:]:
                return "uses ROW or COLUMN in an array formula of several cells"
        return recipe.doubt

    @cached_property
    def _subtotals(self) -> list[Position]:
        return [at for at, recipe in self.recipes.items() if recipe.functions & {"SUBTOTAL", "AGGREGATE"}]

    def _read(self, sheet: str, formulas: dict[tuple[int, int], Formula]) -> None:
        """Most formulas are the one above, filled down, and needn't be translated again."""
        above: dict[tuple[int, bool], tuple[Recipe, int, Callable[[int], str]]] = {}
        for (row, column), formula in formulas.items():
            origin, series = (sheet, formula.row, formula.column), (formula.column, formula.array is not None)
            recipe = self.recipes.get(origin)
            if recipe is None and series in above:
                earlier, first_row, text_at = above[series]
                if not earlier.needs_own_table and text_at(formula.row - first_row) == formula.text:
                    recipe = earlier
            if recipe is None:
                tokens = tokens_of(formula.text)
                recipe = translate(tokens, self.scope, origin, formula.array is not None)
                above[series] = recipe, formula.row, filled_down(formula.text, tokens)
            self.recipes[sheet, row, column] = recipe
