"""Compile formulas into code that the engine gets right, or find why it can't be trusted with them."""

from dicexl.formulas.compile.compiled_formula import BLANK_SHEET, CIRCULAR_REFERENCE, UNREADABLE
from dicexl.formulas.compile.compiled_workbook import CompiledWorkbook, ValueArray
from dicexl.formulas.compile.references import Position

__all__ = ["BLANK_SHEET", "CIRCULAR_REFERENCE", "UNREADABLE", "CompiledWorkbook", "Position", "ValueArray"]
