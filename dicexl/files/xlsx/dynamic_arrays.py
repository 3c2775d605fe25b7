"""The cell metadata that marks an array formula as dynamic: it spills, rather than having a fixed size."""

from lxml import etree

from dicexl.files.xlsx.markup import MAIN, Element, is_true, parse, section, serialise, tag
from dicexl.files.xlsx.package import SPREADSHEET_TYPE, Package

_KIND = "sheetMetadata"
_NAME = "XLDAPR"
_PROPERTIES = "{http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray}dynamicArrayProperties"
_EXTENSION = "{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}"
_FLAGS = (
    "copy pasteAll pasteValues merge splitFirst rowColShift clearFormats clearComments assign coerce cellMeta"
)
_BEFORE_CELLS = ("metadataTypes", "metadataStrings", "mdxMetadata", "futureMetadata")


def dynamic_array_mark(package: Package, main: str) -> int:
    """The value of a cell's `cm` attribute that makes its array formula spill, added to the file if new."""
    empty = f'<metadata xmlns="{MAIN}"/>'.encode()
    part = package.related_or_new(main, _KIND, "xl/metadata.xml", empty, SPREADSHEET_TYPE.format(_KIND))
    root = parse(package[part])
    record = {"t": str(_type_number(root)), "v": str(_properties_index(root))}
    cells = section(root, "cellMetadata", _BEFORE_CELLS)
    for number, block in enumerate(cells, 1):
        if [dict(entry.items()) for entry in block] == [record]:
            return number
    etree.SubElement(_append(cells, "bk"), tag("rc"), record)
    package[part] = serialise(root)
    return len(cells)


def _type_number(root: Element) -> int:
    types = section(root, "metadataTypes", ())
    if not any(entry.get("name") == _NAME for entry in types):
        attributes = {"name": _NAME, "minSupportedVersion": "120000", **dict.fromkeys(_FLAGS.split(), "1")}
        _append(types, "metadataType", **attributes)
    return 1 + [entry.get("name") for entry in types].index(_NAME)


def _properties_index(root: Element) -> int:
    blocks = root.find(f"{tag('futureMetadata')}[@name='{_NAME}']")
    if blocks is None:
        blocks = etree.Element(tag("futureMetadata"), name=_NAME)
        [entry for entry in root if entry.tag in map(tag, _BEFORE_CELLS)][-1].addnext(blocks)
    for index, block in enumerate(blocks):
        if any(
            is_true(p.get("fDynamic")) and not is_true(p.get("fCollapsed")) for p in block.iter(_PROPERTIES)
        ):
            return index
    extensions = etree.SubElement(_append(blocks, "bk"), tag("extLst"))
    extension = etree.SubElement(extensions, tag("ext"), uri=_EXTENSION)
    prefixes = {"xda": etree.QName(_PROPERTIES).namespace or ""}
    etree.SubElement(extension, _PROPERTIES, {"fDynamic": "1", "fCollapsed": "0"}, prefixes)
    return len(blocks) - 1


def _append(holder: Element, kind: str, **attributes: str) -> Element:
    entry = etree.SubElement(holder, tag(kind), attributes)
    holder.set("count", str(len(holder)))
    return entry
