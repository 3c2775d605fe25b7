"""Keep a fill in place from erasing what the GM has typed on a result sheet."""

from hashlib import blake2b
from pathlib import Path

from dicexl.errors import FileError
from dicexl.files.xlsx import Book, is_as_written
from dicexl.tables.cells import Grid, is_blank
from dicexl.wording import listed
from dicexl.workbook.result_marker import result_sheets
from dicexl.workbook.stored_properties import RESULT_DIGESTS

# Excel keeps 255 characters of a property, so each sheet's digest is short.
_DIGITS = 4


def check_results_unedited(book: Book, path: Path, force: bool) -> tuple[str, ...]:
    """Returns a warning where there is no telling, as after an ordinary fill."""
    sheets, stored = result_sheets(book.grids()).values(), book.properties.get(RESULT_DIGESTS)
    if force or not sheets or (stored is None and is_as_written(path)):
        return ()
    if stored is None:
        return ("The result sheets were rewritten. Anything that you typed on them is in the backup.",)
    digests = {stored[start : start + _DIGITS] for start in range(0, len(stored), _DIGITS)}
    if edited := [f'"{grid.name}"' for grid in sheets if _digest(grid) not in digests]:
        raise FileError(
            f"{path}: a fill would erase what you changed on {listed(edited)}. Rename a sheet to keep it, or "
            "give --force."
        )
    return ()


def note_results(book: Book) -> None:
    if digests := "".join(map(_digest, result_sheets(book.grids()).values())):
        book.properties[RESULT_DIGESTS] = digests


def _digest(grid: Grid) -> str:
    """Of the values alone, and not of the last digits, which a spreadsheet may round as it saves."""
    cells = [
        (row, column, f"{cell:.9g}" if isinstance(cell, int | float) else " ".join(str(cell).split()))
        for row, cells in sorted(grid.rows.items())
        for column, cell in sorted(cells.items())
        if not is_blank(cell)
    ]
    return blake2b(ascii(cells).encode(), digest_size=_DIGITS // 2).hexdigest()
