"""Read PDFs and workbooks back, by other means than dicexl's own."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import openpyxl
from pypdf import PdfReader

_POINTS_A_MM = 72 / 25.4


class Run(NamedTuple):
    """A piece of text, and where it starts in millimetres from the bottom left."""

    text: str
    x: float
    y: float
    size: float
    bold: bool


@dataclass
class Page:
    runs: list[Run]
    width: int
    height: int

    @cached_property
    def body(self):
        return tidy(" ".join(run.text for run in self.runs if run.y > 18))

    @property
    def footer(self):
        return tidy(" ".join(run.text for run in self.runs if run.y <= 18))

    @property
    def bold(self):
        return tidy(" ".join(run.text for run in self.runs if run.bold))


def tidy(text):
    """With a space at each end, so that ` 12 ` can't be found in 112."""
    return f" {' '.join(text.replace('−', '-').split())} "


def words(*cells):
    return tidy(" ".join(str(cell) for cell in cells if cell is not None))


def unbroken(text):
    return "".join(text.replace("\u200b", "").split())


def read_pdf(path):
    return [_page(page) for page in PdfReader(path).pages]


def body_of(path):
    return words(*(page.body for page in read_pdf(path)))


def _page(page):
    runs = []

    def note(text, matrix, text_matrix, font, size):
        if text.strip():
            x, y = (
                text_matrix[4] * matrix[i] + text_matrix[5] * matrix[i + 2] + matrix[i + 4] for i in (0, 1)
            )
            runs.append(
                Run(text, x / _POINTS_A_MM, y / _POINTS_A_MM, size, "bold" in font["/BaseFont"].lower())
            )

    page.extract_text(visitor_text=note)
    return Page(runs, *(round(float(side) / _POINTS_A_MM) for side in page.mediabox.upper_right))


def assert_inside_margins(pages):
    for number, page in enumerate(pages, 1):
        assert f" Page {number} of {len(pages)} " in page.footer
        # No row has slipped down into the footer, which is set smaller than any of them.
        assert all(run.size <= 9 for run in page.runs if run.y <= 18)
        for run in page.runs:
            # Even the narrowest letters are wider than this.
            end = run.x + len(unbroken(run.text)) * run.size * 0.3 / _POINTS_A_MM
            assert run.x >= 14.9 and end <= page.width - 14.9, run
            assert 6 <= run.y <= page.height - 14, run


def result_rows(path, sheet, first_header):
    rows = list(openpyxl.load_workbook(path)[sheet].values)
    top = next(index for index, row in enumerate(rows) if row[0] == first_header)
    return [dict(zip(rows[top], row, strict=True)) for row in rows[top + 1 :] if row[0] is not None]
