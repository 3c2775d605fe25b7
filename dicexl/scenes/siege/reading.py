"""Read the rows of Forces and Events into a checked model."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain

from dicexl.combat.attack import Attack
from dicexl.combat.defences import Defences
from dicexl.dice.odds import mean
from dicexl.dice.stream import fold
from dicexl.errors import DiceError
from dicexl.scenes.columns import MAX_FIGURES
from dicexl.scenes.settings.columns import Settings
from dicexl.scenes.siege.model import Event, Siege, Unit
from dicexl.tables.names import did_you_mean, figure_names, split_names, tell_apart
from dicexl.tables.records import Record
from dicexl.wording import listed


def read_siege(
    force_rows: Sequence[Record], event_rows: Sequence[Record], settings: Settings
) -> Siege | None:
    sides, rows = _sides(force_rows)
    counts = [record.get("Count", 1) for _, record in rows]
    if sum(counts) > MAX_FIGURES:
        rows[-1][1].mistake(
            "Count", f"A siege can have at most {MAX_FIGURES:,} figures, not {sum(counts):,}."
        )
    if len(sides) != 2 or sum(counts) > MAX_FIGURES:
        return None
    # Earlier arrivals keep their names, and so their dice, when reinforcements of the same name are added.
    arriving = sorted(range(len(rows)), key=lambda index: rows[index][1].get("Arrives", 1))
    told_apart = tell_apart([rows[index][1].get("Name") for index in arriving], [counts[i] for i in arriving])
    names = [name for _, name in sorted(zip(arriving, told_apart))]
    figures: dict[str, range] = {}
    first = 0
    for name, count in sorted(zip(names, counts), key=lambda pair: fold(pair[0])):
        figures[name], first = range(first, first + count), first + count
    known = _Names(sides, [(side, name, figures[name]) for (side, _), name in zip(rows, names)])
    units = [
        _unit(side, name, figures[name], record, known, settings) for (side, record), name in zip(rows, names)
    ]
    _check_forces(rows, settings)
    return Siege(sides, tuple(units), _events(event_rows, known))


def _sides(records: Sequence[Record]) -> tuple[tuple[str, ...], list[tuple[int, Record]]]:
    sides: dict[str, str] = {}
    rows, side = [], ""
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
        if record.has("Name", "HP") or "Name" in record.values:
            rows.append((list(sides).index(fold(side)), record))
    if len(sides) == 1:
        records[0].mistake("Side", f"A siege needs two sides, but all are on {side}.")
    return tuple(sides.values()), rows


class _Names:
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


def _unit(side: int, name: str, figures: range, record: Record, known: _Names, settings: Settings) -> Unit:
    targets = fold(record.get("Targets", "random"))
    prefers = None
    if targets not in ("random", "focus", known.side_names[1 - side]):
        target_side, prefers = known.groups.get(targets, (side, None))
        if target_side == side:
            question = "" if prefers else did_you_mean(targets, ["random", "focus", *known.names])
            record.mistake(
                "Targets", f'"{record.get("Targets")}" is not random, focus or an enemy.{question}'
            )
    shots, dice = record.get("Shots"), record.get("Damage")
    return Unit(
        side,
        name,
        figures,
        record.get("HP"),
        Defences(record.get("Defence", 0), ac=record.get("AC", 0)),
        shots.per_second(settings.round) * settings.round if shots else Fraction(1),
        dice and Attack(dice, bonus=record.get("Attack"), chance=record.get("Hit", Fraction(1))),
        record.get("Cover", Fraction(0)),
        targets == "focus",
        prefers,
        record.get("Arrives", 1),
        record.get("Breaks"),
        record.get("Handful"),
        record.get("Roll", ()),
        record.place("Roll"),
    )


def _check_forces(rows: Sequence[tuple[int, Record]], settings: Settings) -> None:
    attacked = {1 - side for side, record in rows if {"Attack", "Damage"} <= record.filled}
    for side, record in rows:
        aims = {"Hit", "Attack"} & record.filled
        if len(aims) == 2:
            record.mistake("Attack", "Give Hit (a chance) or Attack (a d20 bonus), not both.")
        elif "Damage" in record.filled and not aims:
            record.mistake(
                "Hit", "This unit has Damage, so it needs Hit (such as 15%) or Attack (such as +4)."
            )
        elif aims and "Damage" not in record.filled:
            record.warn("Damage", "This unit has no Damage, so it does not shoot.")
        if side in attacked and "AC" not in record.filled:
            record.mistake("AC", "An enemy rolls Attack against AC, so this unit needs an AC.")
        if settings.siege_method == "rolled" and "Roll" in record.filled:
            record.warn("Roll", "Your throws were not used, as the setting Siege method is not root.")
        if settings.siege_method == "root" and record.get("Damage"):
            try:
                mean(record.get("Damage"))
            except DiceError as error:
                record.mistake("Damage", str(error))
    if rows and not any("Damage" in record.filled for _, record in rows):
        rows[0][1].mistake("Damage", "No unit has Damage, so nobody can shoot.")


def _events(records: Sequence[Record], known: _Names) -> tuple[Event, ...]:
    events = []
    seen: Counter[tuple[int, str]] = Counter()
    for record in records:
        if not record.has("Round", "Who", "Change"):
            continue
        names = list(_spelt_out(split_names(record.get("Who"), known), known))
        for name in names:
            if fold(name) not in known:
                record.mistake("Who", f'"{name}" is not in Forces.{did_you_mean(name, known.names)}')
        figures = {figure for name in names if fold(name) in known for figure in known.figures(name)}
        who = ",".join(sorted(map(fold, names)))
        seen[record.get("Round"), who] += 1
        key = who, seen[record.get("Round"), who]
        events.append(
            Event(record.get("Round"), tuple(sorted(figures)), record.get("Change"), key, record.place("Who"))
        )
    return tuple(events)


def _spelt_out(names: Sequence[str], known: _Names) -> Iterator[str]:
    """Read "Orc 1-3", "Orc 1, 2, 3" and "Orc 1 and Orc 2" as the figures that they name."""
    unit = ""
    for name in chain.from_iterable([item] if fold(item) in known else item.split(" and ") for item in names):
        numbered = re.fullmatch(r"(.+ )??([0-9]{1,6})(?: ?[-–] ?([0-9]{1,6}))?", name.strip())
        unit = (numbered[1] or unit) if numbered else ""
        numbers = range(int(numbered[2]), int(numbered[3] or numbered[2]) + 1) if numbered else ()
        figures = [f"{unit}{number}" for number in numbers]
        exist = figures and fold(name) not in known and all(fold(figure) in known for figure in figures)
        yield from figures if exist else [name]
