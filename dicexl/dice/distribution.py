"""Exact distributions with whole-number weights, and the arithmetic between them."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from operator import mul

from dicexl.budget import Budget


class Distribution:
    """Outcomes in rising order, each with the number of ways to get it."""

    def __init__(self, pairs: Iterable[tuple[int, int]]) -> None:
        possible = [pair for pair in pairs if pair[1]]
        self.outcomes = tuple([outcome for outcome, _ in possible])
        self.ways = tuple([ways for _, ways in possible])
        self.total = sum(self.ways)

    @classmethod
    def of(cls, ways: Mapping[int, int]) -> Distribution:
        return cls(sorted(ways.items()))

    @classmethod
    def gathered(cls, pairs: Iterable[tuple[int, int]]) -> Distribution:
        """From pairs in any order, adding up those with the same outcome."""
        gathered: dict[int, int] = defaultdict(int)
        for outcome, ways in pairs:
            gathered[outcome] += ways
        return cls.of(gathered)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return zip(self.outcomes, self.ways)

    def __len__(self) -> int:
        return len(self.outcomes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and (self.outcomes, self.ways) == (other.outcomes, other.ways)

    def __hash__(self) -> int:
        return hash((self.total, len(self), self.outcomes[-1], self.ways[0]))

    def __contains__(self, outcome: int) -> bool:
        index = bisect_left(self.outcomes, outcome)
        return index < len(self) and self.outcomes[index] == outcome

    @cached_property
    def _ways_before(self) -> tuple[int, ...]:
        return (0, *accumulate(self.ways))

    def chance_below(self, outcome: int) -> Fraction:
        return Fraction(self._ways_before[bisect_left(self.outcomes, outcome)], self.total)

    def at_rank(self, rank: Fraction) -> int:
        """The outcome that a share `rank` of all the ways lies below."""
        return self.outcomes[self._index_at(rank)]

    def mean_between(self, low: Fraction, high: Fraction) -> Fraction:
        """The mean outcome over the ranks from `low` to `high`."""
        return (self._sum_below(high) - self._sum_below(low)) / ((high - low) * self.total)

    def _index_at(self, rank: Fraction) -> int:
        return min(bisect_right(self._ways_before, math.floor(rank * self.total)), len(self)) - 1

    def _sum_below(self, rank: Fraction) -> Fraction:
        index = self._index_at(rank)
        return (
            self._sums_before[index] + (rank * self.total - self._ways_before[index]) * self.outcomes[index]
        )

    @cached_property
    def _sums_before(self) -> tuple[int, ...]:
        return (0, *accumulate(map(mul, self.outcomes, self.ways)))

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(map(mul, self.outcomes, self.ways)), self.total)

    @cached_property
    def deviation(self) -> float:
        squares = sum(outcome * outcome * ways for outcome, ways in self)
        return math.sqrt(Fraction(squares, self.total) - self.mean**2)

    @cached_property
    def stride(self) -> int:
        """The largest step that reaches every outcome from the lowest."""
        return math.gcd(*(outcome - self.outcomes[0] for outcome in self.outcomes)) or 1

    def span(self, stride: int) -> int:
        return (self.outcomes[-1] - self.outcomes[0]) // stride + 1

    def dense(self, stride: int) -> list[int]:
        """The ways of every step from the lowest outcome to the highest, zeros included."""
        dense = [0] * self.span(stride)
        for outcome, ways in self:
            dense[(outcome - self.outcomes[0]) // stride] = ways
        return dense

    def mapped(self, change: Callable[[int], int]) -> Distribution:
        return Distribution.gathered(zip(map(change, self.outcomes), self.ways))

    def reduced(self) -> Distribution:
        """The same chances in the smallest whole numbers."""
        common = math.gcd(*self.ways)
        return Distribution((outcome, ways // common) for outcome, ways in self)


def mixture(cases: Iterable[tuple[Distribution, int]]) -> Distribution:
    """One of several distributions, each chosen in so many ways."""
    listed = list(cases)
    common = math.lcm(*(case.total for case, _ in listed))
    scaled = [(case, weight * common // case.total) for case, weight in listed]
    return Distribution.gathered((outcome, ways * scale) for case, scale in scaled for outcome, ways in case)


def certain(outcome: int) -> Distribution:
    return Distribution([(outcome, 1)])


def spaced(lowest: int, stride: int, ways: Sequence[int]) -> Distribution:
    return Distribution(zip(range(lowest, lowest + stride * len(ways), stride), ways))


def unpack(packed: int, slots: int, width: int) -> list[int]:
    """Split an integer into the coefficients, each `width` bytes wide, of the polynomial it stands for."""
    data = packed.to_bytes(slots * width, "little")
    return [int.from_bytes(data[start : start + width], "little") for start in range(0, len(data), width)]


def _product_steps(first_bits: int, second_bits: int) -> float:
    return first_bits * second_bits / 50_000


def _pair_steps(left: Distribution, right: Distribution) -> float:
    return len(left) * len(right) * (8 + _product_steps(left.total.bit_length(), right.total.bit_length()))


def combine(
    left: Distribution, right: Distribution, operation: Callable[[int, int], int], budget: Budget
) -> Distribution:
    budget.spend(_pair_steps(left, right))
    return Distribution.gathered(
        (operation(a, b), a_ways * b_ways) for a, a_ways in left for b, b_ways in right
    )


def add(left: Distribution, right: Distribution, budget: Budget) -> Distribution:
    """Convolve in one multiplication of packed integers, unless pair by pair is cheaper."""
    stride = math.gcd(left.stride, right.stride)
    width = (left.total * right.total).bit_length() // 8 + 1
    shorter, longer = sorted((left.span(stride), right.span(stride)))
    steps = (longer / shorter) * (shorter * width) ** 1.585 / 80 + 10 * (shorter + longer)
    if steps > _pair_steps(left, right):
        return combine(left, right, int.__add__, budget)
    budget.spend(steps)
    first, second = (
        int.from_bytes(b"".join([ways.to_bytes(width, "little") for ways in side.dense(stride)]), "little")
        for side in (left, right)
    )
    ways = unpack(first * second, shorter + longer - 1, width)
    return spaced(left.outcomes[0] + right.outcomes[0], stride, ways)


def repeat_steps(one: Distribution, times: int) -> float:
    bits = one.total.bit_length()
    slots = (one.span(one.stride) - 1) * times + 1
    terms = 2 if _is_even_die(one) else len(one)
    # Memory is paid for too, at two bytes a step.
    return slots * (6 + times * bits / 16 + terms * (1.5 + _product_steps(times * bits, max(bits, 90))))


def repeat(one: Distribution, times: int, budget: Budget) -> Distribution:
    """The sum of `times` independent outcomes, by J. C. P. Miller's recurrence for a polynomial's power."""
    if times == 1:
        return one
    budget.spend(repeat_steps(one, times))
    single = one.dense(one.stride)
    ways = _even_die_power(len(single), times) if _is_even_die(one) else _power(single, times)
    return spaced(one.outcomes[0] * times, one.stride, ways)


def _is_even_die(one: Distribution) -> bool:
    return one.total == len(one) == one.span(one.stride)


def _power(single: Sequence[int], times: int) -> list[int]:
    terms = [(step, ways) for step, ways in enumerate(single) if step and ways]
    power = [single[0] ** times]
    for k in range(1, (len(single) - 1) * times + 1):
        total = sum([(step * (times + 1) - k) * ways * power[k - step] for step, ways in terms if step <= k])
        power.append(total // (k * single[0]))
    return power


def _even_die_power(sides: int, times: int) -> list[int]:
    """With equally likely faces the recurrence has three terms, and the second half mirrors the first."""
    last = (sides - 1) * times
    power = [1]
    for k in range(1, last // 2 + 1):
        total = (times + k - 1) * power[k - 1]
        if k >= sides:
            total += (k - sides - times * sides) * power[k - sides]
        if k > sides:
            total += (last - k + sides + 1) * power[k - sides - 1]
        power.append(total // k)
    return power + power[: (last + 1) // 2][::-1]
