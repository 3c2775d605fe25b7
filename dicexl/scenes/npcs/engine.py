"""Roll a stat block for each NPC."""

from __future__ import annotations

from collections.abc import Sequence

from dicexl.combat.abilities import ABILITIES, modifier
from dicexl.dice.roller import throw
from dicexl.dice.stream import Stream
from dicexl.generators.ability_scores import roll_scores
from dicexl.results.rows import STAT_BLOCKS, StatBlockRow
from dicexl.results.tables import Note, Results, ResultTable
from dicexl.results.text_values import Faces
from dicexl.scenes.npcs.reading import Npc
from dicexl.tables.names import figure_names
from dicexl.wording import counted


def stat_blocks(npcs: Sequence[Npc], seed: Stream) -> Results:
    rows = [
        _stat_block(npc, name, seed.branch("npc", npc.name, number, npc.reroll))
        for npc in npcs
        for number, name in enumerate(figure_names(npc.name, npc.count), 1)
    ]
    notes = (Note("Dice thrown gives each score's dice in order, with any reroll after the comma."),)
    return Results((ResultTable(STAT_BLOCKS, rows, notes),), (f"Rolled {counted(len(rows), 'NPC')}.",))


def _stat_block(npc: Npc, name: str, stream: Stream) -> StatBlockRow:
    blank = [ability for ability in ABILITIES if ability not in npc.typed]
    rolled = roll_scores(npc.method, stream, npc.priority, blank)
    scores, thrown = zip(*(rolled.get(ability) or (npc.typed[ability], "typed") for ability in ABILITIES))
    hp = max(1, throw(npc.hp, stream.branch("hp"))) if npc.hp else None
    return StatBlockRow(name, scores, tuple(map(modifier, scores)), sum(scores), hp, Faces(thrown))
