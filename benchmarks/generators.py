"""Fill 5,000 draws on tables of 100 rows, against 5,000 plain rolls, as whole commands."""

import sys
import tempfile
from pathlib import Path

import openpyxl

from benchmarks.measuring import process_seconds, report_at_most

CALLS, ROWS, REPEATS, MOST = 5000, 100, 3, 3
FORMULAS = {
    "ROLL": 'ROLL("8d6")',
    "ROLLTABLE": f"ROLLTABLE(Tables!$A$1:$B${ROWS + 1})",
    "GENERATE": f'GENERATE("{{First}} {{Family}}",Tables!$D$1:$E${ROWS + 1})',
}


def write_workbook(path: Path, formula: str) -> Path:
    workbook = openpyxl.Workbook(write_only=True)
    calls, tables = workbook.create_sheet("Calls"), workbook.create_sheet("Tables")
    for _ in range(CALLS):
        calls.append([f"={formula}"])
    tables.append([f"d{ROWS}", "Foe", None, "First", "Family"])
    for row in range(1, ROWS + 1):
        tables.append([row, f"2d4 wolves of pack {row}", None, f"Ann {row}", f"Smith {row}"])
    workbook.save(path)
    return path


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        books = [write_workbook(Path(folder, f"{name}.xlsx"), text) for name, text in FORMULAS.items()]
        fill = sys.executable, "-m", "dicexl", "fill"
        turns = [[process_seconds(*fill, str(book)) for book in books] for _ in range(REPEATS)]
    rolls, *others = map(min, zip(*turns, strict=True))
    for name, seconds in zip(list(FORMULAS)[1:], others, strict=True):
        report_at_most(f"{CALLS:,} of {name} ({seconds:.2f} s) over ROLL", seconds / rolls, MOST, "times")


if __name__ == "__main__":
    main()
