import pytest

import dicexl
from dicexl.workbook.formulas import calculate
from dicexl.workbook.xlsx import open_book
from tests import libreoffice
from tests.workbook.xlsx.files import edit

DICE = "d1000+100"
KEYLESS = f'ROLL("{DICE}")'
ROLLED = dicexl.roll(DICE, "night/Sheet/A1/1")


def test_a_keyless_roll_stays_unless_rerolled(saved, filled):
    path = saved(A=(KEYLESS, 555), B=("A1*2", 1110))
    assert filled(path)["A1:B1"] == filled(path, live=True)["A1:B1"] == ((555, 1110),)
    assert "<f" not in filled(path).xml("A1")
    assert filled(path, reroll=True)["A1:B1"] == ((ROLLED, ROLLED * 2),)


def test_a_blank_key_is_no_key_and_a_real_one_is_always_worked_out(saved, filled):
    path = saved(
        A=(f'ROLL("{DICE}",Z1)', 555), B=(f'ROLL("{DICE}","k")', 5), C=('COLLAPSE("8d6",12,0,33)', 5)
    )
    assert filled(path)["A1:C1"] == ((555, dicexl.roll(DICE, "k"), 353),)


@pytest.mark.parametrize(
    ("formula", "value"),
    [(KEYLESS, "#NAME?"), (KEYLESS, "dicexl: the dice are blank"), (f"IFERROR({KEYLESS},0)", 0)],
)
def test_what_was_saved_for_want_of_a_roll_is_no_roll(saved, filled, formula, value):
    assert filled(saved(A=(formula, value)))["A1"] == ROLLED


def test_a_caught_error_is_no_roll_where_the_add_in_was_missing(saved, filled):
    assert filled(saved(A=(f"IFERROR({KEYLESS},C1)", 9), B=(KEYLESS, "#NAME?"), C=9))["A1"] == ROLLED


def test_the_zeros_that_a_library_saves_are_no_values(saved, filled):
    path = saved(A=(KEYLESS, 0), B=('ROLL(C1&"d1")', 0), C=("1+2", 0))
    assert filled(path)["A1"] == 0
    output = filled(edit(path, "xl/workbook.xml", "<calcPr ", '<calcPr fullCalcOnLoad="1" '))
    assert output["A1:B1"] == ((ROLLED, 3),)


def test_a_live_output_holds_its_rolls_even_zeros_and_arrays(filled):
    cells = {f"A{row}": '=ROLL("d2-1")' for row in range(1, 21)} | {"B1": "=STATBLOCK()"}
    first = filled(cells, live=True)
    assert filled(first.path, seed="other")["A1:G20"] == first["A1:G20"]
    assert filled(first.path, seed="other", reroll=True)["B1:G1"] != first["B1:G1"]


def test_a_roll_is_made_again_when_what_it_reads_has_changed(saved, filled):
    path = saved(A=(f"{KEYLESS}+B1", 556), B=('ROLL("7d1","k")', 1), C=(KEYLESS, 555))
    assert filled(path)["A1:C1"] == ((ROLLED + 7, 7, 555),)


def test_a_held_roll_needs_no_engine_but_a_new_one_does(saved, filled, mistakes):
    path = saved(A=(f"MYMACRO({KEYLESS})", 555), B=("A1+1", 556))
    assert filled(path)["A1:B1"] == ((555, 556),)
    assert "MYMACRO" in mistakes(path, reroll=True)["Sheet!A1"]


@pytest.mark.parametrize("seed", ["Sheet!$A$1", '"old"'])
def test_a_new_seed_reaches_the_formulas_that_use_it(typed, filled, seed):
    path = typed({"A1": "old", "B1": f'=ROLL("{DICE}",C1)', "C1": '=Seed&"!"'}, {"Seed": seed})
    book = open_book(filled(path, live=True).path)
    book.set_name_value("Seed", "new")
    calculate(book, seed="new", live=False, reroll=False)
    assert [book.sheet("Sheet").value(1, column) for column in (2, 3)] == [dicexl.roll(DICE, "new!"), "new!"]


def test_a_workbook_saved_by_libreoffice_without_the_add_in_fills_the_same(typed, filled, tmp_path):
    cells = {"A1": f"={KEYLESS}", "B1": '=A1*2&"!"', "C1": f'=IFERROR({KEYLESS},"")', "A2": '=STATBLOCK("k")'}
    path = typed(cells)
    assert filled(libreoffice.convert(path, tmp_path / "saved"))["A1:F2"] == filled(path)["A1:F2"]
