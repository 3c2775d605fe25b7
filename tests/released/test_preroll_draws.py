from pypdf import PdfReader

from tests.released.books import save


def rows(run, *arguments):
    """The lines of the first page that hold rolls."""
    run("preroll", *arguments, "--seed", "Night one")
    lines = PdfReader("preroll.pdf").pages[0].extract_text().splitlines()
    return [line for line in lines if line[:1].isdigit()]


def test_prerolled_attacks_keep_their_rolls(run):
    printed = rows(run, "+5 (1d8+3 slashing plus 1d6 fire)")
    assert [printed[index] for index in (0, 1, 4, 5, 20)] == [
        "1 10 7 + 3 31 12 6 + 5",
        "2 19 8 + 2 32 12 4 + 1",
        "5 nat 1 6 miss 35 16 8 + 4",
        "6 18 6 + 2 36 nat 20 25 6 + 6 8 + 11",
        "21 nat 20 25 9 + 5 14 + 11 51 11 5 + 4",
    ]


def test_each_bonus_keeps_its_advantage_and_its_confirmations(run):
    printed = rows(run, "+9/+4 adv (1d8+3/19-20)", "--settings", "Game=pathfinder")
    assert [row for row in printed if "nat" in row] == [
        "10 nat 20 29 10 28 14",
        "11 nat 20 29 10 yes 16",
        "12 nat 19 28 11 19 16",
        "15 nat 19 28 9 16 19",
        "16 nat 20 29 4 19 9",
        "21 nat 19 28 8 28 18",
        "1 nat 19 23 9 yes 19",
        "11 nat 19 23 5 22 16",
        "15 nat 20 24 11 11 15",
    ]


def test_prerolled_entries_keep_their_draws(run, tmp_path):
    book = save(tmp_path, Tables="Encounter | Beast \n 2d6 {Beast} | wolves \n a pedlar | boars \n | crows")
    assert rows(run, "--from", book, "{Encounter}")[:4] == [
        "1 8 boars 31 a pedlar 61 a pedlar",
        "2 4 wolves 32 7 crows 62 2 boars",
        "3 a pedlar 33 8 wolves 63 8 wolves",
        "4 8 boars 34 8 wolves 64 a pedlar",
    ]
