"""Find the formulas that read some cells, directly or through other formulas."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable
from itertools import product

from dicexl.files.xlsx.addresses import holds
from dicexl.formulas.compile import CompiledWorkbook, Position
from dicexl.tables.cells import Area


def find_dependents(
    workbook: CompiledWorkbook,
    sources: Collection[Position],
    among: Iterable[Position],
    filled_by: Callable[[Position], Iterable[Position]],
) -> dict[Position, Position]:
    """Map each dependent to the source that leads to it. `filled_by` gives the cells that a formula fills."""
    if not sources:
        return {}
    graph = _DependencyGraph()
    for at in among:
        for sheet, area in workbook.precedents(at):
            graph.add(sheet, area, at)
    found: dict[Position, Position] = {}
    waiting = deque((source, source) for source in sorted(sources))
    while waiting:
        at, source = waiting.popleft()
        for cell in filled_by(at):
            for reader in graph.take(cell):
                if reader not in found:
                    found[reader] = source
                    waiting.append((reader, source))
    return found


class _DependencyGraph:
    """The formulas that read each cell. `take` removes them, so running totals don't cost n²."""

    def __init__(self) -> None:
        self._of_cell: defaultdict[Position, list[Position]] = defaultdict(list)
        # A range is indexed in a grid of tiles about its own size, so it touches at most four of them.
        self._of_tile: defaultdict[tuple[str, int, int, int, int], list[tuple[Area, Position]]]
        self._of_tile = defaultdict(list)
        self._tilings: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)

    def add(self, sheet: str, area: Area, reader: Position) -> None:
        top, left, bottom, right = area
        if top == bottom and left == right:
            self._of_cell[sheet, top, left].append(reader)
            return
        tall, wide = (bottom - top).bit_length(), (right - left).bit_length()
        self._tilings[sheet].add((tall, wide))
        for down, across in product({top >> tall, bottom >> tall}, {left >> wide, right >> wide}):
            self._of_tile[sheet, tall, wide, down, across].append((area, reader))

    def take(self, cell: Position) -> list[Position]:
        sheet, row, column = cell
        readers = self._of_cell.pop(cell, [])
        for tall, wide in self._tilings[sheet]:
            if ranges := self._of_tile.get((sheet, tall, wide, row >> tall, column >> wide)):
                readers += [reader for area, reader in ranges if holds(area, row, column)]
                ranges[:] = [entry for entry in ranges if not holds(entry[0], row, column)]
        return readers
