"""The dice behind an attack, each kind drawn from a stream of its own."""

from __future__ import annotations

from collections.abc import Sequence

from dicexl.combat.attack import Attack
from dicexl.dice.stream import BYTE_SIDES, Die, Stream
from dicexl.dice.throwing import Thrower
from dicexl.dice.tree import critical


class AttackDice:
    """They are drawn in order, so nothing that happens later can change an earlier attack."""

    def __init__(self, attack: Attack, stream: Stream) -> None:
        self._is_flat = attack.bonus is None
        self._hitting, sides = attack.chance.as_integer_ratio() if self._is_flat else (0, 20)
        self._hitting_bytes = bytes(range(min(self._hitting, BYTE_SIDES) + 1))
        self._aim = Die(sides, stream.branch("hits")).take
        self.totals = Thrower(attack.dice, stream.branch("damage")).endless()
        self.criticals = Thrower(critical(attack.dice), stream.branch("critical")).endless()
        self.saves = Die(20, stream.branch("save")).endless()

    def rolls_to_hit(self, shots: int) -> Sequence[int]:
        """A d20 for each shot. A flat chance needs no target, so it gives a 0 for each shot that hits."""
        rolls = self._aim(shots)
        if not self._is_flat:
            return rolls
        if isinstance(rolls, bytes):
            return bytes(shots - len(rolls.translate(None, self._hitting_bytes)))
        return bytes(sum(roll <= self._hitting for roll in rolls))
