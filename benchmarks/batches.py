"""Fill the stats template for each of 100 rows, against one fill. Each is timed as a whole command."""

import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import process_seconds, report_at_most

ROWS, MOST_AGAINST_ONE_FILL, REPEATS = 100, 10, 3
DICEXL = (sys.executable, "-m", "dicexl")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        book, rows = str(Path(folder, "stats.xlsx")), Path(folder, "villages.csv")
        process_seconds(*DICEXL, "new", "stats", book)
        lines = (f"Village {number},Innkeeper {number},{1 + number % 7}\n" for number in range(ROWS))
        rows.write_text("Village,NPCs!A5,NPCs!B6\n" + "".join(lines), encoding="utf-8")
        fill = (*DICEXL, "fill", book)
        # Taking turns spreads other load on the machine evenly, and the best run has the least of it.
        turns = [
            (process_seconds(*fill), process_seconds(*fill, "--each", str(rows))) for _ in range(REPEATS)
        ]
    one, each = map(min, zip(*turns, strict=True))
    what = f"--each over {ROWS} rows against one fill, {each:.2f} / {one:.2f} s"
    report_at_most(what, each / one, MOST_AGAINST_ONE_FILL, "times")


if __name__ == "__main__":
    main()
