"""The object whose methods Calc calls, one for each function. It runs inside LibreOffice."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import unohelper
from com.sun.star.lang import IllegalArgumentException
from org.dicexl import XFunctions

from dicexl.errors import DiceError
from dicexl.functions.catalogue import FUNCTIONS, Function
from dicexl.hosts.call_results import as_cells, as_sentence
from dicexl.hosts.libreoffice.mistake_bar import MistakeBar
from dicexl.tables.cells import CellError


class AddIn(unohelper.Base, XFunctions):
    def __init__(self, context: Any) -> None:
        self._bar = MistakeBar(context)

    def calculate(self, function: Function, arguments: tuple[Any, ...]) -> object:
        try:
            result = function.call([_read(argument) for argument in arguments])
        except DiceError as error:
            sentence = as_sentence(error, function.name)
            self._bar.note(sentence)
            # Calc shows Err:502, which spreads to sums. Returned as text, the mistake would be skipped.
            raise IllegalArgumentException(sentence, self, 0) from error
        self._bar.note(None)
        cells = as_cells(result)
        # UNO passes an array only where the interface promises one, so a single value goes in one too.
        return ((cells,),) if function.may_return_row and not isinstance(cells, tuple) else cells


def _read(argument: Any) -> Any:
    if isinstance(argument, tuple):
        return [_read(part) for part in argument]
    # Calc stops at an error in a range, but passes one in a calculated array on as a NaN.
    if isinstance(argument, float) and math.isnan(argument):
        return CellError("#VALUE!")
    return None if argument == "" else argument


def _method(function: Function) -> Callable[..., object]:
    return lambda add_in, *arguments: add_in.calculate(function, arguments)


for _function in FUNCTIONS.values():
    setattr(AddIn, _function.name.lower(), _method(_function))
