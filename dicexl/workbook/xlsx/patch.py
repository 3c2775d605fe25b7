"""Write changed cells into a worksheet's XML, leaving every other byte as it was."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence, Set

from dicexl.rules.cells import Area, Cell, CellError, column_letters
from dicexl.workbook.xlsx.contents import UNCALCULATED, Contents
from dicexl.workbook.xlsx.markup import area_address, column_number, escape, is_true, read_area

_ATTRIBUTES = rb"""((?:\s+[^\s=<>/]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*"""
_ATTRIBUTE = re.compile(rb"""([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
_OPENING = re.compile(rb"<((?:[\w.-]+:)?)\w+" + _ATTRIBUTES + rb"(/?)>")
_LITERAL = rb"<!--.*?-->|<!\[CDATA\[.*?\]\]>"

# An element's attributes, with their values still in their quotes.
Attributes = dict[bytes, bytes]


def _element(name: bytes) -> re.Pattern[bytes]:
    """Groups: prefix, attributes, content. The XML is known to be well formed, and these never nest."""
    content = rb"((?:[^<]++|" + _LITERAL + rb"|<(?!/\1" + name + rb"\s*>))*+)"
    return re.compile(
        rb"<((?:[\w.-]+:)?)" + name + _ATTRIBUTES + rb"(?:/>|>" + content + rb"</\1" + name + rb"\s*>)", re.S
    )


_ROW, _CELL, _FORMULA, _EXTENSIONS, _DIMENSION = map(_element, (b"row", b"c", b"f", b"extLst", b"dimension"))
_CELL_OR_COMMENT = re.compile(_CELL.pattern + rb"|<!--.*?-->", re.S)


def style_at(data: bytes, contents: Contents, row: int, column: int) -> int:
    index = bisect_left(contents.row_numbers, row)
    if index == len(contents.row_numbers) or contents.row_numbers[index] != row:
        return _inherited_style(contents, {}, column)
    found = _match(_ROW, data, contents.row_starts[index])
    for at, _, attributes in _cells(found[3] or b""):
        if at == column:
            return int(_text(attributes, b"s") or 0)
    return _inherited_style(contents, _attributes(found[2]), column)


def patched(
    data: bytes, contents: Contents, changed: Mapping[int, Set[int]], spills: Mapping[tuple[int, int], int]
) -> bytes:
    """`spills` holds the array formulas whose area is new, each with its cell metadata index."""
    opening = _match(_OPENING, data, contents.data_start)
    prefix = opening[1]
    writer = _RowWriter(prefix, contents, spills)
    pieces = [_widen_dimension(data[: opening.start()], changed)]
    pieces.append(b"<%bsheetData>" % prefix if opening[3] else opening[0])
    done = opening.end()
    rows_end = _match(_ROW, data, contents.row_starts[-1]).end() if contents.row_starts else done
    for row in sorted(changed):
        index = bisect_left(contents.row_numbers, row)
        start = contents.row_starts[index] if index < len(contents.row_starts) else rows_end
        pieces.append(data[done:start])
        if start < rows_end and contents.row_numbers[index] == row:
            found = _match(_ROW, data, start)
            pieces.append(writer.row(row, found[2], found[3] or b"", sorted(changed[row])))
            done = found.end()
        else:
            pieces.append(writer.row(row, b' r="%d"' % row, b"", sorted(changed[row])))
            done = start
    if opening[3]:
        pieces.append(b"</%bsheetData>" % prefix)
    return b"".join([*pieces, data[done:]])


class _RowWriter:
    def __init__(self, prefix: bytes, contents: Contents, spills: Mapping[tuple[int, int], int]) -> None:
        self.prefix, self.contents, self.spills = prefix, contents, spills

    def row(self, row: int, row_attributes: bytes, xml: bytes, columns: Sequence[int]) -> bytes:
        cells = {column: (found, attributes) for column, found, attributes in _cells(xml)}
        edits = []
        for column in columns:
            if column in cells:
                found, attributes = cells[column]
                edits.append((*found.span(), column, self.cell(row, column, attributes, found[3] or b"")))
                continue
            attributes = {b"r": _quoted(f"{column_letters(column)}{row}")}
            if style := _inherited_style(self.contents, _attributes(row_attributes), column):
                attributes[b"s"] = _quoted(style)
            at = max((found.end() for other, (found, _) in cells.items() if other < column), default=0)
            edits.append((at, at, column, self.cell(row, column, attributes, b"")))
            # An optional hint at which columns the row uses, which may no longer hold.
            row_attributes = re.sub(rb"""\sspans=["'][^"']*["']""", b"", row_attributes)
        pieces, done = [], 0
        for start, end, _, cell in sorted(edits):
            pieces += [xml[done:start], cell]
            done = end
        return self.element(b"row", row_attributes, b"".join([*pieces, xml[done:]]))

    def cell(self, row: int, column: int, attributes: Attributes, old: bytes) -> bytes:
        formula = self.contents.formulas.get((row, column))
        attributes.pop(b"t", None)
        attributes.pop(b"vm", None)  # It describes the old value, such as the details of an error.
        xml = b""
        if formula is None:
            attributes.pop(b"cm", None)
        elif saved := _FORMULA.search(old):
            xml = saved[0]
            if (row, column) in self.spills and formula.array:
                area = {b"t": b'"array"', b"ref": _quoted(area_address(formula.array))}
                kept = {name: text for name, text in _attributes(saved[2]).items() if name != b"si"}
                xml = self.element(b"f", _joined(kept | area), escape(formula.text).encode())
                attributes[b"cm"] = _quoted(self.spills[row, column])
        kind, value = self.value(self.contents.values.get(row, {}).get(column), formula is not None)
        if kind:
            attributes[b"t"] = _quoted(kind)
        extensions = _EXTENSIONS.search(old) if b"extLst" in old else None
        return self.element(b"c", _joined(attributes), xml + value + (extensions[0] if extensions else b""))

    def value(self, value: Cell, of_formula: bool) -> tuple[str, bytes]:
        if value is None or value is UNCALCULATED:
            return "", b""
        if isinstance(value, str):
            text, keep_spaces = escape(value).encode(), b' xml:space="preserve"'
            if of_formula:
                return "str", self.element(b"v", keep_spaces if value != value.strip() else b"", text)
            # Inline text can't be taken for a formula, and leaves the shared strings as they are.
            return "inlineStr", self.element(b"is", b"", self.element(b"t", keep_spaces, text))
        if isinstance(value, CellError):
            return "e", self.element(b"v", b"", escape(value.code).encode())
        if isinstance(value, bool):
            return "b", self.element(b"v", b"", b"%d" % value)
        return "", self.element(b"v", b"", repr(value).removesuffix(".0").encode())

    def element(self, name: bytes, attributes: bytes, content: bytes) -> bytes:
        name = self.prefix + name
        return b"<%b%b>%b</%b>" % (name, attributes, content, name)


def _match(pattern: re.Pattern[bytes], data: bytes, start: int) -> re.Match[bytes]:
    found = pattern.match(data, start)
    assert found, "the offset is that of an element which the XML parser saw"
    return found


def _cells(row: bytes) -> Iterator[tuple[int, re.Match[bytes], Attributes]]:
    column = 0
    for found in _CELL_OR_COMMENT.finditer(row):
        if found[2] is not None:
            attributes = _attributes(found[2])
            address = _text(attributes, b"r")
            column = column_number(address.rstrip("0123456789")) if address else column + 1
            yield column, found, attributes


def _attributes(xml: bytes) -> Attributes:
    return dict(_ATTRIBUTE.findall(xml))


def _joined(attributes: Attributes) -> bytes:
    return b"".join([b" %b=%b" % pair for pair in attributes.items()])


def _quoted(value: object) -> bytes:
    return f'"{value}"'.encode()


def _text(attributes: Attributes, name: bytes) -> str:
    return attributes.get(name, b"")[1:-1].decode()


def _inherited_style(contents: Contents, row_attributes: Attributes, column: int) -> int:
    """An empty cell looks like its row or column, but one that is written out must say so itself."""
    if is_true(_text(row_attributes, b"customFormat")):
        return int(_text(row_attributes, b"s") or 0)
    return next((style for columns, style in contents.column_styles if column in columns), 0)


def _widen_dimension(head: bytes, changed: Mapping[int, Set[int]]) -> bytes:
    """Some readers look no further than the size that a sheet states."""
    found = _DIMENSION.search(head)
    address = _text(_attributes(found[2]), b"ref") if found else ""
    if not found or not re.fullmatch(r"[A-Z]+[0-9]+(:[A-Z]+[0-9]+)?", address):
        return head
    old = read_area(address)
    rows, columns = {old.top, old.bottom, *changed}, {old.left, old.right}.union(*changed.values())
    new = Area(min(rows), min(columns), max(rows), max(columns))
    if new == old:
        return head
    stated = b"<%bdimension ref=%b/>" % (found[1], _quoted(area_address(new)))
    return head[: found.start()] + stated + head[found.end() :]
