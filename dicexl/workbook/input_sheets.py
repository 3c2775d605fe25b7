"""Lay an input table out on a sheet, with its hints, drop-downs and formats."""

from collections.abc import Mapping, Sequence

from openpyxl import Workbook
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from dicexl.scenes.settings.columns import SETTING_ROWS, SETTINGS
from dicexl.tables.cells import column_letters
from dicexl.tables.schema import Column, Schema
from dicexl.workbook import sheet_style
from dicexl.workbook.sheet_style import HEADER_ROW

ExampleRow = Mapping[str, str | float | None]

_SPARE_ROWS = 8
_LAST_HINTED_ROW = 1000
_WORDS = {"Setting", "Value", "Name", "Route", "Zone", "Side", "Who", "Resists", "Priority", "Targets"}
_HINT_LINE = "Select a cell for a hint. The dark columns are required; add any of your own."


def add_titled_sheet(book: Workbook, title: str, lines: Sequence[str], widths: Sequence[float]) -> Worksheet:
    sheet: Worksheet = book.create_sheet(title)
    sheet_style.set_up_sheet(sheet, widths, sheet_style.INPUT_COLOUR, landscape=sum(widths) > 95)
    sheet.cell(1, 1, title).font = sheet_style.font(sheet_style.INPUT_COLOUR, 16, bold=True)
    for row, line in enumerate(lines, 2):
        sheet.cell(row, 1, line).font = sheet_style.NOTE_FONT
    return sheet


def write_header(
    sheet: Worksheet, row: int, column: int, text: str, is_words: bool, dark: bool = True
) -> None:
    cell = sheet.cell(row, column, text)
    cell.font, cell.alignment = sheet_style.HEADER_FONT, sheet_style.aligned(is_words)
    cell.fill = sheet_style.fill(sheet_style.INPUT_COLOUR if dark else "64808F")
    sheet.row_dimensions[row].height = 20


def add_table(book: Workbook, schema: Schema, rows: Sequence[ExampleRow]) -> None:
    columns = [one for one in schema.columns if not one.lenient or any(one.name in row for row in rows)]
    widths = [column.width for column in columns]
    sheet = add_titled_sheet(book, schema.name, [schema.help, _HINT_LINE], widths)
    sheet_style.repeat_header(sheet)
    for number, column in enumerate(columns, 1):
        letter, is_words = column_letters(number), column.name in _WORDS
        write_header(sheet, HEADER_ROW, number, column.name, is_words, dark=column.required)
        _add_hint(sheet, column, f"{letter}{HEADER_ROW}:{letter}{_LAST_HINTED_ROW}")
        number_format = "@" if column.as_text else "General"
        sheet.column_dimensions[letter].number_format = number_format
        for row, values in enumerate([*rows, *[{}] * _SPARE_ROWS], HEADER_ROW + 1):
            cell = sheet.cell(row, number, values.get(column.name))
            cell.number_format, cell.border = number_format, sheet_style.ROW_BORDER
            cell.alignment = sheet_style.aligned(is_words)


def add_settings(book: Workbook, values: ExampleRow) -> None:
    """A row for each setting that `values` names; its Seed is also the defined name that formulas use."""
    help_width = 78
    lines = [SETTINGS.help, "Save the workbook, then run: dicexl fill FILE. The results go in a copy."]
    sheet = add_titled_sheet(book, SETTINGS.name, lines, [*(c.width for c in SETTINGS.columns), help_width])
    sheet_style.repeat_header(sheet)
    for number, name in enumerate([*SETTINGS.required, "What it does"], 1):
        write_header(sheet, HEADER_ROW, number, name, is_words=True, dark=name in SETTINGS.required)
    settings = [setting for setting in SETTING_ROWS.columns if setting.name in values]
    for row, setting in enumerate(settings, HEADER_ROW + 1):
        for number, value in enumerate((setting.name, values[setting.name], setting.help), 1):
            cell = sheet.cell(row, number, value)
            cell.border, cell.alignment = (
                sheet_style.ROW_BORDER,
                sheet_style.aligned(is_words=True, wrap=True),
            )
        sheet.cell(row, 2).number_format = "@"
        sheet.cell(row, 3).font = sheet_style.NOTE_FONT
        sheet.row_dimensions[row].height = 5 + 14 * sheet_style.wrapped_lines(setting.help, help_width * 1.1)
        _add_hint(sheet, setting, f"B{row}")
        if setting.name == "Seed":
            book.defined_names["Seed"] = DefinedName("Seed", attr_text=f"{SETTINGS.name}!$B${row}")


def _add_hint(sheet: Worksheet, column: Column, cells: str) -> None:
    hint = DataValidation(
        promptTitle=column.name, prompt=column.help, showInputMessage=True, allow_blank=True
    )
    if column.choices:
        # Other entries are let through, since Method and Targets also take dice and names.
        hint.type, hint.formula1 = "list", '"' + ",".join(column.choices) + '"'
    hint.add(cells)
    sheet.add_data_validation(hint)
