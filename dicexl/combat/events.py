"""What the GM says happened, and the states that a character or figure can be in."""

from __future__ import annotations

import re
from typing import NamedTuple

from dicexl.dice.tree import Dice, pools
from dicexl.errors import DiceError
from dicexl.tables.values import read_dice, read_text, read_typed

UP, OUT, DOWN = "up", "out", "down"
STANDING, DEAD, LEFT, NOT_ARRIVED = "standing", "dead", "left", "not arrived"


class Change(NamedTuple):
    """What an event does: a `fate`, or else `dice` of hit points gained (sign 1) or lost (-1)."""

    fate: str | None = None
    sign: int = 0
    dice: Dice | None = None


def read_change(value: object) -> Change:
    text = read_typed(value)
    if text in ("dead", "dies", "die", "killed"):
        return Change(DEAD)
    if text in ("leaves", "leave", "left", "flees", "flee"):
        return Change(LEFT)
    found = re.fullmatch(r"([-+]) ?(.+?) ?(?:hp|hit points?|damage|dmg)?", text)
    if not found:
        raise DiceError(
            f'"{read_text(value)}" is not a change; write -28 hp, -8d6 hp, +10 hp, dead or leaves. '
            "Format the cell as Text, or the spreadsheet drops a + sign."
        )
    dice = read_dice(found[2])
    if not any(pools(dice.node)) and not isinstance(dice.node, int):
        raise DiceError(f'"{read_text(value)}" can be read in two ways; write one number, as in -15 hp.')
    return Change(None, -1 if found[1] == "-" else 1, dice)
