"""The dice of events, forks, area attacks and structures."""

import pytest

import dicexl
from tests.released.books import assert_columns, filled, rows_of, settings, table

PARTY = """
    Name | HP       | Defence | Move | Save
    Kesh | 900/2000 | 3       | 20 m | 2
    Mira | 2000     |         | 30 m
"""
LEGS = """
    Route | After | Zone | Length | Damage
    In    |       | Yard | 1 min  | 3d6
    On    | In    | Hall | 200 m  | 4d6
"""
HAZARD_EVENTS = """
    At   | Who  | Change
    0:20 | Kesh | +2d8 hp
    0:20 | Kesh | +2d8 hp
    0:45 | all  | hit 6d6 fire DC 12
    1:10 |      | Damage +1d6
    1:20 |      | wait 30 s
    2:10 |      | turn back
"""
FORCES = """
    Side  | Name   | Count | HP  | Hit | Damage | Cover | Behind | Area targets
    Town  | Gate   |       | 400
    Town  | Guard  | 6     | 90  | 50% | 1d8    | half  | Gate
    Horde | Orc    | 12    | 70  | 50% | 1d6
    Horde | Shaman |       | 90  | 90% | 2d6    |       |        | 1d4
"""
SIEGE_EVENTS = """
    Round | Who       | Change
    2     | 1d6 Orc   | hit 8d6 DC 12
    3     | Guard 1-3 | Damage +1d4 for 2 rounds
    4     | 3 Orc     | -3d6 hp
"""
SCHEDULES = {
    "exact": """
        To   | Roll | Damage | HP left
        0:20 | 14   | 17     | 883
        0:45 | 14   | 18     | 877
        1:00 | 14   | 37     | 840
        1:10 | 12   | 10     | 830
        1:20 | 12   | 14     | 816
        1:50 | 15   | 39     | 777
        2:10 | 12   | 28     | 749
        2:50 | 11   | 45     | 704
    """,
    "root": """
        To   | Roll | Damage | HP left
        0:20 | 14   | 17     | 883
        0:45 | 14   | 18     | 877
        1:00 | 14   | 37     | 840
        1:10 | 12   | 10     | 830
        1:20 | 12   | 14     | 816
        1:50 | 15   | 39     | 777
        2:10 | 12   | 28     | 749
        2:50 | 11   | 45     | 704
    """,
    "root+1": """
        To   | Roll | Damage | HP left
        0:20 | 14   | 16     | 884
        0:45 | 14   | 16     | 880
        1:00 | 14   | 36     | 844
        1:10 | 12   | 10     | 834
        1:20 | 12   | 14     | 820
        1:50 | 15   | 38     | 782
        2:10 | 12   | 28     | 754
        2:50 | 11   | 51     | 703
    """,
    "rolled": """
        To   | Roll | Damage | HP left
        0:20 |      | 15     | 885
        0:45 |      | 13     | 884
        1:00 |      | 34     | 850
        1:10 |      | 9      | 841
        1:20 |      | 15     | 826
        1:50 |      | 41     | 785
        2:10 |      | 29     | 756
        2:50 |      | 47     | 709
    """,
}
ROSTERS = {
    "rolled": [307, 54, 62, 57, 82, 73, 68, 41, 67, 64, 53, 70, 60, 65, 70, 41, 59, 28, 61, 82],
    "root": [305, 52, 74, 55, 72, 74, 74, 41, 59, 64, 56, 70, 59, 65, 67, 38, 60, 43, 57, 83],
}


@pytest.mark.parametrize("method", SCHEDULES)
def test_a_hazard_with_events_keeps_its_rolls(method):
    rows = dicexl.hazard(table(PARTY), table(LEGS), settings(Hazard_method=method), table(HAZARD_EVENTS))
    assert_columns([row for row in rows if "Mira" not in row], SCHEDULES[method])


@pytest.mark.parametrize("method", ROSTERS)
def test_a_siege_with_events_keeps_its_rolls(tmp_path, method):
    given = settings(Siege_method=method, Siege_rounds=6)
    header, *rows = rows_of(
        filled(tmp_path, Forces=FORCES, Events=SIEGE_EVENTS, Settings=given)["Siege roster"]
    )
    assert [row[header.index("HP left")] for row in rows] == ROSTERS[method]
