"""Each side's likely strength round by round, from where play stands."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from dicexl.dice.stream import Stream
from dicexl.results.rows import SIEGE_ODDS, OddsRow
from dicexl.results.tables import Note, Results, ResultTable
from dicexl.scenes.columns import MAX_ROUNDS
from dicexl.scenes.odds_runs import margin_note
from dicexl.scenes.settings.columns import Settings
from dicexl.scenes.siege.battlefield import Field
from dicexl.scenes.siege.engine import Battle
from dicexl.scenes.siege.model import Siege
from dicexl.wording import percent


@dataclass
class _Tally:
    """One side's runs: how many stood after each round, and how each run ended."""

    standing: dict[int, Counter[int]]
    beaten_in: Counter[int]
    beaten_before_relief: int = 0


def siege_odds(siege: Siege, settings: Settings, start: Field, seed: Stream, runs: Iterable[int]) -> Results:
    battle = Battle(siege, settings, seed.branch("siege odds"), math.inf, for_odds=True)
    rounds = range(start.round + 1, settings.siege_rounds + 1)
    tallies = [_Tally({number: Counter() for number in rounds}, Counter()) for _ in siege.sides]
    falls: dict[str, Counter[int]] = {name: Counter() for name in start.structures}
    endings: Counter[tuple[int, int, int]] = Counter()
    for _ in runs:
        field = start.copy()
        for _ in battle.fight(field):
            for tally, standing in zip(tallies, field.standing):
                tally.standing[field.round][len(standing)] += 1
        endings[field.round, len(field.standing[0]), len(field.standing[1])] += 1
        for name, fell in field.fell.items():
            falls[name][fell] += 1
        for side, tally in enumerate(tallies):
            if field.is_beaten(side):
                tally.beaten_in[field.round] += 1
                tally.beaten_before_relief += any(field.remaining[unit] for unit in field.awaited(side))

    played, last = sum(endings.values()), max(endings)[0]
    # A finished battle keeps its last strengths, so that every round counts every run.
    for (ended, *strengths), count in endings.items():
        for tally, strength in zip(tallies, strengths):
            for number in range(ended + 1, last + 1):
                tally.standing[number][strength] += count
    rows = []
    for number in range(rounds.start, last + 1):
        rows += [_row(number, side, tally, played) for side, tally in zip(siege.sides, tallies)]
        for name, unit in start.structures.items():
            fallen = sum(count for fell, count in falls[name].items() if fell <= number) / played
            rows.append(OddsRow(number, siege.sides[unit.side], None, None, None, None, unit.name, fallen))
    headlines = tuple(_headlines(siege, start, tallies, played, last))
    if both := sum(count for (_, *strengths), count in endings.items() if not any(strengths)):
        headlines += (f"In {percent(both / played)} of runs, nobody is left on either side.",)
    for name, unit in start.structures.items():
        if name not in start.fell:
            usual = f", typically in round {_percentile(falls[name], 50)}" if falls[name] else ""
            headlines += (
                f"{unit.name}: falls in {percent(sum(falls[name].values()) / played)} of runs{usual}.",
            )
    since = f" from the end of round {start.round}" if start.round else ""
    notes = (
        *headlines,
        f"The odds{since} are {margin_note(played)}. Nine runs in ten fall between Low and High.",
    )
    return Results((ResultTable(SIEGE_ODDS, rows, tuple(map(Note, notes))),), headlines)


def _row(number: int, side: str, tally: _Tally, runs: int) -> OddsRow:
    strengths = tally.standing[number]
    mean = sum(strength * count for strength, count in strengths.items()) / runs
    beaten = sum(count for ended, count in tally.beaten_in.items() if ended <= number)
    return OddsRow(number, side, mean, _percentile(strengths, 5), _percentile(strengths, 95), beaten / runs)


def _percentile(counts: Counter[int], share: int) -> int:
    ordered = sorted(counts.elements())
    return ordered[math.ceil(len(ordered) * share / 100) - 1]


def _headlines(siege: Siege, start: Field, tallies: list[_Tally], runs: int, last: int) -> Iterator[str]:
    if not any(tally.beaten_in for tally in tallies):
        yield f"In no run is either side beaten by round {last}."
    for side, (name, tally) in enumerate(zip(siege.sides, tallies)):
        if tally.beaten_in:
            share, usual = percent(sum(tally.beaten_in.values()) / runs), _percentile(tally.beaten_in, 50)
            yield f"{name}: beaten in {share} of runs, typically in round {usual}."
        if 2 * tally.beaten_before_relief > runs:
            due = max(start.due(unit) for unit in start.awaited(side) if start.remaining[unit])
            when = f" in round {due}" if due <= 2 * MAX_ROUNDS else ""
            share = percent(tally.beaten_before_relief / runs)
            yield f"{name}: in most runs ({share}), beaten before the reinforcements arrive{when}."
