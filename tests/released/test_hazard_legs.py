"""What decides whether a leg happens, how long it is, and which chunks are rolled."""

import dicexl
from tests.released.books import assert_columns, settings, table

HERO = "Name | HP\nKesh | 100000"


def schedule(legs):
    return dicexl.hazard(table(HERO), table(legs), settings())


def test_dice_in_a_length_keep_their_rolls():
    legs = """
        Zone  | Length         | Damage
        Maze  | 1d20 rounds    | 0
        Flues | 1d4 min        | 0
        Maze  | 1d20 rounds    | 0
        Marsh | 2d6+2d6 rounds | 0
    """
    golden = """
        Zone  | From | To   | Rounds
        Maze  | 0:00 | 1:50 | 11
        Flues | 1:50 | 4:50 | 18
        Maze  | 4:50 | 5:50 | 6
        Marsh | 5:50 | 7:40 | 11
    """
    assert_columns(schedule(legs), golden)


def test_the_same_legs_happen_by_chance():
    chances = ["50%", "1 in 3", "75%", "501 in 1000"] * 5
    legs = [f"Trap {number} | 1 round | 0 | {chance}" for number, chance in enumerate(chances, 1)]
    header, *rows = schedule("\n".join(["Zone | Length | Damage | Chance", *legs]))
    sprung = [int(row[header.index("Zone")].removeprefix("Trap ")) for row in rows]
    assert sprung == [2, 4, 7, 11, 12, 14, 15, 18, 19, 20]


def test_a_typed_throw_leaves_the_other_chunks_their_rolls():
    legs = """
        Zone | Length | Damage | Roll
        Fire | 17 min | 8d6    | 33
    """
    golden = """
        From  | To    | Roll | Damage
        0:00  | 5:00  | 33   | 867
        5:00  | 10:00 | 30   | 851
        10:00 | 15:00 | 26   | 829
        15:00 | 17:00 | 30   | 343
    """
    assert_columns(schedule(legs), golden)


def test_legs_with_no_route_or_zone_keep_their_rolls():
    legs = """
        Length  | Damage
        1 round | 10d20
        1 round | 10d20
    """
    golden = """
        Route | Zone  | Roll
        Route | Leg 1 | 126
        Route | Leg 2 | 88
    """
    assert_columns(schedule(legs), golden)
