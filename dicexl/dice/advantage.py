"""Advantage and disadvantage: the better or the worse of two d20s."""

from __future__ import annotations

from dataclasses import replace

from dicexl.dice.scanner import Scanner
from dicexl.dice.tree import Node, Operation, Pool, pools

ADVANTAGE = r"(?:with\s+)?(adv(?:antage)?|dis(?:adv(?:antage)?)?)(?![a-z])"
_D20 = range(1, 21)


def read_advantage(scanner: Scanner, node: Node) -> Node:
    """`node`, with its first lone d20 thrown twice if the text goes on to ask for that."""
    start, found = scanner.position, scanner.sees(ADVANTAGE)
    if not found:
        return node
    scanner.take(found.group())
    word = found.group(1)
    if not scanner.finished:
        raise scanner.error(f'"{word}" comes once and last, as in d20+5 {word}', start)
    d20 = next((pool for pool in pools(node) if pool.size == 1 and pool.faces == _D20), None)
    if d20 is None:
        raise scanner.error(
            f'"{word}" needs a single d20, as in d20+5 {word}; for other dice, write 2d6kh1 or 2d6kl1', start
        )
    choice = "max" if word.startswith("adv") else "min"
    return _replaced(node, d20, Operation(choice, d20, replace(d20, chosen_by=choice)))


def _replaced(node: Node, old: Pool, new: Node) -> Node:
    if isinstance(node, Operation):
        return Operation(node.symbol, _replaced(node.left, old, new), _replaced(node.right, old, new))
    return new if node is old else node
