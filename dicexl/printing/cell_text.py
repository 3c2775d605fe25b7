"""Cells of result tables as text. The GM may have typed anything over them, and it prints as it stands."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from dicexl.printing.typesetting import Data
from dicexl.results.tables import ResultTable, Row
from dicexl.results.text_values import Clock
from dicexl.scenes.campaign import Campaign
from dicexl.tables.cells import CellError, DateNumber
from dicexl.tables.values import read_text
from dicexl.wording import percent, shortened, show

# Names stand in headers that repeat, so one without end would leave no room for the rows.
LONGEST_TEXT = 120
_MINUTES_A_DAY = 24 * 60
_TIME_IN_A_NOTE = re.compile(
    r"(?:(?<= takes )|(?<= at )|(?<= until )|(?<= [Ff]rom ))[0-9:]+:[0-9]{2}(?:\.[0-9])?"
)


def notes(table: ResultTable[Any], route: str | None = None) -> list[str]:
    chosen = (note.text for note in table.notes if route is None or shown(note.route) == route)
    return list(filter(None, map(read_text, chosen)))


def grouped(rows: Iterable[Row], key: Callable[[Row], object]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(shown(key(row)), []).append(row)
    return groups


def number(cell: object) -> float | None:
    return cell if isinstance(cell, int | float) and not isinstance(cell, bool | DateNumber) else None


def shown(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.code
    if isinstance(cell, DateNumber):
        # A spreadsheet takes a retyped 13:00 for a time of day.
        return "{}:{:02}".format(*divmod(round(cell * _MINUTES_A_DAY), 60))
    if (value := number(cell)) is not None:
        return show(value, 2).replace("-", "−")
    return shortened(read_text(str(cell) if isinstance(cell, Clock) else cell), LONGEST_TEXT)


def shown_chance(cell: object) -> str:
    return shown(cell) if (chance := number(cell)) is None else percent(chance)


def shown_bonus(cell: object) -> str:
    return f"+{shown(cell)}" if (bonus := number(cell)) is not None and bonus >= 0 else shown(cell)


def shown_sum(cells: Iterable[object]) -> str:
    """The sum of the numbers, followed by any words: 12 + many."""
    filled = [cell for cell in cells if cell is not None]
    numbers = [value for value in map(number, filled) if value is not None]
    others = dict.fromkeys(shown(cell) for cell in filled if number(cell) is None)
    return shown(" + ".join([*[shown(sum(numbers))] * bool(numbers), *others]))


def shown_time(cell: object) -> str:
    return cell.in_words() if isinstance(cell, Clock) else shown(cell)


def with_units(note: str) -> str:
    """A note of ours with 4 min 30 s for each 4:30."""
    return _TIME_IN_A_NOTE.sub(lambda found: shown_time(Clock.read(found[0]) or found[0]), note)


def about_scene(name: str, campaign: Campaign, method: str) -> Data:
    """What a scene's footer says."""
    return {"scene": shown(name), "own-seed": campaign.own_seed(name), "method": method}
