"""Turn a function of the catalogue into one that xlwings can call from a cell."""

from collections.abc import Callable
from datetime import datetime
from decimal import Decimal
from inspect import Parameter, Signature
from typing import Any

import xlwings
from xlwings.conversion import Accessor, Pipeline

from dicexl.errors import DiceError
from dicexl.functions.catalogue import ERROR_PREFIX, Function, Result
from dicexl.hosts.call_results import as_cells, as_sentence
from dicexl.tables.cells import Cell, CellError, DateNumber, PercentNumber, Rows

# COM passes an error value as a negative integer: this, plus the number that VBA's CVErr takes.
_FIRST_ERROR = 0x800A0000 - 2**32
_ERRORS = {
    2000: "#NULL!",
    2007: "#DIV/0!",
    2015: "#VALUE!",
    2023: "#REF!",
    2029: "#NAME?",
    2036: "#NUM!",
    2042: "#N/A",
    2045: "#SPILL!",
    2050: "#CALC!",
}
_DAY_ZERO = datetime(1899, 12, 30)


class _RawRange(Accessor):
    """Pass a range on unread, since xlwings turns an error into a blank, and #SPILL! into a number."""

    @classmethod
    def reader(cls, options: object) -> Pipeline:
        def keep_range(context: Any) -> None:
            if context.range is not None:
                context.value = context.range

        return Pipeline([keep_range])


def make_udf(function: Function) -> Callable[..., Result]:
    def udf(*arguments: object) -> Result:
        try:
            values = [_read(argument) for argument in arguments]
            return _earlier_mistake(values) or as_cells(function.call(values))
        except DiceError as error:
            # xlwings can't return an error value, and would fill the cell with an exception's traceback.
            return as_sentence(error, function.name)

    # xlwings writes the VBA from the name, the docstring and the signature, and converts by type hints.
    udf.__name__, udf.__doc__, udf.__annotations__ = function.name, function.help, {}
    vars(udf)["__signature__"] = Signature(
        [
            Parameter(
                argument.name,
                Parameter.POSITIONAL_OR_KEYWORD,
                default=None if argument.optional else Parameter.empty,
            )
            for argument in function.arguments
        ]
    )
    for argument in function.arguments:
        xlwings.arg(argument.name, _RawRange, doc=argument.help)(udf)
    xlwings.func(category="dicexl")(udf)
    return udf


def _read(argument: object) -> Rows:
    if not isinstance(argument, xlwings.Range):
        return [[_cell(value) for value in row] for row in _rows(argument)]
    cells = argument.api
    if cells.Areas.Count > 1:
        raise DiceError("a range must be one block of cells, but this one is in several pieces.")
    rows = _rows(cells.Value)
    # Value shows which cells are dates, but cuts currency to four places. Value2 has the plain numbers.
    formatted = any(isinstance(value, datetime | Decimal) for row in rows for value in row)
    plain = _rows(cells.Value2) if formatted else rows
    read = [
        [
            DateNumber(number) if isinstance(value, datetime) else _cell(number)
            for value, number in zip(*pair, strict=True)
        ]
        for pair in zip(rows, plain, strict=True)
    ]
    _mark_percentages(cells, read)
    return read


def _mark_percentages(cells: Any, rows: list[list[Cell]]) -> None:
    """Mark percentages below headers such as "Hit (%)". Elsewhere 15% is 0.15, and asking is slow."""
    headed = set()
    for down, row in enumerate(rows):
        for across, value in enumerate(row):
            if isinstance(value, str) and "%" in value:
                headed.add(across)
            elif across in headed and type(value) is float:
                is_percentage = "%" in cells.Cells(down + 1, across + 1).NumberFormat
                row[across] = PercentNumber(value) if is_percentage else value


def _rows(value: Any) -> Any:
    """A COM value as rows. One cell comes as a bare value, and a one-row array as a flat tuple."""
    if not isinstance(value, tuple):
        return ((value,),)
    return value if isinstance(value[0], tuple) else (value,)


def _cell(value: Cell | datetime | Decimal) -> Cell:
    if isinstance(value, datetime):
        return DateNumber((value.replace(tzinfo=None) - _DAY_ZERO).total_seconds() / 86400)
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, int) and 0 <= (number := value - _FIRST_ERROR) <= 0xFFFF:
        return CellError(_ERRORS.get(number, f"number {number}"))
    return value


def _earlier_mistake(values: list[Rows]) -> str | None:
    """Another call's mistake among the arguments. It is passed on, so it can't be used as a key or entry."""
    cells = (cell for rows in values for row in rows for cell in row)
    return next((cell for cell in cells if isinstance(cell, str) and cell.startswith(ERROR_PREFIX)), None)
