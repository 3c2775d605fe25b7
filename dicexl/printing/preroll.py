"""Columns of rolls to cross off."""

from collections import Counter
from collections.abc import Sequence

from dicexl.combat.dice_text import read_dice_text
from dicexl.dice.roller import throw
from dicexl.dice.stream import Stream, fold, key_bytes
from dicexl.dice.throwing import check_effort
from dicexl.errors import LimitError
from dicexl.printing.cell_text import shown
from dicexl.printing.typesetting import Pdf, typeset
from dicexl.tables.values import read_text

MAX_DICE, MAX_PAGES = 10, 50
ROWS = 30


def prerolls(texts: Sequence[str], seed: str, count: int) -> list[list[int]]:
    """The first `count` rolls of each of the dice.

    The labels are a stored format: a change would alter sheets that GMs have already printed.
    The whole text is among them, so that d20+3 and d20+5, side by side, don't show the same die.
    """
    dice = [read_dice_text(text) for text in texts]
    check_effort(count, sum(one.effort for one in dice))
    seen: Counter[str] = Counter()
    columns = []
    for text, one in zip(texts, dice, strict=True):
        spelling = fold(text).replace(" ", "")
        seen[spelling] += 1
        stream = Stream(key_bytes(seed)).branch("preroll", spelling, seen[spelling])
        columns.append([throw(one, stream.branch(position)) for position in range(1, count + 1)])
    return columns


def preroll_sheets(texts: Sequence[str], seed: str, pages: int, paper: str) -> Pdf:
    if len(texts) > MAX_DICE:
        raise LimitError(f"A sheet has room for {MAX_DICE} dice, not {len(texts)}. Put the rest on another.")
    columns_each = MAX_DICE // len(texts)
    rolls = prerolls(texts, seed, pages * columns_each * ROWS)
    dice = [
        {"name": shown(read_text(text)), "rolls": list(map(shown, column))}
        for text, column in zip(texts, rolls, strict=True)
    ]
    data = {"seed": seed, "pages": pages, "rows": ROWS, "columns-each": columns_each, "dice": dice}
    return typeset("preroll", data, paper)
