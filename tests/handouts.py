"""A small workbook with values to set, for the tests of batches."""

import openpyxl
from openpyxl.workbook.defined_name import DefinedName

from tests.sheets import save

NAMES = {"Player_name": "Card!$B$1", "Level": "Card!$B$2", "Bonus": "1", "Both": "Card!$B$1:$B$2"}
CARD = [
    ["Name", "Nobody"],
    ["Level", 1],
    ["Twice", "=Level*2+Bonus"],
    ["Greeting", '="Hail, "&B1'],
    ["Luck", '=ROLL("d1000000")'],
]


def write_handout(path, **sheets):
    book = openpyxl.load_workbook(save(path, Card=CARD, **sheets))
    for name, text in NAMES.items():
        book.defined_names[name] = DefinedName(name, attr_text=text)
    book.save(path)
    return path


def column_b(path, sheet="Card", formulas=False):
    return [cell.value for cell in openpyxl.load_workbook(path, data_only=not formulas)[sheet]["B"]]


def edit(path, address, value, attribute="value", sheet="Card"):
    book = openpyxl.load_workbook(path)
    setattr(book[sheet][address], attribute, value)
    book.save(path)
