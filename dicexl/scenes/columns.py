"""Columns and readers that several scenes' tables share."""

from __future__ import annotations

import re
from collections.abc import Callable

from dicexl.dice.tree import Dice, pools
from dicexl.tables.schema import Column
from dicexl.tables.values import read_dice, read_typed, read_whole, whole

MAX_FIGURES = 100_000
MAX_ROUNDS = 1000
HP_ALIASES = "Hit points, Body, Health, Max HP"


def rounds_from(least: int) -> Callable[[object], int]:
    """A number of rounds, with or without the word."""

    def read_round_count(value: object) -> int:
        if isinstance(value, str):
            value = re.sub(r"^rounds? ?| ?rounds?$", "", read_typed(value))
        return read_whole(value, least, MAX_ROUNDS)

    return read_round_count


def read_hit_points(value: object) -> Dice:
    dice = read_dice(value)
    if not any(pools(dice.node)):
        read_whole(dice.text, 1)
    return dice


DEFENCE = Column("Defence", whole(0), "Points taken off each hit. Blank is 0.",
                 aliases="Defense, DEF, DR, Damage reduction", lookalikes="Armour, Armor, Soak, PD, ED",
                 may_be_none=True)

COUNT = Column("Count", whole(0, MAX_FIGURES), "How many of them. Blank is 1.",
               aliases="Quantity, Qty, How many", lookalikes="Number, #", width=8)
