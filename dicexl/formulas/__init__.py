"""Roll the dicexl formulas of a workbook without a spreadsheet program, and update what depends on them."""

from dicexl.formulas.calculation import Calculation, calculate, refresh

__all__ = ["Calculation", "calculate", "refresh"]
