"""The settings in which games differ over what a hit does."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import NamedTuple

from dicexl.dice.notation import parse
from dicexl.dice.odds import can_be_negative
from dicexl.dice.tree import Dice
from dicexl.errors import DiceError
from dicexl.tables.values import one_of, read_dice, read_typed

DND, PATHFINDER, HERO = GAMES = "dnd", "pathfinder", "hero"
DICE_TWICE, CONFIRMED, NO_CRITICALS = CRITICAL_RULES = "dice", "confirmed", "none"

_GAME_NAMES = {
    DND: r"(?:d ?(?:&|n|and) ?d|dungeons (?:&|and) dragons)(?: ?5(?:e|th edition)?)?|5e",
    PATHFINDER: r"(?:pathfinder|pf)(?: ?1(?:e|st edition)?)?",
    HERO: r"(?:hero(?: system)?|champions)(?: ?[56](?:e|th edition)?)?",
}


class Rules(NamedTuple):
    game: str = DND
    criticals: str = DICE_TWICE
    killing_stun: Dice = parse("1d3")
    # For attacks that are neither normal nor killing.
    stun_multiplier: Fraction | None = None


def read_game(value: object) -> str:
    text = read_typed(value)
    return next((game for game in GAMES if re.fullmatch(_GAME_NAMES[game], text)), None) or one_of(GAMES)(
        value
    )


def read_killing_stun(value: object) -> Dice:
    dice = read_dice(value)
    if can_be_negative(dice):
        raise DiceError(f'"{dice.text}" can be negative; write max(1, {dice.text}).')
    return dice
