"""Read the rows of Forces and Events into a checked model."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from dicexl.combat.defences import Defences
from dicexl.dice.stream import Stream, fold
from dicexl.scenes.columns import MAX_FIGURES, most_count, thrown_count
from dicexl.scenes.defence_reading import check_stun, read_defences
from dicexl.scenes.settings.columns import Settings
from dicexl.scenes.siege.model import Event, Siege, Unit, Weapon
from dicexl.scenes.siege.names import Muster, spelt_out
from dicexl.scenes.siege.weapon_reading import Armoury
from dicexl.tables.names import did_you_mean, split_names, tell_apart
from dicexl.tables.records import Record
from dicexl.wording import listed


class _UnitRows(NamedTuple):
    side: int
    record: Record
    # The rows of its further attacks.
    sequels: list[Record]


def read_siege(
    force_rows: Sequence[Record], event_rows: Sequence[Record], settings: Settings, seed: Stream
) -> Siege | None:
    sides, rows = _sides(force_rows)
    records = [row.record for row in rows]
    # Earlier arrivals keep their names, and so their dice, when reinforcements of the same name are added.
    arriving = sorted(range(len(rows)), key=lambda index: records[index].get("Arrives", 1))
    most = [most_count(record) for record in records]
    if sum(most) > MAX_FIGURES:
        records[-1].mistake("Count", f"A siege can have at most {MAX_FIGURES:,} figures, not {sum(most):,}.")
    if len(sides) != 2 or sum(most) > MAX_FIGURES:
        return None
    told_apart = tell_apart([records[index].get("Name") for index in arriving], [most[i] for i in arriving])
    names = [name for _, name in sorted(zip(arriving, told_apart))]
    figures: dict[str, range] = {}
    first = 0
    for name, record in sorted(zip(names, records), key=lambda pair: fold(pair[0])):
        figures[name] = range(first, first + thrown_count(record, seed.branch("siege", name)))
        first = figures[name].stop
    muster = Muster(sides, [(row.side, name, figures[name]) for row, name in zip(rows, names)])
    defences = list(map(read_defences, records))
    armoury = Armoury(muster, settings, [(row.side, one) for row, one in zip(rows, defences)])
    units = [
        _unit(row, name, figures[name], own, armoury.weapons(row.side, row.record, row.sequels))
        for row, name, own in zip(rows, names, defences)
    ]
    _check_forces(units, records, settings)
    # With no Stun to lose, the multiplier would only slow each hit.
    rules = (
        settings.rules if any(unit.stun for unit in units) else settings.rules._replace(stun_multiplier=None)
    )
    return Siege(sides, tuple(units), _events(event_rows, muster), rules)


def _unit(rows: _UnitRows, name: str, figures: range, defences: Defences, weapons: Sequence[Weapon]) -> Unit:
    get = rows.record.get
    return Unit(
        *(
            rows.side,
            name,
            figures,
            get("HP"),
            get("Stun") or None,
            get("Temp HP", 0),
            defences,
            tuple(weapons),
        ),
        *(get("Cover", Fraction(0)), get("Arrives", 1), get("Breaks")),
    )


def _check_forces(units: Sequence[Unit], records: Sequence[Record], settings: Settings) -> None:
    attacked = {1 - unit.side for unit in units for weapon in unit.weapons if weapon.attack.to_hit}
    for unit, record in zip(units, records):
        if unit.side in attacked and "AC" not in record.filled:
            record.mistake("AC", "An enemy rolls Attack against AC, so this unit needs an AC.")
    if records and not any(unit.weapons or "Damage" in one.filled for unit, one in zip(units, records)):
        records[0].mistake("Damage", "No unit has Damage, so nobody can shoot.")
    check_stun(
        records, (weapon.attack for unit in units for weapon in unit.weapons), settings.stun_multiplier
    )


def _sides(records: Sequence[Record]) -> tuple[tuple[str, ...], list[_UnitRows]]:
    sides: dict[str, str] = {}
    rows: list[_UnitRows] = []
    side = ""
    for record in records:
        side = record.get("Side", side)
        if record.filled == {"Side"} or not (side or record.has("Side")):
            continue
        if fold(side) not in sides and len(sides) == 2:
            question = did_you_mean(side, sides.values())
            record.mistake(
                "Side", f'"{side}" is a third side, beside {listed(list(sides.values()))}.{question}'
            )
            continue
        sides.setdefault(fold(side), side)
        number = list(sides).index(fold(side))
        if rows and rows[-1].side == number and "Damage" in record.filled and "HP" not in record.filled:
            unit = rows[-1].record.get("Name")
            if fold(record.get("Name", unit)) == fold(unit):
                rows[-1].sequels.append(record)
                continue
            record.mistake(
                "HP", f"HP is blank. If this is another attack of {unit}, leave its Name blank too."
            )
            rows.append(_UnitRows(number, record, []))
        elif record.has("Name", "HP") or "Name" in record.values:
            rows.append(_UnitRows(number, record, []))
    if len(sides) == 1:
        records[0].mistake("Side", f"A siege needs two sides, but all are on {side}.")
    return tuple(sides.values()), rows


def _events(records: Sequence[Record], muster: Muster) -> tuple[Event, ...]:
    events = []
    seen: Counter[tuple[int, str]] = Counter()
    for record in records:
        if not record.has("Round", "Who", "Change"):
            continue
        names = list(spelt_out(split_names(record.get("Who"), muster), muster))
        for name in names:
            if fold(name) not in muster:
                record.mistake("Who", f'"{name}" is not in Forces.{did_you_mean(name, muster.names)}')
        figures = {figure for name in names if fold(name) in muster for figure in muster.figures(name)}
        who = ",".join(sorted(map(fold, names)))
        seen[record.get("Round"), who] += 1
        key = who, seen[record.get("Round"), who]
        events.append(
            Event(record.get("Round"), tuple(sorted(figures)), record.get("Change"), key, record.place("Who"))
        )
    return tuple(events)
