"""The hazard schedule and its summary."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from dicexl.budget import Budget
from dicexl.combat.events import DOWN, OUT, UP
from dicexl.combat.methods.root import root_error, root_harm
from dicexl.dice.stream import Stream
from dicexl.results.rows import HAZARD_SCHEDULE, HAZARD_SUMMARY, ScheduleRow, SummaryRow
from dicexl.results.tables import Note, Results, ResultTable
from dicexl.results.text_values import Clock
from dicexl.scenes.hazard.engine import Crossing, Journey
from dicexl.scenes.hazard.model import Hazards, Leg, Route
from dicexl.scenes.hazard.odds import RouteOdds, risk, route_odds, safest, steps_a_run
from dicexl.scenes.hazard.wounds import Traveller
from dicexl.scenes.odds_runs import Progress, margin_note, plan_runs
from dicexl.scenes.settings.columns import Settings
from dicexl.tables.values import plain
from dicexl.wording import counted, listed, percent

_TOO_MANY_HITS = "These routes have too many hits for the limit on one calculation; raise Every."
_SCHEDULE_NOTE = (
    "Damage is the whole chunk's, even for someone who goes down partway. By hand is the pencil method "
    "with the same roll. Out means that Stun was at 0 or less at some moment of the chunk."
)


def hazard_results(
    hazards: Hazards, settings: Settings, seed: Stream, progress: Progress, most_steps: int
) -> Results:
    steps = steps_a_run(hazards, settings)
    Budget(_TOO_MANY_HITS, most_steps).spend(steps)
    runs, warnings = plan_runs(settings.runs, steps, "hazard")
    walks = [_Walk(hazards, route, settings, seed) for route in hazards.routes]
    odds = [
        route_odds(hazards, route, settings, seed, progress(range(runs), route.name)) if runs else None
        for route in hazards.routes
    ]
    headlines = [Note(walk.headline(chances), walk.route.name) for walk, chances in zip(walks, odds)]
    if len(walks) > 1:
        by_this_roll = f"Safest route with these rolls: {min(walks, key=_Walk.harm).route.name}."
        headlines.append(Note(safest(list(filter(None, odds)), runs) if runs else by_this_roll))
    margin = [Note(f"The chances are {margin_note(runs)}. They ignore your own throws.")] if runs else []
    rows = [row for walk in walks for row in walk.rows]
    schedule_notes = (Note(_SCHEDULE_NOTE), *(note for walk in walks for note in walk.notes))
    summary = [row for walk, chances in zip(walks, odds) for row in walk.summary(chances)]
    return Results(
        (
            ResultTable(HAZARD_SUMMARY, summary, (*headlines, *margin)),
            ResultTable(HAZARD_SCHEDULE, rows, schedule_notes),
        ),
        tuple(headline.text for headline in headlines),
        (*(warning for walk in walks for warning in walk.warnings), *warnings),
    )


class _Walk:
    """The one walk of a route that the seed gives."""

    def __init__(self, hazards: Hazards, route: Route, settings: Settings, seed: Stream) -> None:
        self.route, self._party, self._settings = route, hazards.party, settings
        self._journey = Journey(hazards.party, route, settings, seed.branch("hazard"))
        self._travellers = self._journey.set_out()
        self._damage, self._stun = [0] * len(self._party), [0] * len(self._party)
        self._time = 0
        legs = (leg for any_route in hazards.routes for leg in any_route.legs)
        self._deals_stun = settings.stun_multiplier is not None or any(leg.attack.style for leg in legs)
        self.rows: list[ScheduleRow] = []
        crossings = [
            self._record(crossing)
            for crossing in self._journey.walk(self._travellers, settings.hazard_method)
        ]
        chunks = Counter(crossing.leg for crossing in crossings)
        self.notes = [
            Note(
                f"{route.name}: {leg.zone} (a {percent(float(leg.chance))} chance) did not happen.",
                route.name,
            )
            for leg in route.legs
            if leg.chance < 1 and not chunks[leg]
        ]
        self.warnings = [*self._unused_throws(chunks), *self._root_warnings(crossings)]

    def _record(self, crossing: Crossing) -> Crossing:
        leg, chunk = crossing.leg, crossing.chunk
        self._time = crossing.start + chunk.end
        times = self._clock(crossing.start + chunk.start), self._clock(self._time)
        for index, (traveller, total) in enumerate(zip(self._travellers, crossing.totals)):
            hit, damage, by_hand, stun = leg.hits[index], None, None, None
            if total is not None:
                damage = total[0]
                self._damage[index] += damage
                if crossing.roll is not None:
                    by_hand = root_harm(hit, chunk.rounds, crossing.roll).hp if hit else 0
                if self._loses_stun(traveller):
                    stun = total[1]
                    self._stun[index] += stun
            state = DOWN if traveller.down_at is not None else OUT if traveller.was_out else UP
            what = self.route.name, leg.zone, self._party[index].name, *times, leg.attack.dice.text
            harm = damage, by_hand, stun, *_points_left(traveller), state
            temp_hp = traveller.temp_hp if self._party[index].temp_hp else None
            self.rows.append(
                ScheduleRow(*what, plain(chunk.rounds), crossing.roll, *harm, temp_hp, crossing.typed)
            )
        return crossing

    def summary(self, odds: RouteOdds | None) -> Iterator[SummaryRow]:
        for index, traveller in enumerate(self._travellers):
            loses_stun = self._loses_stun(traveller)
            yield SummaryRow(
                self.route.name,
                self._party[index].name,
                self._clock(self._time),
                self._damage[index],
                self._stun[index] if loses_stun else None,
                *_points_left(traveller),
                self._clock(traveller.out_at) if traveller.out_at else None,
                self._clock(traveller.down_at) if traveller.down_at else None,
                odds.out[index] if odds and loses_stun else None,
                odds.down[index] if odds else None,
            )

    def headline(self, odds: RouteOdds | None) -> str:
        falls = [
            f"{character.name} is {DOWN if traveller.down_at else OUT} at {self._clock(time)}"
            for character, traveller in zip(self._party, self._travellers)
            if (time := traveller.down_at or traveller.out_at)
        ]
        outcome = (
            f"{len(falls)} are out or down" if len(falls) > 4 else listed(falls or ["everyone gets through"])
        )
        chances = f" Over all, {risk(odds, any(map(self._loses_stun, self._travellers)))}." if odds else ""
        return f"{self.route.name} takes {self._clock(self._time)}; {outcome}.{chances}"

    def harm(self) -> tuple[int, int, int]:
        travellers = self._travellers
        downs, outs = [one.down_at for one in travellers], [one.out_at for one in travellers]
        return sum(map(bool, downs)), sum(map(bool, outs)), sum(self._damage)

    def _loses_stun(self, traveller: Traveller) -> bool:
        return traveller.stun is not None and self._deals_stun

    def _clock(self, ticks: int) -> Clock:
        return Clock.at(Fraction(ticks, self._journey.ticks_a_second))

    def _unused_throws(self, chunks: Counter[Leg]) -> Iterator[str]:
        for leg in self.route.legs:
            if leg.throws and self._settings.hazard_method == "rolled":
                yield f"{leg.throws_place}: Your throws were not used, as the method rolled throws every hit."
            elif len(leg.throws) > chunks[leg]:
                why = f"came out {counted(chunks[leg], 'chunk')} long" if chunks[leg] else "did not happen"
                yield f"{leg.throws_place}: Not all of your throws were used, as this leg {why}."

    def _root_warnings(self, crossings: Sequence[Crossing]) -> Iterator[str]:
        method = self._settings.hazard_method
        errors: dict[tuple[Leg, str], dict[str, str]] = {}
        for crossing in crossings if method.startswith("root") else ():
            for character, hit in zip(self._party, crossing.leg.hits):
                if hit and (error := root_error(hit, crossing.chunk.rounds, method == "root+1")):
                    errors.setdefault((crossing.leg, error[0]), {}).setdefault(character.name, error[1])
        for (leg, verb), by_name in errors.items():
            who = listed([f"{name} ({means})" for name, means in by_name.items()])
            yield f"{leg.place}: Root {verb} a chunk's damage here for {who}. The method exact does not."


def _points_left(traveller: Traveller) -> tuple[int, int | None]:
    return traveller.hp.left, traveller.stun.left if traveller.stun else None
