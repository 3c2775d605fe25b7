"""Build and take apart workbook files without the code under test."""

import re
import zipfile

import openpyxl
from lxml import etree

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
SHEET = "xl/worksheets/sheet1.xml"


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_parts(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return path


def edit(path, part, old, new):
    parts = parts_of(path)
    parts[part], found = re.subn(old.encode(), lambda _: new.encode(), parts[part], count=1, flags=re.S)
    assert found, f"{old} is not in {part}"
    return write_parts(path, parts)


def with_rows(path, rows, workbook=None):
    """A workbook whose first sheet holds this XML. Like Excel's, it doesn't ask to be recalculated."""
    workbook = workbook or openpyxl.Workbook()
    workbook.calculation.fullCalcOnLoad = None
    workbook.save(path)
    return edit(path, SHEET, r"<sheetData ?/>|<sheetData>.*</sheetData>", f"<sheetData>{rows}</sheetData>")


def cells_in(xml):
    """Each cell's own bytes, by address."""
    return {
        found[1].decode(): found[0] for found in re.finditer(rb'<c r="(\w+)"[^>]*?(?:/>|>.*?</c>)', xml, re.S)
    }


def tree(xml):
    """Without namespaces, to keep searches short."""
    root = etree.fromstring(xml)
    for element in root.iter("{*}*"):
        element.tag = etree.QName(element).localname
    return root
