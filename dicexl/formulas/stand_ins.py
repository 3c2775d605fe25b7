"""Rollers that show what a formula gives without the add-in, and with the lowest and highest throws."""

from contextlib import suppress

from dicexl.dice.bounds import bounds
from dicexl.dice.odds import extremes
from dicexl.errors import DiceError
from dicexl.formulas.references import Position
from dicexl.formulas.rolls import Answer, Roller
from dicexl.formulas.survey import Survey
from dicexl.formulas.values import UNKNOWN_NAME, Block
from dicexl.functions.arguments import flattened
from dicexl.functions.catalogue import FUNCTIONS
from dicexl.generators.ability_scores import read_method
from dicexl.tables.cells import Cell
from dicexl.tables.values import read_dice


class NoAddIn(Roller):
    def answer(self, at: Position, position: int, values: list[Cell | Block]) -> Answer:
        return Answer(UNKNOWN_NAME)


class Extreme(Roller):
    """`highs` says whether the even and the odd calls of a formula throw their highest or their lowest."""

    def __init__(self, survey: Survey, highs: tuple[bool, bool]) -> None:
        super().__init__(survey, "")
        self._highs = highs

    def answer(self, at: Position, position: int, values: list[Cell | Block]) -> Answer:
        answer = super().answer(at, position, values)
        if answer.luck != "none":
            name = self._survey.recipes[at].calls[position - 1].function
            with suppress(DiceError):
                if (result := _extreme(name, values, self._highs[position % 2])) is not None:
                    return Answer(result)
        return answer


def _extreme(name: str, values: list[Cell | Block], high: bool) -> Cell | Block:
    given = [flattened(value)[0] for value in values] + [None] * 3
    match name:
        case "ROLL":
            return bounds(read_dice(given[0]).node)[high]
        case "BALANCEDSTAT" | "STATBLOCK":
            score = bounds(read_method(given[1] or None).node)[high]
            return ((score,) * 6,) if name == "STATBLOCK" else score
        case "COLLAPSE" | "DAMAGE":
            # As text, since a throw of the number 0 counts as none.
            return FUNCTIONS[name].call([*given[:3], str(extremes(read_dice(given[0]))[high])])
        case "VOLLEY" if not high:
            return 0
        case "ROLLTABLE" if not high and 0 in flattened(values[0]):
            return 0
    return None
