"""The columns of Party and Legs."""

from __future__ import annotations

import re

from dicexl.combat.attack import read_damage, read_dc
from dicexl.combat.defences import read_types
from dicexl.errors import DiceError
from dicexl.scenes.columns import DEFENCE, HP_ALIASES
from dicexl.tables.quantities import (
    ONE_MINUTE,
    Rate,
    read_chance,
    read_length,
    read_move,
    read_period,
    read_rate,
)
from dicexl.tables.schema import Column, Schema
from dicexl.tables.values import read_text, read_throws, read_typed, whole


def read_recovery(value: object) -> Rate:
    if isinstance(value, str) and re.fullmatch(r"[0-9]{2,} ?/ ?[0-9]+", read_typed(value)):
        raise DiceError(f'"{value}" looks like two numbers; write one, as in 25 or 25/min.')
    return read_rate(value, ONE_MINUTE)


PARTY = Schema(
    "Party",
    "Who crosses the hazard. Each route starts with everyone fresh.",
    (
        Column("Name", read_text, "The character's name.", aliases="Character, Character name, PC",
               required=True, width=22),
        Column("HP", whole(1), "Hit points. At 0 the character is down.", aliases=HP_ALIASES, required=True,
               width=8),
        Column("Stun", whole(0), "Stun points, if your game has them. At 0 the character is out.",
               aliases="Stun points, Max Stun", width=8, may_be_none=True),
        DEFENCE,
        Column("HP recovery", read_recovery,
               "Hit points regained a minute, or as stated: 25, 5 per round, 1 every 2 rounds.",
               aliases="Body recovery, HP rec, HP regen, Regeneration, Regen",
               lookalikes="Recovery, REC, Healing", takes_unit=True, as_text=True, width=14,
               may_be_none=True),
        Column("Stun recovery", read_recovery, "Stun regained a minute, or as stated.",
               aliases="Stun rec, Stun regen", lookalikes="Recovery, REC", takes_unit=True, as_text=True,
               width=15, may_be_none=True),
        Column("Move", read_move,
               "Distance in a round, such as 25 m or 30 ft. The party keeps to its slowest.",
               aliases="Movement, Speed", takes_unit=True, may_be_none=True),
        Column("Save", whole(), "The bonus to a d20 saving throw. Blank is 0.",
               aliases="Save bonus, Saving throw", width=8, may_be_none=True),
        Column("Resists", read_types, "Damage types that are halved, such as fire, cold.",
               aliases="Resist, Resistance, Resistances", width=16, may_be_none=True),
    ),
    lead="Name",
    is_commonplace=True,
)

LEGS = Schema(
    "Legs",
    "The stretches of each route, in order.",
    (
        Column("Route", read_text, "The route's name. Blank continues the route above.", telling=True,
               width=20, lookalikes="Path, Way"),
        Column("Zone", read_text, "The name of this stretch.", aliases="Leg", telling=True, width=20),
        Column("Length", read_length,
               "A time or a distance, with its unit: 16 min, 12 rounds, 1d4 min, 100 m.",
               aliases="Duration, Distance, Time", required=True, takes_unit=True),
        Column("Damage", read_damage, "The dice of one hit, such as 8d6; 0 for a safe stretch.",
               aliases="Dmg, Damage dice", lookalikes="Dice", required=True, repeated_by="Every"),
        Column("Every", read_period, "The time between hits, such as 1 min. Blank is one round.",
               aliases="Interval", lookalikes="Frequency", takes_unit=True, telling=True),
        Column("Type", read_text, "The damage type, such as fire, for those who resist it.",
               aliases="Damage type, Dmg type", may_be_none=True),
        Column("Save DC", read_dc, "A d20 + Save that reaches this halves a hit. Blank is no save.",
               aliases="DC", lookalikes="Save, Str save, Dex save, Con save, Wis save", width=10,
               may_be_none=True),
        Column("Who", read_text, "The names of those who are hit. Blank is all.", as_text=True, width=16),
        Column("Chance", read_chance, "How often this leg happens at all: 25%, 1 in 6. Blank is always.",
               aliases="Probability", takes_unit=True, as_text=True, width=10),
        Column("Roll", read_throws,
               "Your own throws, one for each chunk: 33, or 33; 27; 30. The rest are rolled.",
               aliases="Rolls, Throw, Throws", as_text=True, width=12, may_be_none=True),
    ),
    lead="Length",
    heading="Route",
)
