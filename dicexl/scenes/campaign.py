"""A whole workbook's tables, read into scenes and played out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from dicexl.budget import SCENE_IN_A_FILL
from dicexl.dice.stream import Stream, key_bytes
from dicexl.errors import Mistakes
from dicexl.results.tables import Results
from dicexl.scenes.hazard.columns import LEGS, PARTY
from dicexl.scenes.hazard.model import Hazards
from dicexl.scenes.hazard.reading import read_hazards
from dicexl.scenes.hazard.report import hazard_results
from dicexl.scenes.known_tables import find_tables
from dicexl.scenes.npcs.columns import NPCS
from dicexl.scenes.npcs.engine import stat_blocks
from dicexl.scenes.npcs.reading import Npc, has_blank_scores, read_npcs
from dicexl.scenes.odds_runs import Progress, no_progress
from dicexl.scenes.settings.columns import Settings
from dicexl.scenes.settings.reading import read_settings
from dicexl.scenes.siege.columns import EVENTS, FORCES
from dicexl.scenes.siege.model import Siege
from dicexl.scenes.siege.reading import read_siege
from dicexl.scenes.siege.report import siege_results
from dicexl.tables.cells import Grid
from dicexl.tables.finding import Findings, Table, choose
from dicexl.tables.records import Record, check_header, read_records
from dicexl.tables.schema import Schema

_Scene = TypeVar("_Scene")


@dataclass(frozen=True)
class Campaign:
    seed: Stream
    settings: Settings
    hazards: Hazards | None
    siege: Siege | None
    npcs: tuple[Npc, ...] | None
    warnings: tuple[str, ...]

    def without_odds(self) -> Campaign:
        return replace(self, settings=replace(self.settings, runs=0))


def read_campaign(grids: Sequence[Grid], seed: str, has_other_work: bool = False) -> Campaign:
    """Raises every mistake together.

    `seed` serves if Settings has none. `has_other_work` says that the fill is worth doing with no table.
    """
    reader = _Reader(grids, seed)
    tables, findings = reader.tables, reader.findings
    hazards = reader.scene(tables.candidates(LEGS), reader.hazards)
    forces = tables.candidates(FORCES)
    siege = reader.scene(forces or reader.with_scores(FORCES), reader.siege, is_doubtful=not forces)
    unrolled = list(filter(has_blank_scores, tables.candidates(NPCS)))
    npcs = reader.scene(unrolled, lambda records, _: read_npcs(records, reader.seed))
    # Settings with nothing to apply to may be a list of the GM's own.
    if hazards or siege or findings.mistakes:
        findings.mistakes += reader.about_settings.mistakes
        findings.warnings += reader.about_settings.warnings
    else:
        findings.warnings += reader.about_settings.mistakes + reader.about_settings.warnings
    if not (hazards or siege or npcs or has_other_work or findings.mistakes):
        findings.mistakes += reader.doubts.mistakes
    if findings.mistakes:
        # A misspelt header is often the cause of the mistakes in the rows.
        raise Mistakes([*findings.mistakes, *(text for text in findings.warnings if "Did you mean" in text)])
    return Campaign(
        reader.seed,
        reader.settings,
        hazards,
        siege,
        npcs,
        tuple(dict.fromkeys([*findings.warnings, *reader.doubts.warnings])),
    )


class _Reader:
    def __init__(self, grids: Sequence[Grid], seed: str) -> None:
        self.tables = find_tables(grids)
        self.findings, self.doubts, self.about_settings = Findings(), Findings(), Findings()
        self.settings = read_settings(grids, self.tables, self.about_settings)
        self.seed = Stream(key_bytes(self.settings.seed or seed))

    def scene(
        self,
        candidates: list[Table],
        read: Callable[[list[Record], Findings], _Scene],
        is_doubtful: bool = False,
    ) -> _Scene | None:
        """Read the best candidate. If it may be the GM's own list, its mistakes don't stop the fill."""
        ours = [table for table in candidates if table.is_plainly_ours and not is_doubtful]
        found = self.findings if ours else Findings()
        records = read_records(choose(ours or candidates, found), found)
        scene = read(records, found) if records else None
        if ours or not candidates:
            return scene
        place, name = candidates[0].header.place, candidates[0].schema.name
        if found.mistakes:
            self.doubts.mistakes += found.mistakes
            self.doubts.warnings.append(
                f"{place}: This was left alone, as it can't be read as {name} ({found.mistakes[0]})"
            )
            return None
        self.findings.warnings += found.warnings
        return scene

    def hazards(self, legs: list[Record], found: Findings) -> Hazards:
        earlier = len(found.mistakes)
        party = read_records(self._party(found), found)
        if not party and len(found.mistakes) == earlier:
            legs[0].mistake(
                "Length", "These Legs need a Party: a table with Name and HP, and a row for each."
            )
        return read_hazards(party, legs, self.settings)

    def with_scores(self, schema: Schema) -> list[Table]:
        """Tables that list ability scores, and so have the header of NPCs, but nothing to roll."""
        finished = [table.header for table in self.tables.complete(NPCS) if not has_blank_scores(table)]
        return [table for table in self.tables.taken_for_another(schema) if table.header in finished]

    def _party(self, found: Findings) -> Table | None:
        with_scores = self.with_scores(PARTY)
        table = choose(self.tables.candidates(PARTY) or with_scores, found)
        if (
            table
            and not table.header.name_rank(PARTY)
            and any(t.header is not table.header for t in with_scores)
        ):
            found.warnings.append(
                f"{table.header.place}: This was taken for the Party, rather than "
                f"{with_scores[0].header.place}. "
                'To choose, put the party on a sheet named "Party".'
            )
        return table

    def siege(self, forces: list[Record], found: Findings) -> Siege | None:
        incomplete = self.tables.incomplete(EVENTS)
        for table in incomplete:
            if not table.header.name_rank(EVENTS):
                unread = Findings()
                check_header(table, unread)
                found.warnings += [f"{question} It was left alone." for question in unread.mistakes]
        broken = [table for table in incomplete if table.header.name_rank(EVENTS) and table.is_plainly_ours]
        candidates = self.tables.complete(EVENTS) or broken[:1]
        return read_siege(forces, read_records(choose(candidates, found), found), self.settings, self.seed)


def play(campaign: Campaign, progress: Progress = no_progress) -> Results:
    stream, results = campaign.seed, Results(warnings=campaign.warnings)
    if campaign.hazards and campaign.hazards.routes:
        results += hazard_results(campaign.hazards, campaign.settings, stream, progress, SCENE_IN_A_FILL)
    if campaign.siege:
        results += siege_results(campaign.siege, campaign.settings, stream, progress, SCENE_IN_A_FILL)
    if campaign.npcs:
        results += stat_blocks(campaign.npcs, stream)
    return results
