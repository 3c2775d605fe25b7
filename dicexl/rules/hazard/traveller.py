"""One character's hit points and Stun, hit by hit along a route."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple


class Capacity(NamedTuple):
    """A full store of points, which regains `gain / per` at the end of each `period` ticks."""

    most: int
    gain: int
    per: int
    period: int


class Points:
    __slots__ = ("_capacity", "_periods", "left")

    def __init__(self, capacity: Capacity) -> None:
        self._capacity = capacity
        self.left = capacity.most
        self._periods = 0

    def lose(self, start: int, times: Sequence[int], lost: Sequence[int], stop_at_zero: bool) -> int | None:
        """Take the running totals `lost` at `times` after `start`; return the first time at 0 or less."""
        _, gain, _, period = self._capacity
        due = (self._periods + 1) * period - start if gain else times[-1]
        emptied, taken, index, hits = None, 0, 0, len(times)
        while index < hits:
            if times[index] > due:
                # Damage comes before the recovery that falls on the same moment.
                self.recover(start + times[index] - 1)
                due = (self._periods + 1) * period - start
            end = bisect_right(times, due, index)
            if emptied is None and lost[end - 1] - taken >= self.left:
                fatal = bisect_right(lost, taken + self.left - 1, index)
                emptied = start + times[fatal]
                if stop_at_zero:
                    self.left -= lost[fatal] - taken
                    return emptied
            self.left -= lost[end - 1] - taken
            taken, index = lost[end - 1], end
        return emptied

    def recover(self, until: int) -> None:
        most, gain, per, period = self._capacity
        periods = until // period
        left = self.left + periods * gain // per - self._periods * gain // per
        self.left, self._periods = left if left < most else most, periods


class Traveller:
    __slots__ = ("_multiplier", "down_at", "hp", "out_at", "stun", "was_out")

    def __init__(self, hp: Capacity, stun: Capacity | None, multiplier: Fraction | None) -> None:
        self.hp, self.stun = Points(hp), stun and Points(stun)
        self._multiplier = (multiplier or Fraction(0)).as_integer_ratio()
        self.out_at: int | None = None
        self.down_at: int | None = None
        # Whether Stun was at 0 or less at some moment of the latest chunk.
        self.was_out = False

    def stun_from(self, damage: int) -> int:
        return damage * self._multiplier[0] // self._multiplier[1]

    def stuns_from(self, damages: Sequence[int]) -> list[int]:
        times, per = self._multiplier
        return [damage * times // per for damage in damages]

    def endure(self, start: int, times: Sequence[int], damage: Sequence[int], stun: Sequence[int]) -> None:
        """Live through one chunk, given the running totals of damage and Stun at each hit."""
        self.down_at = self.hp.lose(start, times, damage, stop_at_zero=True)
        if self.down_at is not None:
            times = times[: bisect_right(times, self.down_at - start)]
        if self.stun:
            began_out = self.stun.left <= 0
            out_at = self.stun.lose(start, times, stun, stop_at_zero=False)
            self.was_out = began_out or out_at is not None
            self.out_at = self.out_at or out_at
        if self.down_at is None:
            for points in filter(None, (self.hp, self.stun)):
                points.recover(start + times[-1])
