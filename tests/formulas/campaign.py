"""A workbook with many kinds of ordinary formula, all leading back to rolls."""

import datetime
from pathlib import Path

import openpyxl
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table

# One a line. Those in braces are array formulas.
ORDINARY = Path(__file__).with_name("ordinary.txt").read_text(encoding="utf-8").splitlines()
FIRST_ROW, COLUMN = 10, 12


def campaign(path, formulas):
    """The formulas go down from L10. Dice with one face make the scores known: 12, 4, 17, -7 and 9."""
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    sheet.title = "Camp"
    for row in [
        ["Name", "Score", "Share", "Code", "Mark", "Day", "From", "Band"],
        ["Ann", '=ROLL("12d1")', 0.1, "a", None, datetime.date(2024, 1, 31), 1, "poor"],
        ["Bo", '=ROLL("4d1")', 0.7654, "12", None, datetime.date(2025, 3, 1), 5, "fair"],
        ["Cynthia", '=ROLL("d1+16")', 2.5, True, "x", None, 10, "good"],
        ["Ann", '=ROLL("d1-8")', 0.25, None, None, None, 15, "great"],
        ["Dan", '=ROLL("9d1")', 3, None, "y", None, 20, "epic"],
    ]:
        sheet.append(row)
    sheet["D4"] = "b"
    other = workbook.create_sheet("Night's end")
    other["A1"] = "=Camp!B3+1"
    for row in [["Name", "HP"], ["Eve", "=Camp!B2"], ["Fay", 8], ["Total", "=SUBTOTAL(109,Party[HP])"]]:
        other.append(row)
    other.add_table(Table(displayName="Party", ref="A2:B5", totalsRowCount=1))
    for name, text in {"Strength": "Camp!$B$2", "Scores": "Camp!$B$2:$B$6", "Twice": "Strength*2"}.items():
        workbook.defined_names[name] = DefinedName(name, attr_text=text)
    for row, text in enumerate(formulas, FIRST_ROW):
        cell = sheet.cell(row, COLUMN)
        cell.value = ArrayFormula(cell.coordinate, f"={text[1:-1]}") if text[0] == "{" else f"={text}"
    workbook.save(path)
    return path
