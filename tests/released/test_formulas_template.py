"""The formulas template as it was released, which GMs' own workbooks have grown from."""

from pathlib import Path

import pytest

import dicexl
from tests.released.books import assert_columns, rows_of, values

TEMPLATE = Path(__file__).with_name("formulas-template.xlsx")
FUNCTIONS = """
What for                     | Result
Perception check             | 13
Two minutes of fire          | 356
The same, in armour, on a 33 | 113
Heavy armour, on a 33        | 21
A score from real dice       | 15
A fireball of 30 or more     | 0.380172
The usual score              | 13.0354
Crossing the courtyard       | 4
200 archers, two shots each  | 240
On the road tonight          | Nothing
"""
SCORES = """
Villager        | STR | DEX | CON | INT | WIS | CHA
Odo the miller  | 17  | 11  | 13  | 9   | 14  | 13
Wenna the smith | 14  | 10  | 15  | 13  | 5   | 12
Little Pim      | 11  | 11  | 14  | 14  | 13  | 14
Sister Aud      | 12  | 12  | 11  | 14  | 14  | 11
"""
SCHEDULE = """
Zone              | Name    | To    | Roll | Damage | By hand | HP left | State
Hot corridor      | Brannoc | 1:30  | 12   | 27     | 24      | 41      | up
Hot corridor      | Isolde  | 1:30  | 12   | 44     | 42      | 10      | up
Hot corridor      | Kesh    | 1:30  | 12   | 12     | 12      | 32      | up
Furnace hall      | Brannoc | 2:10  | 16   | 26     | 24      | 15      | up
Furnace hall      | Isolde  | 2:10  | 16   | 27     | 26      | -3      | down
Furnace hall      | Kesh    | 2:10  | 16   | 11     | 11      | 21      | up
Smoke             | Brannoc | 5:00  | 10   | 12     | 11      | 56      | up
Smoke             | Isolde  | 5:00  | 10   | 21     | 21      | 41      | up
Smoke             | Kesh    | 5:00  | 10   | 26     | 26      | 18      | up
Smoke             | Brannoc | 8:00  | 7    | 4      | 3       | 52      | up
Smoke             | Isolde  | 8:00  | 7    | 9      | 9       | 38      | up
Smoke             | Kesh    | 8:00  | 7    | 12     | 12      | 6       | up
Lost in the flues | Brannoc | 12:00 | 3    | 5      | 0       | 47      | up
Lost in the flues | Isolde  | 12:00 | 3    | 15     | 12      | 31      | up
Lost in the flues | Kesh    | 12:00 | 3    | 22     | 20      | -2      | down
Loose ledge       | Brannoc | 12:10 | 13   | 2      | 3       | 45      | up
Loose ledge       | Isolde  | 12:10 | 13   | 0      | 0       | 31      | up
Loose ledge       | Kesh    | 12:10 | 13   |        |         | -2      | down
"""
# The log is long, so this has each unit's totals.
LOG = """
Name       | Shots | Hits | Damage | Kills | Standing
Goblin     | 587   | 81   | 261    | 17    | 560
Ogre       | 4     | 2    | 48     | 2     | 6
Militia    | 78    | 37   | 161    | 10    | 66
Reeve Hild | 26    | 15   | 136    | 15    | 12
Forester   | 28    | 20   | 99     | 3     | 22
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """Its odds are run too, as setting Runs with openpyxl would stop its arrays from spilling."""
    return values(dicexl.fill(TEMPLATE, tmp_path_factory.mktemp("template"), seed="owl"))


def test_the_single_cells_keep_their_values(book):
    assert_columns(rows_of(book["Functions"]), FUNCTIONS)
    assert_columns(rows_of(book["Scores"]), SCORES)


@pytest.mark.parametrize("sheet", ["Live hazard", "Hazard schedule"])
def test_the_hazard_keeps_its_schedule(book, sheet):
    assert_columns(rows_of(book[sheet]), SCHEDULE)


@pytest.mark.parametrize("sheet", ["Live siege", "Siege log"])
def test_the_siege_keeps_its_totals(book, sheet):
    header, *rows = rows_of(book[sheet])
    summed = ["Shots", "Hits", "Damage", "Kills", "Standing"]
    units = {}
    for row in rows:
        units.setdefault(row[header.index("Name")], []).append([row[header.index(name)] for name in summed])
    totals = [[name, *map(sum, zip(*rounds, strict=True))] for name, rounds in units.items()]
    assert_columns([["Name", *summed], *totals], LOG)
