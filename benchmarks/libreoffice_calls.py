"""How long LibreOffice takes over 10,000 calls. Run it with `python -m benchmarks.libreoffice_calls`."""

from statistics import median

import dicexl
from dicexl.hosts.libreoffice import installation
from tests.hosts.calc import running_calc, scratch_profile
from tests.libreoffice import soffice

CALLS = 10_000
TARGET_SECONDS = 2.0
FORMULAS = {
    '=ROLL("8d6";ROW())': lambda key: dicexl.roll("8d6", key),
    '=COLLAPSE("8d6";12;20;;ROW())': lambda key: dicexl.collapse("8d6", 12, 20, key=key),
    "=BALANCEDSTAT(ROW())": dicexl.balanced_stat,
}


def main() -> None:
    column = f"A1:A{CALLS}"
    with scratch_profile() as profile:
        installation.install()
        with running_calc(soffice(), profile) as calc:
            for formula, in_python in FORMULAS.items():
                calc.open()
                calc.enter("A1", formula)
                calc.fill_down(column)
                seconds = median(calc.recalculate() for _ in range(3))
                if calc.values(column) != [[in_python(row)] for row in range(1, CALLS + 1)]:
                    raise SystemExit(f"{formula} gave other values than Python.")
                verdict = "met" if seconds <= TARGET_SECONDS else "missed"
                print(f"{CALLS:,} x {formula}: {seconds:.2f} s, target {TARGET_SECONDS:g} s, {verdict}")


if __name__ == "__main__":
    main()
