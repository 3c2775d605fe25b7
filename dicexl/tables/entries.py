"""Readers for the entries that only tables have."""

from __future__ import annotations

import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from dicexl.dice.stream import fold
from dicexl.dice.tree import Dice, pools
from dicexl.errors import DiceError
from dicexl.results.tables import DEAD, LEFT
from dicexl.tables.names import did_you_mean
from dicexl.tables.quantities import ONE_MINUTE, ONE_ROUND, Rate, read_chance, read_rate
from dicexl.tables.values import listed, read_amount, read_dice, read_list, read_text, read_typed, read_whole

MAX_FIGURES = 100_000
MAX_ROUNDS = 1000


class Change(NamedTuple):
    """What an event does: a `fate`, or else `dice` of hit points gained (sign 1) or lost (-1)."""

    fate: str | None = None
    sign: int = 0
    dice: Dice | None = None


def whole(least: int | None = None, most: int | None = None) -> Callable[[object], int]:
    return lambda value: read_whole(value, least, most)


def one_of(choices: tuple[str, ...]) -> Callable[[object], str]:
    def read_choice(value: object) -> str:
        choice = read_typed(value).replace(" ", "")
        if choice not in choices:
            raise DiceError(f'Write {listed(choices, "or")}, not "{value}".{did_you_mean(choice, choices)}')
        return choice

    return read_choice


def rounds_from(least: int) -> Callable[[object], int]:
    """A number of rounds, with or without the word."""

    def read_round_count(value: object) -> int:
        if isinstance(value, str):
            value = re.sub(r"^rounds? ?| ?rounds?$", "", read_typed(value))
        return read_whole(value, least, MAX_ROUNDS)

    return read_round_count


def read_recovery(value: object) -> Rate:
    if isinstance(value, str) and re.fullmatch(r"[0-9]{2,} ?/ ?[0-9]+", read_typed(value)):
        raise DiceError(f'"{value}" looks like two numbers; write one, as in 25 or 25/min.')
    return read_rate(value, ONE_MINUTE)


def read_shots(value: object) -> Rate:
    return read_rate(value, ONE_ROUND)


def read_multiplier(value: object) -> Fraction:
    return read_amount(read_typed(value).strip("x× ") if isinstance(value, str) else value)


def _without(pattern: str, value: object) -> object:
    """Drop the words that stat blocks print around a number."""
    return re.sub(pattern, "", read_typed(value)) if isinstance(value, str) else value


def read_dc(value: object) -> int:
    return read_whole(_without(r"^dc|\(?\b(?:str|dex|con|int|wis|cha)[a-z]*\)?|\bdc\b|\bsave$", value))


def read_ac(value: object) -> int:
    return read_whole(_without(r" ?\([^0-9]*\)$", value))


def read_score(value: object) -> int:
    return read_whole(_without(r" ?\([-+]?[0-9]+\)$", value), 0)


def read_breaks(value: object) -> Fraction:
    if not (share := read_chance(value)):
        raise DiceError("0 can be read in two ways; write never, or 1% to leave at the first loss.")
    return share


def read_hit_points(value: object) -> Dice:
    dice = read_dice(value)
    if not any(pools(dice.node)):
        read_whole(dice.text, 1)
    return dice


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


def read_types(value: object) -> tuple[str, ...]:
    names = (name for item in read_list(value) for name in re.split(" and |[&/]", fold(item)))
    return tuple(filter(None, map(damage_type, names)))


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
