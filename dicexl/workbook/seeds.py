"""Where a workbook keeps its seed."""

from __future__ import annotations

import secrets
from collections.abc import Sequence

from dicexl.dice.stream import fold
from dicexl.errors import DiceError, LimitError
from dicexl.files.xlsx import Book
from dicexl.scenes.settings.reading import setting_cells
from dicexl.scenes.vocabulary import find_tables
from dicexl.tables.cells import Cell, CellError, Grid
from dicexl.tables.finding import Findings
from dicexl.tables.records import means_nothing
from dicexl.tables.values import read_text

_MAX_LENGTH = 200
_NAME = "Seed"


def fresh_seed() -> str:
    """Syllables, which are easy to read out and which no spreadsheet takes for a number or a date."""
    syllables = [secrets.choice("bdfgklmnprstvz") + secrets.choice("aeiou") for _ in range(6)]
    return f"{''.join(syllables[:3])}-{''.join(syllables[3:])}"


def read_seed(typed: str) -> str:
    seed = read_text(typed)
    if not seed:
        raise DiceError("The seed is blank; give any text.")
    if len(seed) > _MAX_LENGTH:
        raise LimitError(f"A seed can be at most {_MAX_LENGTH} characters long.")
    return seed


def same_seed(first: str | None, second: str | None) -> bool:
    return fold(first or "") == fold(second or "")


class SeedPlaces:
    """The Seed setting and the defined name Seed, where a workbook has them."""

    def __init__(self, book: Book, inputs: Sequence[Grid]) -> None:
        self._book = book
        cells = setting_cells(inputs, find_tables(inputs), Findings())
        self._cells = [cell for cell in cells if cell.setting.name == _NAME]

    @property
    def typed(self) -> str | None:
        values = [*(cell.value for cell in self._cells), self._book.name_value(_NAME)]
        return next(filter(None, map(_as_seed, values)), None)

    def disagrees_with(self, seed: str) -> str | None:
        """A place that a formula keeps from holding `seed`."""
        book = self._book
        for cell in self._cells:
            if not same_seed(_as_seed(book.sheet(cell.grid.name).value(cell.row, cell.column)) or seed, seed):
                return cell.grid.place(cell.row, cell.column)
        return None if same_seed(_as_seed(book.name_value(_NAME)) or seed, seed) else "The defined name Seed"

    def write(self, seed: str, replace: bool) -> None:
        """Fill in the blank places, and with `replace` the others too."""
        book = self._book
        for cell in self._cells:
            where = cell.grid.name, cell.row, cell.column
            if not book.has_formula(*where) and _should_write(cell.value, seed, replace):
                book.set_value(*where, seed)
        if _should_write(book.name_value(_NAME), seed, replace):
            book.set_name_value(_NAME, seed)


def _as_seed(value: Cell) -> str:
    return "" if isinstance(value, CellError) or means_nothing(value) else read_text(value)


def _should_write(held: Cell, seed: str, replace: bool) -> bool:
    if isinstance(held, CellError):
        return replace
    return not _as_seed(held) or (replace and not same_seed(_as_seed(held), seed))
