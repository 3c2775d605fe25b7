"""The settings, and the table that lists them."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from dicexl.scenes.columns import rounds_from
from dicexl.scenes.odds_runs import MAX_RUNS
from dicexl.tables.quantities import Span, read_period, read_round
from dicexl.tables.schema import Column, Schema
from dicexl.tables.values import one_of, read_amount, read_text, read_typed, whole

_HAZARD_METHODS = ("exact", "root", "root+1", "rolled")
_SIEGE_METHODS = ("rolled", "root")


@dataclass(frozen=True)
class Settings:
    """A field for each of SETTING_ROWS, named after it."""

    seed: str | None = None
    round: Fraction = Fraction(10)
    hazard_method: str = "exact"
    hazard_chunk: Span | None = None
    stun_multiplier: Fraction | None = None
    siege_method: str = "rolled"
    siege_chunk: int = 4
    siege_rounds: int = 100
    played_through: int = 0
    runs: int | None = None


def read_multiplier(value: object) -> Fraction:
    return read_amount(read_typed(value).strip("x× ") if isinstance(value, str) else value)


SETTING_ROWS = Schema(
    "Settings",
    "",
    (
        Column("Seed", read_text, "Any text. The same seed gives the same rolls; change it to roll afresh."),
        Column("Round", read_round, "How long a round is. Blank is 10 s.", aliases="Round length, Round time",
               takes_unit=True),
        Column("Hazard method", one_of(_HAZARD_METHODS),
               "exact (the default) and root use one roll for each chunk, root+1 adds a second, "
               "and rolled throws every hit.", choices=_HAZARD_METHODS, lookalikes="Method"),
        Column("Hazard chunk", read_period,
               "The time that one roll covers. Blank is 5 min for legs up to 40 min, 10 min up to 2 h, "
               "and 20 min beyond.", takes_unit=True),
        Column("Stun multiplier", read_multiplier,
               "Stun lost for each point of damage, such as 3.5. Blank is no Stun.", aliases="Stun mult"),
        Column("Siege method", one_of(_SIEGE_METHODS),
               "rolled (the default) throws every shot; root uses one handful of dice for "
               "each unit and chunk.",
               choices=_SIEGE_METHODS),
        Column("Siege chunk", rounds_from(1), "The rounds that one handful covers under root. Blank is 4."),
        Column("Siege rounds", rounds_from(1),
               "The most rounds to fight. Blank is 100. A siege ends sooner if a side is beaten."),
        Column("Played through", rounds_from(0),
               "The last round played at the table. The odds start from there. Blank is 0."),
        Column("Runs", whole(0, MAX_RUNS),
               "How many times to play it for the odds; 0 for none. Blank is 2,000, or "
               "fewer if it is large."),
    ),
)

SETTINGS = Schema(
    "Settings",
    "What applies to the whole workbook.",
    (
        Column("Setting", read_text, "The name of the setting.", required=True, width=18),
        Column("Value", read_text, "Its value. Blank is the default.", required=True, as_text=True, width=18),
    ),
    keeps_every_row=True,
)
