"""Columns of rolls to cross off."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from dicexl.combat.attack_text import read_attacks
from dicexl.combat.dice_text import keep_highest_warnings, read_dice_text
from dicexl.combat.rules import Rules
from dicexl.dice.roller import throw
from dicexl.dice.stream import Stream, fold, key_bytes
from dicexl.dice.throwing import check_effort
from dicexl.dice.tree import Dice
from dicexl.errors import DiceError, LimitError, NotationError
from dicexl.printing.cell_text import shown
from dicexl.printing.preroll_attacks import AttackColumn, attack_columns
from dicexl.printing.typesetting import Data, Pdf, typeset
from dicexl.tables.values import read_text
from dicexl.wording import shortened

MAX_DICE, MAX_PAGES = 10, 50
ROWS = 30


class DiceColumn(NamedTuple):
    dice: Dice
    stream: Stream

    @property
    def effort(self) -> int:
        return self.dice.effort

    def rolls(self, count: int) -> list[int]:
        return [throw(self.dice, self.stream.branch(position)) for position in range(1, count + 1)]

    def page_data(self, count: int) -> Data:
        return {"rolls": list(map(shown, self.rolls(count)))}


class _Column(NamedTuple):
    text: str
    source: DiceColumn | AttackColumn

    @property
    def width(self) -> int:
        """In columns of plain dice."""
        return 1 if isinstance(self.source, DiceColumn) else min(MAX_DICE, sum(self.source.shares) // 2)


def streams(texts: Sequence[str], seed: str) -> Iterator[Stream]:
    """A stream for each text.

    The labels are a stored format: a change would alter sheets that GMs have already printed.
    The whole text is among them, so that d20+3 and d20+5, side by side, don't show the same die.
    """
    seen: Counter[str] = Counter()
    for text in texts:
        spelling = fold(text).replace(" ", "")
        seen[spelling] += 1
        yield Stream(key_bytes(seed)).branch("preroll", spelling, seen[spelling])


def preroll_sheets(texts: Sequence[str], seed: str, pages: int, paper: str, rules: Rules) -> Pdf:
    _check_room(len(texts))
    columns: list[_Column] = []
    warnings: list[str] = []
    for text, stream in zip(texts, streams(texts, seed), strict=True):
        attacks = attack_columns(text, rules, stream, warnings)
        columns += [_Column(text, one) for one in attacks] or [_Column(text, DiceColumn(_dice(text), stream))]
        warnings += keep_highest_warnings(text)
    _check_room(len(columns))
    sheets = list(_side_by_side(columns))
    check_effort(
        pages * ROWS, sum(_columns_each(sheet) * one.source.effort for sheet in sheets for one in sheet)
    )
    data = {"seed": seed, "pages": pages, "rows": ROWS, "sheets": [_sheet(one, pages) for one in sheets]}
    pdf = typeset("preroll", data, paper)
    return replace(pdf, warnings=(*dict.fromkeys(warnings), *pdf.warnings))


def _check_room(count: int) -> None:
    if count > MAX_DICE:
        raise LimitError(
            f"A sheet has room for {MAX_DICE} dice or attacks, not {count}. Put the rest on another."
        )


def _dice(text: str) -> Dice:
    try:
        return read_dice_text(text)
    except (NotationError, LimitError):
        raise
    except DiceError as error:
        try:
            read_attacks(text, k_is_killing=False)
        except DiceError:
            raise error from None
        raise DiceError(
            f'"{shortened(text)}" is more than dice, but has no roll to hit. Give only the dice and their '
            'types, as in "8d6 fire", or add a bonus, as in "+5 (1d8+3)". For a save, use "dicexl card".'
        ) from None


def _side_by_side(columns: Sequence[_Column]) -> Iterator[list[_Column]]:
    """As many in turn as fit across a page."""
    sheet: list[_Column] = []
    for column in columns:
        if sum(one.width for one in sheet) + column.width > MAX_DICE:
            yield sheet
            sheet = []
        sheet.append(column)
    if sheet:
        yield sheet


def _columns_each(sheet: Sequence[_Column]) -> int:
    return MAX_DICE // sum(column.width for column in sheet)


def _sheet(columns: Sequence[_Column], pages: int) -> Data:
    each = _columns_each(columns)
    return {
        "columns-each": each,
        "dice": [
            {
                "name": shown(read_text(one.text)),
                "width": one.width,
                **one.source.page_data(pages * each * ROWS),
            }
            for one in columns
        ],
    }
