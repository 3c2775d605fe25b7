"""The workbook's own part: the list of its sheets, its defined names and which tab is in front."""

from typing import NamedTuple

from lxml import etree

from dicexl.files.xlsx.markup import (
    RELATIONS,
    Damaged,
    Element,
    is_true,
    parse,
    section,
    serialise,
    tag,
    unescape,
)

_LINK_ID = f"{{{RELATIONS}}}id"
# Print titles, print areas and filters, which describe a sheet rather than belong to the GM.
_BUILT_IN = "_xlnm."


class Tab(NamedTuple):
    name: str
    link_id: str
    hidden: bool


class DefinedName(NamedTuple):
    """`sheet` is the one sheet on which the name holds, or None for the whole workbook."""

    name: str
    sheet: str | None
    text: str

    @property
    def built_in(self) -> bool:
        return self.name.startswith(_BUILT_IN)


class Outline:
    def __init__(self, data: bytes) -> None:
        self._data, self._root = data, parse(data)
        self._as_read = serialise(self._root)
        if not self._sheets():
            raise Damaged("it lists no sheets")
        self.date1904 = self._flag("workbookPr", "date1904")
        # Set by libraries that write formulas without being able to calculate them.
        self.wants_recalculation = self._flag("calcPr", "fullCalcOnLoad")

    def data(self) -> bytes:
        data = serialise(self._root)
        return self._data if data == self._as_read else data

    def tabs(self) -> list[Tab]:
        return [
            Tab(unescape(s.get("name", "")), s.get(_LINK_ID, ""), s.get("state", "visible") != "visible")
            for s in self._sheets()
        ]

    def position(self, sheet: str) -> int | None:
        return next((i for i, tab in enumerate(self.tabs()) if tab.name.lower() == sheet.lower()), None)

    def is_in_front(self, position: int) -> bool:
        return position == next((int(view.get("activeTab", "0")) for view in self._views()), 0)

    def names(self) -> list[DefinedName]:
        sheets = {str(position): tab.name for position, tab in enumerate(self.tabs())}
        return [
            DefinedName(
                name.get("name", ""), sheets.get(name.get("localSheetId", "")), unescape(name.text or "")
            )
            for name in self._names()
        ]

    def redefine(self, name: DefinedName, text: str) -> None:
        self._names()[self.names().index(name)].text = text

    def append(self, sheet: str, link_id: str) -> int:
        sheets = self._sheets()
        sheet_id = 1 + max(int(other.get("sheetId", "0")) for other in sheets)
        attributes = {"name": sheet, "sheetId": str(sheet_id), _LINK_ID: link_id}
        etree.SubElement(section(self._root, "sheets", ()), tag("sheet"), attributes)
        return len(sheets)

    def remove(self, position: int) -> None:
        """Tabs and local names refer to sheets by position, so those after it all move up."""
        section(self._root, "sheets", ()).remove(self._sheets()[position])
        kept = [name for name in self._names() if name.get("localSheetId") != str(position)]
        for name in kept:
            if int(name.get("localSheetId", "0")) > position:
                name.set("localSheetId", str(int(name.get("localSheetId", "0")) - 1))
        self._set_names(kept)
        first_visible = next(index for index, tab in enumerate(self.tabs()) if not tab.hidden)
        for view in self._views():
            for attribute in ("activeTab", "firstSheet"):
                index = int(view.get(attribute, "0"))
                if index >= position:
                    view.set(attribute, str(index - 1 if index > position else first_visible))

    def set_built_in_names(self, position: int, names: list[DefinedName]) -> None:
        kept = [
            name
            for name in self._names()
            if name.get("localSheetId") != str(position) or not name.get("name", "").startswith(_BUILT_IN)
        ]
        for name in names:
            element = etree.Element(tag("definedName"), name=name.name, localSheetId=str(position))
            if name.name == f"{_BUILT_IN}_FilterDatabase":
                element.set("hidden", "1")
            element.text = name.text
            kept.append(element)
        self._set_names(kept)

    def _set_names(self, names: list[Element]) -> None:
        holder = section(self._root, "definedNames", ("sheets", "functionGroups", "externalReferences"))
        holder[:] = names
        if not names:  # The schema wants at least one.
            self._root.remove(holder)

    def _flag(self, element: str, attribute: str) -> bool:
        return any(is_true(found.get(attribute)) for found in self._root.iterfind(tag(element)))

    def _sheets(self) -> list[Element]:
        return self._root.findall(f"{tag('sheets')}/{tag('sheet')}")

    def _names(self) -> list[Element]:
        return self._root.findall(f"{tag('definedNames')}/{tag('definedName')}")

    def _views(self) -> list[Element]:
        return self._root.findall(f"{tag('bookViews')}/{tag('workbookView')}")
