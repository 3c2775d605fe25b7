"""The columns of NPCs."""

from __future__ import annotations

from dicexl.combat.abilities import ABILITY_NAMES
from dicexl.generators.ability_scores import METHODS, read_method, read_priority
from dicexl.scenes.columns import COUNT, HP_ALIASES, read_hit_points, read_score
from dicexl.tables.schema import Column, Schema
from dicexl.tables.values import read_text

NPCS = Schema(
    "NPCs",
    "Blank scores are rolled, and typed ones are kept.",
    (
        Column("Name", read_text, "The NPC's name.", aliases="NPC, NPC name, Character", required=True,
               width=24),
        COUNT,
        Column("Method", read_method,
               "one (the default) rerolls one 1, each every 1. Also 4d6, 3d6 or any dice.",
               choices=tuple(METHODS), telling=True),
        Column("Priority", read_priority, "The abilities that get the best rolls, best first: STR>CON.",
               aliases="Priorities", telling=True, width=16, may_be_none=True),
        *(
            Column(ability, read_score, f"{name.title()}. Leave it blank to have it rolled.", aliases=name,
                   required=True, width=6)
            for ability, name in ABILITY_NAMES.items()
        ),
        Column("HP", read_hit_points, "Hit points: a number, or dice such as 2d8+2.", aliases=HP_ALIASES,
               may_be_none=True),
        Column("Reroll", read_text, "Type anything new here to reroll this row alone.", telling=True,
               as_text=True),
    ),
    lead="Name",
    lead_is_enough=True,
)
