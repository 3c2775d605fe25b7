"""Readers for the entries that only tables have."""

from __future__ import annotations

import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from dicexl.dice.odds import extremes
from dicexl.dice.stream import fold
from dicexl.dice.tree import Dice
from dicexl.errors import DiceError
from dicexl.rules.names import did_you_mean
from dicexl.rules.quantities import ONE_MINUTE, ONE_ROUND, Rate, read_rate
from dicexl.rules.results import DEAD, LEFT
from dicexl.rules.values import listed, read_amount, read_dice, read_list, read_text, read_typed, read_whole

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
    return read_rate(value, ONE_MINUTE)


def read_shots(value: object) -> Rate:
    return read_rate(value, ONE_ROUND)


def read_multiplier(value: object) -> Fraction:
    return read_amount(read_typed(value).strip("x× ") if isinstance(value, str) else value)


def read_dc(value: object) -> int:
    return read_whole(read_typed(value).removeprefix("dc") if isinstance(value, str) else value)


def read_score(value: object) -> int:
    """A score alone, or with its modifier as stat blocks print it: 18 (+4)."""
    return read_whole(
        re.sub(r" ?\([-+]?[0-9]+\)$", "", read_typed(value)) if isinstance(value, str) else value, 0
    )


def read_hit_points(value: object) -> Dice:
    dice = read_dice(value)
    if isinstance(dice.node, int) and extremes(dice)[0] < 1:
        raise DiceError(f"This must be at least 1, not {dice.text}.")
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
    found = re.fullmatch(r"([-+]) ?(.+?) ?(?:hp|hit points?)?", text)
    if not found:
        raise DiceError(
            f'"{read_text(value)}" is not a change; write -28 hp, -8d6 hp, +10 hp, dead or leaves, '
            "in a cell formatted as Text."
        )
    return Change(None, -1 if found[1] == "-" else 1, read_dice(found[2]))
