"""The names by which compiled code calls back into Python. The engine package implements them."""

from typing import Literal

CellCallback = Literal["call_dice", "random", "indirect_address", "record_result", "spilled_value"]
Correction = Literal["as_text", "rounded", "comparable", "upper", "lower", "caseless", "trim", "broadcast"]
ArrayGuard = Literal["only_one", "orderable", "sortable", "distinguishable", "multipliable"]
ArgumentGuard = Literal["encodable", "replaceable", "criterion", "same_size", "countable", "offset_rows"]
LookupGuard = Literal["match", "table_lookup", "vector_lookup", "nearest_key"]
Guard = Literal[ArrayGuard, ArgumentGuard, LookupGuard]
CallbackName = Literal[CellCallback, Correction, Guard]


def engine_name(callback: CallbackName) -> str:
    return f"DICEXL_{callback.upper()}"
