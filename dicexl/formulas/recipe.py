"""A formula as the engine gets it, in a form that holds for every cell it was filled into."""

from dataclasses import dataclass, field
from typing import NamedTuple

from dicexl.formulas.references import Reference

# The engine's extra sheet, which stays empty, and the callbacks that a recipe's code may use.
NOWHERE = ""
RESULT = "DICEXL_RESULT"
PART = "DICEXL_PART"
CALL = "DICEXL_CALL"
ADDRESS = "DICEXL_ADDRESS"
RANDOM = "DICEXL_RANDOM"
ONE = "DICEXL_ONE"
FOR_EACH = "DICEXL_FOR_EACH"
AS_TEXT = "DICEXL_AS_TEXT"
ROUNDED = "DICEXL_ROUNDED"
COMPARABLE = "DICEXL_COMPARABLE"
UPPER = "DICEXL_UPPER"
LOWER = "DICEXL_LOWER"
CASELESS = "DICEXL_CASELESS"
TRIM = "DICEXL_TRIM"
ORDERABLE = "DICEXL_ORDERABLE"
SORTABLE = "DICEXL_SORTABLE"
DISTINGUISHABLE = "DICEXL_DISTINGUISHABLE"
CODED = "DICEXL_CODED"
MULTIPLIABLE = "DICEXL_MULTIPLIABLE"
CRITERION = "DICEXL_CRITERION"
COUNTABLE = "DICEXL_COUNTABLE"
SAME_SIZE = "DICEXL_SAME_SIZE"
REPLACEABLE = "DICEXL_REPLACEABLE"
OFFSET_ROWS = "DICEXL_OFFSET_ROWS"
MATCH = "DICEXL_MATCH"
IN_TABLE = "DICEXL_IN_TABLE"
IN_LINES = "DICEXL_IN_LINES"
NEAREST = "DICEXL_NEAREST"

UNREADABLE = "is written in a way that dicexl can't follow"
CIRCLE = "is part of a circular reference, or depends on one"


class Call(NamedTuple):
    """One call to a function of ours. `references` has those of its arguments that are nothing else."""

    function: str
    references: dict[int, Reference]
    leaves_out_key: bool


@dataclass(eq=False)
class Recipe:
    # A template for str.format: {0} is the cell's number, and {1} onwards are the `references`.
    code: str = ""
    references: list[Reference] = field(default_factory=list)
    # What it may read without naming it, as OFFSET does: all cells within the bounds of each group.
    spans: list[list[Reference]] = field(default_factory=list)
    # In the order in which they are written, with defined names spelled out.
    calls: list[Call] = field(default_factory=list)
    functions: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    # Why the engine can't be trusted with it, worded to follow "it".
    doubt: str | None = None
    lacks_sheet: bool = False
    # Whether it has to be written differently, and whether a doubt may arise inside a call of ours.
    is_mistyped: bool = False
    doubts_argument: bool = False
    # Whether a whole column that its INDIRECT gives must keep the blanks at its end.
    looks_up_in_full: bool = False
    may_give_array: bool = False
    # Whether one call of ours is combined with each of many values.
    repeats_call: bool = False
    # Whether it says [HP] for its own table's column, which means another thing in the next table.
    needs_own_table: bool = False
