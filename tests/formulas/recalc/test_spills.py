import re

import openpyxl
import pytest
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table

import dicexl
from dicexl.files.xlsx import open_book
from dicexl.files.xlsx.dynamic_arrays import dynamic_array_mark
from tests.files.xlsx.files import SHEET, edit, parts_of, tree, with_rows

SCORES = dicexl.stat_block("k")


def as_dynamic(path, address):
    """Mark an array formula as Excel marks one that spills."""
    book = open_book(path)
    mark = dynamic_array_mark(book.package, book.main)
    book.save(path)
    return edit(path, SHEET, f'<c r="{address}"', f'<c r="{address}" cm="{mark}"')


def test_an_array_spills_and_formulas_read_its_cells(filled):
    output = filled(
        {"A1": "=SUM(C2:G2)", "B1": '=ROLL(G2&"d1")', "B2": '=STATBLOCK("k")', "B3": "=DICEODDS(B1)"}
    )
    assert output["B2:G2"] == (SCORES,)
    assert output["A1:B1"] == ((sum(SCORES[1:]), SCORES[5]),)
    assert output["B3:D3"] == ((SCORES[5], 1, 1),)
    assert "<f" not in output.xml("B2")


def test_a_live_spill_is_a_dynamic_array_with_its_values(filled):
    output = filled({"A1": '=STATBLOCK("k")'}, live=True)
    assert output["A1:F1"] == (SCORES,)
    assert 'cm="1"><f t="array" ref="A1:F1">STATBLOCK("k")</f>' in output.xml("A1")
    assert filled(output.path, live=True).path.read_bytes() == output.path.read_bytes()


def test_our_mark_for_a_spill_is_excels_and_joins_other_metadata(shared_workbooks, filled, fresh_path):
    def metadata(path):
        root = tree(parts_of(path)["xl/metadata.xml"])
        return [(element.tag, dict(element.attrib)) for element in root.iter()]

    ours = metadata(filled({"A1": "=STATBLOCK()"}, live=True).path)
    assert ours == metadata(shared_workbooks / "dynamic_array01.xlsx")
    (path := fresh_path()).write_bytes((shared_workbooks / "embed_image01.xlsx").read_bytes())
    output = filled(edit(path, SHEET, "</row>", '<c r="B1"><f>STATBLOCK()</f></c></row>'), live=True)
    records = [attributes for tag, attributes in metadata(output.path) if tag == "rc"]
    assert records == [{"t": "2", "v": "0"}, {"t": "1", "v": "0"}]
    assert 'vm="1"' in output.xml("A1")


@pytest.mark.parametrize(("sides", "last"), [(2, None), (6, 6)])
def test_a_saved_spill_shrinks_and_grows(filled, sides, last):
    first = filled({"A1": 4, "B1": '=DICEODDS("d"&A1)', "F1": "=SUM(B3:B9)"}, live=True)
    output = filled(edit(first.path, SHEET, "<v>4</v>", f"<v>{sides}</v>"), live=True)
    assert f'ref="B1:D{sides}"' in output.xml("B1")
    assert (output["B6"], output["F1"]) == (last, sum(range(3, sides + 1)))


def test_a_shared_formula_that_spills_gets_a_text_in_each_cell(fresh_path, filled):
    rows = (
        '<row r="1"><c r="A1"><v>7</v></c>'
        '<c r="B1"><f t="shared" ref="B1:B2" si="0">DICEODDS(A1)</f></c></row>'
        '<row r="2"><c r="B2"><f t="shared" si="0"/></c></row>'
    )
    output = filled(with_rows(fresh_path(), rows), live=True)
    assert re.findall(r'ref="(.*?)">(.*?)</f>', output.xml("B1") + output.xml("B2")) == [
        ("B1:D1", "DICEODDS(A1)"),
        ("B2", "DICEODDS(A2)"),
    ]


@pytest.mark.parametrize(
    ("cells", "prepare", "obstacle"),
    [
        ({"D2": "years of work"}, None, "D2 is in the way"),
        ({"D2": '=""'}, None, "D2 is in the way"),
        ({"E1": '=DICEODDS("d4")'}, None, "E2 is in the way"),
        ({}, lambda sheet: sheet.merge_cells("F2:G3"), "F2:G3 is merged"),
        ({"C1": "HP"}, lambda sheet: sheet.add_table(Table(displayName="Foes", ref="C1:C3")), "table Foes"),
    ],
)
def test_a_blocked_spill_names_what_is_in_the_way(typed, mistakes, cells, prepare, obstacle):
    found = mistakes(typed({"A2": "=STATBLOCK()", "A9": "=ROLL(B2)"} | cells, prepare=prepare))
    assert "A2:F2" in found["Sheet!A2"]
    assert obstacle in found["Sheet!A2"]


def test_a_spill_cannot_leave_the_sheet_or_cover_its_own_input(mistakes):
    assert "sheet ends" in mistakes({"XFC1": "=STATBLOCK()"})["Sheet!XFC1"]
    assert "circular" in mistakes({"A1": "=STATBLOCK(C1)"})["Sheet!A1"]


def test_a_fixed_array_keeps_its_size(filled):
    wide = filled({"A1": ArrayFormula("A1:G1", '=STATBLOCK("k")')})
    assert (wide["A1:G1"], wide.warnings) == (((*SCORES, ""),), "")
    narrow = filled({"A1": ArrayFormula("A1:B1", '=STATBLOCK("k")'), "C1": "mine"})
    assert narrow["A1:C1"] == ((*SCORES[:2], "mine"),)
    assert "doesn't fit in A1:B1" in narrow.warnings


def test_part_of_an_array_does_not_spill(filled):
    output = filled({"A1": '=INDEX(STATBLOCK("k"),2)', "A2": '=INT((STATBLOCK("k")-10)/2)'})
    assert output["A1:B1"] == ((SCORES[1], None),)
    assert output["A2:F2"] == (tuple((score - 10) // 2 for score in SCORES),)


def test_a_reference_to_a_spill_still_works_once_it_is_frozen(filled):
    output = filled({"A1": '=STATBLOCK("k")', "A2": "=SUM(_xlfn.ANCHORARRAY(A1))"})
    assert output["A2"] == sum(SCORES)
    assert f'ref="A1:F1">{{{",".join(map(str, SCORES))}}}</f>' in output.xml("A1")
    assert "#REF!" in filled({"A1": '=DICEODDS("d999")', "E1": "=ROWS(_xlfn.ANCHORARRAY(A1))"}).warnings


def test_the_gms_own_spill_follows_a_roll(typed, filled):
    cells = {"A1": '=ROLL("3d1")', "B1": ArrayFormula("B1", "=_xlfn.SEQUENCE(A1)"), "C1": "=SUM(B2:B9)"}
    output = filled(as_dynamic(typed(cells), "B1"))
    assert (output["B1:B3"], output["C1"]) == (((1,), (2,), (3,)), 5)
    assert 'ref="B1:B3"' in output.xml("B1")
    blocked = filled(as_dynamic(typed(cells | {"B3": "mine"}), "B1"))
    assert blocked["B3"] == "mine"
    assert "B3 is in the way" in blocked.warnings


def test_a_siege_spills_from_a_table_that_holds_formulas(fresh_path, filled):
    forces = [
        ["Side", "Name", "Count", "HP", "Hit", "Damage"],
        ["A", "Archer", 20, 5, 0.5, "d6"],
        ["B", "Orc", 9, 8],
    ]
    settings = [["Setting", "Value"], ["Seed", "night"]]
    workbook = openpyxl.Workbook()
    for row in forces:
        workbook.active.append(row)
    workbook.active["C2"], workbook.active["D3"], workbook.active["H1"] = (
        '=ROLL("20d1")',
        "=2*4",
        "=SIEGE(A1:F3)",
    )
    workbook.save(path := fresh_path())
    log = dicexl.siege(forces, settings)
    assert filled(path)[f"H1:O{len(log)}"] == log
