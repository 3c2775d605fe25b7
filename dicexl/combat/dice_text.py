"""Dice text for the functions that give a total: it may name well-known types, and a threat range."""

from __future__ import annotations

import re
from functools import lru_cache

from dicexl.combat.attack_text import read_attacks
from dicexl.combat.damage_phrase import THREAT_RANGE
from dicexl.combat.damage_text import lowered
from dicexl.combat.damage_types import WELL_KNOWN
from dicexl.dice.notation import MAX_CHARACTERS, parse
from dicexl.dice.tree import Dice
from dicexl.errors import DiceError, NotationError
from dicexl.tables.values import read_dice, read_text
from dicexl.wording import shortened


def read_dice_text(value: object) -> Dice:
    """Dice for a function that gives their total. They may have well-known types and a threat range."""
    return _dice_text(value) if isinstance(value, str) else read_dice(value)


@lru_cache(maxsize=1024)
def _dice_text(value: str) -> Dice:
    if len(value) > MAX_CHARACTERS:
        return parse(value)
    try:
        dice = read_dice(value)
        if not THREAT_RANGE.search(lowered(re.sub(r"\[.*?\]", "", read_text(value)))):
            return dice
        error = DiceError(f'"{value}" has a threat range, so write only dice and a damage type with it.')
    except NotationError as mistake:
        error = mistake
    try:
        read = read_attacks(value, k_is_killing=False)
    except DiceError:
        raise error from None
    lines, remarks = read.value, read.remarks
    attack, bonuses, count = lines[0]
    if bonuses or count or attack.saves or len(lines) > 1 or any("left out" in remark for remark in remarks):
        raise DiceError(
            f'"{shortened(value)}" is more than dice. For a roll to hit, a save or a rider, use HARM.'
        )
    if any("average" in one for one in remarks) or any(
        p.damage_type not in ("", *WELL_KNOWN) for p in attack.parts
    ):
        raise error
    return attack.dice


def keep_highest_warnings(value: object) -> list[str]:
    """Where 3d6K is dice text, it keeps the highest die, which a Hero System GM would not expect."""
    if not isinstance(value, str) or not re.search(
        r"d6 ?k(?![a-z0-9])", re.sub(r"\[.*?\]", "", lowered(value))
    ):
        return []
    return [f'In "{value}", K keeps the highest die. For killing damage, write "killing" in its place.']
