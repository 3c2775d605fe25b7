"""What a recalculation could not work out, and what to tell the GM about it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from dicexl.files.xlsx.addresses import area_address
from dicexl.files.xlsx.sheet_reader import UNCALCULATED
from dicexl.formulas.recalculation import Recalculation
from dicexl.formulas.recipe import CIRCLE
from dicexl.formulas.references import Position
from dicexl.formulas.survey import Survey
from dicexl.formulas.values import FAILED, WRONG_TYPE, is_unsure
from dicexl.tables.cells import CellError

_MOST_NAMED = 3
_MOST_ALIKE = 10
_UNSURE = {
    UNCALCULATED: "is beyond dicexl",
    WRONG_TYPE: "seems to give #VALUE!, as when text stands where a number is needed",
}


class Verdict:
    def __init__(self, work: Recalculation) -> None:
        self._work, self._survey = work, work.survey
        self._computed = [at for at in work.outcome.values if at not in work.outcome.held]
        self._reasons = dict(work.doubts)
        self._failed_a_check = {
            at for (at, index), why in work.outcome.doubts.items() if index and why != CIRCLE
        }
        # Each formula whose value can't be known, with the one where the trouble began.
        self.unknown = self._spread(self._reasons)
        self._failed = {at: mistake for at in self._computed if (mistake := self._mistake(at))}
        for at in self._failed.keys() & self.unknown.keys():
            del self._failed[at]
        self._after_failure = work.dependents(self._failed, self._computed)
        self._add_unsure_results()

    def mistakes(self) -> list[str]:
        mistakes = {at: self._cause(at) for at in self.unknown if at in self._work.rolled}
        for at, mistake in self._failed.items():
            answers = self._work.outcome.answers[at]
            if at not in self._after_failure or any(a.mistake and a.result == FAILED for a in answers):
                mistakes[at] = mistake
        return [f"{self._survey.place(at)}: {mistakes[at]}" for at in self._survey.in_order(mistakes)]

    def left_to_spreadsheet(self, *, sheets_are_final: bool) -> list[str]:
        """Trouble in formulas that depend on nothing we did is none of our business."""
        by_reason = defaultdict(list)
        for at in self._survey.in_order(self.unknown):
            origin = self.unknown[at]
            if at in self._work.followers and (
                sheets_are_final or not self._survey.recipes[origin].lacks_sheet
            ):
                by_reason[self._reasons[origin]].append(at)
        return _capped(
            [
                f"{named(self._survey, cells)}: left for the spreadsheet to calculate on opening, "
                f"as {self._survey.place(self.unknown[cells[0]])} {reason}."
                for reason, cells in by_reason.items()
            ]
        )

    def about_rolls(self) -> list[str]:
        return [*_capped(list(self._identical_calls())), *_capped(list(self._odd_results()))]

    def _spread(self, origins: Collection[Position]) -> dict[Position, Position]:
        """IFERROR and COUNT hide a value that is unknown, so go by what each formula reads."""
        return self._work.dependents(origins, self._computed) | {at: at for at in origins}

    def _mistake(self, at: Position) -> str | None:
        outcome = self._work.outcome
        for answer in outcome.answers.get(at, ()):
            if answer.mistake and (answer.result == FAILED or isinstance(outcome.values[at], CellError)):
                return answer.mistake
        return None

    def _add_unsure_results(self) -> None:
        outcome, unsure = self._work.outcome, {}
        for at in self._computed:
            cells = [cell for row in outcome.blocks.get(at, ()) for cell in row] or [outcome.values[at]]
            error = next(filter(is_unsure, cells), None)
            if isinstance(error, CellError) and not (
                at in self.unknown or at in self._failed or at in self._after_failure
            ):
                unsure[at] = _UNSURE.get(error, f"seems to give {error.code}")
        self._reasons |= unsure | self._blank_dice(unsure)
        # The first of them are the better origins to name.
        first = unsure.keys() - self._work.dependents(unsure, self._computed).keys()
        self.unknown = self._spread(unsure) | self._spread(first) | self.unknown

    def _blank_dice(self, unsure: Collection[Position]) -> dict[Position, str]:
        """Blank dice give empty text, and arithmetic on that is the likeliest cause of a #VALUE!."""
        outcome = self._work.outcome
        failed = [at for at in unsure if outcome.values[at] == WRONG_TYPE]
        blank = [
            at for at in outcome.answers if failed and any(a.has_blank_dice for a in outcome.answers[at])
        ]
        sources = self._work.dependents(blank, self._computed) | {at: at for at in blank}
        return {
            at: f"gives #VALUE!, as the dice of {self._survey.place(sources[at])} are blank, and so is their "
            "result. Fill in the dice, or put N() round the roll to count a blank as 0"
            for at in failed
            if at in sources
        }

    def _way_forward(self, at: Position) -> str:
        recipe = self._survey.recipes[at]
        if recipe.is_mistyped or not (at in self._failed_a_check or self._survey.doubt(at)):
            return ""
        if recipe.doubts_argument:
            return (
                " Put that part in a cell of its own, and save the workbook in Excel or LibreOffice, "
                "so that its value is stored."
            )
        return " Put the roll in a cell of its own, and refer to that cell here."

    def _cause(self, at: Position) -> str:
        origin = self.unknown[at]
        if origin == at:
            return f"it {self._reasons[at]}.{self._way_forward(at)}"
        advice = ""
        if origin in self._work.unvalued and origin not in self._work.followers:
            advice = " Open and save the workbook in Excel or LibreOffice, so that this value is stored."
        return f"it needs {self._survey.place(origin)}, which {self._reasons[origin]}.{advice}"

    def _identical_calls(self) -> Iterator[str]:
        callers = defaultdict(set)
        for at, answers in self._work.outcome.answers.items():
            for answer in answers:
                if answer.identity is not None:
                    callers[answer.identity].add(at)
        for cells in (cells for cells in callers.values() if len(cells) > 1):
            yield (
                f"{named(self._survey, self._survey.in_order(cells))}: the same call with the same key, so "
                "all get the same roll. For rolls of their own, key by name and column: Seed&$A5&B$1."
            )

    def _odd_results(self) -> Iterator[str]:
        work, by_warning = self._work, defaultdict(list)
        for at in self._survey.in_order(work.rolled & work.outcome.values.keys()):
            value, block, area = work.outcome.values[at], work.outcome.blocks.get(at), work.areas.get(at)
            repeats = self._survey.recipes[at].repeats_call
            if block and area:
                sizes = (len(block), area.bottom - area.top + 1), (len(block[0]), area.right - area.left + 1)
                repeats |= any(given == 1 < room for given, room in sizes)
                if any(given > room for given, room in sizes):
                    by_warning[f"the result is cut short, as it doesn't fit in {area_address(area)}."].append(
                        at
                    )
            if repeats and any(answer.luck != "none" for answer in work.outcome.answers.get(at, ())):
                by_warning[
                    "one roll is used for a whole array. For a roll each, give each a formula."
                ].append(at)
            if isinstance(value, CellError):
                by_warning[f"the result is {value.code}."].append(at)
        for warning, cells in by_warning.items():
            yield f"{named(self._survey, cells)}: {warning}"


def named(survey: Survey, cells: Sequence[Position]) -> str:
    more = len(cells) - _MOST_NAMED
    return ", ".join(map(survey.place, islice(cells, _MOST_NAMED))) + (
        f" and {more:,} more" if more > 0 else ""
    )


def _capped(warnings: list[str]) -> list[str]:
    more = len(warnings) - _MOST_ALIKE
    return warnings if more <= 0 else [*warnings[:_MOST_ALIKE], f"There are {more:,} more like the last."]
