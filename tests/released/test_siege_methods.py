"""One siege under each of the two siege methods."""

import pytest

import dicexl
from tests.released.books import assert_columns, filled, rows_of, settings, table

# Goblins break, the Reeve scores critical hits, and Foresters arrive to shoot at the Ogre.
FORCES = """
Side    | Name     | Count | HP    | Defence | AC | Shots | Hit | Attack | Damage  | Cover | Targets | Arrives | Breaks | Handful
Raiders | Goblin   | 8     | 4d6+4 |         | 13 | 3     | 35% |        | d6      |       |         |         | 50%    | 3
        | Ogre     |       | 20d10 | 2       | 11 | 2     |     | 6      | 2d8+4   |       |         |         |        |
Village | Reeve    |       | 150   | 1       | 16 | 5     |     | 5      | d6+d6+1 | half  | focus   |         |        |
        | Forester | 3     | 8d8   |         | 13 | 3     |     | 4      | d8      | 25%   | Ogre    | 2       |        |
"""  # noqa: E501
EVENTS = """
Round | Who          | Change
2     | Ogre         | -4d6 hp
5     | Forester 1-2 | +2d4+1 hp
"""
LOGS = {
    "rolled": """
        Round | Name     | Shots | Hits | Damage | Kills | Standing
        1     | Goblin   | 24    | 3    | 9      | 0     | 6
        1     | Ogre     | 2     | 0    | 0      | 0     | 1
        1     | Reeve    | 5     | 5    | 43     | 2     | 1
        1     | Forester | 0     | 0    | 0      | 0     | 0
        2     | Goblin   | 18    | 7    | 18     | 0     | 5
        2     | Ogre     | 2     | 1    | 34     | 0     | 1
        2     | Reeve    | 5     | 4    | 32     | 1     | 1
        2     | Forester | 9     | 6    | 9      | 0     | 3
        3     | Goblin   | 15    | 3    | 11     | 0     | 0
        3     | Ogre     | 2     | 1    | 22     | 0     | 1
        3     | Reeve    | 5     | 5    | 32     | 2     | 1
        3     | Forester | 9     | 6    | 14     | 0     | 3
        4     | Goblin   | 0     | 0    | 0      | 0     | 0
        4     | Ogre     | 2     | 1    | 14     | 1     | 1
        4     | Reeve    | 5     | 4    | 17     | 0     | 1
        4     | Forester | 9     | 8    | 33     | 0     | 2
        5     | Goblin   | 0     | 0    | 0      | 0     | 0
        5     | Ogre     | 2     | 2    | 26     | 0     | 0
        5     | Reeve    | 5     | 3    | 32     | 1     | 1
        5     | Forester | 6     | 6    | 19     | 0     | 2
    """,
    "root": """
        Round | Name     | Shots | Hits | Damage | Kills | Standing
        1     | Goblin   | 24    | 4    | 11     | 0     | 6
        1     | Ogre     | 2     | 1    | 10     | 0     | 1
        1     | Reeve    | 5     | 4    | 30     | 2     | 1
        1     | Forester | 0     | 0    | 0      | 0     | 0
        2     | Goblin   | 18    | 4    | 10     | 0     | 5
        2     | Ogre     | 2     | 1    | 10     | 0     | 1
        2     | Reeve    | 5     | 3    | 23     | 1     | 1
        2     | Forester | 9     | 6    | 18     | 0     | 3
        3     | Goblin   | 15    | 4    | 12     | 0     | 0
        3     | Ogre     | 2     | 1    | 11     | 0     | 1
        3     | Reeve    | 5     | 4    | 33     | 1     | 1
        3     | Forester | 9     | 6    | 19     | 0     | 3
        4     | Goblin   | 0     | 0    | 0      | 0     | 0
        4     | Ogre     | 2     | 1    | 10     | 0     | 1
        4     | Reeve    | 5     | 3    | 19     | 0     | 1
        4     | Forester | 9     | 7    | 21     | 0     | 3
        5     | Goblin   | 0     | 0    | 0      | 0     | 0
        5     | Ogre     | 2     | 1    | 12     | 0     | 0
        5     | Reeve    | 5     | 4    | 27     | 1     | 1
        5     | Forester | 9     | 6    | 22     | 0     | 3
    """,
}
ROSTERS = {
    "rolled": """
        Name       | HP  | HP left | State    | Fell in round
        Goblin 1   | 23  | 23      | left     | 3
        Goblin 2   | 15  | 0       | dead     | 1
        Goblin 3   | 21  | 21      | left     | 3
        Goblin 4   | 19  | 0       | dead     | 3
        Goblin 5   | 26  | 26      | left     | 3
        Goblin 6   | 18  | 0       | dead     | 2
        Goblin 7   | 13  | 0       | dead     | 1
        Goblin 8   | 20  | 0       | dead     | 3
        Ogre       | 127 | 0       | dead     | 5
        Reeve      | 150 | 115     | standing |
        Forester 1 | 42  | 34      | standing |
        Forester 2 | 48  | 0       | dead     | 4
        Forester 3 | 33  | 5       | standing |
    """,
    "root": """
        Name       | HP  | HP left | State    | Fell in round
        Goblin 1   | 23  | 23      | left     | 3
        Goblin 2   | 15  | 0       | dead     | 1
        Goblin 3   | 21  | 21      | left     | 3
        Goblin 4   | 19  | 0       | dead     | 3
        Goblin 5   | 26  | 26      | left     | 3
        Goblin 6   | 18  | 0       | dead     | 2
        Goblin 7   | 13  | 0       | dead     | 1
        Goblin 8   | 20  | 12      | left     | 3
        Ogre       | 127 | 0       | dead     | 5
        Reeve      | 150 | 111     | standing |
        Forester 1 | 42  | 30      | standing |
        Forester 2 | 48  | 47      | standing |
        Forester 3 | 33  | 17      | standing |
    """,
}
THROWS = """
Round | Name     | Expected hits | Handful | Dice    | R       | Roll | Total
1     | Goblin   | 12.6          | 3       | d6      | 4.2     | 14   | 51
1     | Ogre     | 1.65          | 1       | 2d8+4   | 1.65    | 13   | 21
1     | Reeve    | 9.91667       | 3       | d6+d6+1 | 3.30556 | 20   | 72
2     | Goblin   | 12.9938       | 3       | d6      | 4.33125 | 9    | 42
2     | Ogre     | 2.775         | 2       | 2d8+4   | 1.3875  | 21   | 30
2     | Reeve    | 9.96429       | 3       | d6+d6+1 | 3.32143 | 22   | 76
2     | Forester | 18.9          | 4       | d8      | 4.725   | 20   | 89
5     | Ogre     | 2.775         | 2       | 2d8+4   | 1.3875  | 28   | 38
5     | Reeve    | 11.25         | 3       | d6+d6+1 | 3.75    | 26   | 93
5     | Forester | 18.9          | 4       | d8      | 4.725   | 28   | 106
"""


def under(method):
    return settings(Siege_method=method, Siege_chunk=3, Siege_rounds=6)


@pytest.mark.parametrize("method", LOGS)
def test_the_function_gives_the_released_log(method):
    assert_columns(dicexl.siege(table(FORCES), under(method), table(EVENTS)), LOGS[method])


@pytest.mark.parametrize("method", LOGS)
def test_a_fill_gives_the_released_log_and_roster(method, tmp_path):
    book = filled(tmp_path, Forces=FORCES, Events=EVENTS, Settings=under(method))
    assert_columns(rows_of(book["Siege log"]), LOGS[method])
    assert_columns(rows_of(book["Siege roster"]), ROSTERS[method])


def test_root_throws_the_released_handfuls(tmp_path):
    book = filled(tmp_path, Forces=FORCES, Events=EVENTS, Settings=under("root"))
    assert_columns(rows_of(book["Siege throws"]), THROWS)
