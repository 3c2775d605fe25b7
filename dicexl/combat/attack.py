"""An attack: its dice, and how it is aimed and saved against."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import NamedTuple

from dicexl.dice.stream import fold
from dicexl.dice.tree import Dice, pools
from dicexl.errors import DiceError
from dicexl.tables.values import read_dice, read_whole, without


class Attack(NamedTuple):
    dice: Dice
    damage_type: str = ""
    save_dc: int | None = None
    # It hits on d20 + `bonus` against AC, or else with a flat `chance`.
    bonus: int | None = None
    chance: Fraction = Fraction(1)


def read_damage(value: object) -> Dice:
    """Dice, less the spellings that mean something else in a game's own damage lines."""
    dice = read_dice(value)
    if not any(pools(dice.node)) and not re.fullmatch(r"[0-9+* ]+", dice.text):
        raise DiceError(f'"{dice.text}" is not clear as damage; write dice such as 2d6, or a whole number.')
    if re.search(r"/ ?[0-9]*d", dice.text):
        raise DiceError(f'"{dice.text}" would divide by dice; write only the dice that apply.')
    if re.search(r"k(?![hl0-9])", re.sub(r"\[.*?\]", "", dice.text)):
        raise DiceError('A "k" alone keeps the highest die. Leave it out for killing damage, or write kh1.')
    return dice


def damage_type(text: str) -> str:
    return fold(text).rstrip(". ").removesuffix(" damage")


def read_dc(value: object) -> int:
    return read_whole(without(r"^dc|\(?\b(?:str|dex|con|int|wis|cha)[a-z]*\)?|\bdc\b|\bsave$", value))
