import openpyxl

import dicexl
from dicexl.printing import own_sheets
from tests.printing.books import AWKWARD_NAMES, write_sheets
from tests.printing.reading import assert_inside_margins, body_of, read_pdf, unbroken, words


def rolls(count):
    return [["Who", "Roll"], *([f"Guard{n}", f'=ROLL("d100","g{n}")'] for n in range(count))]


def test_only_visible_sheets_with_our_formulas_are_printed(run):
    run("print", write_sheets(Watch=rolls(2), Diary=[["secret", "=1+1"]], Hidden=[["unseen", '=ROLL("d6")']]))
    expected = "Watch Who Roll Guard0", dicexl.roll("d100", "g0"), "Guard1", dicexl.roll("d100", "g1")
    assert body_of("book.pdf") == words(*expected)


def test_keyless_rolls_print_as_the_fill_froze_them(run):
    run("fill", write_sheets(Loot=[["Gold", "Twice"], ['=ROLL("100d100")', "=A2*2"]]))
    run("print", "book-filled.xlsx")
    gold = openpyxl.load_workbook("book-filled.xlsx")["Loot"]["A2"].value
    assert body_of("book-filled.pdf") == words("Loot Gold Twice", gold, gold * 2)


def test_the_header_under_a_title_repeats_on_every_page(run, paper):
    run("print", write_sheets(Watch=[["Night one"], [], *rolls(60), [], ["Late", 7]]), "--paper", paper)
    first, second = read_pdf("book.pdf")
    assert first.body.startswith(" Watch Night one Who Roll Guard0 ")
    assert second.body.startswith(" Who Roll Guard") and second.body.endswith(" Late 7 ")


def test_a_wide_sheet_is_cut_into_bands_that_repeat_its_first_column(run, paper):
    header = ["Name", *(f"Skill{n}" for n in range(40))]
    line = ["Ada", *(f'=ROLL("d1000","s{n}")' for n in range(40))]
    run("print", write_sheets(Skills=[header, line]), "--paper", paper)
    (page,) = read_pdf("book.pdf")
    assert_inside_margins([page])
    bands = [band.split("Ada") for band in page.body.split("Name")[1:]]
    assert len(bands) > 1 and page.width > page.height
    printed = [pair for names, values in bands for pair in zip(names.split(), values.split(), strict=True)]
    assert printed == [(f"Skill{n}", str(dicexl.roll("d1000", f"s{n}"))) for n in range(40)]


def test_text_of_any_length_is_printed_whole_and_as_typed(run):
    story = "Once upon a time. " * 400 + "THE-END"
    run("print", write_sheets(Lore=[*rolls(1), *([name, 1] for name in AWKWARD_NAMES), [story, 2]]))
    pages = read_pdf("book.pdf")
    assert_inside_margins(pages)
    text = unbroken("".join(page.body for page in pages))
    assert all(unbroken(name) in text for name in AWKWARD_NAMES)
    assert text.count("upon") == 400 and "THE-END" in text


def test_a_sheet_past_the_limit_is_named(run, monkeypatch):
    monkeypatch.setattr(own_sheets, "MAX_CELLS", 10)
    assert (
        'the sheet "Army" goes past'
        in run("print", write_sheets(A=rolls(2), Army=rolls(2)), refused=True).err
    )
