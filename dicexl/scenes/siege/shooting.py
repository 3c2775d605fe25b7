"""A unit's shots in one round, with every die rolled."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import repeat

from dicexl.combat.hit import Harm
from dicexl.combat.hit_throwing import AttackDice, effort_of
from dicexl.combat.rules import Rules
from dicexl.dice.stream import WORD, Stream
from dicexl.dice.throwing import Thrower
from dicexl.scenes.siege.battlefield import Field
from dicexl.scenes.siege.model import Unit, Weapon


class Shooter:
    """One attack of a unit, and its dice."""

    def __init__(self, units: Sequence[Unit], weapon: Weapon, rules: Rules, stream: Stream) -> None:
        """Several `units` must shoot alike, and then loose their shots as one volley."""
        self.units, self.unit, self.weapon, attack = units, units[0], weapon, weapon.attack
        self._rate, self._per = weapon.shots.as_integer_ratio()
        self._shots = weapon.shots_dice and Thrower(weapon.shots_dice, stream.branch("shots"))
        self._picks = stream.branch("target").words()
        self._covers = stream.branch("cover").words()
        self._dice = AttackDice(attack, rules, stream)
        self._harms: dict[int, list[Iterator[Harm] | None]] = {}
        self.steps_a_shot = 0.5 + float(attack.chance) * (3 * len(attack.parts) + effort_of(attack))

    def shots_each(self, round_number: int) -> int:
        """A figure's shots in that round. It arrives loaded, so 1 every 2 rounds starts with a shot."""
        earlier = self.unit.arrives - round_number
        return earlier * self._rate // self._per - (earlier - 1) * self._rate // self._per

    def shots(self, standing: int, round_number: int) -> int:
        shots = standing * self.shots_each(round_number)
        return sum(max(0, thrown) for thrown in self._shots.totals(shots)) if self._shots else shots

    def shoot(
        self, field: Field, shots: int, targets: Sequence[int], fallen: list[int]
    ) -> tuple[int, int, int]:
        """The hits, and the damage and Stun that got through. Those who fall are added to `fallen`."""
        hp, stun_left, cover, defences = field.hp, field.stun, field.cover, field.defences_of
        harms_on, covers = self._harms, self._covers
        hits = dealt = stunned = 0
        for roll, target in zip(self._dice.luck.rolls_to_hit(shots), self.aim(field, targets)):
            try:
                harms = harms_on[defences[target]][roll]
            except KeyError:
                harms_on[defences[target]] = self._dice.harms_by_roll(field.defences[defences[target]])
                harms = harms_on[defences[target]][roll]
            if harms is None or (cover[target] and next(covers) < cover[target]):
                continue
            hits += 1
            damage, stun = next(harms)
            if stun:
                stunned += stun
                if 0 < stun_left[target] <= stun and hp[target] > 0:
                    fallen.append(target)
                stun_left[target] -= stun
            if damage:
                dealt += damage
                if 0 < hp[target] <= damage and stun_left[target] > 0:
                    fallen.append(target)
                hp[target] -= damage
        return hits, dealt, stunned

    def aim(self, field: Field, targets: Sequence[int]) -> Iterator[int]:
        if self.weapon.focuses:
            return _weakest_first(field.hp, field.stun, targets)
        size = len(targets)
        fair = WORD - WORD % size
        return (targets[word % size] for word in self._picks if word < fair)


def _weakest_first(hp: Sequence[int], stun: Sequence[float], targets: Sequence[int]) -> Iterator[int]:
    for target in sorted(targets, key=hp.__getitem__):
        while hp[target] > 0 and stun[target] > 0:
            yield target
    yield from repeat(target)
