"""The rolls that only the command line makes."""

import re

from pypdf import PdfReader

from tests.released.books import save, settings, values


def prerolled(page, columns):
    """Each column's rolls by their numbers. A page gives its columns of 30 one after another."""
    text = page.extract_text()
    numbers = [int(word) for line in re.findall(r"(?m)^[0-9 ]+$", text) for word in line.split()]
    pairs = list(zip(numbers[::2], numbers[1::2], strict=True))
    each = len(pairs) // columns
    return [dict(pairs[start : start + each]) for start in range(0, len(pairs), each)]


def test_each_of_several_rolls_keeps_its_total(run):
    lines = run("roll", "10d20", "--times", 4, "--key", "goblin").splitlines()
    assert [int(line.split()[0]) for line in lines] == [84, 75, 125, 130]


def test_each_set_of_scores_keeps_its_rolls(run):
    _, *lines = run("stats", "--count", 3, "--key", "goblin").splitlines()
    assert [list(map(int, line.split()[:6])) for line in lines] == [
        [14, 17, 11, 16, 14, 14],
        [14, 15, 9, 14, 14, 10],
        [11, 17, 11, 15, 16, 14],
    ]


def test_each_copy_keeps_its_seed_and_its_rolls(run, tmp_path):
    path = save(tmp_path, Mine=[['=ROLL("d1000000")']], Settings=settings())
    run("fill", path, "--copies", 3, "-o", "copies")
    books = [values(copy) for copy in sorted((tmp_path / "copies").iterdir())]
    assert [(book["Settings"]["B2"].value, book["Mine"]["A1"].value) for book in books] == [
        ("owl-1", 253194),
        ("owl-2", 890624),
        ("owl-3", 530919),
    ]


def test_prerolled_columns_keep_their_rolls(run):
    dice = ["d20", "2d6+2d6", "D20", "2D6 + 2d6", "d20+5 [Kesh]"]
    run("preroll", *dice, "--seed", "Night one", "--pages", 2)
    first, second = (prerolled(page, len(dice)) for page in PdfReader("preroll.pdf").pages)
    columns = [start | rest for start, rest in zip(first, second, strict=True)]
    assert [[column[number] for number in (1, 2, 3, 31, 61, 120)] for column in columns] == [
        [9, 8, 10, 20, 7, 19],
        [17, 17, 15, 13, 13, 12],
        [17, 7, 14, 17, 2, 20],
        [17, 17, 20, 14, 13, 15],
        [9, 6, 24, 11, 7, 7],
    ]
