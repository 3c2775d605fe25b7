"""The siege pages: a strength chart, who falls in each round, and the roster."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from dicexl.errors import LimitError
from dicexl.printing.cell_text import Record, Tables, grouped, notes, number, shown, shown_sum
from dicexl.printing.charts import charts
from dicexl.printing.tick_boxes import tick_boxes
from dicexl.printing.typesetting import Data
from dicexl.results.tables import (
    DEAD,
    LEFT,
    SIEGE_LOG,
    SIEGE_ODDS,
    SIEGE_ROSTER,
    SIEGE_THROWS,
    STANDING,
    records,
)
from dicexl.results.trends import strength_trends
from dicexl.scenes.campaign import Campaign

MAX_UNITS = 1000
LARGEST_LISTED_UNIT, MOST_LISTED_FIGURES = 30, 120
MOST_THROWS = 100
_MOST_BOXES = 100
_NUMBERED = re.compile(r"(.+) [0-9]+")


@dataclass
class _Unit:
    side: str
    name: str
    figures: list[Record] = field(default_factory=list)
    is_listed: bool = False


def siege_pages(tables: Tables, campaign: Campaign, warnings: list[str]) -> Data | None:
    log, siege = records(tables, SIEGE_LOG), campaign.siege
    known = {*grouped(log, "Name"), *(shown(unit.name) for unit in (siege.units if siege else ()))}
    units = _units(records(tables, SIEGE_ROSTER), known)
    if not log and not units:
        return None
    if len(units) > MAX_UNITS:
        raise LimitError(f"A printed siege can have at most {MAX_UNITS:,} units; group figures with Count.")
    _choose_listed(units)
    sides = list(dict.fromkeys([*grouped(log, "Side"), *(unit.side for unit in units)]))
    return {
        "method": campaign.settings.siege_method,
        "notes": [*notes(tables, SIEGE_LOG)[:1], *notes(tables, SIEGE_ODDS)],
        "charts": charts(lambda: strength_trends(tables, siege), "siege", warnings, same_height=False)
        if siege and log
        else [],
        # A side that the GM renamed in some rows makes a third, which gets a table of its own.
        "logs": [_rounds(log, units, sides[first : first + 2]) for first in range(0, len(sides), 2)],
        "roster-notes": notes(tables, SIEGE_ROSTER),
        "big-units": _summed_up([unit for unit in units if not unit.is_listed]),
        "roster": [
            {"side": side, "figures": figures}
            for side in sides
            if (
                figures := [
                    _figure(row) for u in units if u.is_listed and u.side == side for row in u.figures
                ]
            )
        ],
        "throws": _throws(tables, warnings),
    }


def _units(roster: Sequence[Record], known: set[str]) -> list[_Unit]:
    """Archer 17 is of the unit Archer, unless Forces has a row of that very name."""
    units: dict[tuple[str, str], _Unit] = {}
    for row in roster:
        name = shown(row["Name"])
        numbered = None if name in known else _NUMBERED.fullmatch(str(row["Name"]))
        key = shown(row["Side"]), shown(numbered[1]) if numbered else name
        units.setdefault(key, _Unit(*key)).figures.append(row)
    return list(units.values())


def _choose_listed(units: Sequence[_Unit]) -> None:
    """Lone figures always, then units from the smallest up, for as long as the roster stays short."""
    sizes, listed, largest = Counter(len(unit.figures) for unit in units), 0, 1
    for size in sorted(sizes):
        listed += size * sizes[size]
        if size <= LARGEST_LISTED_UNIT and listed <= MOST_LISTED_FIGURES:
            largest = size
    for unit in units:
        unit.is_listed = len(unit.figures) <= largest


def _rounds(log: Sequence[Record], units: Sequence[_Unit], sides: Sequence[str]) -> Data:
    losses: dict[tuple[str, str], list[Data]] = {}
    for unit in (unit for unit in units if unit.side in sides):
        for round_, fallen in grouped(unit.figures, "Fell in round").items():
            for state, figures in grouped(fallen, "State").items() if round_ else ():
                loss = {"who": _who(unit, figures), "state": "" if state == DEAD else state}
                losses.setdefault((round_, unit.side), []).append(loss)
    logged = {round_: grouped(rows, "Side") for round_, rows in grouped(log, "Round").items()}
    rounds = [round_ for round_, by_side in logged.items() if not by_side.keys().isdisjoint(sides)]
    return {
        "sides": sides,
        "rounds": [
            {
                "round": round_,
                "sides": [
                    {
                        "sums": [
                            shown_sum(row[column] for row in logged.get(round_, {}).get(side, ()))
                            for column in ("Hits", "Damage", "Standing")
                        ],
                        "losses": losses.get((round_, side), []),
                    }
                    for side in sides
                ],
            }
            for round_ in sorted({*rounds, *(key[0] for key in losses)}, key=lambda text: (len(text), text))
        ],
    }


def _who(unit: _Unit, figures: Sequence[Record]) -> str:
    """Militia 3, 7, 9 for those on the roster, and 14 × Archer for the rest."""
    if not unit.is_listed:
        return f"{len(figures)}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{unit.name}"
    first, *others = (shown(row["Name"]) for row in figures)
    return ", ".join([first, *(name.removeprefix(f"{unit.name} ") for name in others)])


def _summed_up(units: Sequence[_Unit]) -> Data | None:
    if not units:
        return None
    counts = [Counter(shown(row["State"]) for row in unit.figures) for unit in units]
    states = list(dict.fromkeys([STANDING, DEAD, *(state for count in counts for state in count)]))
    return {
        "header": ["Side", "Unit", "Figures", "HP each", *map(_state_heading, states)],
        "rows": [
            [unit.side, unit.name, str(len(unit.figures)), _hp_range(unit), *(str(count[s]) for s in states)]
            for unit, count in zip(units, counts, strict=True)
        ],
    }


def _state_heading(state: str) -> str:
    return "Left the field" if state == LEFT else state.capitalize()


def _hp_range(unit: _Unit) -> str:
    points = sorted(hp for row in unit.figures if (hp := number(row["HP"])) is not None)
    return "–".join(dict.fromkeys(map(shown, [*points[:1], *points[-1:]])))


def _figure(row: Record) -> Data:
    state, fell, left = shown(row["State"]), shown(row["Fell in round"]), shown(row["HP left"])
    fate = f"{state} in round {fell}" if fell else "" if state == STANDING else state
    ending = "" if not left or (state == DEAD and left == "0") else f"ends on {left}"
    return {
        "name": shown(row["Name"]),
        "hp": shown(row["HP"]),
        "fate": ", ".join(filter(None, (fate, ending))),
        "falls": bool(fell),
        "boxes": tick_boxes(row["HP"], _MOST_BOXES),
    }


def _throws(tables: Tables, warnings: list[str]) -> Data | None:
    throws = records(tables, SIEGE_THROWS)
    if len(throws) > MOST_THROWS:
        warnings.append(f"{SIEGE_THROWS} was left out, as it has more than {MOST_THROWS} rows.")
    if not 0 < len(throws) <= MOST_THROWS:
        return None
    table = tables[SIEGE_THROWS]
    return {
        "header": table.headers,
        "has-throws": bool(table.typed),
        "rows": [
            [shown(cell) + "*" * (name == "Roll" and index in table.typed) for name, cell in row.items()]
            for index, row in enumerate(throws)
        ],
    }
