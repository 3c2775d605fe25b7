import re

import pytest

import dicexl
from dicexl.tables.cells import DateNumber
from tests.fit import assert_fits


def entries(table, dice=None, times=2000):
    return [dicexl.roll_table(table, dice, key) for key in range(times)]


@pytest.mark.parametrize(
    ("table", "dice", "chances"),
    [
        (["a", None, "b"], None, {"a": 0.5, "b": 0.5}),
        ([["a", "b"]], None, {"a": 0.5, "b": 0.5}),
        ([["1-3", "a"], [4.0, "b"]], None, {"a": 0.75, "b": 0.25}),
        ([["d%", "Loot"], ["01–95", "a"], ["96–00", "b"]], None, {"a": 0.95, "b": 0.05}),
        ([["1-99", "a"], [0, "b"]], None, {"a": 0.99, "b": 0.01}),
        ([["2-10", "a"], ["11,12", "b"]], "2d6", {"a": 33 / 36, "b": 3 / 36}),
        ([["2d6", "Mood"], ["6-", "a"], ["7+", "b"]], None, {"a": 15 / 36, "b": 21 / 36}),
    ],
)
def test_entries_come_up_as_often_as_their_rows_say(table, dice, chances):
    assert_fits(entries(table, dice), chances)


def test_dice_in_an_entry_are_rolled_apart_from_each_other_and_the_table():
    found = [
        re.fullmatch(r"(\d) imps, (\d) rats in room D12", text)
        for text in entries(["d2 imps, d2 rats in room D12"] * 2, times=99)
    ]
    assert {match.groups() for match in found} == {("1", "1"), ("1", "2"), ("2", "1"), ("2", "2")}
    assert dicexl.roll_table(["3d1x10 gp and 2d1 + 1 gems for R2d2"]) == "30 gp and 3 gems for R2d2"
    assert dicexl.roll_table(["2d1"]) == 2
    assert dicexl.roll_table(["2d1x1,000 gp"]) == "2000 gp"


@pytest.mark.parametrize(
    ("table", "dice", "problem"),
    [
        ([["1-3", "a"], ["5-6", "b"]], None, "no row for it"),
        ([["1-3", "a"], ["3-6", "b"]], None, "two rows for 3"),
        ([["2-7", "a"], ["8-12", "b"]], None, "give its dice"),
        (["a", "b"], "d4", "can show 3"),
        ([[DateNumber(45294), "a"], [4, "b"]], None, "date"),
        ([["1-10", "a"], [11.12, "b"]], None, "11;12"),
        ([[None]], None, "empty"),
    ],
)
def test_a_broken_table_is_an_error_whatever_is_rolled(table, dice, problem):
    with pytest.raises(dicexl.DiceError, match=problem):
        dicexl.roll_table(table, dice, "key")
