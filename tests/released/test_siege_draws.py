"""Draws of a siege that a single battle shows too seldom to hold."""

import dicexl
from tests.released.books import assert_columns, filled, rows_of, settings, table


def log_of(name, forces, **chosen):
    header, *rows = dicexl.siege(table(forces), settings(**chosen))
    return [header, *(row for row in rows if row[header.index("Name")] == name)]


def test_critical_hits_keep_their_dice():
    """Only a 20 reaches this AC."""
    forces = """
        Side | Name   | Count | HP     | AC | Attack | Damage
        Out  | Archer | 60    | 5      |    | 0      | 2d20+2d20+3
        In   | Gate   |       | 100000 | 30 |        |
    """
    golden = """
        Round | Hits | Damage
        1     | 2    | 183
        2     | 3    | 289
        3     | 0    | 0
    """
    assert_columns(log_of("Archer", forces, Siege_rounds=3), golden)


def test_a_chance_finer_than_a_byte_keeps_its_hits():
    forces = """
        Side | Name   | Count | HP     | Hit   | Damage | Cover
        Out  | Archer | 500   | 5      | 33.3% | d6     |
        In   | Gate   |       | 100000 |       |        | 1 in 3
    """
    golden = """
        Round | Hits | Damage
        1     | 115  | 424
        2     | 100  | 311
        3     | 123  | 442
    """
    assert_columns(log_of("Archer", forces, Siege_rounds=3), golden)


def test_root_spreads_odd_hits_over_the_same_rounds():
    forces = """
        Side | Name   | HP     | Hit | Damage
        Out  | Sniper | 5      | 25% | 3d6
        In   | Gate   | 100000 |     |
    """
    header, *rows = log_of("Sniper", forces, Siege_method="root", Siege_rounds=32)
    rounds = [row[header.index("Round")] for row in rows if row[header.index("Hits")]]
    assert rounds == [2, 8, 10, 13, 20, 21, 28, 29]


def test_a_unit_breaks_when_its_losses_reach_the_share_rounded_up(tmp_path):
    forces = """
        Side | Name   | Count | HP  | Hit | Damage | Breaks
        Out  | Archer |       | 5   | 60% | 2d6    |
        In   | Levy   | 7     | 2d6 |     |        | 30%
    """
    golden = """
        Name   | HP | HP left | State    | Fell in round
        Archer | 5  | 5       | standing |
        Levy 1 | 4  | 4       | left     | 4
        Levy 2 | 6  | 0       | dead     | 4
        Levy 3 | 8  | 1       | left     | 4
        Levy 4 | 6  | 0       | dead     | 1
        Levy 5 | 5  | 0       | dead     | 3
        Levy 6 | 5  | 5       | left     | 4
        Levy 7 | 8  | 8       | left     | 4
    """
    assert_columns(rows_of(filled(tmp_path, Forces=forces, Settings=settings())["Siege roster"]), golden)


def test_shots_fall_on_the_same_figures_once_a_named_target_is_dead(tmp_path):
    forces = """
        Side | Name    | Count | HP  | Hit | Damage | Targets
        Out  | Archer  | 1     | 5   | 80% | 2d6    | Captain
        In   | Levy    | 3     | 100 |     |        |
        In   | Captain |       | 15  |     |        |
    """
    golden = """
        Name    | HP left | Fell in round
        Archer  | 5       |
        Levy 1  | 95      |
        Levy 2  | 91      |
        Levy 3  | 65      |
        Captain | 0       | 3
    """
    book = filled(tmp_path, Forces=forces, Settings=settings(Siege_rounds=12))
    assert_columns(rows_of(book["Siege roster"]), golden)
