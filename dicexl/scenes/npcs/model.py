"""Stat sheets: from the NPCs table to a stat block for each NPC."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dicexl.dice.roller import throw
from dicexl.dice.stream import Stream
from dicexl.dice.tree import Dice
from dicexl.generators.ability_scores import ABILITIES, modifier, read_method, roll_scores
from dicexl.results.tables import STAT_BLOCKS, Results, ResultTable
from dicexl.tables.body import body_rows
from dicexl.tables.cells import Cell
from dicexl.tables.entries import MAX_FIGURES
from dicexl.tables.finding import Findings, Table
from dicexl.tables.names import figure_names, tell_apart
from dicexl.tables.records import Record
from dicexl.tables.values import counted

_MOST_EFFORT = 30_000_000


@dataclass(frozen=True)
class Npc:
    name: str
    count: int
    method: Dice
    priority: tuple[str, ...]
    typed: Mapping[str, int]
    hp: Dice | None
    reroll: str


def has_blank_scores(table: Table) -> bool:
    abilities = [ability for ability in ABILITIES if ability in table.columns]
    return any(ability not in row.cells for row in body_rows(table, Findings()) for ability in abilities)


def read_npcs(records: Sequence[Record]) -> tuple[Npc, ...]:
    records = [record for record in records if record.has("Name")]
    counts = [record.get("Count", 1) for record in records]
    methods = [record.get("Method") or read_method(None) for record in records]
    if sum(counts) > MAX_FIGURES:
        records[-1].mistake("Count", f"There can be at most {MAX_FIGURES:,} NPCs, not {sum(counts):,}.")
        return ()
    if sum(count * method.effort for count, method in zip(counts, methods)) > _MOST_EFFORT:
        records[-1].mistake("Method", "So many NPCs with so many dice are past the limit of a minute's work.")
    names = tell_apart([record.get("Name") for record in records], counts)
    return tuple(
        Npc(
            name,
            count,
            method,
            record.get("Priority", ()),
            {ability: record.get(ability) for ability in ABILITIES if ability in record.values},
            record.get("HP"),
            record.get("Reroll", ""),
        )
        for name, count, method, record in zip(names, counts, methods, records)
    )


def stat_blocks(npcs: Sequence[Npc], seed: Stream) -> Results:
    rows = [
        _stat_block(npc, name, seed.branch("npc", npc.name, number, npc.reroll))
        for npc in npcs
        for number, name in enumerate(figure_names(npc.name, npc.count), 1)
    ]
    notes = ("Dice thrown gives each score's dice in order, with any reroll after the comma.",)
    return Results((ResultTable(STAT_BLOCKS, rows, notes),), (f"Rolled {counted(len(rows), 'NPC')}.",))


def _stat_block(npc: Npc, name: str, stream: Stream) -> tuple[Cell, ...]:
    blank = [ability for ability in ABILITIES if ability not in npc.typed]
    rolled = roll_scores(npc.method, stream, npc.priority, blank)
    scores, thrown = zip(*(rolled.get(ability) or (npc.typed[ability], "typed") for ability in ABILITIES))
    hp = max(1, throw(npc.hp, stream.branch("hp"))) if npc.hp else None
    return name, *scores, *map(modifier, scores), sum(scores), hp, " | ".join(thrown)
