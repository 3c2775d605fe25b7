"""The options of a fill."""

from dataclasses import dataclass
from pathlib import Path

from dicexl.scenes.odds_runs import Progress, no_progress


@dataclass(frozen=True)
class FillOptions:
    seed: str | None = None
    live: bool = False
    reroll: bool = False
    force: bool = False
    # Which of several differently seeded copies this is, counted from 1.
    copy: int | None = None
    # Where the workbook may have been printed before. Such a PDF holds its seed.
    earlier_pdfs: tuple[Path, ...] = ()
    progress: Progress = no_progress
