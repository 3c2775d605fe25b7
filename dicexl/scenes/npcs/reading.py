"""Read the rows of NPCs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dicexl.budget import ALL_NPCS
from dicexl.combat.abilities import ABILITIES
from dicexl.dice.stream import Stream
from dicexl.dice.tree import Dice
from dicexl.generators.ability_scores import read_method
from dicexl.scenes.columns import MAX_FIGURES, most_count, thrown_count
from dicexl.scenes.siege.columns import FORCES
from dicexl.tables.body import body_rows
from dicexl.tables.finding import Findings, Table
from dicexl.tables.names import tell_apart
from dicexl.tables.records import Record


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
    rows = body_rows(table, Findings())
    if not table.header.missing(FORCES):
        # In a table of stat blocks, a row with no HP is an attack.
        rows = [row for row in rows if "HP" in row.cells]
    return any(ability not in row.cells for row in rows for ability in abilities)


def read_npcs(records: Sequence[Record], seed: Stream) -> tuple[Npc, ...]:
    records = [record for record in records if record.has("Name")]
    counts = [most_count(record) for record in records]
    methods = [record.get("Method") or read_method(None) for record in records]
    if sum(counts) > MAX_FIGURES:
        records[-1].mistake("Count", f"There can be at most {MAX_FIGURES:,} NPCs, not {sum(counts):,}.")
        return ()
    if sum(count * method.effort for count, method in zip(counts, methods)) > ALL_NPCS:
        records[-1].mistake("Method", "So many NPCs with so many dice are past the limit of a minute's work.")
    names = tell_apart([record.get("Name") for record in records], counts)
    return tuple(
        Npc(
            name,
            thrown_count(record, seed.branch("npc", name, record.get("Reroll", ""))),
            method,
            record.get("Priority", ()),
            {ability: record.get(ability) for ability in ABILITIES if ability in record.values},
            record.get("HP"),
            record.get("Reroll", ""),
        )
        for name, method, record in zip(names, methods, records)
    )
