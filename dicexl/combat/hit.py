"""What one attack does to one target. The thrower and the exact odds both derive from these rules."""

from __future__ import annotations

import math
from collections.abc import Container, Sequence
from functools import lru_cache
from typing import NamedTuple

from dicexl.combat.attack import NORMAL, Attack, Save, critical
from dicexl.combat.defences import EVASION, IMPROVED_EVASION, Defences, Treatment
from dicexl.combat.rules import NO_CRITICALS, PATHFINDER, Rules

MISS, HIT, THREAT = range(3)


class Harm(NamedTuple):
    hp: int
    stun: int


class Group(NamedTuple):
    """What the parts that a target treats alike have in common."""

    save: Save | None
    treatment: Treatment
    # The points that come off their damage, and off their Stun.
    figures: tuple[int, int]


class Hit:
    """An attack against one set of defences. Get it from `hit_on`, which shares the work between callers."""

    def __init__(self, attack: Attack, defences: Defences, rules: Rules) -> None:
        self.attack, self.defences, self.rules = attack, defences, rules
        # With no bonus or no AC, it always hits.
        self.to_hit = None if defences.ac is None else attack.to_hit
        self.saves = {save: defences.save(save.ability) for save in attack.saves}
        # The numbers of the parts in each group.
        self.groups: dict[Group, list[int]] = {}
        for number, part in enumerate(attack.parts):
            treatment = defences.treatment(part.damage_type, attack.traits)
            group = Group(part.save, treatment, defences.figures(part.damage_type, attack))
            self.groups.setdefault(group, []).append(number)

    @property
    def critical(self) -> Hit:
        return hit_on(critical(self.attack, self.rules.criticals), self.defences, self.rules)

    def outcome(self, d20: int) -> int:
        if self.to_hit is None or self.defences.ac is None:
            return HIT
        if d20 == 1 or (d20 < 20 and d20 + self.to_hit.bonus < self.defences.ac):
            return MISS
        return THREAT if d20 >= self.attack.threat and self.rules.criticals != NO_CRITICALS else HIT

    def passes(self, save: Save, d20: int) -> bool:
        if self.rules.game == PATHFINDER and d20 in (1, 20):
            return d20 == 20
        return d20 + self.saves[save].bonus >= save.dc

    def harm(self, totals: Sequence[int], extras: Sequence[int], passed: Container[Save]) -> Harm:
        """What is lost to each group's total. `extras` is each one's Body, or the one killing multiplier."""
        if not self.attack.style:
            hp = self._through(totals, passed, 0)
            return Harm(hp, math.floor(hp * (self.rules.stun_multiplier or 0)))
        if self.attack.style == NORMAL:
            bodies, stuns = extras, totals
        else:
            bodies, stuns = totals, [total * extras[0] for total in totals]
        hp = self._through(bodies, passed, 0)
        return Harm(hp, max(hp, self._through(stuns, passed, 1)))

    def _through(self, amounts: Sequence[int], passed: Container[Save], which_figure: int) -> int:
        """In order: the save, Resists, Vulnerable, Immune, Defence and Reduction."""
        treated: dict[tuple[Treatment, int], int] = {}
        for (save, treatment, figures), amount in zip(self.groups, amounts):
            key = treatment, figures[which_figure]
            treated[key] = treated.get(key, 0) + (
                self._saved(amount, save, save in passed) if save else amount
            )
        by_figure: dict[int, int] = {}
        for (treatment, figure), amount in treated.items():
            by_figure[figure] = by_figure.get(figure, -figure) + self._treated(amount, treatment)
        total = sum([amount for amount in by_figure.values() if amount > 0])
        lost, whole = self.defences.reduction.as_integer_ratio()
        return total * (whole - lost) // whole

    def _saved(self, amount: int, save: Save, passed: bool) -> int:
        evasion = self.defences.evasion if save.ability in ("", "DEX") and not save.negates else 0
        if passed:
            return 0 if save.negates or evasion else amount // 2
        halves_a_failure = evasion >= (IMPROVED_EVASION if self.rules.game == PATHFINDER else EVASION)
        return amount // 2 if halves_a_failure else amount

    def _treated(self, amount: int, treatment: Treatment) -> int:
        if treatment.halved:
            amount //= 2
        if treatment.less:
            amount = max(0, amount - treatment.less)
        if treatment.doubled:
            amount += amount // 2 if self.rules.game == PATHFINDER else amount
        if amount > 0:
            amount += treatment.more
        return 0 if treatment.immune else amount


hit_on = lru_cache(maxsize=4096)(Hit)
