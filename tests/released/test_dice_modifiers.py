"""The draws of advantage, compounding and the other modifiers. These values may never change."""

import pytest

import dicexl
from dicexl.dice.notation import parse
from dicexl.dice.stream import Die, Stream
from dicexl.dice.throwing import Thrower

KEYS = ("goblin", 7, "Zoë", "a")
GOLDEN = {
    "d20+5 adv": [20, 17, 16, 21],
    "d20+5 dis": [14, 15, 8, 18],
    "d20ro<=10+d20 adv": [28, 20, 31, 19],
    "8d6min3max5": [30, 28, 26, 36],
    "8d6!o>=5": [34, 28, 23, 56],
    "8d6!!>=5kh2": [23, 17, 8, 27],
    "8d6!!>=4cs>=9": [3, 1, 1, 4],
    "9d10cs>=8f<=2": [-2, 2, 1, 0],
}


@pytest.mark.parametrize("dice", GOLDEN)
def test_a_modifier_keeps_its_roll(dice):
    assert [dicexl.roll(dice, key) for key in KEYS] == GOLDEN[dice]


def test_advantage_keeps_its_later_rolls_and_its_documented_labels():
    stream = Stream(b"goblin")
    first, second = (Die(20, stream.branch("1d20", 1, *labels)).take(8) for labels in ((), ("second",)))
    totals = Thrower(parse("d20 adv"), stream).totals(8)
    assert totals == list(map(max, first, second)) == [15, 19, 16, 10, 7, 18, 17, 10]
