"""Cell values on their way into and out of the engine."""

import math
from collections.abc import Callable
from decimal import Decimal
from typing import Any, TypeAlias

from dicexl.files.xlsx.sheet_reader import UNCALCULATED
from dicexl.formulas import recipe
from dicexl.tables.cells import Cell, CellError

Block: TypeAlias = tuple[tuple[Cell, ...], ...]

# What a call of ours gives when it has failed. Its mistake is reported once, where it arose.
FAILED = CellError("#ERROR!")
CIRCULAR = CellError("#CIRC!")
BAD_REFERENCE = CellError("#REF!")
NOT_AVAILABLE = CellError("#N/A")
WRONG_TYPE = CellError("#VALUE!")
UNKNOWN_NAME = CellError("#NAME?")
# The errors that the engine gives where a spreadsheet does. Any other may mean that it is out of its depth.
_SURE = {"Div": CellError("#DIV/0!"), "Na": NOT_AVAILABLE, "Num": CellError("#NUM!"), "Ref": BAD_REFERENCE}
_ERRORS = {
    **_SURE,
    "Value": WRONG_TYPE,
    "Name": UNKNOWN_NAME,
    "Null": CellError("#NULL!"),
    "Spill": CellError("#SPILL!"),
    "Calc": CellError("#CALC!"),
    "Circ": CIRCULAR,
    "Error": FAILED,
}
_KINDS = {error: kind for kind, error in _ERRORS.items()}


def to_engine(value: Cell | Block) -> Any:
    if isinstance(value, tuple):
        return [[to_engine(cell) for cell in row] for row in value]
    if isinstance(value, CellError):
        return {"type": "Error", "kind": _KINDS.get(value, "NImpl")}
    return value if value is None or isinstance(value, str | bool) else float(value)


def cell_from_engine(value: Any) -> Cell:
    if isinstance(value, dict):
        return _ERRORS.get(value.get("kind", ""), UNCALCULATED)
    if isinstance(value, float):
        if not math.isfinite(value):
            return _ERRORS["Num"]
        return int(value) if value.is_integer() and abs(value) < 2**53 else value
    return value if value is None or isinstance(value, str | int) else UNCALCULATED


def from_engine(value: Any) -> Cell | Block:
    if isinstance(value, list):
        return tuple(tuple(map(cell_from_engine, row)) for row in value)
    return cell_from_engine(value)


def is_unsure(value: Cell) -> bool:
    return isinstance(value, CellError) and value not in _SURE.values()


def same(old: Cell, new: Cell) -> bool:
    """Equal but for the digits that a spreadsheet doesn't save."""
    if isinstance(old, bool) != isinstance(new, bool):
        return False
    if isinstance(old, int | float) and isinstance(new, int | float):
        return math.isclose(old, new, rel_tol=1e-14)
    return old == new


def _correction(
    of_number: Callable[[float], object] = float, of_text: Callable[[str], str] = str
) -> Callable[[Any], Any]:
    def corrected(value: Any) -> Any:
        if isinstance(value, float):
            return of_number(value)
        if isinstance(value, str):
            return of_text(value)
        return [corrected(item) for item in value] if isinstance(value, list) else value

    return corrected


def _to_15_digits(number: float) -> float:
    return number if number.is_integer() else float(f"{number:.15g}")


def _number_as_text(number: float) -> object:
    if number and not 1e-9 <= abs(number) < 1e15:
        # Programs differ on where they turn to 1E+15, and on how they spell it.
        return to_engine(UNCALCULATED)
    return f"{Decimal(f'{number:.15g}'):zf}"


def _as_text(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_as_text, value))
    if isinstance(value, bool):
        return str(value).upper()
    return _number_as_text(value) if isinstance(value, float) else "" if value is None else value


def _trimmed(text: str) -> str:
    """The engine would take out tabs and line breaks too."""
    return " ".join(filter(None, text.split(" ")))


def _caseless(text: str) -> str:
    """Letter by letter, so that each stays in its place."""
    return "".join(letter.lower()[0] for letter in text)


def _upper(text: str) -> str:
    """A spreadsheet leaves ß as it is."""
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in text)


# The engine keeps 17 digits where spreadsheets keep 15, and knows capitals only from A to Z.
CORRECTIONS = {
    recipe.AS_TEXT: _as_text,
    recipe.ROUNDED: _correction(_to_15_digits),
    recipe.COMPARABLE: _correction(_to_15_digits, str.lower),
    recipe.UPPER: _correction(of_text=_upper),
    recipe.LOWER: _correction(of_text=str.lower),
    recipe.CASELESS: _correction(of_text=_caseless),
    recipe.TRIM: _correction(of_text=_trimmed),
}
