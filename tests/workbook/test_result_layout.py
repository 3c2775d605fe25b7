import openpyxl

import dicexl
from tests.sheets import HEADERS, save, settings

LEGS = "Length | Damage\n1 min | 2d6"


def filled(path, **sheets):
    save(path, Settings=settings(Seed="night", Runs=20), **sheets)
    return openpyxl.load_workbook(dicexl.fill(path))


def hidden(sheet):
    return [cell.value for cell in sheet[4] if sheet.column_dimensions[cell.column_letter].hidden]


def test_an_empty_column_is_hidden_and_keeps_its_place(tmp_path):
    book = filled(tmp_path / "night.xlsx", Party="Name | HP\nAnn | 900", Legs=LEGS)
    schedule = book["Hazard schedule"]
    assert tuple(cell.value for cell in schedule[4]) == HEADERS["Hazard schedule"]
    assert hidden(schedule) == ["Stun", "Stun left", "Temp HP left", "Event", "Type", "Save", "Going"]
    assert hidden(book["Hazard summary"]) == ["Stun", "Stun left", "Out at", "Down at", "Chance out", "After"]


def test_a_refill_shows_a_column_that_has_come_into_use(tmp_path):
    book = filled(tmp_path / "night.xlsx", Party="Name | HP | Temp HP\nAnn | 900", Legs=LEGS)
    book["Party"]["C2"] = 5
    book.save(tmp_path / "edited.xlsx")
    again = openpyxl.load_workbook(dicexl.fill(tmp_path / "edited.xlsx"))
    assert hidden(again["Hazard schedule"]) == ["Stun", "Stun left", "Event", "Type", "Save", "Going"]


def test_a_figure_that_is_out_is_marked_in_the_roster(tmp_path):
    forces = "Side | Name | HP | Stun | Hit | Damage\nA | Ann | 9 | 9 | 100% | 6d6N\nB | Bob | 90 | 5"
    ann, bob = filled(tmp_path / "night.xlsx", Forces=forces)["Siege roster"]["E5:E6"]
    marks = [(cell.value, cell.font.b, cell.fill.fill_type) for cell in (*ann, *bob)]
    assert marks == [("standing", False, None), ("out", True, "solid")]
