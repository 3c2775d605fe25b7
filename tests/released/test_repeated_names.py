"""A repeated name gets dice of its own, by the order in which the repeats are numbered."""

import dicexl
from tests.released.books import assert_columns, filled, rows_of, settings, table


def test_characters_of_one_name_keep_their_saves():
    party = """
        Name    | HP
        Bob     | 9000
        bob     | 9000
        Bob (2) | 9000
        Bob     | 9000
    """
    legs = """
        Length    | Damage | Save DC
        20 rounds | 8d6    | 11
    """
    golden = """
        Name    | Damage
        Bob     | 385
        bob (3) | 396
        Bob (2) | 362
        Bob (4) | 359
    """
    assert_columns(dicexl.hazard(table(party), table(legs), settings(Hazard_method="rolled")), golden)


def test_zones_of_one_name_are_counted_along_each_route():
    legs = """
        Route | Zone | Length  | Damage
        High  | Fire | 1 round | 10d20
              | Ice  | 1 round | 10d20
              | fire | 1 round | 10d20
        Low   | Fire | 1 round | 10d20
        high  | Fire | 1 round | 10d20
    """
    golden = """
        Route | Zone | Roll
        High  | Fire | 91
        High  | Ice  | 133
        High  | fire | 119
        High  | Fire | 114
        Low   | Fire | 105
    """
    assert_columns(dicexl.hazard(table("Name | HP\nKesh | 9000"), table(legs), settings()), golden)


def test_units_of_one_name_are_numbered_in_order_of_arrival(tmp_path):
    forces = """
        Side | Name  | Count | HP    | Hit | Damage | Arrives
        Out  | Guard |       | 20d20 | 70% | 3d20   | 2
        Out  | Guard | 2     | 20d20 | 70% | 3d20   |
        In   | guard | 2     | 20d20 | 70% | 3d20   |
    """
    golden = """
        Side | Name        | HP  | HP left
        Out  | Guard (3)   | 210 | 189
        Out  | Guard 1     | 183 | 83
        Out  | Guard 2     | 179 | 154
        In   | guard (2) 1 | 167 | 18
        In   | guard (2) 2 | 241 | 209
    """
    book = filled(tmp_path, Forces=forces, Settings=settings(Siege_rounds=3))
    assert_columns(rows_of(book["Siege roster"]), golden)


def test_events_are_counted_by_their_round_and_by_whom_they_name(tmp_path):
    forces = """
        Side | Name  | Count | HP   | Hit | Damage
        Out  | Troll |       | 1000 | 50% | 0
        In   | Orc   | 3     | 1000 |     |
    """
    events = """
        Round | Who          | Change
        1     | Troll        | -d100 hp
        1     | Orc 1-2      | -d100 hp
        1     | troll        | -d100 hp
        1     | Orc 2, orc 1 | -d100 hp
        1     | Orc 3, Troll | -d100 hp
        2     | Troll        | -d100 hp
        2     | Orc          | -d100 hp
        2     | Out          | -d100 hp
    """
    golden = """
        Name  | HP left
        Troll | 799
        Orc 1 | 819
        Orc 2 | 819
        Orc 3 | 884
    """
    book = filled(tmp_path, Forces=forces, Events=events, Settings=settings(Siege_rounds=2))
    assert_columns(rows_of(book["Siege roster"]), golden)


def test_npcs_of_one_name_keep_their_scores_and_hit_points(tmp_path):
    npcs = """
        Name  | Count | Method | Priority | STR | DEX | CON | INT | WIS | CHA | HP    | Reroll
        Guard | 2     |        |          |     |     |     |     |     |     | 10d10 |
        guard |       | each   | CHA>STR  |     |     |     |     |     |     | 10d10 |
        Guard | 2     | 3d6    |          | 18  |     |     |     |     |     | 10d10 | again
    """
    golden = """
        Name        | STR | DEX | CON | INT | WIS | CHA | HP
        Guard 1     | 14  | 9   | 10  | 10  | 13  | 14  | 57
        Guard 2     | 13  | 14  | 17  | 10  | 14  | 15  | 46
        guard (2)   | 15  | 12  | 9   | 13  | 12  | 15  | 51
        Guard (3) 1 | 18  | 11  | 11  | 13  | 9   | 9   | 58
        Guard (3) 2 | 18  | 14  | 9   | 6   | 10  | 15  | 77
    """
    assert_columns(rows_of(filled(tmp_path, NPCs=npcs, Settings=settings())["Stat blocks"]), golden)
