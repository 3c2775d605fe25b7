"""Cells of result tables as text. The GM may have typed anything over them, and it prints as it stands."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from dicexl.results.tables import ResultTable
from dicexl.scenes.runs import percent
from dicexl.tables.cells import Cell, CellError, DateNumber
from dicexl.tables.values import read_text, show

Record = Mapping[str, Cell]
Tables = Mapping[str, ResultTable]

# Names stand in headers that repeat, so one without end would leave no room for the rows.
LONGEST_TEXT = 120
_MINUTES_A_DAY = 24 * 60


def notes(tables: Tables, name: str) -> list[str]:
    return [note for note in map(read_text, tables[name].notes) if note] if name in tables else []


def grouped(rows: Iterable[Record], column: str) -> dict[str, list[Record]]:
    groups: dict[str, list[Record]] = {}
    for row in rows:
        groups.setdefault(shown(row[column]), []).append(row)
    return groups


def number(cell: Cell) -> float | None:
    return cell if isinstance(cell, int | float) and not isinstance(cell, bool | DateNumber) else None


def shown(cell: Cell) -> str:
    if isinstance(cell, CellError):
        return cell.code
    if isinstance(cell, DateNumber):
        # A spreadsheet takes a retyped 13:00 for a time of day.
        return "{}:{:02}".format(*divmod(round(cell * _MINUTES_A_DAY), 60))
    if (value := number(cell)) is not None:
        return show(value, 2).replace("-", "−")
    text = read_text(cell)
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 1]}…"


def shown_chance(cell: Cell) -> str:
    return shown(cell) if (chance := number(cell)) is None else percent(chance)


def shown_bonus(cell: Cell) -> str:
    return f"+{shown(cell)}" if (bonus := number(cell)) is not None and bonus >= 0 else shown(cell)


def shown_sum(cells: Iterable[Cell]) -> str:
    """What is no number can't be added, so it follows the sum: 12 + many."""
    filled = [cell for cell in cells if cell is not None]
    numbers = [value for value in map(number, filled) if value is not None]
    others = dict.fromkeys(shown(cell) for cell in filled if number(cell) is None)
    return shown(" + ".join([*[shown(sum(numbers))] * bool(numbers), *others]))
