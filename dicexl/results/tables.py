"""What the rules hand to sheets, pages and the terminal."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dicexl.generators.ability_scores import ABILITIES
from dicexl.tables.cells import Cell

HAZARD_SCHEDULE, HAZARD_SUMMARY = "Hazard schedule", "Hazard summary"
SIEGE_LOG, SIEGE_ROSTER, SIEGE_ODDS, SIEGE_THROWS = "Siege log", "Siege roster", "Siege odds", "Siege throws"
SIEGE_SO_FAR, STAT_BLOCKS = "Siege so far", "Stat blocks"

_HEADERS = {
    HAZARD_SUMMARY: "Route, Name, Time, Damage, Stun, HP left, Stun left, Out at, Down at, "
    "Chance out, Chance down",
    HAZARD_SCHEDULE: "Route, Zone, Name, From, To, Dice, Rounds, Roll, Damage, By hand, Stun, "
    "HP left, Stun left, State",
    SIEGE_ODDS: "Round, Side, Mean standing, Low, High, Chance beaten",
    SIEGE_LOG: "Round, Side, Name, Shots, Hits, Damage, Kills, Standing",
    SIEGE_THROWS: "Round, Side, Name, Expected hits, Handful, Dice, R, Roll, Total",
    **dict.fromkeys((SIEGE_ROSTER, SIEGE_SO_FAR), "Side, Name, HP, HP left, State, Fell in round"),
    STAT_BLOCKS: ", ".join(
        ["Name", *ABILITIES, *(f"{ability} mod" for ability in ABILITIES), "Total", "HP", "Dice thrown"]
    ),
}
HEADERS = {name: tuple(headers.split(", ")) for name, headers in _HEADERS.items()}

# The values of a State column.
UP, OUT, DOWN = "up", "out", "down"
STANDING, DEAD, LEFT, NOT_ARRIVED = "standing", "dead", "left", "not arrived"


@dataclass(frozen=True)
class ResultTable:
    name: str
    rows: Sequence[tuple[Cell, ...]]
    notes: tuple[str, ...] = ()
    # The rows, counted from 0, whose Roll the GM typed.
    typed: frozenset[int] = frozenset()

    @property
    def headers(self) -> tuple[str, ...]:
        return HEADERS[self.name]

    def records(self) -> Iterator[dict[str, Cell]]:
        return (dict(zip(self.headers, row)) for row in self.rows)


def records(tables: Mapping[str, ResultTable], name: str) -> list[Mapping[str, Any]]:
    """The rows of that table by header, or none if there is no such table."""
    return list(tables[name].records()) if name in tables else []


@dataclass(frozen=True)
class Results:
    tables: tuple[ResultTable, ...] = ()
    headlines: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def __add__(self, other: Results) -> Results:
        return Results(
            self.tables + other.tables, self.headlines + other.headlines, self.warnings + other.warnings
        )
