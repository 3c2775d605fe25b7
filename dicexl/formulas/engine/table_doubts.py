"""What a fill can see of a random table's range, and the function itself can't."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from dicexl.files.xlsx.addresses import area_address, holds
from dicexl.formulas.compile.compiled_workbook import CompiledWorkbook
from dicexl.formulas.compile.references import Position
from dicexl.formulas.engine.values import FormulaValue
from dicexl.generators.rolled_rows import only_dice
from dicexl.tables.cells import column_letters, is_blank

# Which argument is the table.
_TABLES = {"ROLLTABLE": 0, "DRAW": 0, "GENERATE": 1}


def table_doubts(
    workbook: CompiledWorkbook, at: Position, number: int, values: Sequence[FormulaValue]
) -> Iterator[str]:
    name, references, _ = workbook.formulas[at].dice_calls[number - 1]
    reference = references.get(_TABLES.get(name, -1))
    if (
        not reference
        or not (area := reference.area(at[1], at[2]))
        or not isinstance(table := values[_TABLES[name]], tuple)
    ):
        return
    is_whole_column = reference.is_endless and area.top == 1 and area.left == area.right
    if name == "ROLLTABLE" and is_whole_column and not is_blank(table[0][0]) and not only_dice(table[0][0]):
        yield (
            f"ROLLTABLE can draw {column_letters(area.left)}1. If that is a header, start the range below it."
        )
    for merged in workbook.sheets[reference.sheet].contents.merged:
        if merged.top < merged.bottom and holds(area, merged.top + 1, merged.left):
            yield f"{area_address(merged)} is merged, so {name} sees its lower rows as blank. Unmerge it."
