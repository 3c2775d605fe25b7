"""Write workbooks, and compare results with golden tables, through dicexl's public names alone.

The golden values in this folder are what the first release gave, and GMs have printed such rolls.
Never regenerate them, and import no module of dicexl but `cli`, so that they outlast any restructuring.
"""

import re

import openpyxl

import dicexl


def cells(text):
    """Rows of text from lines of cells parted by "|"."""
    return [[cell.strip() for cell in line.split("|")] for line in text.strip().splitlines()]


def table(text):
    """The same with numbers and blanks, as in a spreadsheet."""
    return [
        [int(cell) if re.fullmatch(r"-?[0-9]+", cell) else cell or None for cell in row]
        for row in cells(text)
    ]


def settings(**values):
    chosen = {"Seed": "owl", "Runs": 0, **values}
    return [["Setting", "Value"], *([name.replace("_", " "), value] for name, value in chosen.items())]


def save(folder, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in table(rows) if isinstance(rows, str) else rows:
            sheet.append(row)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


def values(path):
    return openpyxl.load_workbook(path, data_only=True)


def filled(folder, **sheets):
    return values(dicexl.fill(save(folder, **sheets)))


def rows_of(sheet):
    """The header and rows of a table that starts in A4, as on a result sheet."""
    return [row for row in sheet.iter_rows(min_row=4, values_only=True) if row[0] is not None]


def assert_columns(rows, golden):
    """Compare the columns that `golden` names, since later releases may add others."""
    expected = cells(golden)
    places = [list(rows[0]).index(header) for header in expected[0]]
    assert [[_shown(row[place]) for place in places] for row in rows] == expected


def _shown(cell):
    return f"{cell:g}" if isinstance(cell, float) else "" if cell is None else str(cell)
