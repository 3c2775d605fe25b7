"""A whole workbook's tables, read into scenarios and played out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from dicexl.dice.stream import Stream, key_bytes
from dicexl.errors import Mistakes
from dicexl.rules.cells import Grid
from dicexl.rules.hazard.scenario import Hazards, read_hazards
from dicexl.rules.hazard.schedule import hazard_results
from dicexl.rules.npcs import Npc, has_blank_scores, read_npcs, stat_blocks
from dicexl.rules.results import Results
from dicexl.rules.runs import Progress, no_progress
from dicexl.rules.settings import Settings, read_settings
from dicexl.rules.siege.log import siege_results
from dicexl.rules.siege.scenario import Siege, read_siege
from dicexl.rules.tables.finding import Findings, Table, Tables, choose
from dicexl.rules.tables.layouts import EVENTS, FORCES, LEGS, NPCS, PARTY
from dicexl.rules.tables.records import Record, read_records

# About half a minute of work.
_MOST_STEPS = 300_000_000

_Scenario = TypeVar("_Scenario")


@dataclass(frozen=True)
class Campaign:
    settings: Settings
    hazards: Hazards | None
    siege: Siege | None
    npcs: tuple[Npc, ...] | None
    warnings: tuple[str, ...]

    def without_odds(self) -> Campaign:
        return replace(self, settings=replace(self.settings, runs=0))


def read_campaign(grids: Sequence[Grid], has_other_work: bool = False) -> Campaign:
    """Raises every mistake together. `has_other_work` says that the fill is worth doing with no table."""
    tables, findings, doubts = Tables(grids), Findings(), Findings()
    settings = read_settings(grids, tables, findings)

    def section(
        candidates: list[Table], read: Callable[[list[Record], Findings], _Scenario]
    ) -> _Scenario | None:
        """What may be the GM's own list is tried on the side, so that it can't stop the fill."""
        ours = [table for table in candidates if table.is_plainly_ours]
        found = findings if ours else Findings()
        table = choose(ours or candidates, found)
        records = read_records(table, found)
        scenario = read(records, found) if records else None
        if ours:
            return scenario
        if found.mistakes:
            doubts.mistakes += found.mistakes
            place, name = candidates[0].header.place, candidates[0].layout.name
            doubts.warnings.append(
                f"{place}: This was left alone, as it can't be read as {name} ({found.mistakes[0]})"
            )
            return None
        findings.warnings += found.warnings
        return scenario

    def hazards(legs: list[Record], found: Findings) -> Hazards:
        candidates = tables.candidates(PARTY)
        earlier = len(found.mistakes)
        party = read_records(choose(candidates, found), found)
        if not party and len(found.mistakes) == earlier:
            legs[0].mistake(
                "Length", "These Legs need a Party: a table with Name and HP, and a row for each."
            )
        return read_hazards(party, legs, settings)

    def siege(forces: list[Record], found: Findings) -> Siege | None:
        candidates = [table for table in tables.candidates(EVENTS) if table.is_plainly_ours]
        return read_siege(forces, read_records(choose(candidates, found), found), settings)

    campaign = Campaign(
        settings,
        section(tables.candidates(LEGS), hazards),
        section(tables.candidates(FORCES), siege),
        section(list(filter(has_blank_scores, tables.candidates(NPCS))), lambda rows, _: read_npcs(rows)),
        (*findings.warnings, *doubts.warnings),
    )
    if not (campaign.hazards or campaign.siege or campaign.npcs or has_other_work or findings.mistakes):
        findings.mistakes += doubts.mistakes
    if findings.mistakes:
        raise Mistakes(findings.mistakes)
    return campaign


def play(campaign: Campaign, seed: str, progress: Progress = no_progress) -> Results:
    stream, results = Stream(key_bytes(seed)), Results(warnings=campaign.warnings)
    if campaign.hazards and campaign.hazards.routes:
        results += hazard_results(campaign.hazards, campaign.settings, stream, progress, _MOST_STEPS)
    if campaign.siege:
        results += siege_results(campaign.siege, campaign.settings, stream, progress, _MOST_STEPS)
    if campaign.npcs:
        results += stat_blocks(campaign.npcs, stream)
    return results
