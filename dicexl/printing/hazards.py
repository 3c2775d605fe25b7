"""The hazard pages: the routes compared, then each route's schedule."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import groupby

from dicexl.combat.events import DOWN, UP
from dicexl.errors import LimitError
from dicexl.printing.cell_text import grouped, notes, number, shown, shown_chance
from dicexl.printing.charts import charts
from dicexl.printing.typesetting import Data
from dicexl.results.chart_lines import route_trends
from dicexl.results.rows import HAZARD_SCHEDULE, HAZARD_SUMMARY, ScheduleRow, SummaryRow
from dicexl.results.tables import Results
from dicexl.results.text_values import Clock
from dicexl.scenes.campaign import Campaign
from dicexl.scenes.hazard.model import Character
from dicexl.tables.quantities import Rate

MAX_SCHEDULE_ROWS = 5000
MOST_ACROSS = 12
# More lines than this can't be told apart without colour.
_MOST_LINES = 6
_SUMMARY_COLUMNS = "Damage, HP left, Stun, Stun left, Out at, Down at, Chance out, Chance down"


def hazard_pages(results: Results, campaign: Campaign, warnings: list[str]) -> Data | None:
    summary, schedule = results[HAZARD_SUMMARY].rows, results[HAZARD_SCHEDULE].rows
    if not summary and not schedule:
        return None
    if max(len(schedule), len(summary)) > MAX_SCHEDULE_ROWS:
        raise LimitError(
            f"A printed hazard schedule can have at most {MAX_SCHEDULE_ROWS:,} rows. "
            "Give a longer Hazard chunk, or keep some routes in another workbook."
        )
    party = campaign.hazards.party if campaign.hazards else ()
    pages = _HazardPages(results, campaign, party)
    trends = partial(route_trends, results, {character.name: character.hp for character in party})
    has_chart = summary and schedule and 0 < len(party) <= _MOST_LINES
    return {
        "method": campaign.settings.hazard_method,
        "comparison": pages.comparison(summary) if summary else None,
        "charts": charts(trends, "hazard", warnings, same_height=True) if has_chart else [],
        "routes": [
            page
            for route, rows in grouped(schedule, lambda row: row.route).items()
            for page in pages.route(route, rows)
        ],
    }


class _HazardPages:
    def __init__(self, results: Results, campaign: Campaign, party: Sequence[Character]) -> None:
        self._round = campaign.settings.round
        self._party = {shown(character.name): character for character in party}
        self._summary, self._schedule = results[HAZARD_SUMMARY], results[HAZARD_SCHEDULE]
        self._outcomes = {(shown(row.route), shown(row.name)): row for row in self._summary.rows}

    def comparison(self, summary: Sequence[SummaryRow]) -> Data:
        lines = list(map(HAZARD_SUMMARY.by_header, summary))
        columns = [
            name for name in _SUMMARY_COLUMNS.split(", ") if any(line[name] is not None for line in lines)
        ]
        return {
            "columns": columns,
            "notes": notes(self._summary),
            "routes": [
                {
                    "name": route,
                    "time": _distinct(row.time for row in rows),
                    "party": [self._outcome(row, columns) for row in rows],
                }
                for route, rows in grouped(summary, lambda row: row.route).items()
            ],
        }

    def _outcome(self, row: SummaryRow, columns: Sequence[str]) -> Data:
        character, left = self._party.get(shown(row.name)), number(row.hp_left)
        cells = HAZARD_SUMMARY.by_header(row)
        return {
            "name": shown(row.name),
            "share": min(1, max(0, left / character.hp)) if character and left is not None else None,
            "cells": [(shown_chance if "Chance" in name else shown)(cells[name]) for name in columns],
            "falls": row.out_at is not None or row.down_at is not None,
        }

    def route(self, route: str, rows: Sequence[ScheduleRow]) -> list[Data]:
        """A party too large for one page is cut into even parts, with a page for each."""
        names, chunks = list(grouped(rows, lambda row: row.name)), _chunks(rows)
        across = math.ceil(len(names) / math.ceil(len(names) / MOST_ACROSS))
        zones = [(zone, list(group)) for zone, group in groupby(chunks, _zone_and_dice)]
        remarks = notes(self._summary, route)
        remarks += [note.removeprefix(f"{route}: ") for note in notes(self._schedule, route)]
        return [
            {
                "name": route,
                "notes": remarks,
                "has-stun": any(row.stun is not None for row in rows),
                "has-rolls": any(row.roll is not None for row in rows),
                "has-throws": any(row.is_own_throw for row in rows),
                "party": [self._start(name) for name in part],
                "zones": [
                    {"name": zone, "dice": dice, "chunks": [self._chunk(chunk, part) for chunk in group]}
                    for (zone, dice), group in zones
                ],
            }
            for part in (names[first : first + across] for first in range(0, len(names), across))
        ]

    def _start(self, name: str) -> Data:
        one = self._party.get(name)
        return {
            "name": name,
            "defence": shown((one.defences.defence.usual or 0) if one else None),
            "start": [shown(one.hp), shown(one.stun)] if one else ["", ""],
            "recovery": [self._a_minute(one.hp_recovery), self._a_minute(one.stun_recovery)]
            if one
            else ["", ""],
        }

    def _a_minute(self, rate: Rate | None) -> str:
        return f"+{shown(float(rate.per_second(self._round) * 60))}" if rate and rate.amount else ""

    def _chunk(self, chunk: dict[str, ScheduleRow], names: Sequence[str]) -> Data:
        rows = list(chunk.values())
        return {
            "time": f"{_distinct(row.from_ for row in rows)}–{_distinct(row.to for row in rows)}",
            "rounds": _distinct(row.rounds for row in rows),
            "roll": _distinct(row.roll for row in rows) + "*" * any(row.is_own_throw for row in rows),
            "party": [self._harm(chunk[name]) if name in chunk else None for name in names],
        }

    def _harm(self, row: ScheduleRow) -> Data:
        state = shown(row.state)
        outcome = self._outcomes.get((shown(row.route), shown(row.name)))
        if state == DOWN and row.damage is not None and outcome:
            state = f"{DOWN} {shown(outcome.down_at)}".strip()
        return {
            "takes": [shown(row.damage), shown(row.stun)],
            "left": [shown(row.hp_left), shown(row.stun_left)],
            "state": "" if state == UP else state,
        }


def _chunks(rows: Sequence[ScheduleRow]) -> list[dict[str, ScheduleRow]]:
    """Each chunk's rows by name. Chunks too short for the clock can share their times, so repeats count."""
    chunks: dict[tuple[object, ...], dict[str, ScheduleRow]] = {}
    seen: Counter[tuple[object, ...]] = Counter()
    # The GM may have sorted the sheet.
    for row in sorted(rows, key=lambda row: row.from_.tenths if isinstance(row.from_, Clock) else math.inf):
        seen[row.name, row.from_, row.to] += 1
        chunks.setdefault((row.from_, row.to, seen[row.name, row.from_, row.to]), {})[shown(row.name)] = row
    return list(chunks.values())


def _zone_and_dice(chunk: Mapping[str, ScheduleRow]) -> tuple[str, str]:
    return _distinct(row.zone for row in chunk.values()), _distinct(row.dice for row in chunk.values())


def _distinct(values: Iterable[object]) -> str:
    """The value that a chunk's rows share, or each of them if the GM changed some."""
    return shown(" / ".join(dict.fromkeys(filter(None, map(shown, values)))))
