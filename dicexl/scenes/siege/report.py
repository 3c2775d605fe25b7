"""The siege that the seed gives: its log, its roster and, under root, its throws."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import add
from typing import Any

from dicexl.combat.events import NOT_ARRIVED, STANDING
from dicexl.dice.stream import Stream
from dicexl.errors import LimitError
from dicexl.results.rows import (
    SIEGE_LOG,
    SIEGE_ROSTER,
    SIEGE_SO_FAR,
    SIEGE_THROWS,
    LogRow,
    RosterRow,
    ThrowRow,
)
from dicexl.results.tables import Note, ResultKind, Results, ResultTable
from dicexl.scenes.odds_runs import Progress, plan_runs
from dicexl.scenes.settings.columns import Settings
from dicexl.scenes.siege.battlefield import Field
from dicexl.scenes.siege.engine import Battle, Volley
from dicexl.scenes.siege.model import Siege, Unit
from dicexl.scenes.siege.odds import siege_odds
from dicexl.tables.names import figure_names
from dicexl.tables.values import plain
from dicexl.wording import counted, listed

MAX_LOG_ROWS = 500_000
_LOG_NOTE = "Hits are those that got past Cover. Damage is after Defence, and includes overkill."
_THROWS_NOTE = (
    "For the chunk that starts in each round, throw Handful times the Dice. "
    "Type your own throws under Roll in Forces."
)


def siege_results(
    siege: Siege, settings: Settings, seed: Stream, progress: Progress, most_steps: int
) -> Results:
    stream = seed.branch("siege")
    field = Field(siege, stream)
    battle = Battle(siege, settings, stream, most_steps)
    where_play_stands = field.copy()
    log: list[LogRow] = []
    for volleys in battle.fight(field):
        if len(log) + len(siege.units) > MAX_LOG_ROWS:
            raise LimitError(
                f"A siege log can have at most {MAX_LOG_ROWS:,} rows; group the figures in units."
            )
        log += _log_rows(siege, field, volleys)
        if field.round == settings.played_through:
            where_play_stands = field.copy()

    outcome = _outcome(siege, field)
    tables: tuple[ResultTable[Any], ...] = (
        ResultTable(SIEGE_LOG, log, (Note(outcome), Note(_LOG_NOTE))),
        *_throws(siege, battle),
        _roster(SIEGE_ROSTER, siege, field),
        *([_roster(SIEGE_SO_FAR, siege, where_play_stands)] if where_play_stands.round else []),
    )
    results = Results(tables, (outcome,), tuple(_unused(siege, battle, field)))
    if settings.runs != 0 and settings.played_through >= field.round:
        return results + Results(warnings=("The siege has been played to its end, so it has no odds.",))
    steps = battle.budget.spent * (1 - settings.played_through / field.round)
    runs, warnings = plan_runs(settings.runs, steps, "siege")
    if runs:
        results += siege_odds(siege, settings, where_play_stands, seed, progress(range(runs), "Siege"))
    return results + Results(warnings=warnings)


def _log_rows(siege: Siege, field: Field, volleys: Sequence[Volley]) -> Iterator[LogRow]:
    sums: dict[Unit, list[int]] = {}
    for unit, *figures in volleys:
        sums[unit] = list(map(add, sums[unit], figures)) if unit in sums else figures
    has_stun = any(unit.stun for unit in siege.units)
    for unit in siege.units:
        shots, hits, damage, kills, stun = sums.get(unit, (0,) * 5)
        who = field.round, siege.sides[unit.side], unit.name
        yield LogRow(*who, shots, hits, damage, kills, field.present(unit), stun if has_stun else None)


def _outcome(siege: Siege, field: Field) -> str:
    beaten = [side for side in (0, 1) if field.is_beaten(side)]
    if len(beaten) == 2:
        return f"The siege ends in round {field.round}, with nobody left on either side."
    left = [f"{len(field.standing[side]):,} of {siege.sides[side]}" for side in (0, 1) if side not in beaten]
    if not beaten:
        return f"After {counted(field.round, 'round')} the siege goes on, with {listed(left)} standing."
    early = ", before its reinforcements arrive" if field.awaited(beaten[0]) else ""
    return (
        f"The siege ends in round {field.round} with {siege.sides[beaten[0]]} beaten{early}; {left[0]} stand."
    )


def _roster(kind: ResultKind[RosterRow], siege: Siege, field: Field) -> ResultTable[RosterRow]:
    rows = []
    for unit in siege.units:
        unharmed = (STANDING if unit.arrives <= field.round else NOT_ARRIVED, None)
        for figure, name in zip(unit.figures, figure_names(unit.name, len(unit.figures))):
            points = field.full_hp[figure], max(0, field.hp_left(figure))
            stun = unit.stun, unit.stun and max(0, int(field.stun[figure]))
            temp_hp = field.hp[figure] - field.hp_left(figure) if unit.temp_hp else None
            state, fell = field.fates.get(figure, unharmed)
            rows.append(
                RosterRow(siege.sides[unit.side], name, *points, state, fell, *stun, temp_hp, unit.name)
            )
    return ResultTable(kind, rows, (Note(f"As it stands after round {field.round}."),))


def _throws(siege: Siege, battle: Battle) -> Iterator[ResultTable[ThrowRow]]:
    order = {unit.name: index for index, unit in enumerate(siege.units)}
    rows = [
        ThrowRow(
            *(throw.round, siege.sides[shooter.unit.side], shooter.unit.name, plain(throw.expected_hits)),
            *(throw.handful, shooter.weapon.attack.dice.text, plain(throw.expected_hits / throw.handful)),
            *(throw.roll, throw.total, throw.typed),
        )
        for shooter in battle.handful_shooters
        for throw in shooter.throws
    ]
    if rows:
        rows.sort(key=lambda row: (row.round, order[row.name]))
        yield ResultTable(SIEGE_THROWS, rows, (Note(_THROWS_NOTE),))


def _unused(siege: Siege, battle: Battle, field: Field) -> Iterator[str]:
    for event in siege.events:
        if event.round > field.round:
            yield f"{event.place}: This event did not happen, as the siege ended in round {field.round}."
        elif event not in battle.events_applied:
            yield f"{event.place}: This event changed nothing, as all whom it names were dead or gone."
    for shooter in battle.handful_shooters:
        if len(shooter.weapon.throws) > len(shooter.throws):
            needed = counted(len(shooter.throws), "throw")
            yield f"{shooter.weapon.throws_place}: Some throws were not used; this unit needed {needed}."
