"""A unit's shots in one round, with every die rolled."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import repeat

from dicexl.combat.attack import Attack
from dicexl.combat.attack_dice import AttackDice
from dicexl.combat.hit import hit_on
from dicexl.dice.stream import WORD, Stream
from dicexl.scenes.siege.battlefield import Field
from dicexl.scenes.siege.model import Unit


class Shooter:
    """A unit's attack, and its dice."""

    def __init__(self, units: Sequence[Unit], attack: Attack, stream: Stream) -> None:
        """Several `units` must shoot alike, and then loose their shots as one volley."""
        self.units, self.unit, self.attack = units, units[0], attack
        self._rate, self._per = self.unit.shots.as_integer_ratio()
        self._picks = stream.branch("target").words()
        self._covers = stream.branch("cover").words()
        self._dice = AttackDice(attack, stream)
        self._harms: dict[int, list[Iterator[int] | None]] = {}
        self.steps_a_shot = 0.5 + float(attack.chance) * (3 + attack.dice.effort)

    def shots_each(self, round_number: int) -> int:
        """A figure's shots in that round. It arrives loaded, so 1 every 2 rounds starts with a shot."""
        earlier = self.unit.arrives - round_number
        return earlier * self._rate // self._per - (earlier - 1) * self._rate // self._per

    def shoot(self, field: Field, shots: int, targets: Sequence[int], slain: list[int]) -> tuple[int, int]:
        """The hits, and their damage after Defence. Those who die are added to `slain`."""
        hp, cover, defences = field.hp, field.cover, field.defences_of
        harms_on, covers = self._harms, self._covers
        hits = dealt = 0
        for roll, target in zip(self._dice.rolls_to_hit(shots), self.aim(field, targets)):
            try:
                harms = harms_on[defences[target]][roll]
            except KeyError:
                hit = hit_on(self.attack, field.defences[defences[target]])
                harms = harms_on.setdefault(defences[target], hit.harms_by_roll(self._dice))[roll]
            if harms is None or (cover[target] and next(covers) < cover[target]):
                continue
            hits += 1
            if damage := next(harms):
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


def _weakest_first(hp: Sequence[int], targets: Sequence[int]) -> Iterator[int]:
    for target in sorted(targets, key=hp.__getitem__):
        while hp[target] > 0:
            yield target
    yield from repeat(target)
