import re
from pathlib import Path

import pytest
from pypdf import PdfWriter

from dicexl.files.pdf import stored_seed
from dicexl.scenes.npcs.columns import NPCS
from tests.printing.books import npcs, write_book
from tests.printing.reading import body_of

TABLES = {NPCS: npcs(["Ada", "Bram"])}


def seeds(outcome):
    return re.findall(r"with the seed (.+)", outcome.out)


@pytest.mark.parametrize("output", [[], ["-o", "night.pdf"]])
def test_a_workbook_without_a_seed_prints_the_same_twice(run, output):
    book, pdf = write_book(TABLES, seed=None), Path(output[-1] if output else "book.pdf")
    typed = Path(book).read_bytes()
    run("print", book, *output)
    first = pdf.read_bytes()
    run("print", book, *output)
    assert pdf.read_bytes() == first and Path(book).read_bytes() == typed
    pdf.unlink()
    run("print", book, *output)
    assert pdf.read_bytes() != first


def test_a_fill_takes_the_seed_of_what_was_printed(run):
    book = write_book(TABLES, seed=None)
    assert seeds(run("print", book)) == seeds(run("fill", book, "--pdf"))
    assert body_of("book.pdf") == body_of("book-filled.pdf")


def test_printing_takes_the_seed_of_an_earlier_fill(run):
    book = write_book(TABLES, seed=None)
    assert seeds(run("fill", book)) == seeds(run("print", book))


def test_copies_differ_from_each_other_after_a_print(run):
    book = write_book(TABLES, seed=None)
    run("print", book)
    run("fill", book, "--copies", 2, "--pdf", "-o", "out")
    assert body_of("out/book-filled-1.pdf") != body_of("out/book-filled-2.pdf")


def test_a_given_seed_rerolls_and_is_stored_whatever_its_letters(run):
    book = write_book(TABLES)
    run("print", book)
    before = body_of("book.pdf")
    run("print", book, "--seed", "Ночь (2) \\")
    assert body_of("book.pdf") != before
    assert stored_seed(Path("book.pdf")) == "Ночь (2) \\"


def test_the_stamp_of_a_released_pdf_is_still_read(tmp_path):
    (tmp_path / "old.pdf").write_bytes(b"/Keywords(dicexl-1-6f776c-0123456789abcdef0123456789abcdef)")
    assert stored_seed(tmp_path / "old.pdf") == "owl"


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("print book.xlsx", "book.pdf"),
        ("fill book.xlsx --pdf --force", "book-filled.pdf"),
        ("preroll d6", "preroll.pdf"),
        ("card d6", "card.pdf"),
    ],
)
def test_anothers_pdf_is_never_replaced(run, tmp_path, command, name):
    write_book(TABLES)
    Path(name).write_bytes(b"%PDF-1.4 the adventure")
    assert f"{name}: dicexl did not make this file" in run(*command.split(), refused=True).err
    assert Path(name).read_bytes() == b"%PDF-1.4 the adventure"
    assert {path.name for path in tmp_path.iterdir()} == {"book.xlsx", name}


def test_a_pdf_that_the_gm_added_to_is_not_replaced(run):
    run("print", write_book(TABLES))
    annotated = PdfWriter("book.pdf", incremental=True)
    annotated.add_blank_page()
    annotated.write("mine.pdf")
    assert "changed after dicexl made it" in run("print", "book.xlsx", "-o", "mine.pdf", refused=True).err


def test_the_input_is_never_the_output(run):
    typed = Path(write_book(TABLES)).read_bytes()
    assert "must end in .pdf" in run("print", "book.xlsx", "-o", "book.xlsx", refused=True).err
    assert Path("book.xlsx").read_bytes() == typed


def test_the_output_may_be_a_folder_that_exists(run):
    Path("out").mkdir()
    run("print", write_book(TABLES), "-o", "out")
    assert "Ada" in body_of("out/book.pdf")
    assert "There is no folder" in run("print", "book.xlsx", "-o", "gone/a.pdf", refused=True).err
