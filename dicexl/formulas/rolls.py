"""Answer the engine's calls to our functions, each with the key of its own place."""

import hashlib
from typing import NamedTuple

from dicexl.errors import DiceError
from dicexl.files.xlsx.sheet_reader import shown_as
from dicexl.formulas.references import Position, Reference
from dicexl.formulas.survey import Survey
from dicexl.formulas.values import FAILED, Block
from dicexl.functions.catalogue import FUNCTIONS
from dicexl.tables.cells import Cell, CellError, column_letters


def place_key(seed: str, sheet: str, row: int, column: int, position: int) -> str:
    """The key of a call that has none. Any change here would reroll every workbook ever filled."""
    return f"{seed}/{sheet}/{column_letters(column)}{row}/{position}"


class Answer(NamedTuple):
    result: Cell | Block
    luck: str = "none"
    mistake: str | None = None
    # Equal for keyed calls that are bound to give the same roll.
    identity: int | None = None
    has_blank_dice: bool = False


class Roller:
    def __init__(self, survey: Survey, seed: str) -> None:
        self._survey, self._seed = survey, seed
        # The engine may go over the workbook several times, and a siege is too slow to fight twice.
        self._arrays: dict[tuple[Position, int], tuple[str, Answer]] = {}

    def answer(self, at: Position, position: int, values: list[Cell | Block]) -> Answer:
        call = self._survey.recipes[at].calls[position - 1]
        for index, reference in call.references.items():
            values[index] = self._as_formatted(values[index], reference, at)
        if not FUNCTIONS[call.function].returns_array:
            return self._call(call.function, at, position, values)
        asked = repr(values)
        if (at, position) not in self._arrays or self._arrays[at, position][0] != asked:
            self._arrays[at, position] = asked, self._call(call.function, at, position, values)
        return self._arrays[at, position][1]

    def random(self, at: Position, index: float) -> float:
        """RAND, drawn from the seed. The engine's own gives one number to every call in a cell."""
        key = place_key(self._seed, self._survey.sheets[at[0]].name, at[1], at[2], int(index))
        digest = hashlib.blake2b(key.encode(errors="replace"), digest_size=6, person=b"RAND").digest()
        return int.from_bytes(digest) / 2**48

    def _call(self, name: str, at: Position, position: int, values: list[Cell | Block]) -> Answer:
        function = FUNCTIONS[name]
        key = place_key(self._seed, self._survey.sheets[at[0]].name, at[1], at[2], position)
        try:
            result, luck = function.call(values, key, self._seed), function.luck(values)
        except DiceError as error:
            cells = (cell for value in values if isinstance(value, tuple) for row in value for cell in row)
            if FAILED in values or FAILED in cells:
                return Answer(FAILED)
            # An error that came in as an argument goes out again, where the GM's IFERROR may be waiting.
            passed_on = next((value for value in values if isinstance(value, CellError)), FAILED)
            return Answer(passed_on, mistake=str(error))
        if luck == "none" and result in ("", (("",),)):
            return Answer(result, has_blank_dice=True)
        return Answer(result, luck, identity=hash(repr((name, values))) if luck == "keyed" else None)

    def _as_formatted(self, value: Cell | Block, reference: Reference, at: Position) -> Cell | Block:
        """The engine gives bare numbers, but a 3/20 that became a date must not pass for a chance."""
        formats = self._survey.sheets[reference.sheet].contents.formats
        area = reference.area(at[1], at[2]) if formats else None
        if area is None:
            return value

        def formatted(cell: Cell, row: int, column: int) -> Cell:
            if isinstance(cell, bool) or not isinstance(cell, int | float):
                return cell
            return shown_as(cell, formats.get((row, column)))

        if not isinstance(value, tuple):
            return formatted(value, area.top, area.left)
        return tuple(
            tuple(formatted(cell, row, column) for column, cell in enumerate(cells, area.left))
            for row, cells in enumerate(value, area.top)
        )
