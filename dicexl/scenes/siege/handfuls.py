"""The root method for sieges: one handful of real dice stands for a unit's hits over a chunk of rounds."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

from dicexl.budget import odds_budget
from dicexl.combat.hit import Hit, hit_on
from dicexl.combat.hit_odds import landing_chance
from dicexl.combat.methods.root import shrunk_total, true_shares
from dicexl.combat.rules import Rules
from dicexl.dice.distribution import repeat
from dicexl.dice.odds import extremes, mean, odds
from dicexl.dice.stream import Die, Stream
from dicexl.dice.throwing import Thrower
from dicexl.dice.tree import Dice
from dicexl.errors import LimitError, Mistakes
from dicexl.scenes.siege.battlefield import Field
from dicexl.scenes.siege.model import Unit, Weapon
from dicexl.scenes.siege.shooting import Shooter

# Shares of a point are carried from hit to hit in these parts, so that rounding loses nothing.
_PARTS = 10**9


class HandfulThrow(NamedTuple):
    round: int
    expected_hits: Fraction
    handful: int
    roll: int
    total: int
    typed: bool


class HandfulShooter(Shooter):
    def __init__(self, units: Sequence[Unit], weapon: Weapon, rules: Rules, stream: Stream) -> None:
        super().__init__(units, weapon, rules, stream)
        self._stream, self._hit_on = stream, partial(hit_on, weapon.attack, rules=rules)
        self.throws: list[HandfulThrow] = []
        self._planned: dict[int, Sequence[int]] = {}
        self._planned_for = 0
        self._hits_carried = Fraction(1, 2)
        self._damage_carried = self._stun_carried = _PARTS // 2

    def throw_for(self, field: Field, rounds: range) -> None:
        """Plan a whole chunk. An event may cut it short, but must not change the rounds before itself."""
        self._planned, self._planned_for = {}, field.present(self.unit)
        targets = field.targets_of(self.unit.side, self.weapon.prefers)
        shots = list(accumulate(map(self.shots_each, rounds), initial=0))
        if not targets:
            return
        exposed = Counter(field.unit_of[target] for target in targets)
        chance = sum(
            count * landing_chance(self._hit_on(enemy.defences)) * (1 - enemy.cover)
            for enemy, count in exposed.items()
        )
        expected = Fraction(self._planned_for * shots[-1] * chance, len(targets))
        expected *= self.weapon.attack.chance
        if self.weapon.shots_dice:
            expected *= odds(self.weapon.shots_dice).mapped(partial(max, 0)).mean
        if not expected:
            return
        total = self._throw(expected, rounds.start)
        count = max(1, math.floor(expected + Fraction(1, 2)))
        # Odd hits fall in a drawn round, or chunks that are cut short would always gain or lose them.
        offset = Die(shots[-1], self._stream.branch("spread", rounds.start)).take(1)[0] - 1
        ends = [(count * so_far + offset) // shots[-1] for so_far in shots]
        for number, first, last in zip(rounds, ends, ends[1:]):
            self._planned[number] = [
                total * (hit + 1) // count - total * hit // count for hit in range(first, last)
            ]

    def shoot(
        self, field: Field, shots: int, targets: Sequence[int], fallen: list[int]
    ) -> tuple[int, int, int]:
        planned = self._planned.get(field.round)
        if not planned:
            return 0, 0, 0
        # Those who have fallen since the throw take their share of the hits with them.
        self._hits_carried += Fraction(len(planned) * field.present(self.unit), self._planned_for)
        hits, self._hits_carried = divmod(self._hits_carried, 1)
        shares = cache(lambda number: _shares_through(self._hit_on(field.defences[number])))
        dealt = stunned = 0
        for hit, target in zip(planned[:hits], self.aim(field, targets)):
            damage_share, stun_share = shares(field.defences_of[target])
            damage, self._damage_carried = divmod(hit * damage_share + self._damage_carried, _PARTS)
            stun, self._stun_carried = divmod(hit * stun_share + self._stun_carried, _PARTS)
            dealt, stunned = dealt + damage, stunned + stun
            if field.hp[target] > 0 < field.stun[target] and (
                field.hp[target] <= damage or field.stun[target] <= stun
            ):
                fallen.append(target)
            field.hp[target] -= damage
            field.stun[target] -= stun
        return hits, dealt, stunned

    def _throw(self, expected: Fraction, round_number: int) -> int:
        weapon = self.weapon
        handful = weapon.handful or max(1, (math.isqrt(math.floor(4 * expected)) + 1) // 2)
        typed = len(self.throws) < len(weapon.throws)
        if typed:
            roll = weapon.throws[len(self.throws)]
            if not _handful_can_show(self.weapon.attack.dice, handful, roll):
                low, high = (handful * end for end in extremes(self.weapon.attack.dice))
                problem = (
                    f"{handful} × {self.weapon.attack.dice.text} ({low} to {high}), which can't show {roll}"
                )
                raise Mistakes([f"{weapon.throws_place}: The handful for round {round_number} is {problem}."])
        else:
            roll = sum(
                Thrower(self.weapon.attack.dice, self._stream.branch("handful", round_number)).totals(handful)
            )
        total = max(0, shrunk_total(handful * mean(self.weapon.attack.dice), expected / handful, roll, 0))
        self.throws.append(HandfulThrow(round_number, expected, handful, roll, total, typed))
        return total


def _shares_through(hit: Hit) -> list[int]:
    """The mean damage and Stun of a hit that lands, criticals included, as parts of the dice's mean."""
    return [round(_PARTS * share / landing_chance(hit)) for share in true_shares(hit)]


def _handful_can_show(damage: Dice, handful: int, roll: int) -> bool:
    try:
        return roll in repeat(odds(damage), handful, odds_budget(damage.text))
    except LimitError:
        low, high = extremes(damage)
        return handful * low <= roll <= handful * high
