"""One character's hit points and Stun, hit by hit along a route."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from dicexl.scenes.hazard.chunks import Chunk


class Capacity(NamedTuple):
    """A full store of points, which regains `gain / per` at the end of each `period` ticks."""

    most: int
    gain: int
    per: int
    period: int


@lru_cache(maxsize=4096)
def _recoveries(capacity: Capacity, start: int, chunk: Chunk) -> list[tuple[int, int]]:
    """How many hits have landed at each recovery, and what it gives. The last entry ends the chunk."""
    # Damage comes before a recovery that falls on the same moment, hence the tick before each hit.
    moments = [chunk.start, *(time - 1 for time in chunk.hit_times), chunk.end]
    regained = [(start + moment) // capacity.period * capacity.gain // capacity.per for moment in moments]
    gains = [after - before for before, after in zip(regained, regained[1:])]
    return [(hits, gain) for hits, gain in enumerate(gains) if gain or hits == len(chunk.hit_times)]


class Points:
    __slots__ = ("_capacity", "left")

    def __init__(self, capacity: Capacity) -> None:
        self._capacity = capacity
        self.left = capacity.most

    def lose(
        self, start: int, chunk: Chunk, lost: Sequence[int], last_hit: int | None, fatal: bool
    ) -> int | None:
        """Take the running totals `lost`, which begin at 0, and return the first hit that leaves 0 or less.

        Nothing happens after `last_hit`, nor after that first hit if it is `fatal`.
        """
        most, left, taken, emptied = self._capacity.most, self.left, 0, None
        for hits, gain in _recoveries(self._capacity, start, chunk):
            if last_hit is not None and hits > last_hit:
                hits = last_hit
            left -= lost[hits] - taken
            taken = lost[hits]
            if left <= 0 and emptied is None:
                emptied = bisect_left(lost, taken + left)
                if fatal:
                    left += taken - lost[emptied]
                    break
            if hits == last_hit:
                break
            left += gain
            if left > most:
                left = most
        self.left = left
        return emptied


class Traveller:
    __slots__ = ("_multiplier", "down_at", "hp", "out_at", "stun", "temp_hp", "was_out")

    def __init__(
        self, hp: Capacity, stun: Capacity | None, temp_hp: int, multiplier: Fraction | None
    ) -> None:
        self.hp, self.stun, self.temp_hp = Points(hp), stun and Points(stun), temp_hp
        self._multiplier = (multiplier or 0).as_integer_ratio()
        self.out_at: int | None = None
        self.down_at: int | None = None
        # Whether Stun was at 0 or less at some moment of the latest chunk.
        self.was_out = False

    def stuns_from(self, damages: Sequence[int]) -> list[int]:
        times, per = self._multiplier
        return [damage * times // per for damage in damages]

    def endure(self, start: int, chunk: Chunk, damage: Sequence[int], stun: Sequence[int]) -> None:
        """Live through one chunk, given the running totals of damage and of Stun."""
        if self.temp_hp:
            shield, self.temp_hp = self.temp_hp, max(0, self.temp_hp - damage[-1])
            damage = [max(0, total - shield) for total in damage]
        felling = self.hp.lose(start, chunk, damage, None, True)
        if felling is not None:
            self.down_at = start + chunk.hit_times[felling - 1]
        if self.stun:
            stunning = self.stun.lose(start, chunk, stun, felling, False)
            self.was_out = stunning is not None
            if stunning is not None and self.out_at is None:
                self.out_at = start + chunk.hit_times[stunning - 1]
