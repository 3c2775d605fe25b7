"""The lines that charts draw, read from the result tables."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dicexl.results.tables import (
    DOWN,
    HAZARD_SCHEDULE,
    HAZARD_SUMMARY,
    SIEGE_LOG,
    SIEGE_ODDS,
    ResultTable,
    records,
)
from dicexl.scenes.hazard.reading import Character
from dicexl.scenes.siege.reading import Siege
from dicexl.tables.quantities import clock_seconds

Point = tuple[float, float]


class Line(NamedTuple):
    name: str
    points: Sequence[Point]
    # Lines of one group share a colour; a range line is one edge of the likely range.
    group: int
    is_range: bool = False


class Trend(NamedTuple):
    title: str
    across: str
    up: str
    lines: Sequence[Line]


def route_trends(tables: Mapping[str, ResultTable], party: Sequence[Character]) -> list[Trend]:
    """For each route, everyone's HP at the end of each chunk, until they go down."""
    down_at = {(row["Route"], row["Name"]): row["Down at"] for row in records(tables, HAZARD_SUMMARY)}
    routes: dict[str, dict[str, list[Point]]] = defaultdict(
        lambda: {one.name: [(0, one.hp)] for one in party}
    )
    for row in records(tables, HAZARD_SCHEDULE):
        if row["Damage"] is not None:
            time = down_at[row["Route"], row["Name"]] if row["State"] == DOWN else row["To"]
            routes[row["Route"]][row["Name"]].append(
                (round(clock_seconds(time) / 60, 3), max(0, row["HP left"]))
            )
    return [
        Trend(route, "Minutes", "HP left", [Line(*line, group) for group, line in enumerate(lines.items())])
        for route, lines in routes.items()
    ]


def strength_trends(tables: Mapping[str, ResultTable], siege: Siege) -> list[Trend]:
    """Each side's strength in this battle, and the edges of its likely range if there are odds.

    Each has a chart of its own, since 25 defenders would be a flat line under 200 archers.
    """
    standing: dict[str, Counter[int]] = {side: Counter({0: 0}) for side in siege.sides}
    for unit in siege.units:
        standing[siege.sides[unit.side]][0] += len(unit.figures) if unit.arrives == 1 else 0
    for row in records(tables, SIEGE_LOG):
        standing[row["Side"]][row["Round"]] += row["Standing"]
    trends = []
    for group, (side, by_round) in enumerate(standing.items()):
        lines = [Line(side, list(by_round.items()), group)]
        odds = [row for row in records(tables, SIEGE_ODDS) if row["Side"] == side]
        for edge in ("Low", "High") if odds else ():
            start = odds[0]["Round"] - 1
            points = [(start, by_round[start]), *((row["Round"], row[edge]) for row in odds)]
            lines.append(Line(f"{side}, {edge.lower()}", points, group, is_range=True))
        trends.append(Trend(side, "Round", "Standing", lines))
    return trends
