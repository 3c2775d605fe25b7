"""The stat blocks, as cards to cut out."""

from __future__ import annotations

from dicexl.errors import LimitError
from dicexl.generators.ability_scores import ABILITIES, METHODS
from dicexl.printing.cell_text import Record, Tables, shown, shown_bonus
from dicexl.printing.tick_boxes import tick_boxes
from dicexl.printing.typesetting import Data
from dicexl.results.tables import STAT_BLOCKS, records
from dicexl.scenes.campaign import Campaign

MAX_NPCS = 600
_MOST_BOXES = 50
# More dice than this can't be read under a score.
_LONGEST_THROW = 24


def npc_pages(tables: Tables, campaign: Campaign) -> Data | None:
    rows = records(tables, STAT_BLOCKS)
    if not rows:
        return None
    if len(rows) > MAX_NPCS:
        raise LimitError(f"At most {MAX_NPCS:,} NPCs can be printed at once, not {len(rows):,}.")
    names = {dice: name for name, dice in METHODS.items()}
    methods = dict.fromkeys(names.get(npc.method.text, npc.method.text) for npc in campaign.npcs or ())
    return {"method": shown(", ".join(methods)), "cards": list(map(_card, rows))}


def _card(row: Record) -> Data:
    throws = [shown(throw) for throw in str(row["Dice thrown"]).split("|")]
    if len(throws) != len(ABILITIES) or max(map(len, throws)) > _LONGEST_THROW:
        throws = [""] * len(ABILITIES)
    return {
        "name": shown(row["Name"]),
        "hp": shown(row["HP"]),
        "total": shown(row["Total"]),
        "boxes": tick_boxes(row["HP"], _MOST_BOXES),
        "scores": [
            {"name": name, "score": shown(row[name]), "mod": shown_bonus(row[f"{name} mod"]), "dice": throw}
            for name, throw in zip(ABILITIES, throws, strict=True)
        ],
    }
