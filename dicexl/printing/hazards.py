"""The hazard pages: the routes compared, then each route's schedule."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from dicexl.errors import LimitError
from dicexl.printing.cell_text import Record, Tables, grouped, notes, number, shown, shown_chance
from dicexl.printing.charts import charts
from dicexl.printing.typesetting import Data
from dicexl.results.tables import DOWN, HAZARD_SCHEDULE, HAZARD_SUMMARY, UP, records
from dicexl.results.trends import route_trends
from dicexl.scenes.campaign import Campaign
from dicexl.scenes.hazard.reading import Character
from dicexl.tables.quantities import Rate

MAX_SCHEDULE_ROWS = 5000
MOST_ACROSS = 12
# More lines than this can't be told apart without colour.
_MOST_LINES = 6
_SUMMARY_COLUMNS = (
    "Damage",
    "HP left",
    "Stun",
    "Stun left",
    "Out at",
    "Down at",
    "Chance out",
    "Chance down",
)


def hazard_pages(tables: Tables, campaign: Campaign, warnings: list[str]) -> Data | None:
    summary, schedule = records(tables, HAZARD_SUMMARY), records(tables, HAZARD_SCHEDULE)
    if not summary and not schedule:
        return None
    if max(len(schedule), len(summary)) > MAX_SCHEDULE_ROWS:
        raise LimitError(
            f"A printed hazard schedule can have at most {MAX_SCHEDULE_ROWS:,} rows. "
            "Give a longer Hazard chunk, or keep some routes in another workbook."
        )
    typed = tables[HAZARD_SCHEDULE].typed if schedule else frozenset()
    schedule = [{**row, "Typed": index in typed} for index, row in enumerate(schedule)]
    party = campaign.hazards.party if campaign.hazards else ()
    pages = _HazardPages(tables, campaign, party)
    has_chart = summary and schedule and 0 < len(party) <= _MOST_LINES
    return {
        "method": campaign.settings.hazard_method,
        "comparison": pages.comparison(summary) if summary else None,
        "charts": charts(lambda: route_trends(tables, party), "hazard", warnings, same_height=True)
        if has_chart
        else [],
        "routes": [
            page for route, rows in grouped(schedule, "Route").items() for page in pages.route(route, rows)
        ],
    }


class _HazardPages:
    def __init__(self, tables: Tables, campaign: Campaign, party: Sequence[Character]) -> None:
        self._round = campaign.settings.round
        self._party = {shown(character.name): character for character in party}
        self._headlines = notes(tables, HAZARD_SUMMARY)
        self._remarks = notes(tables, HAZARD_SCHEDULE)
        self._outcomes = {
            (shown(row["Route"]), shown(row["Name"])): row for row in records(tables, HAZARD_SUMMARY)
        }

    def comparison(self, summary: Sequence[Record]) -> Data:
        columns = [name for name in _SUMMARY_COLUMNS if any(row[name] is not None for row in summary)]
        return {
            "columns": columns,
            "notes": self._headlines,
            "routes": [
                {
                    "name": route,
                    "time": _distinct(rows, "Time"),
                    "party": [self._outcome(row, columns) for row in rows],
                }
                for route, rows in grouped(summary, "Route").items()
            ],
        }

    def _outcome(self, row: Record, columns: Sequence[str]) -> Data:
        character, left = self._party.get(shown(row["Name"])), number(row["HP left"])
        return {
            "name": shown(row["Name"]),
            "share": min(1, max(0, left / character.hp)) if character and left is not None else None,
            "cells": [(shown_chance if "Chance" in name else shown)(row[name]) for name in columns],
            "falls": row["Out at"] is not None or row["Down at"] is not None,
        }

    def route(self, route: str, rows: Sequence[Record]) -> list[Data]:
        """A party too large for one page is cut into even parts, with a page for each."""
        names, chunks = list(grouped(rows, "Name")), _chunks(rows)
        across = math.ceil(len(names) / math.ceil(len(names) / MOST_ACROSS))
        zones = [
            (zone, list(group))
            for zone, group in groupby(
                chunks, lambda chunk: [_distinct(list(chunk.values()), name) for name in ("Zone", "Dice")]
            )
        ]
        remarks = [note for note in self._headlines if note.startswith(f"{route} takes ")]
        remarks += [
            note.removeprefix(f"{route}: ") for note in self._remarks if note.startswith(f"{route}: ")
        ]
        return [
            {
                "name": route,
                "notes": remarks,
                "has-stun": any(row["Stun"] is not None for row in rows),
                "has-rolls": any(row["Roll"] is not None for row in rows),
                "has-throws": any(row["Typed"] for row in rows),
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
            "defence": shown(one.defence if one else None),
            "start": [shown(one.hp), shown(one.stun)] if one else ["", ""],
            "recovery": [self._a_minute(one.hp_recovery), self._a_minute(one.stun_recovery)]
            if one
            else ["", ""],
        }

    def _a_minute(self, rate: Rate | None) -> str:
        return f"+{shown(float(rate.per_second(self._round) * 60))}" if rate and rate.amount else ""

    def _chunk(self, chunk: dict[str, Record], names: Sequence[str]) -> Data:
        rows = list(chunk.values())
        return {
            "time": f"{_distinct(rows, 'From')}–{_distinct(rows, 'To')}",
            "rounds": _distinct(rows, "Rounds"),
            "roll": _distinct(rows, "Roll") + "*" * any(row["Typed"] for row in rows),
            "party": [self._harm(chunk[name]) if name in chunk else None for name in names],
        }

    def _harm(self, row: Record) -> Data:
        state = shown(row["State"])
        outcome = self._outcomes.get((shown(row["Route"]), shown(row["Name"])))
        if state == DOWN and row["Damage"] is not None and outcome:
            state = f"{DOWN} {shown(outcome['Down at'])}".strip()
        return {
            "takes": [shown(row["Damage"]), shown(row["Stun"])],
            "left": [shown(row["HP left"]), shown(row["Stun left"])],
            "state": "" if state == UP else state,
        }


def _chunks(rows: Sequence[Record]) -> list[dict[str, Record]]:
    """Each chunk's rows by name. Chunks too short for the clock can share their times, so repeats count."""
    chunks: dict[tuple[str | int, ...], dict[str, Record]] = {}
    seen: Counter[tuple[str, ...]] = Counter()
    for row in rows:
        name, *when = (shown(row[column]) for column in ("Name", "From", "To"))
        seen[name, *when] += 1
        chunks.setdefault((*when, seen[name, *when]), {})[name] = row
    # The GM may have sorted the sheet. Of two times on the clock, the one with fewer digits is the earlier.
    starts = {key: str(key[0]).partition(".") for key in chunks}
    return [chunks[key] for key in sorted(chunks, key=lambda key: (len(starts[key][0]), starts[key]))]


def _distinct(rows: Sequence[Record], column: str) -> str:
    """The value that these rows share, or each of them if the GM changed some."""
    return shown(" / ".join(dict.fromkeys(filter(None, (shown(row[column]) for row in rows)))))
