import pytest

import dicexl
from dicexl.files.xlsx import open_book
from dicexl.formulas import calculate
from tests import libreoffice
from tests.files.xlsx.files import edit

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
    assert filled(path)["A1:B1"] == ((ROLLED, 3),)
    path = saved(A=('MAX(0,ROLL("d2")-C1)', 0), B=('ROLL(C1&"d1")', 0), C=("1+2", 0))
    assert filled(edit(path, "xl/workbook.xml", "<calcPr ", '<calcPr fullCalcOnLoad="1" '))["B1"] == 3


@pytest.mark.parametrize(
    "formula", ['ROLL("d20")', "BALANCEDSTAT()", 'COLLAPSE("8d6",12)', 'DAMAGE("8d6",12)', 'ROLL("d6")&" gp"']
)
def test_a_zero_that_the_dice_cannot_show_is_no_roll_and_nor_are_the_others(saved, filled, formula):
    path = saved(A=(formula, 0), B=('ROLL("d1000-1")', 0))
    output = filled(path)
    assert output["A1:B1"] == filled(path, reroll=True)["A1:B1"]
    assert 0 not in output["A1:B1"][0]
    assert output.warnings.startswith("Sheet!A1, Sheet!B1: rolled anew")


@pytest.mark.parametrize(
    "formula",
    [
        'ROLL("d1000-1")',
        'ROLL("d1000-999")',
        'ROLL("d1000")+2-ROLL("d4")',
        'IF(ROLL("d1000")=1,0,5)',
        'DAMAGE("d1000",2,30)',
        'VOLLEY(9,0.9,"d6")',
    ],
)
def test_a_zero_that_the_dice_can_show_stays_however_rare(saved, filled, formula):
    output = filled(saved(A=(formula, 0)))
    assert (output["A1"], output.warnings) == (0, "")


CAUGHT = {
    f"IFERROR({KEYLESS},0)+3": 3,
    f'IFERROR({KEYLESS},"")&" gp"': " gp",
    f"IFERROR({KEYLESS},D1)": 9,
    f'IF(ISERROR({KEYLESS}),"?",{KEYLESS})': "?",
    f"COUNTA({KEYLESS})+SUM(IFERROR({KEYLESS},1))": 2,
}


@pytest.mark.parametrize("others", [{}, {"B": (KEYLESS, 555)}])
@pytest.mark.parametrize("formula", CAUGHT)
def test_what_a_formula_made_of_the_missing_add_in_is_no_roll(saved, filled, formula, others):
    path = saved(A=(formula, CAUGHT[formula]), **others, D=9)
    assert filled(path)["A1"] == filled(path, reroll=True)["A1"] != CAUGHT[formula]


@pytest.mark.parametrize("formula", [*CAUGHT, f'IFERROR(TEXT({KEYLESS},"0 gp"),"")'])
def test_a_real_roll_behind_iferror_stays(saved, filled, formula):
    assert filled(saved(A=(formula, 555), D=9))["A1"] == 555


def test_a_fallback_that_dice_can_give_stays_only_if_the_add_in_was_there(saved, filled):
    miss = f'IF(IFERROR({KEYLESS},0)>110,"hit","miss")', "miss"
    assert filled(saved(A=miss, B=(miss[0], "hit")))["A1"] == "miss"
    assert filled(saved(A=miss, B=miss))["A1"] == "hit"


def test_the_fallback_of_a_formula_beyond_the_engine_is_no_roll(saved, mistakes):
    assert "MYMACRO" in mistakes(saved(A=(f"IFERROR(MYMACRO({KEYLESS}),7)", 7), B=(KEYLESS, 555)))["Sheet!A1"]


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


def test_libreoffice_leaves_no_sign_of_a_missing_add_in_if_every_call_is_caught(typed, filled, tmp_path):
    path = typed({f"A{row}": f"={formula}" for row, formula in enumerate(CAUGHT, 1)} | {"D1": 555})
    assert filled(libreoffice.convert(path, tmp_path / "saved"))["A1:A5"] == filled(path)["A1:A5"]


def test_a_held_roll_may_name_a_sheet_that_is_gone(saved, filled):
    assert filled(saved(A=(f"IFERROR({KEYLESS}+Gone!A1,0)", 555), B=(KEYLESS, 556)))["A1"] == 555
