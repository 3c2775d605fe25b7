"""Decide which formulas to work out, and go over them until every result has settled.

One pass is the rule. Another is needed when an array turns out to spill further than was thought, or when
a saved value that was being relied on turns out to depend on something that changed.
"""

from collections.abc import Collection, Iterable, Set
from functools import cached_property

from dicexl.errors import Mistakes
from dicexl.files.xlsx.addresses import cells_of
from dicexl.formulas.callbacks import Outcome
from dicexl.formulas.dependents import dependents
from dicexl.formulas.engine import work_out
from dicexl.formulas.recipe import CIRCLE
from dicexl.formulas.references import Position
from dicexl.formulas.rolls import Roller
from dicexl.formulas.spills import can_grow, lay_out, own_cell, placed
from dicexl.formulas.survey import Survey
from dicexl.formulas.values import CIRCULAR, is_unsure, same

_MOST_PASSES = 100


class Recalculation:
    """`rolled` are the cells that call us, and `holding` those of them whose saved roll may stay.

    `edited` are constants that have changed, and `affected` formulas that read something else that has.
    """

    def __init__(
        self,
        survey: Survey,
        seed: str,
        *,
        rolled: Set[Position] = frozenset(),
        holding: Set[Position] = frozenset(),
        edited: Set[Position] = frozenset(),
        affected: Set[Position] = frozenset(),
    ) -> None:
        self.survey, self.rolled = survey, rolled
        self._holding, self._edited, self._affected = holding, edited, affected
        self._roller = Roller(survey, seed)
        self._formulas = [at for at, recipe in survey.recipes.items() if at in rolled or not recipe.calls]
        self.unvalued = {at for at in self._formulas if at not in rolled and not survey.has_value(at)}
        self.areas = dict(survey.arrays)
        self.outcome = Outcome()
        # Formulas whose saved value stays, as the engine can't be trusted with them and nothing changed.
        self.kept: set[Position] = set()
        # Why a formula's value can't be known, worded to follow "it".
        self.doubts: dict[Position, str] = {}
        self._outdated: set[Position] = set()
        self._reached: Collection[Position] | None = None
        self._settle()

    @cached_property
    def followers(self) -> set[Position]:
        """The formulas that are ours, or depend on ours or on a change."""
        starts = {*self.rolled, *self._affected}
        if self._reached is not None and not self.survey.looked_up:
            return starts.union(self._reached)
        return starts.union(self.dependents(starts | self._edited, self._formulas))

    def dependents(
        self, sources: Collection[Position], among: Iterable[Position]
    ) -> dict[Position, Position]:
        return dependents(self.survey, sources, among, self._filled_by)

    def _settle(self) -> None:
        wanted = self._wanted(self.unvalued)
        shaky: set[Position] = set()
        for _ in range(_MOST_PASSES):
            foreseen = {at: doubt for at in wanted if (doubt := self.survey.doubt(at))}
            self.kept = set(filter(self._can_keep, shaky.union(foreseen)))
            self.doubts = {at: doubt for at, doubt in foreseen.items() if at not in self.kept}
            cells = [
                at for at in self._formulas if at in wanted and at not in foreseen and at not in self.kept
            ]
            unknown = [cell for at in self.doubts for cell in self._filled_by(at)]
            holding = self._holding - self._outdated
            self.outcome = work_out(
                self.survey, self._roller, cells, unknown=unknown, areas=self.areas, holding=holding
            )
            if restless := self._lay_out():
                wanted = self._wanted(wanted)
                continue
            unsure = [at for at, value in self.outcome.values.items() if is_unsure(value)]
            restless = {at for at in (*self.doubts, *unsure) if at not in self.rolled and self._can_keep(at)}
            shaky |= restless
            if not (restless := restless or self._outdate()):
                return
        raise Mistakes(
            f"{self.survey.place(at)}: its result keeps changing, as if it depended on itself."
            for at in sorted(restless)
        )

    def _wanted(self, already: Set[Position]) -> set[Position]:
        wanted = {*already, *self.rolled, *self._affected}
        self._reached = None
        if len(wanted) < len(self._formulas):
            self._reached = self.dependents({*self.rolled, *self._affected, *self._edited}, self._formulas)
        return wanted.union(self._reached or ())

    def _can_keep(self, at: Position) -> bool:
        if at in self._outdated or at in self.unvalued:
            return False
        calls = self.survey.recipes[at].calls
        return not calls or (at in self._holding and any(call.leaves_out_key for call in calls))

    def _lay_out(self) -> set[Position]:
        """Give each array its area, and note what went wrong in this pass. Returns those that moved."""
        circular = {at for at, value in self.outcome.values.items() if value == CIRCULAR}
        blocks = {at: block for at, block in self.outcome.blocks.items() if at not in circular}
        areas, blocked = lay_out(self.survey, blocks)
        self.doubts |= blocked | {at: doubt for (at, _), doubt in self.outcome.doubts.items()}
        self.doubts |= dict.fromkeys(circular, CIRCLE)
        for at, block in blocks.items():
            if (
                len(block) * len(block[0]) > 1
                and at not in self.survey.arrays
                and not can_grow(self.survey, at)
            ):
                self.doubts[at] = "gives several values without being an array formula"
        before = self.areas
        self.areas = self.survey.arrays | {at: before[at] for at in circular if at in before}
        self.areas |= {
            at: area for at, area in areas.items() if at in self.survey.arrays or area != own_cell(at)
        }
        return {at for at, _ in before.items() ^ self.areas.items()}

    def _outdate(self) -> set[Position]:
        """Find the saved values in use that depend on something which has changed."""
        relied_on = self.kept | self.outcome.held
        if not relied_on:
            return set()
        changed = {at for at in self.rolled if at not in relied_on and self._has_changed(at)}
        changed |= self._affected
        self._outdated.update(self._affected, self.dependents(changed | self._edited, self._formulas))
        return relied_on & self._outdated

    def _has_changed(self, at: Position) -> bool:
        if at not in self.outcome.values or self.areas.get(at) != self.survey.arrays.get(at):
            return True
        if at not in self.outcome.blocks:
            return not same(self.survey.saved(at), self.outcome.values[at])
        cells = placed(self.survey, at, self.areas.get(at, own_cell(at)), self.outcome.blocks[at])
        return not all(same(self.survey.saved((at[0], *cell)), value) for cell, value in cells)

    def _filled_by(self, at: Position) -> Iterable[Position]:
        if at not in self.areas:
            return (at,)
        areas = {self.areas[at], self.survey.arrays.get(at, self.areas[at])}
        return [(at[0], *cell) for area in areas for cell in cells_of(area)]
