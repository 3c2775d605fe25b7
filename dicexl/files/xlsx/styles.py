"""Add the styles of result sheets to a workbook's own, moving none and adding none twice."""

from collections.abc import Hashable
from copy import deepcopy

from lxml import etree

from dicexl.files.xlsx.markup import MAIN, Element, section, tag

PLAIN_STYLES = (
    f'<styleSheet xmlns="{MAIN}">'
    '<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border/></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
    '<cellXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/></cellXfs>'
    "</styleSheet>"
).encode()

_ORDER = ("numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles", "dxfs")
_FIRST_CUSTOM_FORMAT = 164
_PIECES = (
    ("fontId", "fonts", "applyFont"),
    ("fillId", "fills", "applyFill"),
    ("borderId", "borders", "applyBorder"),
)


class StyleMerger:
    """Turns a style's index in the `scratch` stylesheet into its index in the `book`'s."""

    def __init__(self, book: Element, scratch: Element) -> None:
        self._book, self._scratch = book, scratch
        self._known: dict[str, dict[Hashable, int]] = {}
        self.added = False

    def cell_style(self, index: int) -> int:
        if index == 0:
            return 0
        style = deepcopy(_entries(self._scratch, "cellXfs")[index])
        style.set("xfId", "0")
        for attribute, kind, applies in _PIECES:
            # The first font, fill and border are the defaults, where the GM's own should show.
            if piece := int(style.get(attribute, "0")):
                style.set(attribute, str(self._index(kind, _entries(self._scratch, kind)[piece])))
                style.set(applies, "1")
        if format_id := int(style.get("numFmtId", "0")):
            codes = _format_codes(self._scratch)
            style.set("numFmtId", str(self._format_id(codes[format_id]) if format_id in codes else format_id))
            style.set("applyNumberFormat", "1")
        return self._index("cellXfs", style)

    def conditional_style(self, index: int) -> int:
        style = deepcopy(_entries(self._scratch, "dxfs")[index])
        for number_format in style.iterfind(tag("numFmt")):
            number_format.set("numFmtId", str(self._format_id(number_format.get("formatCode", ""))))
        return self._index("dxfs", style)

    def _format_id(self, code: str) -> int:
        known = {text: number for number, text in _format_codes(self._book).items()}
        if code not in known:
            # Conditional styles take their ids from the same series.
            taken = (int(other.get("numFmtId", "0")) for other in self._book.iter(tag("numFmt")))
            known[code] = max(_FIRST_CUSTOM_FORMAT - 1, *taken, 0) + 1
            self._append("numFmts", etree.Element(tag("numFmt"), numFmtId=str(known[code]), formatCode=code))
        return known[code]

    def _index(self, kind: str, entry: Element) -> int:
        if kind not in self._known:
            self._known[kind] = {_shape(other): i for i, other in enumerate(_entries(self._book, kind))}
        known, shape = self._known[kind], _shape(entry)
        if shape not in known:
            known[shape] = len(_entries(self._book, kind))
            self._append(kind, deepcopy(entry))
        return known[shape]

    def _append(self, kind: str, entry: Element) -> None:
        holder = section(self._book, kind, _ORDER[: _ORDER.index(kind)])
        holder.append(entry)
        holder.set("count", str(len(_entries(self._book, kind))))
        self.added = True


def _entries(styles: Element, kind: str) -> list[Element]:
    return styles.findall(f"{tag(kind)}/*")


def _format_codes(styles: Element) -> dict[int, str]:
    return {int(f.get("numFmtId", "0")): f.get("formatCode", "") for f in _entries(styles, "numFmts")}


def _shape(element: Element) -> Hashable:
    return element.tag, frozenset(element.items()), tuple(_shape(child) for child in element)
