"""The names of a siege's sides, units and figures, as Targets and Events point at them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from dicexl.dice.stream import fold
from dicexl.tables.names import figure_names


class Muster:
    """Every name that a GM can point at, with its side and figures."""

    def __init__(self, sides: Sequence[str], units: Sequence[tuple[int, str, range]]) -> None:
        self.names = [*sides, *(name for _, name, _ in units)]
        self.sides = {
            fold(name): [figure for side, _, figures in units if side == index for figure in figures]
            for index, name in enumerate(sides)
        }
        self.side_names = [fold(name) for name in sides]
        self.groups: dict[str, tuple[int, range]] = {
            fold(name): (side, figures) for side, name, figures in units
        }
        for side, name, figures in units:
            for figure, figure_name in zip(figures, figure_names(name, len(figures))):
                self.groups[fold(figure_name)] = side, range(figure, figure + 1)

    def __contains__(self, name: object) -> bool:
        return name in self.groups or name in self.sides

    def figures(self, name: str) -> Sequence[int]:
        return self.groups[fold(name)][1] if fold(name) in self.groups else self.sides[fold(name)]


def spelt_out(names: Sequence[str], muster: Muster) -> Iterator[str]:
    """Read "Orc 1-3", "Orc 1, 2, 3" and "Orc 1 and Orc 2" as the figures that they name."""
    unit = ""
    for name in chain.from_iterable(
        [item] if fold(item) in muster else item.split(" and ") for item in names
    ):
        numbered = re.fullmatch(r"(.+ )??([0-9]{1,6})(?: ?[-–] ?([0-9]{1,6}))?", name.strip())
        unit = (numbered[1] or unit) if numbered else ""
        numbers = range(int(numbered[2]), int(numbered[3] or numbered[2]) + 1) if numbered else ()
        figures = [f"{unit}{number}" for number in numbers]
        exist = figures and fold(name) not in muster and all(fold(figure) in muster for figure in figures)
        yield from figures if exist else [name]
