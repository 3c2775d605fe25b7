"""Fill a sheet with one dice formula and two ordinary ones a row, against openpyxl's bare load and save.

Each run is a process of its own, timed as a whole. Memory is its peak; this needs Linux or macOS.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import openpyxl

ROWS, MANY_ROWS = 10_000, 100_000
MOST_AGAINST_OPENPYXL, MOST_FOR_MANY_ROWS = 2.5, 15
REPEATS = 5

FILL = "import dicexl; dicexl.fill(source, output, seed='benchmark')"
LOAD_AND_SAVE = "import openpyxl; openpyxl.load_workbook(source).save(output)"
# On Linux, ru_maxrss starts from the peak of the parent process, so the parent stays small.
PROGRAM = """
import pathlib, resource, sys
source, output = map(pathlib.Path, sys.argv[1:])
{}
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""


def write_workbook(path: Path, rows: int) -> Path:
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet("Hits")
    sheet.append(["Dice", "Rolled", "After armour", "Outcome"])
    for row in range(2, rows + 2):
        sheet.append(["8d6", f"=ROLL(A{row})", f"=MAX(0,B{row}-20)", f'=IF(C{row}>10,"down","hurt")'])
    workbook.save(path)
    return path


def run(work: str, source: Path) -> tuple[float, float]:
    """Seconds and megabytes."""
    output = source.with_stem("output")
    output.unlink(missing_ok=True)
    command = [sys.executable, "-c", PROGRAM.format(work), str(source), str(output)]
    start = time.perf_counter()
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return time.perf_counter() - start, float(printed)


def report(what: str, unit: str, measured: float, against: float, target: float) -> None:
    ratio = measured / against
    verdict = "met" if ratio <= target else "MISSED"
    print(f"{what}: {measured:.2f} / {against:.2f} {unit} = {ratio:.1f} times; target {target}: {verdict}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        few = write_workbook(Path(folder, "few.xlsx"), ROWS)
        many = write_workbook(Path(folder, "many.xlsx"), MANY_ROWS)
        # Taking turns spreads other load on the machine evenly, and the best run has the least of it.
        turns = [(run(LOAD_AND_SAVE, few), run(FILL, few)) for _ in range(REPEATS)]
        bare, filled = (min(runs) for runs in zip(*turns, strict=True))
        long = min(run(FILL, many) for _ in range(2))
    for index, (measure, unit) in enumerate([("time", "s"), ("memory", "MB")]):
        report(
            f"{ROWS:,} rows against openpyxl, {measure}",
            unit,
            filled[index],
            bare[index],
            MOST_AGAINST_OPENPYXL,
        )
        report(
            f"{MANY_ROWS:,} rows against {ROWS:,}, {measure}",
            unit,
            long[index],
            filled[index],
            MOST_FOR_MANY_ROWS,
        )


if __name__ == "__main__":
    main()
