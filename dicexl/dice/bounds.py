"""Limits that a roll stays within, found without working out its odds."""

from __future__ import annotations

import math

from dicexl.dice.tree import OPERATIONS, Explode, Keep, Node, Pool

# What the odds of one exploding pool may leave out. Dice text has room for fewer than 200 pools,
# so a whole expression leaves out less than 1e-9.
LEFT_OUT = 1e-12


def explosion_depth(pool: Pool, explode: Explode) -> int:
    """How many extra dice in a row the odds follow."""
    share = explode.match.share_of(pool.faces)
    if not share or not pool.size:
        return 0
    return math.ceil(math.log(LEFT_OUT / pool.size) / math.log(share))


def bounds(node: Node) -> tuple[int, int]:
    """A lowest and a highest total, which may be wider than the truth. Explosions stop at their depth."""
    if isinstance(node, int):
        return node, node
    if isinstance(node, Pool):
        return _pool_bounds(node)
    left, right = bounds(node.left), bounds(node.right)
    if node.symbol in ("/", "ratio") and right[0] <= 0 <= right[1]:
        # The divisor skips zero, so it is at least 1 away from it.
        right = (-1, 1)
    corners = [OPERATIONS[node.symbol](a, b) for a in left for b in right]
    return min(corners), max(corners)


def _pool_bounds(pool: Pool) -> tuple[int, int]:
    fewest = most = pool.size
    for modifier in pool.modifiers:
        if isinstance(modifier, Keep):
            parts = modifier.part_of(fewest), modifier.part_of(most)
            fewest, most = (part.stop - part.start for part in parts)
        elif isinstance(modifier, Explode):
            most *= 1 + explosion_depth(pool, modifier)
    scores = (0, 1) if pool.successes else (pool.faces[0], pool.faces[-1])
    corners = [size * score for size in (fewest, most) for score in scores]
    return min(corners), max(corners)
