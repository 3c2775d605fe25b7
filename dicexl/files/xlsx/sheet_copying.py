"""Copy sheets built with openpyxl into a GM's workbook."""

import io
import re
import zipfile
from functools import cache

import openpyxl

from dicexl.files.xlsx.markup import parse, serialise
from dicexl.files.xlsx.package import SPREADSHEET_TYPE, Package
from dicexl.files.xlsx.styles import PLAIN_STYLES, StyleMerger
from dicexl.files.xlsx.workbook_part import WorkbookPart

# These patterns only ever meet XML that openpyxl wrote, which has no prefixes and escapes < in text.
_CELL_STYLE = re.compile(rb'(<(?:c|row|col) [^>]*?\b(?:s|style)=")([0-9]+)')
_CONDITIONAL_STYLE = re.compile(rb'(<cfRule [^>]*?\bdxfId=")([0-9]+)')
_TAKEN_FOR_FORMULA = re.compile(rb"><f>([^<]*)</f><v(?: ?/>|></v>)")
_TAKEN_FOR_ERROR = re.compile(rb' t="e"><v>([^<]*)</v>')
_SELECTED = re.compile(rb'(<sheetView\b[^>]*?) tabSelected="1"')
_CODE_NAME = re.compile(rb'<(?:\w+:)?sheetPr\b[^>]*?( codeName="[^"]*")')
_SCRATCH_MAIN = "xl/workbook.xml"


def copy_sheets(
    sheets: openpyxl.Workbook, package: Package, main: str, workbook: WorkbookPart
) -> dict[str, str]:
    """Replace or append each sheet, and return the part that now holds it, by sheet name."""
    scratch = _saved(sheets)
    scratch_workbook = WorkbookPart(scratch[_SCRATCH_MAIN])
    scratch_parts = {rel.id: rel.part for rel in scratch.relationships(_SCRATCH_MAIN)}
    styles_type = SPREADSHEET_TYPE.format("styles")
    styles_part = package.related_or_new(main, "styles", "xl/styles.xml", PLAIN_STYLES, styles_type)
    styles = parse(package[styles_part])
    merger = StyleMerger(styles, parse(scratch["xl/styles.xml"]))
    copied = {}
    for tab in scratch_workbook.tabs():
        xml = _restyled(_text_as_text(scratch[scratch_parts[tab.rel_id]]), merger)
        # With two tabs selected, whatever the GM types next lands on both sheets.
        xml = _SELECTED.sub(rb"\1", xml, count=1)
        position = workbook.position(tab.name)
        if position is None:
            part = package.add("xl/worksheets/sheet1.xml", xml, SPREADSHEET_TYPE.format("worksheet"))
            position = workbook.append(tab.name, package.relate(main, "worksheet", part))
        else:
            rel_id = workbook.tabs()[position].rel_id
            part = next(rel.part for rel in package.relationships(main) if rel.id == rel_id)
            package.unrelate_all(part)
            package[part] = _in_place_of(package[part], xml, workbook.is_in_front(position))
        package.copy_related(scratch, scratch_parts[tab.rel_id], part)
        names = [name for name in scratch_workbook.names() if name.sheet == tab.name and name.built_in]
        workbook.set_built_in_names(position, names)
        copied[workbook.tabs()[position].name] = part
    if merger.added:
        package[styles_part] = serialise(styles)
    return copied


def _saved(sheets: openpyxl.Workbook) -> Package:
    packed = io.BytesIO()
    sheets.save(packed)
    with zipfile.ZipFile(packed) as archive:
        return Package({name: archive.read(name) for name in archive.namelist()})


def _text_as_text(xml: bytes) -> bytes:
    """Turn formulas and errors back into text: openpyxl mistakes a name like =1+1 or #N/A for one."""
    inline = rb' t="inlineStr"><is><t xml:space="preserve">%b\1</t></is>'
    return _TAKEN_FOR_ERROR.sub(inline % b"", _TAKEN_FOR_FORMULA.sub(inline % b"=", xml))


def _restyled(xml: bytes, merger: StyleMerger) -> bytes:
    cell_style = cache(lambda index: b"%d" % merger.cell_style(int(index)))
    xml = _CELL_STYLE.sub(lambda found: found[1] + cell_style(found[2]), xml)
    return _CONDITIONAL_STYLE.sub(
        lambda found: b"%b%d" % (found[1], merger.conditional_style(int(found[2]))), xml
    )


def _in_place_of(old: bytes, xml: bytes, in_front: bool) -> bytes:
    if in_front:
        xml = xml.replace(b"<sheetView ", b'<sheetView tabSelected="1" ', 1)
    # Macros know a sheet by its code name.
    if code_name := _CODE_NAME.search(old):
        xml = xml.replace(b"<sheetPr", b"<sheetPr" + code_name[1], 1)
    return xml
