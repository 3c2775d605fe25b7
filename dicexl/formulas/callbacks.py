"""What the engine calls back for while it works, and what we learn from that.

The engine may try a cell early, before its inputs are ready, so each callback lets its last try stand.
"""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from dicexl.files.xlsx.addresses import holds
from dicexl.files.xlsx.sheet_reader import UNCALCULATED
from dicexl.formulas import checks, nearest, recipe
from dicexl.formulas.layout import Layout
from dicexl.formulas.references import Position
from dicexl.formulas.rolls import Answer, Roller
from dicexl.formulas.spills import cell_of, own_cell
from dicexl.formulas.survey import Survey
from dicexl.formulas.values import BAD_REFERENCE, Block, from_engine, to_engine
from dicexl.tables.cells import Cell

_CHECKS: dict[str, Callable[..., Any]] = {
    recipe.ONE: checks.only_one,
    recipe.ORDERABLE: checks.orderable,
    recipe.SORTABLE: checks.sortable,
    recipe.DISTINGUISHABLE: checks.distinguishable,
    recipe.CODED: checks.coded,
    recipe.REPLACEABLE: checks.replaceable,
    recipe.MULTIPLIABLE: checks.multipliable,
    recipe.CRITERION: checks.criterion,
    recipe.SAME_SIZE: checks.same_size,
    recipe.MATCH: nearest.match,
    recipe.IN_TABLE: nearest.in_table,
    recipe.IN_LINES: nearest.in_lines,
    recipe.NEAREST: nearest.nearest_key,
}


@dataclass
class Outcome:
    # The value of each formula's own cell, and all its values if it is an array formula or gave many.
    values: dict[Position, Cell] = field(default_factory=dict)
    blocks: dict[Position, Block] = field(default_factory=dict)
    answers: dict[Position, tuple[Answer, ...]] = field(default_factory=dict)
    # The cells that kept the roll which the file holds.
    held: set[Position] = field(default_factory=set)
    # Why a result can't be trusted, worded to follow "it", by cell and by the place in its formula.
    doubts: dict[tuple[Position, float], str] = field(default_factory=dict)


class Callbacks:
    """A callback isn't told its cell, so each takes the cell's index in `cells` as its first argument."""

    def __init__(
        self,
        survey: Survey,
        roller: Roller,
        layout: Layout,
        cells: Sequence[Position],
        holding: Set[Position],
    ) -> None:
        self._survey, self._roller, self._layout = survey, roller, layout
        self._cells, self._holding = cells, holding
        self._pending: dict[Position, dict[float, Answer]] = {}
        self.outcome = Outcome()
        self.fault: BaseException | None = None

    def by_name(self) -> dict[str, Callable[..., Any]]:
        return {
            recipe.CALL: self._guarded(self._call),
            recipe.RANDOM: self._guarded(self._roller.random),
            recipe.RESULT: self._guarded(self._result),
            recipe.PART: self._guarded(self._part),
            recipe.ADDRESS: self._guarded(self._address),
            recipe.OFFSET_ROWS: self._guarded(self._offset_rows),
            recipe.COUNTABLE: self._guarded(self._countable),
            **{name: self._guarded(partial(self._checked, check)) for name, check in _CHECKS.items()},
        }

    def _guarded(self, callback: Callable[..., Any]) -> Callable[..., Any]:
        """The engine turns any exception into #VALUE!, which would hide a bug or swallow Ctrl+C."""

        def guarded(number: float, *arguments: Any) -> Any:
            try:
                return None if self.fault else callback(self._cells[int(number)], *arguments)
            except BaseException as fault:
                self.fault = fault
                return None

        return guarded

    def _call(self, at: Position, position: float, *arguments: Any) -> Any:
        answer = self._roller.answer(at, int(position), list(map(from_engine, arguments)))
        self._pending.setdefault(at, {})[position] = answer
        return to_engine(answer.result)

    def _result(self, at: Position, value: Any) -> Any:
        """Wraps a whole formula, and so runs after its calls. The engine only gets the first value back."""
        outcome, result = self.outcome, from_engine(value)
        answers = tuple(self._pending.pop(at, {}).values())
        if answers or at in outcome.answers:
            outcome.answers[at] = answers
        block = result if isinstance(result, tuple) else ((result,),)
        if not block or not block[0]:
            block = ((UNCALCULATED,),)
        many = len(block) > 1 or len(block[0]) > 1
        outcome.held.discard(at)
        if at in self._holding and any(answer.luck == "keyless" for answer in answers):
            area = self._survey.arrays.get(at, own_cell(at))
            # A file that holds one cell of an array's result doesn't hold the roll.
            if not many or area != own_cell(at):
                outcome.held.add(at)
                block = self._survey.saved_block(at[0], area)
        if many or at in self._layout.areas:
            outcome.blocks[at] = tuple(tuple(0 if cell is None else cell for cell in row) for row in block)
        else:
            outcome.blocks.pop(at, None)
        return to_engine(0 if block[0][0] is None else block[0][0])

    def _part(self, at: Position, down: float, across: float, first: Any) -> Any:
        block = self.outcome.blocks.get(at)
        return to_engine(cell_of(self._survey, at, block, int(down), int(across))) if block else first

    def _address(self, at: Position, index: float, text: Any, is_read: bool) -> Any:
        reference = self._survey.scope.reference_in(text, at) if isinstance(text, str) else None
        area = self._layout.area(reference, at) if reference else None
        self.outcome.doubts.pop((at, index), None)
        if reference and area:
            self._survey.looked_up[at][index] = reference.sheet, area
            if is_read and reference.sheet == at[0] and holds(area, at[1], at[2]):
                self.outcome.doubts[at, index] = recipe.CIRCLE
            in_full = self._survey.recipes[at].looks_up_in_full
            return self._layout.address(reference._replace(extent="full" if in_full else "open"), at)
        if isinstance(text, dict):
            return text
        # It may be a bad address, or one that only a spreadsheet understands.
        self.outcome.doubts[at, index] = "gives INDIRECT an address that dicexl can't follow"
        return to_engine(BAD_REFERENCE)

    def _checked(self, check: Callable[..., Any], at: Position, index: float, *arguments: Any) -> Any:
        self.outcome.doubts.pop((at, index), None)
        try:
            return check(*arguments)
        except checks.Doubt as doubt:
            self.outcome.doubts[at, index] = str(doubt)
            return to_engine(UNCALCULATED)

    def _offset_rows(self, at: Position, index: float, slot: float, *steps: Any) -> Any:
        base = self._survey.recipes[at].references[int(slot)]
        return self._checked(
            checks.misses_own_cell, at, index, at, base.sheet, self._layout.area(base, at), *steps
        )

    def _countable(self, at: Position, index: float, *pairs: Any) -> Any:
        """Takes each criterion of COUNTIFS with the slot of its range, which is -1 if that is worked out."""
        references = self._survey.recipes[at].references
        starts: set[tuple[str, int, bool]] = set()
        overhangs = False
        for slot in map(int, pairs[1::2]):
            area = self._layout.area(references[slot], at) if slot >= 0 else None
            if area is None:
                starts.add(("", len(starts), False))
                overhangs = True
                continue
            row, column = self._layout.last_cell(references[slot].sheet)
            is_across = area.top == area.bottom
            starts.add((references[slot].sheet, area.left if is_across else area.top, is_across))
            overhangs |= area.bottom > row or area.right > column
        return self._checked(checks.countable, at, index, pairs[::2], overhangs, len(starts) == 1)
