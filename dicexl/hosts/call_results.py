"""Results and mistakes in the form that a live spreadsheet takes."""

from __future__ import annotations

from dicexl.errors import DiceError
from dicexl.functions.arguments import Value
from dicexl.functions.catalogue import ERROR_PREFIX, Result


def as_cells(result: Result) -> Result:
    """The result with every number as a float, since neither xlwings nor UNO passes a large integer."""
    if isinstance(result, tuple):
        return tuple(tuple(map(_as_cell, row)) for row in result)
    return _as_cell(result)


def _as_cell(value: Value) -> Value:
    return value if isinstance(value, str) else float(value)


def as_sentence(error: DiceError, function: str) -> str:
    """A mistake as one line. It names the function, because a formula may call several."""
    return f"{ERROR_PREFIX}{function}, {' '.join(str(error).splitlines())}"
