from pathlib import Path

import pytest

import dicexl
from tests.printing.reading import assert_inside_margins, read_pdf, words


def line(total, dice, throw, rolls, defences):
    return words(throw, *(total(dice, count, defence, throw) for defence in defences for count in rolls))


def the_page():
    (page,) = read_pdf("card.pdf")
    assert_inside_margins([page])
    return page


@pytest.mark.parametrize(
    ("method", "total", "paper"), [("exact", dicexl.damage, "letter"), ("root", dicexl.collapse, "a4")]
)
def test_every_total_is_the_functions_with_that_roll(run, paper, method, total):
    run("card", "8d6", "--rolls", "4,9,12,16", "--defence", "0,20,30", "--method", method, "--paper", paper)
    page = the_page()
    assert " Defence 0 20 30 Rounds" + " 4 9 12 16" * 3 in page.body
    assert words(*(line(total, "8d6", n, (4, 9, 12, 16), (0, 20, 30)) for n in range(8, 49))) in page.body
    assert f" method {method} " in page.footer and "too rare" not in page.body


def test_the_card_agrees_with_totals_worked_out_independently(run):
    run("card", "8d6", "--rolls", "12", "--defence", "0;20;30")
    assert " 33 353 114 21 " in the_page().body
    run("card", "8d6", "--rolls", "4.8", "--defence", "20", "--method", "root")
    assert " 33 49 " in the_page().body


def test_it_carries_the_pencil_method_and_the_handy_roots(run):
    run("card", "8d6", "--defence", "0,20,30")
    text = the_page().body
    for working in ("33 - 28 = 5", "5 ÷ 2 = 2.5", "2.5 + 28 - 20 = 10.5", "10.5 × 4 gives 42"):
        assert words(working) in text
    assert " Handy rounds 4 6.25 9 12.25 16 " in text and " Their roots 2 2.5 3 3.5 4 " in text


@pytest.mark.parametrize(
    ("dice", "rolls", "defences", "throws", "leaves_some_out"),
    [
        ("d100", (4, 9), (0, 50), range(1, 101), False),
        ("4dF", (4,), (0,), range(-4, 5), False),
        ("8d6", (1, 2, 4, 6, 9, 12), (0, 10, 20, 30), range(8, 49), False),
        ("14d6", (4, 9, 12, 16), (0, 20, 30), range(27, 72), True),
        ("d6!", (4,), (0,), (1, 5, 7, 23), True),
    ],
)
def test_a_crowded_card_is_still_one_readable_page(run, dice, rolls, defences, throws, leaves_some_out):
    lists = ",".join(map(str, rolls)), ",".join(map(str, defences))
    run("card", dice, "--rolls", lists[0], "--defence", lists[1], "--paper", "letter")
    page = the_page()
    text = page.body
    assert all(line(dicexl.damage, dice, throw, rolls, defences) in text for throw in throws)
    assert ("too rare to be listed" in text) == leaves_some_out
    assert min(run.size for run in page.runs if run.text.strip().isdigit()) >= 8.5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("d1000", "Use fewer or smaller dice"),
        ("20d6 --rolls 4,9,12,16,25,36 --defence 0,10,20,30", "Give fewer --rolls or --defence"),
        ("d6 --rolls 1,2,3,4,5 --defence 0,1,2,3,4", "room for 24 columns"),
        ("d6 --rolls ,", "at least one number"),
        ("d6 --rolls many", '--rolls: "many" is not a number'),
        ("d6 --defence -1", "--defence: This must be at least 0"),
    ],
)
def test_what_cannot_be_one_page_is_refused_with_advice(run, arguments, message):
    assert message in run("card", *arguments.split(), refused=True).err
    assert not Path("card.pdf").exists()
