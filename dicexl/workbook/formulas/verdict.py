"""What a recalculation could not work out, and what to tell the GM about it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from dicexl.rules.cells import CellError
from dicexl.workbook.formulas.recalculation import Recalculation
from dicexl.workbook.formulas.references import Position
from dicexl.workbook.formulas.survey import Survey
from dicexl.workbook.formulas.values import FAILED, is_unsure
from dicexl.workbook.xlsx.contents import UNCALCULATED
from dicexl.workbook.xlsx.markup import area_address

_MOST_NAMED = 3
_MOST_ALIKE = 10


class Verdict:
    def __init__(self, work: Recalculation) -> None:
        self._work, self._survey = work, work.survey
        self._computed = [at for at in work.outcome.values if at not in work.outcome.held]
        self._reasons = dict(work.doubts)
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
                unsure[at] = "is beyond dicexl" if error == UNCALCULATED else f"seems to give {error.code}"
        self._reasons |= unsure
        # The first of them are the better origins to name.
        first = unsure.keys() - self._work.dependents(unsure, self._computed).keys()
        self.unknown = self._spread(unsure) | self._spread(first) | self.unknown

    def _cause(self, at: Position) -> str:
        origin = self.unknown[at]
        if origin == at:
            return f"it {self._reasons[at]}."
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
