"""Walk a route. The schedule is one walk, and the odds are many."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

from dicexl.combat.hit import Hit
from dicexl.combat.methods.exact import exact_total
from dicexl.combat.methods.root import root_harm
from dicexl.dice.stream import Die, Stream
from dicexl.dice.throwing import Thrower
from dicexl.errors import LimitError, Mistakes
from dicexl.scenes.hazard.chunks import Chunk, chunk_hits, cut
from dicexl.scenes.hazard.model import Character, Leg, Route
from dicexl.scenes.hazard.traveller import Capacity, Traveller
from dicexl.scenes.settings.columns import Settings
from dicexl.tables.quantities import Rate


class Crossing(NamedTuple):
    """A chunk just crossed. `damage` is None for those who were down before it."""

    leg: Leg
    start: int
    chunk: Chunk
    roll: int | None
    typed: bool
    damage: Sequence[int | None]


class _ChunkDice:
    def __init__(self, leg: Leg, party: Sequence[Character], stream: Stream) -> None:
        self.damage = Thrower(leg.attack.dice, stream.branch("damage"))
        self.saves = [Die(20, stream.branch("save", character.name)).endless() for character in party]


class _LegDice:
    def __init__(self, leg: Leg, party: Sequence[Character], stream: Stream) -> None:
        self.chance = Die(leg.chance.denominator, stream.branch("chance"))
        self.length = leg.length_dice and Thrower(leg.length_dice, stream.branch("length")).endless()
        self.chunk = cache(lambda number: _ChunkDice(leg, party, stream.branch("chunk", number)))


class Journey:
    """A party on a route. Each walk goes on drawing from the same dice, so each is a new run."""

    def __init__(self, party: Sequence[Character], route: Route, settings: Settings, stream: Stream) -> None:
        self._party, self._route, self._settings = party, route, settings
        rates = [rate for one in party for rate in (one.hp_recovery, one.stun_recovery) if rate]
        times = [rate.period.seconds(settings.round) for rate in rates]
        times += [time for leg in route.legs for time in (leg.seconds, leg.every)]
        self.ticks_a_second = math.lcm(*(time.denominator for time in times))
        self._capacities = [
            (
                self._capacity(one.hp, one.hp_recovery),
                self._capacity(one.stun, one.stun_recovery) if one.stun else None,
            )
            for one in party
        ]
        self._dice = [_LegDice(leg, party, stream.branch(route.name, *leg.key)) for leg in route.legs]
        self._chunks = cache(self._cut)

    def set_out(self) -> list[Traveller]:
        return [Traveller(hp, stun, self._settings.stun_multiplier) for hp, stun in self._capacities]

    def walk(self, travellers: Sequence[Traveller], method: str) -> Iterator[Crossing]:
        start = 0
        for leg, dice in zip(self._route.legs, self._dice):
            if dice.chance.take(1)[0] > leg.chance.numerator:
                continue
            chunks = self._chunks(leg, max(0, next(dice.length)) if dice.length else 1)
            for number, chunk in enumerate(chunks, 1):
                endure = self._every_hit if method == "rolled" else partial(self._one_roll, method)
                yield endure(travellers, leg, dice.chunk(number), number, start, chunk)
            start += chunks[-1].end if chunks else 0

    def _every_hit(
        self,
        travellers: Sequence[Traveller],
        leg: Leg,
        dice: _ChunkDice,
        number: int,
        start: int,
        chunk: Chunk,
    ) -> Crossing:
        totals = dice.damage.totals(len(chunk.hit_times))
        damage: list[int | None] = [None] * len(travellers)
        for index, traveller in enumerate(travellers):
            if traveller.down_at is None:
                hit = leg.hits[index]
                hits = list(hit.harms(totals, dice.saves[index])) if hit else [0] * len(totals)
                if chunk.part_hit:
                    hits[-1] = hits[-1] * chunk.part_hit.numerator // chunk.part_hit.denominator
                lost = list(accumulate(hits, initial=0))
                traveller.endure(start, chunk, lost, traveller.stuns_from(lost) if traveller.stun else ())
                damage[index] = lost[-1]
        return Crossing(leg, start, chunk, None, False, damage)

    def _one_roll(
        self,
        method: str,
        travellers: Sequence[Traveller],
        leg: Leg,
        dice: _ChunkDice,
        number: int,
        start: int,
        chunk: Chunk,
    ) -> Crossing:
        roll, extra_roll = dice.damage.totals(2)
        typed = number <= len(leg.throws)
        if typed:
            roll = leg.throws[number - 1]
        damage: list[int | None] = [None] * len(travellers)
        for index, (traveller, hit) in enumerate(zip(travellers, leg.hits)):
            if traveller.down_at is not None:
                continue
            if hit is None:
                total = 0
            elif method == "exact":
                total = _exact_damage(leg, hit, chunk.rounds, roll)
            elif method == "root+1" and chunk.rounds > 1:
                total = root_harm(hit, chunk.rounds - 1, roll)
                total += next(hit.harms([extra_roll], dice.saves[index]))
            else:
                total = root_harm(hit, chunk.rounds, roll)
            stun = traveller.stuns_from([total])[0]
            traveller.endure(start, chunk, _evenly(total, chunk), _evenly(stun, chunk))
            damage[index] = total
        return Crossing(leg, start, chunk, roll, typed, damage)

    def _ticks(self, seconds: Fraction) -> int:
        return int(seconds * self.ticks_a_second)

    def _capacity(self, most: int, recovery: Rate | None) -> Capacity:
        if recovery is None:
            return Capacity(most, 0, 1, 1)
        period = self._ticks(recovery.period.seconds(self._settings.round))
        return Capacity(most, *recovery.amount.as_integer_ratio(), period)

    def _cut(self, leg: Leg, length_roll: int) -> list[Chunk]:
        seconds = leg.seconds * length_roll
        return cut(
            self._ticks(seconds), self._ticks(leg.every), chunk_hits(seconds, leg.every, self._settings)
        )


def _exact_damage(leg: Leg, hit: Hit, rounds: Fraction, roll: int) -> int:
    try:
        return exact_total(hit, rounds, roll)
    except LimitError as refusal:
        raise Mistakes([f"{leg.place}: {refusal}"]) from None


def _evenly(total: int, chunk: Chunk) -> list[int]:
    start, length = chunk.start, chunk.end - chunk.start
    return [total * (time - start) // length for time in (start, *chunk.hit_times)]
