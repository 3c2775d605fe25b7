"""The functions that draw more than their dice text."""

import dicexl

KEYS = ("goblin", 7, "Zoë")


def test_every_die_of_a_table_entry_keeps_its_roll():
    entry = "d100 ants, d100 bees, 2d6+2d6 wasps and 3d6×1,000 gp"
    assert [dicexl.roll_table([entry], key=key) for key in KEYS] == [
        "76 ants, 66 bees, 20 wasps and 11000 gp",
        "34 ants, 71 bees, 15 wasps and 10000 gp",
        "59 ants, 84 bees, 11 wasps and 12000 gp",
    ]


def test_a_table_keeps_its_row():
    rows = [["2-6", "d100 wolves"], [7, "d100 bears"], ["8-12", "d100 orcs"]]
    assert [dicexl.roll_table(rows, "2d6", key) for key in KEYS] == ["76 orcs", "34 wolves", "59 wolves"]


def test_a_volley_keeps_its_hits_and_damage():
    assert [dicexl.volley(400, "3 in 20", "1d6", 0, key) for key in KEYS] == [253, 205, 222]
    assert [dicexl.volley(400, "33.3%", "2d6+2d6", 12, key) for key in KEYS] == [353, 340, 288]


def test_damage_keeps_its_point_in_the_band():
    assert [dicexl.damage("d4", 900, 1, key=key) for key in KEYS] == [1335, 1316, 1343]
    assert [dicexl.damage("2d6+2d6", 40.5, 12, key=key) for key in KEYS] == [118, 105, 91]


def test_damage_on_a_real_throw_keeps_its_total():
    assert [dicexl.damage("2d6+2d6", 40.5, 12, roll) for roll in (4, 14, 21)] == [52, 105, 141]
