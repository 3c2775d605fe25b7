"""The lines that charts draw, read from the result tables."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dicexl.combat.events import DOWN
from dicexl.results.rows import HAZARD_SCHEDULE, HAZARD_SUMMARY, SIEGE_LOG, SIEGE_ODDS
from dicexl.results.tables import Results

Point = tuple[float, float]


class Line(NamedTuple):
    name: str
    points: Sequence[Point]
    # Lines of one group share a colour; a range line is one edge of the likely range.
    group: int
    is_range: bool = False


class Trend(NamedTuple):
    """One chart: its title, the names of its axes, and its lines."""

    title: str
    across: str
    up: str
    lines: Sequence[Line]


def route_trends(results: Results, starting_hp: Mapping[str, int]) -> list[Trend]:
    """For each route, everyone's HP at the end of each chunk, until they go down."""
    down_at = {(row.route, row.name): row.down_at for row in results[HAZARD_SUMMARY].rows}
    routes: dict[str, dict[str, list[Point]]] = defaultdict(
        lambda: {name: [(0, hp)] for name, hp in starting_hp.items()}
    )
    for row in results[HAZARD_SCHEDULE].rows:
        if row.damage is not None:
            time = (down_at[row.route, row.name] if row.state == DOWN else None) or row.to
            routes[row.route][row.name].append((round(time.minutes, 3), max(0, row.hp_left)))
    return [
        Trend(route, "Minutes", "HP left", [Line(*line, group) for group, line in enumerate(lines.items())])
        for route, lines in routes.items()
    ]


def strength_trends(results: Results, starting_strength: Mapping[str, int]) -> list[Trend]:
    """Each side's strength in this battle, and the edges of its likely range if there are odds.

    Each has a chart of its own, since 25 defenders would be a flat line under 200 archers.
    """
    standing = {side: Counter({0: strength}) for side, strength in starting_strength.items()}
    for row in results[SIEGE_LOG].rows:
        standing[row.side][row.round] += row.standing
    trends = []
    for group, (side, by_round) in enumerate(standing.items()):
        lines = [Line(side, list(by_round.items()), group)]
        odds = [row for row in results[SIEGE_ODDS].rows if row.side == side]
        for edge in ("low", "high") if odds else ():
            start = odds[0].round - 1
            points = [(start, by_round[start]), *((row.round, getattr(row, edge)) for row in odds)]
            lines.append(Line(f"{side}, {edge}", points, group, is_range=True))
        trends.append(Trend(side, "Round", "Standing", lines))
    return trends
