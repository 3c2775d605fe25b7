"""The draws of stat blocks: further attacks, advantage, confirmation, saves and Hero System damage."""

import pytest

import dicexl
from tests.released.books import assert_columns, filled, rows_of, settings, table

FORCES = """
Side | Name   | Count | HP     | Stun   | AC | Save   | Shots | Damage
Out  | Archer | 4d10  | 5      |        | 9  |        | 1d4   | +3 adv (1d8/15-20/x3 plus 1d6 fire)
     |        |       |        |        |    |        |       | sword +6/+1 (2d6 plus 2d6 poison DC 12)
Out  | Brick  | 9     | 5      |        | 9  |        |       | +3 (4½d6N), +3 (2d6K)
In   | Gate   |       | 100000 | 100000 | 14 | +1 dis |       |
"""
PARTY = """
Name | HP     | Stun   | AC | Save   | Defence | rPD
Ada  | 100000 | 100000 | 14 | +1 adv | 2       | 2
Bram | 100000 | 100000 | 11 | 3      |         |
"""
LEGS = """
Zone   | Length    | Damage
Darts  | 25 rounds | +3 adv (1d8/15-20/x3 plus 2d6 poison DC 12)
Blast  | 25 rounds | 4½d6N
Blades | 25 rounds | 2d6K
"""
SIEGES = {
    ("rolled", "dice"): """
        Name   | Shots | Hits | Damage | Stun
        Archer | 146   | 88   | 1435   | 0
        Brick  | 18    | 8    | 57     | 119
        Archer | 138   | 90   | 1412   | 0
        Brick  | 18    | 11   | 80     | 187
    """,
    ("rolled", "confirmed"): """
        Name   | Shots | Hits | Damage | Stun
        Archer | 146   | 88   | 1149   | 0
        Brick  | 18    | 8    | 57     | 119
        Archer | 138   | 88   | 1137   | 0
        Brick  | 18    | 11   | 67     | 160
    """,
    ("root", "dice"): """
        Name   | Shots | Hits | Damage | Stun
        Archer | 146   | 92   | 1534   | 0
        Brick  | 18    | 9    | 57     | 153
        Archer | 138   | 91   | 1519   | 0
        Brick  | 18    | 9    | 59     | 153
    """,
}
HAZARDS = {
    ("rolled", "dice"): """
        Zone   | Name | Roll | Damage | Stun
        Darts  | Ada  |      | 287    | 0
        Darts  | Bram |      | 333    | 0
        Blast  | Ada  |      | 66     | 359
        Blast  | Bram |      | 116    | 409
        Blades | Ada  |      | 137    | 377
        Blades | Bram |      | 187    | 427
    """,
    ("rolled", "confirmed"): """
        Zone   | Name | Roll | Damage | Stun
        Darts  | Ada  |      | 238    | 0
        Darts  | Bram |      | 312    | 0
        Blast  | Ada  |      | 66     | 359
        Blast  | Bram |      | 116    | 409
        Blades | Ada  |      | 137    | 377
        Blades | Bram |      | 187    | 427
    """,
    ("root+1", "dice"): """
        Zone   | Name | Roll | Damage | Stun
        Darts  | Ada  | 16   | 267    | 0
        Darts  | Bram | 16   | 350    | 0
        Blast  | Ada  | 18   | 63     | 359
        Blast  | Bram | 18   | 114    | 410
        Blades | Ada  | 8    | 129    | 302
        Blades | Bram | 8    | 180    | 353
    """,
    ("exact", "dice"): """
        Zone   | Name | Roll | Damage | Stun
        Darts  | Ada  | 16   | 290    | 0
        Darts  | Bram | 16   | 367    | 0
        Blast  | Ada  | 18   | 66     | 360
        Blast  | Bram | 18   | 116    | 410
        Blades | Ada  | 8    | 130    | 315
        Blades | Bram | 8    | 180    | 365
    """,
}


@pytest.mark.parametrize(("method", "criticals"), SIEGES)
def test_a_siege_keeps_its_dice(method, criticals):
    header, *rows = dicexl.siege(
        table(FORCES), settings(Siege_rounds=2, Siege_method=method, Criticals=criticals)
    )
    assert_columns([header, *(row for row in rows if row[1] == "Out")], SIEGES[method, criticals])


@pytest.mark.parametrize(("method", "criticals"), HAZARDS)
def test_a_hazard_keeps_its_dice(method, criticals):
    rows = dicexl.hazard(table(PARTY), table(LEGS), settings(Hazard_method=method, Criticals=criticals))
    assert_columns(rows, HAZARDS[method, criticals])


def test_harm_keeps_its_point_in_the_band():
    assert dicexl.harm("8d6N", 1000, 6, key="owl") == (2024, 21825)


def test_a_count_of_npcs_keeps_its_dice(tmp_path):
    npcs = "Name | Count | STR | DEX | CON | INT | WIS | CHA\nGuard | 3d20"
    assert len(rows_of(filled(tmp_path, NPCs=npcs, Settings=settings())["Stat blocks"])) == 1 + 33
