"""The siege pages: a strength chart, who falls in each round, and the roster."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from dicexl.combat.events import DEAD, LEFT, STANDING
from dicexl.errors import LimitError
from dicexl.printing.cell_text import grouped, notes, number, shown, shown_sum
from dicexl.printing.charts import charts
from dicexl.printing.tick_boxes import tick_boxes
from dicexl.printing.typesetting import Data
from dicexl.results.chart_lines import strength_trends
from dicexl.results.rows import SIEGE_LOG, SIEGE_ODDS, SIEGE_ROSTER, SIEGE_THROWS, LogRow, RosterRow, ThrowRow
from dicexl.results.tables import Results
from dicexl.scenes.campaign import Campaign

MAX_UNITS = 1000
LARGEST_LISTED_UNIT, MOST_LISTED_FIGURES = 30, 120
MOST_THROWS = 100
_MOST_BOXES = 100


@dataclass
class _RosterUnit:
    side: str
    name: str
    figures: list[RosterRow] = field(default_factory=list)
    is_listed: bool = False


def siege_pages(results: Results, campaign: Campaign, warnings: list[str]) -> Data | None:
    log, siege = results[SIEGE_LOG].rows, campaign.siege
    units = _units(results[SIEGE_ROSTER].rows)
    if not log and not units:
        return None
    if len(units) > MAX_UNITS:
        raise LimitError(f"A printed siege can have at most {MAX_UNITS:,} units; group figures with Count.")
    _choose_listed(units)
    sides = list(dict.fromkeys([*grouped(log, lambda row: row.side), *(unit.side for unit in units)]))
    listed = grouped((row for unit in units if unit.is_listed for row in unit.figures), lambda row: row.side)
    return {
        "method": campaign.settings.siege_method,
        "notes": [*notes(results[SIEGE_LOG])[:1], *notes(results[SIEGE_ODDS])],
        "charts": charts(
            lambda: strength_trends(results, siege.starting_strength), "siege", warnings, same_height=False
        )
        if siege and log
        else [],
        # A side that the GM renamed in some rows makes a third, which gets a table of its own.
        "logs": [_rounds(log, units, sides[first : first + 2]) for first in range(0, len(sides), 2)],
        "roster-notes": notes(results[SIEGE_ROSTER]),
        "big-units": _summed_up([unit for unit in units if not unit.is_listed]),
        "roster": [
            {"side": side, "figures": list(map(_figure, listed[side]))} for side in sides if side in listed
        ],
        "throws": _throws(results[SIEGE_THROWS].rows, warnings),
    }


def _units(roster: Sequence[RosterRow]) -> list[_RosterUnit]:
    units: dict[tuple[str, str], _RosterUnit] = {}
    for row in roster:
        key = shown(row.side), shown(row.unit)
        units.setdefault(key, _RosterUnit(*key)).figures.append(row)
    return list(units.values())


def _choose_listed(units: Sequence[_RosterUnit]) -> None:
    """Lone figures always, then units from the smallest up, for as long as the roster stays short."""
    sizes, listed, largest = Counter(len(unit.figures) for unit in units), 0, 1
    for size in sorted(sizes):
        listed += size * sizes[size]
        if size <= LARGEST_LISTED_UNIT and listed <= MOST_LISTED_FIGURES:
            largest = size
    for unit in units:
        unit.is_listed = len(unit.figures) <= largest


def _rounds(log: Sequence[LogRow], units: Sequence[_RosterUnit], sides: Sequence[str]) -> Data:
    losses: dict[tuple[str, str], list[Data]] = {}
    for unit in (unit for unit in units if unit.side in sides):
        for round_, fallen in grouped(unit.figures, lambda row: row.fell_in_round).items():
            for state, figures in grouped(fallen, lambda row: row.state).items() if round_ else ():
                loss = {"who": _who(unit, figures), "state": "" if state == DEAD else state}
                losses.setdefault((round_, unit.side), []).append(loss)
    logged = {
        round_: grouped(rows, lambda row: row.side)
        for round_, rows in grouped(log, lambda row: row.round).items()
    }
    rounds = [round_ for round_, by_side in logged.items() if not by_side.keys().isdisjoint(sides)]
    return {
        "sides": sides,
        "rounds": [
            {
                "round": round_,
                "sides": [
                    {
                        "sums": _sums(logged.get(round_, {}).get(side, ())),
                        "losses": losses.get((round_, side), []),
                    }
                    for side in sides
                ],
            }
            for round_ in sorted({*rounds, *(key[0] for key in losses)}, key=lambda text: (len(text), text))
        ],
    }


def _sums(rows: Sequence[LogRow]) -> list[str]:
    return [shown_sum(map(attrgetter(name), rows)) for name in ("hits", "damage", "standing")]


def _who(unit: _RosterUnit, figures: Sequence[RosterRow]) -> str:
    """Militia 3, 7, 9 for those on the roster, and 14 × Archer for the rest."""
    if not unit.is_listed:
        return f"{len(figures)}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{unit.name}"
    first, *others = (shown(row.name) for row in figures)
    return ", ".join([first, *(name.removeprefix(f"{unit.name} ") for name in others)])


def _summed_up(units: Sequence[_RosterUnit]) -> Data | None:
    if not units:
        return None
    counts = [Counter(shown(row.state) for row in unit.figures) for unit in units]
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


def _hp_range(unit: _RosterUnit) -> str:
    points = sorted(hp for row in unit.figures if (hp := number(row.hp)) is not None)
    return "–".join(dict.fromkeys(map(shown, [*points[:1], *points[-1:]])))


def _figure(row: RosterRow) -> Data:
    state, fell, left = shown(row.state), shown(row.fell_in_round), shown(row.hp_left)
    fate = f"{state} in round {fell}" if fell else "" if state == STANDING else state
    ending = "" if not left or (state == DEAD and left == "0") else f"ends on {left}"
    return {
        "name": shown(row.name),
        "hp": shown(row.hp),
        "fate": ", ".join(filter(None, (fate, ending))),
        "falls": bool(fell),
        "boxes": tick_boxes(row.hp, _MOST_BOXES),
    }


def _throws(throws: Sequence[ThrowRow], warnings: list[str]) -> Data | None:
    if len(throws) > MOST_THROWS:
        warnings.append(f"{SIEGE_THROWS.name} was left out, as it has more than {MOST_THROWS} rows.")
    if not 0 < len(throws) <= MOST_THROWS:
        return None
    return {
        "header": SIEGE_THROWS.headers,
        "has-throws": any(row.is_own_throw for row in throws),
        "rows": [
            [shown(cell) + "*" * (name == "Roll" and row.is_own_throw) for name, cell in cells.items()]
            for row, cells in zip(throws, map(SIEGE_THROWS.by_header, throws), strict=True)
        ],
    }
