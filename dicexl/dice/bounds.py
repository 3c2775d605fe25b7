"""Limits that a roll stays within, found without working out its odds."""

from __future__ import annotations

import math

from dicexl.dice.tree import OPERATIONS, Clamp, Compound, Explode, Keep, Node, Pool

# What the odds of one exploding pool may leave out. Dice text has room for fewer than 200 pools,
# so a whole expression leaves out less than 1e-9.
LEFT_OUT = 1e-12


def explosion_depth(pool: Pool, explode: Explode | Compound) -> int:
    """How many extra dice in a row the odds follow."""
    share = explode.match.share_of(pool.faces)
    if not share or not pool.size:
        # No fresh die matches, but one whose value was changed still may.
        return int(any(isinstance(modifier, (Clamp, Compound)) for modifier in pool.modifiers))
    return math.ceil(math.log(LEFT_OUT / pool.size) / math.log(share)) if explode.repeatedly else 1


def is_open_ended(pool: Pool) -> bool:
    """Whether explosions may carry the pool's total past its bounds."""
    more_dice = larger_dice = False
    for modifier in pool.modifiers:
        if isinstance(modifier, Explode):
            more_dice |= modifier.repeatedly
        elif isinstance(modifier, Compound):
            larger_dice = True
        elif isinstance(modifier, Clamp) and modifier.is_ceiling:
            larger_dice = False
    return more_dice or (larger_dice and not pool.successes)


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
    low, high = first, last = pool.faces[0], pool.faces[-1]
    for modifier in pool.modifiers:
        if isinstance(modifier, Keep):
            parts = modifier.part_of(fewest), modifier.part_of(most)
            fewest, most = (part.stop - part.start for part in parts)
        elif isinstance(modifier, Clamp):
            low, high = modifier.applied_to(low), modifier.applied_to(high)
        elif isinstance(modifier, Compound):
            depth = explosion_depth(pool, modifier)
            low, high = low + depth * min(first, 0), high + depth * max(last, 0)
        else:
            low, high = min(low, first), max(high, last)
            if isinstance(modifier, Explode):
                most *= 1 + explosion_depth(pool, modifier)
    scores = (-1 if pool.failures else 0, 1) if pool.successes else (low, high)
    corners = [size * score for size in (fewest, most) for score in scores]
    return min(corners), max(corners)
