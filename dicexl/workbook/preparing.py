"""Work out everything that a workbook asks for, in memory."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from dicexl.errors import DiceError, FileError, Mistakes
from dicexl.files.xlsx import Book, open_book
from dicexl.formulas import Calculation, calculate
from dicexl.results.tables import Results
from dicexl.scenes.campaign import Campaign, play, read_campaign
from dicexl.scenes.runs import Progress, no_progress
from dicexl.wording import counted, listed
from dicexl.workbook.result_marker import input_grids
from dicexl.workbook.seeds import SeedPlaces, fresh_seed, read_seed, same_seed

# The properties stored in a filled workbook.
FORMAT, SEED, FORMULA_SHEETS = "format", "seed", "formula sheets"
FORMAT_VERSION = "1"
# No sheet name can hold this.
_BETWEEN_SHEETS = "/"

_NOTHING_TO_FILL = (
    "Nothing to fill was found: no Legs (Length, Damage), no Forces (Side, Name, HP), no NPCs with blank "
    "scores (Name, STR to CHA) and no dicexl formulas. `dicexl new` makes a workbook to start from."
)


@dataclass(frozen=True)
class Options:
    seed: str | None = None
    live: bool = False
    reroll: bool = False
    force: bool = False
    # Which of several differently seeded copies this is, counted from 1.
    copy: int | None = None
    # The seed of an earlier output, for a workbook that has none of its own.
    earlier_seed: str | None = None
    progress: Progress = no_progress


@dataclass(frozen=True)
class Prepared:
    """`book` holds current values, and `formula_sheets` are the GM's own that call our functions."""

    book: Book
    seed: str
    campaign: Campaign
    results: Results
    formula_sheets: tuple[str, ...]


def open_supported(path: Path) -> Book:
    book = open_book(path)
    if book.properties.get(FORMAT, FORMAT_VERSION) != FORMAT_VERSION:
        raise FileError(f"{path}: a newer dicexl wrote this workbook. Upgrade dicexl to use it.")
    return book


def stored_formula_sheets(book: Book) -> tuple[str, ...]:
    """Frozen formulas leave no trace, so the sheets that held them are noted in a property."""
    stored = book.properties.get(FORMULA_SHEETS, "").split(_BETWEEN_SHEETS)
    return tuple(sheet.name for sheet in book.worksheets if sheet.name in stored)


def prepare(path: Path, options: Options, book: Book | None = None) -> Prepared:
    book = book or open_supported(path)
    places = SeedPlaces(book, input_grids(book.grids()))
    held = places.typed or book.properties.get(SEED)
    seed = _choose_seed(places.typed, held, options)
    overridden = options.seed is not None or options.copy is not None
    places.write(seed, replace=overridden)
    reroll = options.reroll or (overridden and not same_seed(seed, held))
    calculation = calculate(book, seed=seed, live=options.live, reroll=reroll)
    frozen_before = stored_formula_sheets(book)
    warnings = list(_unmet_wishes(book, seed, options, calculation, frozen_before))
    campaign = read_campaign(
        input_grids(book.grids()), has_other_work=bool(calculation.calls or frozen_before)
    )
    is_other_seed = not same_seed(campaign.settings.seed or seed, seed)
    if is_other_seed and not (overridden or places.typed):
        # The Seed is a formula that had no value yet, so everything was rolled from the wrong one.
        return prepare(path, replace(options, seed=campaign.settings.seed))
    if (is_other_seed or overridden) and (place := places.disagrees_with(seed)):
        raise DiceError(
            f"{place}: A formula gives this seed, so dicexl can't set or keep it. Type a seed there."
        )
    if not (campaign.hazards or campaign.siege or campaign.npcs or calculation.calls or frozen_before):
        raise Mistakes([*campaign.warnings, _NOTHING_TO_FILL])

    headlines = [f"Worked out {counted(calculation.calls, 'dicexl formula')}."] if calculation.calls else []
    results = play(campaign, seed, options.progress)
    results += Results((), tuple(headlines), (*calculation.warnings, *warnings))
    sheets = tuple(dict.fromkeys((*calculation.sheets, *frozen_before)))
    book.properties.update({FORMAT: FORMAT_VERSION, SEED: seed})
    if sheets:
        book.properties[FORMULA_SHEETS] = _BETWEEN_SHEETS.join(sheets)
    return Prepared(book, seed, campaign, results, sheets)


def _unmet_wishes(
    book: Book, seed: str, options: Options, calculation: Calculation, frozen_before: Sequence[str]
) -> Iterator[str]:
    """Where a GM who wants new rolls would get the old ones."""
    stored = book.properties.get(SEED)
    is_new_seed = stored is not None and not same_seed(seed, stored)
    if options.reroll and any(same_seed(seed, earlier) for earlier in (stored, options.earlier_seed)):
        yield "The same seed gives the same rolls. For new ones, change the Seed or give --seed."
    frozen = [f'"{sheet}"' for sheet in frozen_before if sheet not in calculation.sheets]
    if frozen and (is_new_seed or options.reroll):
        yield (
            f"An earlier fill turned the formulas on {listed(frozen)} into values, so they were not rolled "
            "again. For that, use the original workbook."
        )
    if is_new_seed and calculation.calls and not (options.reroll or options.seed or options.copy):
        yield "The Seed has changed, but rolls without a key were kept. To replace them too, give --reroll."


def _choose_seed(typed: str | None, held: str | None, options: Options) -> str:
    given = None if options.seed is None else read_seed(options.seed)
    # A seed that only dicexl remembers must not defeat a request for new rolls.
    seed = given or (typed if options.reroll else held)
    if seed:
        return seed if options.copy is None else f"{seed}-{options.copy}"
    return fresh_seed() if options.reroll else options.earlier_seed or fresh_seed()
