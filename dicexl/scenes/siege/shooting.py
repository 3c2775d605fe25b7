"""A unit's shots in one round, with every die rolled."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import repeat

from dicexl.dice.stream import BYTE_SIDES, WORD, Die, Stream
from dicexl.dice.throwing import Thrower
from dicexl.dice.tree import Dice, critical
from dicexl.scenes.siege.field import Field
from dicexl.scenes.siege.reading import Unit


class Shooter:
    """A unit's dice. They are drawn in order, so nothing that happens later can change an earlier round."""

    def __init__(self, units: Sequence[Unit], damage: Dice, stream: Stream) -> None:
        """Several `units` must shoot alike, and then loose their shots as one volley."""
        self.units, self.unit, self.damage = units, units[0], damage
        unit = self.unit
        self._rate, self._per = unit.shots.as_integer_ratio()
        self._hitting, sides = (0, 20) if unit.hit is None else unit.hit.as_integer_ratio()
        self._aim = Die(sides, stream.branch("hits")).take
        self._hitting_bytes = bytes(range(min(self._hitting, BYTE_SIDES) + 1))
        self._picks = stream.branch("target").words()
        self._covers = stream.branch("cover").words()
        self._damages = Thrower(damage, stream.branch("damage")).endless()
        self._criticals = Thrower(critical(damage), stream.branch("critical")).endless()
        self.steps_a_shot = 0.5 + (1 if unit.hit is None else float(unit.hit)) * (3 + damage.effort)

    def shots_each(self, round_number: int) -> int:
        """A unit arrives loaded, so one shot every two rounds comes in its first, third, fifth."""
        earlier = self.unit.arrives - round_number
        return earlier * self._rate // self._per - (earlier - 1) * self._rate // self._per

    def shoot(self, field: Field, shots: int, targets: Sequence[int], slain: list[int]) -> tuple[int, int]:
        """The hits, and their damage after Defence. Those who die are added to `slain`."""
        attack, hp, cover, ac, defence = self.unit.attack, field.hp, field.cover, field.ac, field.defence
        rolls = self._aim(shots)
        if attack is None:
            # A plain chance doesn't depend on the target, so only the shots that hit need aiming.
            rolls = bytes(self._count_hits(rolls))
        hits = dealt = 0
        covers, damages = self._covers, self._damages
        for roll, target in zip(rolls, self.aim(field, targets)):
            if attack is not None and roll != 20 and (roll == 1 or roll + attack < ac[target]):
                continue
            if cover[target] and next(covers) < cover[target]:
                continue
            hits += 1
            damage = next(self._criticals if roll == 20 else damages) - defence[target]
            if damage > 0:
                dealt += damage
                if 0 < hp[target] <= damage:
                    slain.append(target)
                hp[target] -= damage
        return hits, dealt

    def aim(self, field: Field, targets: Sequence[int]) -> Iterator[int]:
        if self.unit.focuses:
            return _weakest_first(field.hp, targets)
        size = len(targets)
        fair = WORD - WORD % size
        return (targets[word % size] for word in self._picks if word < fair)

    def _count_hits(self, rolls: Sequence[int]) -> int:
        if isinstance(rolls, bytes):
            return len(rolls) - len(rolls.translate(None, self._hitting_bytes))
        return sum(roll <= self._hitting for roll in rolls)


def _weakest_first(hp: Sequence[int], targets: Sequence[int]) -> Iterator[int]:
    for target in sorted(targets, key=hp.__getitem__):
        while hp[target] > 0:
            yield target
    yield from repeat(target)
