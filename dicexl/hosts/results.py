"""Results and mistakes in the form that a live spreadsheet takes."""

from __future__ import annotations

from dicexl.errors import DiceError
from dicexl.functions.arguments import Value
from dicexl.functions.catalogue import ERROR_PREFIX, Result


def as_cells(result: Result) -> Result:
    """Every number as a float, since neither program's bridge takes a large integer."""
    if isinstance(result, tuple):
        return tuple(tuple(map(_as_cell, row)) for row in result)
    return _as_cell(result)


def _as_cell(value: Value) -> Value:
    return value if isinstance(value, str) else float(value)


def as_sentence(error: DiceError, function: str) -> str:
    """One line, which names the function because a formula may call several."""
    return f"{ERROR_PREFIX}{function}, {' '.join(str(error).splitlines())}"
