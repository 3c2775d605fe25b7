"""Walk a route. The schedule is one walk, and the odds are many."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate, repeat
from operator import itemgetter
from typing import NamedTuple

from dicexl.combat.attack import critical
from dicexl.combat.hit import Harm
from dicexl.combat.hit_throwing import NO_HARM, Luck, thrower_of, throwers
from dicexl.combat.methods.exact import exact_harm
from dicexl.combat.methods.root import root_harm
from dicexl.combat.rules import Rules
from dicexl.dice.stream import Die, Stream
from dicexl.dice.throwing import Thrower
from dicexl.errors import LimitError, Mistakes
from dicexl.scenes.hazard.chunks import Chunk, chunk_hits, cut
from dicexl.scenes.hazard.model import Character, Leg, Route
from dicexl.scenes.hazard.wounds import Capacity, Traveller
from dicexl.scenes.settings.columns import Settings
from dicexl.tables.quantities import Rate

_HP, _STUN = itemgetter(0), itemgetter(1)
# The totals of ordinary hits, and of critical ones if the attack is rolled to hit.
_Throws = tuple[list[Sequence[int]], list[Sequence[int]]]


class Crossing(NamedTuple):
    """A chunk just crossed, with each character's damage and Stun; None for those who were down before it."""

    leg: Leg
    start: int
    chunk: Chunk
    roll: int | None
    typed: bool
    totals: Sequence[tuple[int, int] | None]


class _ChunkDice:
    def __init__(
        self, leg: Leg, party: Sequence[Character], rules: Rules, stream: Stream, number: int
    ) -> None:
        stream = stream.branch("chunk", number)
        self.leg, self.own_throw = leg, leg.throws[number - 1] if number <= len(leg.throws) else None
        self._damage = throwers(leg.attack, rules, stream.branch("damage"))
        self._criticals = throwers(critical(leg.attack, rules.criticals), rules, stream.branch("critical"))
        self._targets = [
            hit and (thrower_of(hit), Luck(leg.attack, partial(_own_stream, stream, character.name)))
            for character, hit in zip(party, leg.hits)
        ]

    def throw(self, hits: int) -> _Throws:
        """The same dice serve everyone."""
        criticals = self._criticals if self.leg.attack.to_hit else ()
        return [one.totals(hits) for one in self._damage], [one.totals(hits) for one in criticals]

    def harms(self, character: int, throws: _Throws) -> list[Harm]:
        target, (columns, criticals) = self._targets[character], throws
        if not target:
            return [NO_HARM] * len(columns[0])
        thrower, luck = target
        if not criticals:
            return list(thrower.harms(columns, luck))
        sources = thrower.harms_by_roll(list(map(iter, columns)), list(map(iter, criticals)), luck)
        return [next(sources[roll] or repeat(NO_HARM)) for roll in luck.rolls_to_hit(len(columns[0]))]


def _own_stream(stream: Stream, name: str, label: str) -> Stream:
    return stream.branch(label, name)


class _LegDice:
    def __init__(self, leg: Leg, party: Sequence[Character], rules: Rules, stream: Stream) -> None:
        self.chance = Die(leg.chance.denominator, stream.branch("chance"))
        self.length = leg.length_dice and Thrower(leg.length_dice, stream.branch("length")).endless()
        self.chunk = cache(partial(_ChunkDice, leg, party, rules, stream))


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
                one.temp_hp,
            )
            for one in party
        ]
        self._dice = [
            _LegDice(leg, party, settings.rules, stream.branch(route.name, *leg.key)) for leg in route.legs
        ]
        self._chunks = cache(self._cut)

    def set_out(self) -> list[Traveller]:
        return [Traveller(*points, self._settings.stun_multiplier) for points in self._capacities]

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
    throws, is_hero = dice.throw(len(chunk.hit_times)), dice.leg.attack.style
    totals: list[tuple[int, int] | None] = [None] * len(travellers)
    for index, traveller in enumerate(travellers):
        if traveller.down_at is None:
            harms = dice.harms(index, throws)
            if chunk.part_hit:
                share, whole = chunk.part_hit.as_integer_ratio()
                harms[-1] = Harm(harms[-1].hp * share // whole, harms[-1].stun * share // whole)
            lost = list(accumulate(map(_HP, harms), initial=0))
            if not traveller.stun:
                stuns = [0]
            else:
                stuns = (
                    list(accumulate(map(_STUN, harms), initial=0)) if is_hero else traveller.stuns_from(lost)
                )
            traveller.endure(start, chunk, lost, stuns)
            totals[index] = lost[-1], stuns[-1]
    return Crossing(dice.leg, start, chunk, None, False, totals)


def _with_one_roll(
    method: str, travellers: Sequence[Traveller], dice: _ChunkDice, start: int, chunk: Chunk
) -> Crossing:
    first, real_hit = dice.throw(1), dice.throw(1)
    drawn = sum(column[0] for column in first[0][: len(dice.leg.attack.parts)])
    roll = drawn if dice.own_throw is None else dice.own_throw
    totals: list[tuple[int, int] | None] = [None] * len(travellers)
    for index, (traveller, hit) in enumerate(zip(travellers, dice.leg.hits)):
        if traveller.down_at is not None:
            continue
        if hit is None:
            harms = [NO_HARM]
        elif method == "exact":
            try:
                harms = [exact_harm(hit, chunk.rounds, roll)]
            except LimitError as refusal:
                raise Mistakes([f"{dice.leg.place}: {refusal}"]) from None
        elif method == "root+1" and chunk.rounds > 1:
            harms = [root_harm(hit, chunk.rounds - 1, roll), *dice.harms(index, real_hit)]
        else:
            harms = [root_harm(hit, chunk.rounds, roll)]
        hp = sum(map(_HP, harms))
        stun = sum(map(_STUN, harms)) if dice.leg.attack.style else traveller.stuns_from([hp])[0]
        traveller.endure(start, chunk, _evenly(hp, chunk), _evenly(stun, chunk))
        totals[index] = hp, stun
    return Crossing(dice.leg, start, chunk, roll, dice.own_throw is not None, totals)


def _evenly(total: int, chunk: Chunk) -> list[int]:
    start, length = chunk.start, chunk.end - chunk.start
    return [total * (time - start) // length for time in (start, *chunk.hit_times)]
