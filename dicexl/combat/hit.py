"""What one attack does to one target: the rule, once, with its exact odds and its quick thrower."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, cached_property, lru_cache

from dicexl.combat.attack import Attack
from dicexl.combat.attack_dice import AttackDice
from dicexl.combat.defences import Defences
from dicexl.dice.distribution import Distribution, mixture
from dicexl.dice.odds import can_be_negative, mean, odds
from dicexl.dice.tree import Dice, critical

D20 = range(1, 21)
MISS, HIT, CRITICAL = range(3)


class Hit:
    """An attack against one set of defences. Get it from `hit_on`, which shares the work between callers."""

    def __init__(self, attack: Attack, defences: Defences) -> None:
        self.attack, self.defences = attack, defences
        self._harm = cache(self.harm)
        self._harm_by_save = cache(lambda total, d20: self.harm(total, self.saves(d20)))

    # The rules. All that follows them is derived from these three.

    def outcome(self, d20: int) -> int:
        if self.attack.bonus is None:
            return HIT
        if d20 == 20:
            return CRITICAL
        return HIT if d20 != 1 and d20 + self.attack.bonus >= self.defences.ac else MISS

    def saves(self, d20: int) -> bool:
        return self.attack.save_dc is not None and d20 + self.defences.save >= self.attack.save_dc

    def harm(self, total: int, saved: bool = False) -> int:
        """The hit points lost when the dice show `total`."""
        if saved:
            total //= 2
        if self.attack.damage_type in self.defences.resists:
            total //= 2
        return max(0, total - self.defences.defence)

    # Thrown

    def harms(self, totals: Iterable[int], save_rolls: Iterable[int] = ()) -> Iterator[int]:
        """The harm of each total in turn, drawing a d20 only if there is a save."""
        if self.attack.save_dc is None:
            return map(self._harm, totals)
        return map(self._harm_by_save, totals, save_rolls)

    def harms_by_roll(self, dice: AttackDice) -> list[Iterator[int] | None]:
        """For each roll to hit, where its harm is drawn from; None for a miss."""
        sources = None, self.harms(dice.totals, dice.saves), self.harms(dice.criticals, dice.saves)
        return [sources[self.outcome(d20)] for d20 in (0, *D20)]

    # Exact

    @cached_property
    def chance_to_hit(self) -> Fraction:
        return self.attack.chance * sum(self.outcome(d20) != MISS for d20 in D20) / len(D20)

    @cached_property
    def save_odds(self) -> Distribution:
        return _odds_of(self.saves)

    @cached_property
    def odds(self) -> Distribution:
        """The harm of an attack that does not miss."""
        return mixture((self._odds_from(dice), ways) for dice, ways in self._landings())

    @cached_property
    def mean(self) -> Fraction:
        """The mean of `odds`. Dice that get through whole need no distribution, which may be refused."""
        attack = self.attack
        if self.defences.defence or self.share_before_defence != 1 or can_be_negative(attack.dice):
            return self.odds.mean
        landings = self._landings()
        return sum(mean(dice) * ways for dice, ways in landings) / Fraction(sum(ways for _, ways in landings))

    @cached_property
    def share_before_defence(self) -> Fraction:
        """What saves and resistance leave of the dice on average, measured on a total too large to round."""
        total = 4 * (self.defences.defence + 1)
        kept = self.save_odds.mapped(lambda saved: self.harm(total, bool(saved))).mean
        return (kept + self.defences.defence) / total

    def _landings(self) -> list[tuple[Dice, int]]:
        dice = self.attack.dice
        outcomes = _odds_of(self.outcome)
        return [(dice if outcome == HIT else critical(dice), ways) for outcome, ways in outcomes if outcome]

    def _odds_from(self, dice: Dice) -> Distribution:
        return Distribution.gathered(
            (self.harm(total, bool(saved)), ways * save_ways)
            for saved, save_ways in self.save_odds
            for total, ways in odds(dice)
        )


hit_on = lru_cache(maxsize=1024)(Hit)


def _odds_of(rule: Callable[[int], int]) -> Distribution:
    return Distribution.gathered((rule(d20), 1) for d20 in D20).reduced()
