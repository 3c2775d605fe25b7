"""How often each route leaves characters out or down, and which route is safest."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dicexl.combat.hit_throwing import effort_of
from dicexl.dice.stream import Stream
from dicexl.scenes.hazard.chunks import chunk_hits
from dicexl.scenes.hazard.engine import Journey
from dicexl.scenes.hazard.model import Hazards, Route
from dicexl.scenes.settings.columns import Settings
from dicexl.wording import percent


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
    for leg in (leg for route in hazards.routes for leg in route.legs):
        hits = math.ceil(leg.longest / leg.every)
        chunks = math.ceil(hits / chunk_hits(leg.longest, leg.every, settings))
        steps += hits * (effort_of(leg.attack) + 4 * party * len(leg.attack.parts)) + chunks * 50 * (
            1 + party
        )
    return steps


def route_odds(
    hazards: Hazards, route: Route, settings: Settings, seed: Stream, runs: Iterable[int]
) -> RouteOdds:
    journey = Journey(hazards.party, route, settings, seed.branch("hazard odds"))
    outs, downs, damage = [], [], 0
    for _ in runs:
        travellers = journey.set_out()
        for crossing in journey.walk(travellers, "rolled"):
            damage += sum([total[0] for total in crossing.totals if total])
        outs.append([traveller.out_at is not None for traveller in travellers])
        downs.append([traveller.down_at is not None for traveller in travellers])
    played = len(outs)
    return RouteOdds(
        route.name,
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
