"""Cell addresses such as B2:D5, and the areas that they name."""

import re
from functools import cache

from dicexl.files.xlsx.markup import Damaged
from dicexl.tables.cells import Area, column_letters

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
_ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]+)")


@cache
def column_number(letters: str) -> int:
    """1 for A, and 0 for text that is not all letters."""
    number = 0
    for letter in letters.upper() if letters.isalpha() else "":
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


def read_area(address: str) -> Area:
    first, last = _ADDRESS.match(address), _ADDRESS.match(address.rpartition(":")[2])
    if not first or not last:
        raise Damaged(f'"{address}" is no cell address')
    top, bottom = sorted((int(first[2]), int(last[2])))
    left, right = sorted((column_number(first[1]), column_number(last[1])))
    return Area(top, left, bottom, right)


def area_address(area: Area) -> str:
    first, last = f"{column_letters(area.left)}{area.top}", f"{column_letters(area.right)}{area.bottom}"
    return first if first == last else f"{first}:{last}"


def holds(area: Area, row: int, column: int) -> bool:
    return area.top <= row <= area.bottom and area.left <= column <= area.right


def cells_of(area: Area) -> list[tuple[int, int]]:
    columns = range(area.left, area.right + 1)
    return [(row, column) for row in range(area.top, area.bottom + 1) for column in columns]
