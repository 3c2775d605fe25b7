"""Dice text as an immutable expression. Nodes compare by identity, which keeps cache look-ups cheap."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, Union


class Match(NamedTuple):
    """The faces from `low` to `high`. An open end is infinite, since a compounded die has no last face."""

    low: float
    high: float

    def share_of(self, faces: Sequence[int]) -> Fraction:
        if isinstance(faces, range):
            matching = int(max(0, min(self.high, len(faces)) - max(self.low, 1) + 1))
        else:
            matching = sum(self.low <= face <= self.high for face in faces)
        return Fraction(matching, len(faces))


class Keep(NamedTuple):
    """Keep, or drop, the `number` highest or lowest dice."""

    number: int
    highest: bool
    dropping: bool

    def part_of(self, size: int) -> slice:
        """What stays of `size` dice sorted from low to high."""
        kept = max(0, size - self.number) if self.dropping else min(size, self.number)
        return slice(size - kept, size) if self.highest != self.dropping else slice(0, kept)


class Reroll(NamedTuple):
    match: Match
    repeatedly: bool
    at_most: int | None


class Explode(NamedTuple):
    """Each matching die adds another to the pool."""

    match: Match
    repeatedly: bool = True


class Compound(NamedTuple):
    """Each matching die is thrown again, and the throws add up to one die."""

    match: Match

    @property
    def repeatedly(self) -> bool:
        return True


class Clamp(NamedTuple):
    """A die below `face` counts as `face`; or a die above it, if it is a ceiling."""

    face: int
    is_ceiling: bool

    def applied_to(self, face: int) -> int:
        return self.face if (face > self.face) == self.is_ceiling else face


Modifier = Union[Keep, Reroll, Explode, Compound, Clamp]


@dataclass(frozen=True, eq=False)
class Pool:
    """Like dice thrown together. `faces` is sorted, and is a range for an ordinary die."""

    size: int
    faces: Sequence[int]
    occurrence: int
    modifiers: tuple[Modifier, ...] = ()
    successes: Match | None = None
    # Faces that each take a success away. Only a pool that counts successes has them.
    failures: Match | None = None
    # On the second die of advantage or disadvantage, the operation that chooses between the two.
    chosen_by: str = ""

    @property
    def name(self) -> str:
        if isinstance(self.faces, range):
            return f"{self.size}d{len(self.faces)}"
        return f"{self.size}d{{{','.join(map(str, self.faces))}}}"

    def kept_by(self, modifiers: Sequence[Modifier]) -> range | None:
        """Which of the sorted dice stay, or None if `modifiers` do more than keep and drop."""
        kept = range(self.size)
        for modifier in modifiers:
            if not isinstance(modifier, Keep):
                return None
            kept = kept[modifier.part_of(len(kept))]
        return kept

    def score(self, face: int) -> int:
        if self.successes is None:
            return face
        if self.failures and self.failures.low <= face <= self.failures.high:
            return -1
        return int(self.successes.low <= face <= self.successes.high)


@dataclass(frozen=True, eq=False)
class Operation:
    symbol: str
    left: Node
    right: Node


Node = Union[int, Pool, Operation]

# "ratio" is the unrounded division inside ceil(), so a fraction never leaves the ceil() that holds it.
OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "ratio": Fraction,
    "ceil": lambda left, right: -(-left // right),
    "min": min,
    "max": max,
}


@dataclass(frozen=True, eq=False)
class Dice:
    """A whole expression, the text it was read from, and about how many steps of work one roll takes."""

    text: str
    node: Node
    effort: int


def pools(node: Node) -> Iterator[Pool]:
    if isinstance(node, Pool):
        yield node
    elif isinstance(node, Operation):
        yield from pools(node.left)
        yield from pools(node.right)
