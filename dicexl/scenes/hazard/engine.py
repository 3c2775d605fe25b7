"""Walk a route. The schedule is one walk, and the odds are many."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

from dicexl.combat.methods.exact import exact_total
from dicexl.combat.methods.root import root_harm
from dicexl.dice.stream import Die, Stream
from dicexl.dice.throwing import Thrower
from dicexl.errors import LimitError, Mistakes
from dicexl.scenes.hazard.chunks import Chunk, chunk_hits, cut
from dicexl.scenes.hazard.model import Character, Leg, Route
from dicexl.scenes.hazard.wounds import Capacity, Traveller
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
    def __init__(self, leg: Leg, party: Sequence[Character], stream: Stream, number: int) -> None:
        stream = stream.branch("chunk", number)
        self.leg, self.own_throw = leg, leg.throws[number - 1] if number <= len(leg.throws) else None
        self.damage = Thrower(leg.attack.dice, stream.branch("damage"))
        self.saves = [Die(20, stream.branch("save", character.name)).endless() for character in party]


class _LegDice:
    def __init__(self, leg: Leg, party: Sequence[Character], stream: Stream) -> None:
        self.chance = Die(leg.chance.denominator, stream.branch("chance"))
        self.length = leg.length_dice and Thrower(leg.length_dice, stream.branch("length")).endless()
        self.chunk = cache(partial(_ChunkDice, leg, party, stream))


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
        start, cross = 0, _with_every_hit if method == "rolled" else partial(_with_one_roll, method)
        for leg, dice in zip(self._route.legs, self._dice):
            if dice.chance.take(1)[0] > leg.chance.numerator:
                continue
            chunks = self._chunks(leg, max(0, next(dice.length)) if dice.length else 1)
            for number, chunk in enumerate(chunks, 1):
                yield cross(travellers, dice.chunk(number), start, chunk)
            start += chunks[-1].end if chunks else 0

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


def _with_every_hit(travellers: Sequence[Traveller], dice: _ChunkDice, start: int, chunk: Chunk) -> Crossing:
    totals = dice.damage.totals(len(chunk.hit_times))
    damage: list[int | None] = [None] * len(travellers)
    for index, (traveller, hit) in enumerate(zip(travellers, dice.leg.hits)):
        if traveller.down_at is None:
            hits = list(hit.harms(totals, dice.saves[index])) if hit else [0] * len(totals)
            if chunk.part_hit:
                hits[-1] = hits[-1] * chunk.part_hit.numerator // chunk.part_hit.denominator
            lost = list(accumulate(hits, initial=0))
            traveller.endure(start, chunk, lost, traveller.stuns_from(lost) if traveller.stun else ())
            damage[index] = lost[-1]
    return Crossing(dice.leg, start, chunk, None, False, damage)


def _with_one_roll(
    method: str, travellers: Sequence[Traveller], dice: _ChunkDice, start: int, chunk: Chunk
) -> Crossing:
    drawn, extra_roll = dice.damage.totals(2)
    roll = drawn if dice.own_throw is None else dice.own_throw
    damage: list[int | None] = [None] * len(travellers)
    for index, (traveller, hit) in enumerate(zip(travellers, dice.leg.hits)):
        if traveller.down_at is not None:
            continue
        if hit is None:
            total = 0
        elif method == "exact":
            try:
                total = exact_total(hit, chunk.rounds, roll)
            except LimitError as refusal:
                raise Mistakes([f"{dice.leg.place}: {refusal}"]) from None
        elif method == "root+1" and chunk.rounds > 1:
            total = root_harm(hit, chunk.rounds - 1, roll) + next(hit.harms([extra_roll], dice.saves[index]))
        else:
            total = root_harm(hit, chunk.rounds, roll)
        traveller.endure(
            start, chunk, _evenly(total, chunk), _evenly(traveller.stuns_from([total])[0], chunk)
        )
        damage[index] = total
    return Crossing(dice.leg, start, chunk, roll, dice.own_throw is not None, damage)


def _evenly(total: int, chunk: Chunk) -> list[int]:
    start, length = chunk.start, chunk.end - chunk.start
    return [total * (time - start) // length for time in (start, *chunk.hit_times)]
