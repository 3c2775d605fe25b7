"""How often each route leaves characters out or down, and which route is safest."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dicexl.combat.hit_throwing import effort_of
from dicexl.scenes.hazard.chunks import chunk_hits
from dicexl.scenes.hazard.engine import Standpoint, Walk
from dicexl.scenes.hazard.journey import Journey
from dicexl.scenes.hazard.model import Hazards
from dicexl.scenes.settings.columns import Settings
from dicexl.wording import percent

_STEPS_AN_EVENT = 300


@dataclass(frozen=True)
class RouteOdds:
    route: str
    out: Sequence[float]
    down: Sequence[float]
    anyone_out: float
    anyone_down: float
    mean_damage: float


def steps_a_run(hazards: Hazards, settings: Settings) -> float:
    party = len(hazards.party)
    steps = 0.0
    for leg in (leg for route in hazards.routes for one in route.path for leg in one.legs):
        hits = math.ceil(leg.longest / leg.every)
        chunks = math.ceil(hits / chunk_hits(leg.longest, leg.every, settings))
        each = effort_of(leg.attack) + 4 * party * len(leg.attack.parts)
        steps += hits * each + chunks * 50 * (1 + party) + _STEPS_AN_EVENT * bool(hazards.events)
    return steps + _STEPS_AN_EVENT * party * len(hazards.events) * len(hazards.routes) / 2


def route_odds(journey: Journey, start: Standpoint | None, runs: Iterable[int]) -> RouteOdds:
    """From a `start`, a fall counts only if it still holds then, or is yet to come."""
    for one in start.travellers if start else ():
        one.down_at, one.out_at = one.down_at if one.fate else None, one.out_at if one.was_out else None
    outs, downs, damage = [], [], 0
    for _ in runs:
        walk = Walk(journey, True, start)
        for route in journey.path:
            for crossing in walk.along(route):
                damage += sum([total[0] for total in crossing.totals if total])
        outs.append([traveller.out_at is not None for traveller in walk.travellers])
        downs.append([traveller.down_at is not None for traveller in walk.travellers])
    played = len(outs)
    return RouteOdds(
        journey.path[-1].name,
        [sum(character) / played for character in zip(*outs)],
        [sum(character) / played for character in zip(*downs)],
        sum(map(any, outs)) / played,
        sum(map(any, downs)) / played,
        damage / played,
    )


def risk(odds: RouteOdds, with_stun: bool) -> str:
    down = f"someone goes down in {percent(odds.anyone_down)} of runs"
    return f"{down}, and out in {percent(odds.anyone_out)}" if with_stun else down


def safest(routes: Sequence[RouteOdds], runs: int) -> str:
    best, second = sorted(
        routes, key=lambda odds: (odds.anyone_down, sum(odds.down), odds.anyone_out, odds.mean_damage)
    )[:2]
    spread = sum(odds.anyone_down * (1 - odds.anyone_down) for odds in (best, second))
    too_close = second.anyone_down - best.anyone_down < 1.96 * math.sqrt(spread / runs)
    return f"Safest route: {best.route}" + (
        f", though {second.route} is within the margin." if too_close else "."
    )
