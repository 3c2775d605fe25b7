"""Formulas with no key, which a fill rolls from the seed and their place."""

import openpyxl
import pytest
from openpyxl.workbook.defined_name import DefinedName

import dicexl
from tests.released.books import assert_columns, filled, rows_of, save, settings, values

BIG = "RANDBETWEEN(1,1000000)"


def results(folder, *formulas):
    """The values of formulas in column B. Each is given a dicexl call, so that the fill must work it out."""
    rows = [[None, f'{formula}&LEFT(ROLL("d6"),0)'] for formula in formulas]
    return [cell.value for cell in filled(folder, Night_one=rows, Settings=settings())["Night one"]["B"]]


def test_keyless_calls_are_numbered_in_the_order_written(tmp_path):
    formulas = [
        '=ROLL("d1000")',
        '=ROLL("d1000")&" "&ROLL("d1000")',
        '=ROLL("d1000+"&ROLL("d100"))',
        '=DICEMEAN("d3")&" "&ROLL("d1000","own key")&" "&ROLL("d1000")',
        '=IF(FALSE,ROLL("d1000"),ROLL("d1000"))',
    ]
    assert results(tmp_path, *formulas) == ["731", "130 692", "1082", "2 750 522", "275"]


def test_every_function_takes_the_key_of_its_place(tmp_path):
    formulas = [
        '=COLLAPSE("8d6",100)',
        '=DAMAGE("d4",900,1)',
        '=VOLLEY(400,"3 in 20","d6")',
        '=BALANCEDSTAT(,"d1000")',
        '=SUM(STATBLOCK(,"d1000"))',
        '=ROLLTABLE("d100 ants, d100 bees")',
    ]
    assert results(tmp_path, *formulas) == ["2840", "1308", "240", "667", "3643", "48 ants, 93 bees"]


def test_calls_in_a_defined_name_are_counted_where_it_is_used(tmp_path):
    path = save(tmp_path, Mine=[['=Luck&" "&ROLL("d1000")&" "&Luck']], Settings=settings())
    book = openpyxl.load_workbook(path)
    book.defined_names.add(DefinedName("Luck", attr_text='ROLL("d1000")'))
    book.save(path)
    assert values(dicexl.fill(path))["Mine"]["A1"].value == "261 876 413"


def test_rand_keeps_its_number(tmp_path):
    rows = [['=RAND()+0*ROLL("d6")', "=RAND()", '=B1+0*ROLL("d6")']]
    sheet = filled(tmp_path, Night_one=rows, Settings=settings())["Night one"]
    assert [round(sheet[cell].value, 13) for cell in ("A1", "C1")] == [0.6187414708616, 0.1663433467153]


def test_rand_and_randbetween_are_numbered_together_from_the_inside_out(tmp_path):
    formulas = [
        f"={BIG}",
        f'={BIG}&" "&INT(RAND()*1000)&" "&{BIG}',
        f"=RANDBETWEEN(1,{BIG})",
        f'=ROLL("d6")&" "&{BIG}',
    ]
    assert results(tmp_path, *formulas) == ["166344", "501065 147 287038", "710469", "2 381794"]


def test_let_indirect_and_index_keep_their_effect_on_the_numbering_of_rand(tmp_path):
    formulas = [
        f"=LET(x,1+1,x*{BIG})",
        f"=LET(x,A1,x+{BIG})",
        f'=INDIRECT("A1")+{BIG}',
        f"=ABS(INDEX(A1:A2,1))+{BIG}",
        "=RANDBETWEEN(INDEX(A1:A2,1),1000000)",
        f"=ROUND(1.5,0)+SUMPRODUCT(A1:A2)+{BIG}",
    ]
    assert results(tmp_path, *formulas) == ["1121344", "501065", "735519", "651751", "726889", "434523"]


@pytest.mark.parametrize(("seed", "golden"), [("owl", 302479), ("Owl", 933735), ("Zoë", 436432)])
def test_rand_reads_the_seed_as_it_is_spelt(seed, golden, tmp_path):
    book = filled(tmp_path, Mine=[[f'={BIG}+0*ROLL("d6")']], Settings=settings(Seed=seed))
    assert book["Mine"]["A1"].value == golden


def test_hazard_and_siege_without_a_seed_take_the_seed_of_the_fill(tmp_path):
    above = [[], [], []]
    book = filled(
        tmp_path,
        Walk=[*above, ["=HAZARD(Party!A1:B2,Legs!A1:B2)"]],
        Fight=[*above, ["=SIEGE(Forces!A1:E3)"]],
        Party="Name | HP\nKesh | 9000",
        Legs="Length | Damage\n1 min | 10d20",
        Forces="Side | Name | HP | Hit | Damage\nOut | Ram | 1 | 90% | 10d20\nIn | Gate | 150 | |",
        Settings=settings(),
    )
    walk = """
        Roll | Damage
        126  | 681
    """
    fight = """
        Round | Name | Damage
        1     | Ram  | 107
        1     | Gate | 0
        2     | Ram  | 0
        2     | Gate | 0
        3     | Ram  | 80
        3     | Gate | 0
    """
    assert_columns(rows_of(book["Walk"]), walk)
    assert_columns(rows_of(book["Fight"]), fight)


def test_randbetween_rounds_its_bounds_inwards(tmp_path):
    assert results(tmp_path, "=RANDBETWEEN(0.5,1000.5)", "=RANDBETWEEN(-1000.5,-10.5)") == ["167", "-504"]
