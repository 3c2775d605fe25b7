"""The XML of a workbook: its namespaces, its way of escaping text, and its cell addresses."""

import re
from collections.abc import Collection
from functools import cache
from typing import TypeAlias

from lxml import etree

from dicexl.tables.cells import Area, Cell, CellError, column_letters

Element: TypeAlias = etree._Element

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
LAST_ROW, LAST_COLUMN = 1_048_576, 16_384

_DECLARATION = b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n'
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]+)")


class Damaged(ValueError):
    """A part that breaks the file format."""


def tag(name: str) -> str:
    return f"{{{MAIN}}}{name}"


def parse(data: bytes) -> Element:
    try:
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False, huge_tree=True))
    except etree.XMLSyntaxError as error:
        raise Damaged(error.msg) from error


def serialise(root: Element) -> bytes:
    return _DECLARATION + etree.tostring(root, encoding="UTF-8", xml_declaration=False)


def section(root: Element, name: str, after: Collection[str]) -> Element:
    """The child of that name, made if need be. Excel insists on the order: it comes right `after` these."""
    found = root.find(tag(name))
    if found is None:
        earlier = {tag(sibling) for sibling in after}
        position = max((index + 1 for index, child in enumerate(root) if child.tag in earlier), default=0)
        found = etree.SubElement(root, tag(name))
        root.insert(position, found)
    return found


def is_true(flag: str | None) -> bool:
    return flag in ("1", "true")


def unescape(text: str) -> str:
    """Undo the _x000D_ spelling of characters that XML can't hold."""
    if "_x" not in text:
        return text
    halves = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), text)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def escape(text: str) -> str:
    text = _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def formula_constant(value: Cell) -> str:
    """The value as a formula spells it."""
    if isinstance(value, CellError):
        return value.code
    if value is None or isinstance(value, str):
        return '"' + (value or "").replace('"', '""') + '"'
    return str(value).upper()


@cache
def column_number(letters: str) -> int:
    """0 for anything but letters."""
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
