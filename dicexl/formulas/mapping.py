"""Have the engine apply a function to each value of an array, as in SUM(LARGE(A1:A4, {1,2,3})).

Left to itself it takes the first value, or the array's description, and gives a wrong result in silence.
"""

from collections.abc import Callable
from typing import Any

from dicexl.files.xlsx.addresses import area_address, cells_of
from dicexl.formulas.trusted import CONDITIONAL, TRUSTED
from dicexl.tables.cells import Area


def for_each(new_engine: Callable[[], Any], name: str, *arguments: Any) -> list[list[Any]]:
    """A callback can't use the engine that calls it, so the arguments go onto the sheets of another."""
    engine = new_engine()
    blocks = [argument if isinstance(argument, list) else [[argument]] for argument in arguments]
    is_mapped = [TRUSTED[name].takes(index) in "vt" for index in range(len(blocks))]
    if name in CONDITIONAL:
        blocks = _lined_up(blocks, is_mapped)
    for index, block in enumerate(blocks):
        engine.add_sheet(f"Given_{index}")
        engine.set_values_batch(f"Given_{index}", 1, 1, block)
    height = max(len(block) for block, mapped in zip(blocks, is_mapped, strict=True) if mapped)
    width = max(len(block[0]) for block, mapped in zip(blocks, is_mapped, strict=True) if mapped)

    def address(index: int, row: int, column: int) -> str:
        rows, columns = len(blocks[index]), len(blocks[index][0])
        if not is_mapped[index]:
            return f"Given_{index}!{area_address(Area(1, 1, rows, columns))}"
        row, column = row if rows > 1 else 1, column if columns > 1 else 1
        inside = row <= rows and column <= columns
        return f"Given_{index}!{area_address(Area(row, column, row, column))}" if inside else "#N/A"

    engine.add_sheet("Results")
    for row, column in cells_of(Area(1, 1, height, width)):
        given = ",".join(address(index, row, column) for index in range(len(blocks)))
        engine.set_formula("Results", row, column, f"={name}({given})")
    engine.evaluate_all()
    return [
        [engine.get_value("Results", row + 1, column + 1) for column in range(width)] for row in range(height)
    ]


def _lined_up(blocks: list[list[list[Any]]], is_mapped: list[bool]) -> list[list[list[Any]]]:
    """Whole columns arrive cut off at their last values, and get the blanks back that make them one size."""
    ranges = [block for block, mapped in zip(blocks, is_mapped, strict=True) if not mapped]
    height, width = max(map(len, ranges), default=0), max((len(block[0]) for block in ranges), default=0)
    return [
        block
        if mapped
        else [row + [None] * (width - len(row)) for row in block + [[]] * (height - len(block))]
        for block, mapped in zip(blocks, is_mapped, strict=True)
    ]
