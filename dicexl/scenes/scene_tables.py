"""Which tables belong to which scene."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from dicexl.errors import LimitError
from dicexl.generators.lists import Lists, lists_in_workbook
from dicexl.scenes.event_columns import EVENTS
from dicexl.scenes.hazard.columns import LEGS, PARTY
from dicexl.scenes.known_tables import find_tables
from dicexl.scenes.npcs.columns import NPCS
from dicexl.scenes.npcs.reading import has_blank_scores
from dicexl.scenes.siege.columns import FORCES
from dicexl.tables.cells import Grid
from dicexl.tables.finding import Findings, Table, choose
from dicexl.tables.names import tell_apart
from dicexl.tables.records import check_header
from dicexl.tables.schema import Schema

MAX_SCENES = 100


class SceneTable(NamedTuple):
    """The Legs, Forces or NPCs that make a scene. The one with no `name` has the plain result names."""

    table: Table
    name: str
    # Whether a mistake in it is only a warning, as it is not the main one or may be the GM's own list.
    is_optional: bool


class SceneTables:
    def __init__(self, grids: Sequence[Grid]) -> None:
        self._grids = grids
        self.finder = finder = find_tables(grids)
        forces = finder.candidates(FORCES)
        self.legs = _scenes(finder.candidates(LEGS))
        self.forces = _scenes(forces) or [
            one._replace(is_optional=True) for one in _scenes(self._with_scores(FORCES))
        ]
        self.npcs = _scenes(list(filter(has_blank_scores, finder.candidates(NPCS))))
        scenes = [*self.legs, *self.forces, *self.npcs]
        if len(scenes) > MAX_SCENES:
            raise LimitError(f"A workbook can have at most {MAX_SCENES} scenes, not {len(scenes)}.")
        main = {one.table.header.grid.name for one in scenes if not one.name}
        # The sheets whose Party, Events and Settings are their scenes' own.
        self.own_sheets = {one.table.header.grid.name for one in scenes if one.name} - main

    @cached_property
    def lists(self) -> Lists:
        return lists_in_workbook(self._grids)

    def party(self, scene: SceneTable, findings: Findings) -> Table | None:
        with_scores = self._with_scores(PARTY)
        candidates = self.finder.candidates(PARTY) or with_scores
        # Where the workbook has one Party, it is the main scene's too, wherever it stands.
        own = [one for one in (*self.finder.complete(PARTY), *with_scores) if _on_sheet_of(one, scene)]
        if own and (scene.name or not choose(self.of_the_workbook(candidates), Findings())):
            return choose(own, findings)
        table = choose(self.of_the_workbook(candidates) or candidates[: len(candidates) == 1], findings)
        if (
            table
            and not table.header.name_rank(PARTY)
            and any(t.header is not table.header for t in with_scores)
        ):
            findings.warnings.append(
                f"{table.header.place}: This was taken for the Party, rather than "
                f"{with_scores[0].header.place}. "
                'To choose, put the party on a sheet named "Party".'
            )
        return table

    def events(self, scene: SceneTable, findings: Findings) -> list[Table]:
        """A sheet may have one table of events by Round, and another by At."""
        incomplete = self.finder.incomplete(EVENTS)
        for table in incomplete:
            if not table.header.name_rank(EVENTS):
                unread = Findings()
                check_header(table, unread)
                findings.warnings += [f"{question} It was left alone." for question in unread.mistakes]
        broken = [table for table in incomplete if table.header.name_rank(EVENTS) and table.is_plainly_ours]
        tables = self.finder.complete(EVENTS) or broken[:1]
        if scene.table.schema is LEGS:
            tables = [table for table in tables if "At" in table.all_columns]
        else:
            tables = [table for table in tables if "Round" in table.columns or "At" not in table.all_columns]
        return (
            [one for one in tables if _on_sheet_of(one, scene)]
            if scene.name
            else self.of_the_workbook(tables)
        )

    def of_the_workbook(self, tables: Sequence[Table]) -> list[Table]:
        return [table for table in tables if table.header.grid.name not in self.own_sheets]

    def _with_scores(self, schema: Schema) -> list[Table]:
        """Tables that list ability scores, and so have the header of NPCs, but nothing to roll."""
        finished = [table.header for table in self.finder.complete(NPCS) if not has_blank_scores(table)]
        return [table for table in self.finder.taken_for_another(schema) if table.header in finished]


def _on_sheet_of(table: Table, scene: SceneTable) -> bool:
    return table.header.grid is scene.table.header.grid


def _scenes(candidates: Sequence[Table]) -> list[SceneTable]:
    """The main scene is the one whose sheet or Excel table has its schema's name, or else the only one."""
    ours = [table for table in candidates if table.is_plainly_ours]
    tables = ours or list(candidates)
    best = max((table.header.name_rank(table.schema) for table in tables), default=0)
    first = [table for table in tables if table.header.name_rank(table.schema) == best]
    if len(first) == 1:
        others = [table for table in ours if table is not first[0]]
        named = zip(others, tell_apart([table.header.grid.name for table in others]))
        return [SceneTable(first[0], "", not ours), *(SceneTable(table, name, True) for table, name in named)]
    names = tell_apart([table.header.grid.name for table in ours])
    return [SceneTable(table, name, False) for table, name in zip(ours, names)]
