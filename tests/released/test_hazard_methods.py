"""One route under each of the four hazard methods."""

import pytest

import dicexl
from tests.released.books import assert_columns, filled, rows_of, settings, table

pytestmark = pytest.mark.filterwarnings("ignore:.*Root overstates")

PARTY = """
Name    | HP  | Stun | Defence | HP recovery | Stun recovery    | Move | Save | Resists
Brannoc | 150 | 90   | 3       | 6           | 20               | 10 m | 1    |
Isolde  | 90  | 200  | 1       |             | 3 every 2 rounds | 12 m | 6    | fire
Kesh    | 70  |      |         | 1 per round |                  | 15 m | -1   |
"""
# Embers is two chunks, and ends in a part-hit. Ledge is a single hit.
LEGS = """
Route | Zone   | Length  | Damage  | Every | Type | Save DC | Who
Forge | Embers | 95 s    | 2d6+2d6 |       | fire | 13      |
      | Blades | 60 m    | d8+d4+1 | 20 s  |      |         | Brannoc, Isolde
      | Ledge  | 1 round | 6d6     |       |      | 11      |
"""
SCHEDULES = {
    "exact": """
        Zone   | Name    | To   | Rounds | Roll | Damage | By hand | Stun | HP left | Stun left | State
        Embers | Brannoc | 1:00 | 6      | 14   | 46     | 47      | 69   | 110     | 41        | up
        Embers | Isolde  | 1:00 | 6      | 14   | 19     | 21      | 28   | 71      | 181       | up
        Embers | Kesh    | 1:00 | 6      | 14   | 69     | 69      |      | 7       |           | up
        Embers | Brannoc | 1:35 | 3.5    | 22   | 48     | 39      | 72   | 62      | -31       | out
        Embers | Isolde  | 1:35 | 3.5    | 22   | 22     | 17      | 33   | 49      | 151       | up
        Embers | Kesh    | 1:35 | 3.5    | 22   | 61     | 52      |      | -10     |           | down
        Blades | Brannoc | 2:35 | 3      | 9    | 16     | 16      | 24   | 52      | -35       | out
        Blades | Isolde  | 2:35 | 3      | 9    | 22     | 22      | 33   | 27      | 127       | up
        Blades | Kesh    | 2:35 | 3      | 9    |        |         |      | -10     |           | down
        Ledge  | Brannoc | 2:45 | 1      | 15   | 5      | 7       | 7    | 47      | -42       | out
        Ledge  | Isolde  | 2:45 | 1      | 15   | 7      | 8       | 10   | 20      | 120       | up
        Ledge  | Kesh    | 2:45 | 1      | 15   |        |         |      | -10     |           | down
    """,
    "root": """
        Zone   | Name    | To   | Rounds | Roll | Damage | By hand | Stun | HP left | Stun left | State
        Embers | Brannoc | 1:00 | 6      | 14   | 47     | 47      | 70   | 109     | 40        | up
        Embers | Isolde  | 1:00 | 6      | 14   | 21     | 21      | 31   | 69      | 178       | up
        Embers | Kesh    | 1:00 | 6      | 14   | 69     | 69      |      | 7       |           | up
        Embers | Brannoc | 1:35 | 3.5    | 22   | 39     | 39      | 58   | 70      | -18       | out
        Embers | Isolde  | 1:35 | 3.5    | 22   | 17     | 17      | 25   | 52      | 156       | up
        Embers | Kesh    | 1:35 | 3.5    | 22   | 52     | 52      |      | -7      |           | down
        Blades | Brannoc | 2:35 | 3      | 9    | 16     | 16      | 24   | 60      | -22       | out
        Blades | Isolde  | 2:35 | 3      | 9    | 22     | 22      | 33   | 30      | 132       | up
        Blades | Kesh    | 2:35 | 3      | 9    |        |         |      | -7      |           | down
        Ledge  | Brannoc | 2:45 | 1      | 15   | 7      | 7       | 10   | 53      | -32       | out
        Ledge  | Isolde  | 2:45 | 1      | 15   | 8      | 8       | 12   | 22      | 123       | up
        Ledge  | Kesh    | 2:45 | 1      | 15   |        |         |      | -7      |           | down
    """,
    "root+1": """
        Zone   | Name    | To   | Rounds | Roll | Damage | By hand | Stun | HP left | Stun left | State
        Embers | Brannoc | 1:00 | 6      | 14   | 52     | 47      | 78   | 104     | 32        | up
        Embers | Isolde  | 1:00 | 6      | 14   | 24     | 21      | 36   | 66      | 173       | up
        Embers | Kesh    | 1:00 | 6      | 14   | 73     | 69      |      | 3       |           | up
        Embers | Brannoc | 1:35 | 3.5    | 22   | 38     | 39      | 57   | 66      | -25       | out
        Embers | Isolde  | 1:35 | 3.5    | 22   | 17     | 17      | 25   | 49      | 151       | up
        Embers | Kesh    | 1:35 | 3.5    | 22   | 45     | 52      |      | -9      |           | down
        Blades | Brannoc | 2:35 | 3      | 9    | 15     | 16      | 22   | 57      | -27       | out
        Blades | Isolde  | 2:35 | 3      | 9    | 21     | 22      | 31   | 28      | 129       | up
        Blades | Kesh    | 2:35 | 3      | 9    |        |         |      | -9      |           | down
        Ledge  | Brannoc | 2:45 | 1      | 15   | 7      | 7       | 10   | 50      | -37       | out
        Ledge  | Isolde  | 2:45 | 1      | 15   | 8      | 8       | 12   | 20      | 120       | up
        Ledge  | Kesh    | 2:45 | 1      | 15   |        |         |      | -9      |           | down
    """,
    "rolled": """
        Zone   | Name    | To   | Rounds | Roll | Damage | By hand | Stun | HP left | Stun left | State
        Embers | Brannoc | 1:00 | 6      |      | 58     |         | 87   | 98      | 23        | up
        Embers | Isolde  | 1:00 | 6      |      | 23     |         | 34   | 67      | 175       | up
        Embers | Kesh    | 1:00 | 6      |      | 76     |         |      | -1      |           | down
        Embers | Brannoc | 1:35 | 3.5    |      | 35     |         | 52   | 63      | -29       | out
        Embers | Isolde  | 1:35 | 3.5    |      | 24     |         | 36   | 43      | 142       | up
        Embers | Kesh    | 1:35 | 3.5    |      |        |         |      | -1      |           | down
        Blades | Brannoc | 2:35 | 3      |      | 11     |         | 16   | 58      | -25       | out
        Blades | Isolde  | 2:35 | 3      |      | 17     |         | 25   | 26      | 126       | up
        Blades | Kesh    | 2:35 | 3      |      |        |         |      | -1      |           | down
        Ledge  | Brannoc | 2:45 | 1      |      | 12     |         | 18   | 46      | -43       | out
        Ledge  | Isolde  | 2:45 | 1      |      | 6      |         | 9    | 20      | 120       | up
        Ledge  | Kesh    | 2:45 | 1      |      |        |         |      | -1      |           | down
    """,
}
SUMMARIES = {
    "exact": """
        Name    | Time | Damage | Stun | HP left | Stun left | Out at | Down at
        Brannoc | 2:45 | 115    | 172  | 47      | -42       | 1:20   |
        Isolde  | 2:45 | 70     | 104  | 20      | 120       |        |
        Kesh    | 2:45 | 130    |      | -10     |           |        | 1:10
    """,
    "root": """
        Name    | Time | Damage | Stun | HP left | Stun left | Out at | Down at
        Brannoc | 2:45 | 109    | 162  | 53      | -32       | 1:30   |
        Isolde  | 2:45 | 68     | 101  | 22      | 123       |        |
        Kesh    | 2:45 | 121    |      | -7      |           |        | 1:10
    """,
    "root+1": """
        Name    | Time | Damage | Stun | HP left | Stun left | Out at | Down at
        Brannoc | 2:45 | 112    | 167  | 50      | -37       | 1:20   |
        Isolde  | 2:45 | 70     | 104  | 20      | 120       |        |
        Kesh    | 2:45 | 118    |      | -9      |           |        | 1:10
    """,
    "rolled": """
        Name    | Time | Damage | Stun | HP left | Stun left | Out at | Down at
        Brannoc | 2:45 | 116    | 173  | 46      | -43       | 1:10   |
        Isolde  | 2:45 | 70     | 104  | 20      | 120       |        |
        Kesh    | 2:45 | 76     |      | -1      |           |        | 1:00
    """,
}


def under(method):
    return settings(Hazard_method=method, Hazard_chunk="1 min", Stun_multiplier=1.5)


@pytest.mark.parametrize("method", SCHEDULES)
def test_the_function_gives_the_released_schedule(method):
    assert_columns(dicexl.hazard(table(PARTY), table(LEGS), under(method)), SCHEDULES[method])


@pytest.mark.parametrize("method", SCHEDULES)
def test_a_fill_gives_the_released_schedule_and_summary(method, tmp_path):
    book = filled(tmp_path, Party=PARTY, Legs=LEGS, Settings=under(method))
    assert_columns(rows_of(book["Hazard schedule"]), SCHEDULES[method])
    assert_columns(rows_of(book["Hazard summary"]), SUMMARIES[method])
