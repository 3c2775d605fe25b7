"""One roll for one key, compiled so that the common dice cost little more than their hash."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2b

from dicexl.dice.stream import BYTE_SIDES, Stream, block_suffix, byte_faces
from dicexl.dice.throwing import keyed_faces, pool_stream, pool_total
from dicexl.dice.tree import OPERATIONS, Dice, Node, Pool

Roller = Callable[[bytes], int]


def throw(dice: Dice, stream: Stream) -> int:
    return roller(dice)(stream.path)


@lru_cache(maxsize=1024)
def roller(dice: Dice) -> Roller:
    return _compile(dice.node)


def _compile(node: Node) -> Roller:
    if isinstance(node, int):
        return lambda _: node
    if isinstance(node, Pool):
        return _compile_pool(node, 0)
    if isinstance(node.left, Pool) and isinstance(node.right, int) and node.symbol in ("+", "-"):
        return _compile_pool(node.left, OPERATIONS[node.symbol](0, node.right))
    operation, left, right = OPERATIONS[node.symbol], _compile(node.left), _compile(node.right)
    return lambda path: operation(left(path), right(path))


def _compile_pool(pool: Pool, bonus: int) -> Roller:
    size, sides = pool.size, len(pool.faces)
    kept = pool.kept_by(pool.modifiers)
    if kept is None or pool.successes or sides > BYTE_SIDES or not isinstance(pool.faces, range):
        return lambda path: pool_total(pool, keyed_faces(pool, Stream(path))) + bonus
    part = None if len(kept) == size else slice(kept.start, kept.stop)
    label = pool_stream(pool, Stream(b"")).path
    first_block = label + block_suffix(0)
    table, biased = byte_faces(sides)

    def roll_pool(path: bytes) -> int:
        faces = blake2b(path + first_block).digest().translate(table, biased)
        block = 1
        while len(faces) < size:
            faces += blake2b(path + label + block_suffix(block)).digest().translate(table, biased)
            block += 1
        if part is None:
            return sum(faces[:size], bonus)
        return sum(sorted(faces[:size])[part], bonus)

    return roll_pool
