"""From the Party and Legs tables to a checked scenario."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from dicexl.combat.methods.exact import Armour
from dicexl.combat.methods.root import MAX_ROLLS, check_roll
from dicexl.dice.odds import extremes, mean, odds
from dicexl.dice.stream import fold
from dicexl.dice.tree import Dice
from dicexl.errors import DiceError
from dicexl.scenes.hazard.chunks import chunk_hits
from dicexl.scenes.settings import Settings
from dicexl.tables.entries import damage_type
from dicexl.tables.names import did_you_mean, one_slip_apart, split_names, tell_apart
from dicexl.tables.quantities import METRES, ONE_ROUND, Rate
from dicexl.tables.records import Record
from dicexl.tables.values import counted

MAX_SCHEDULE_ROWS = 100_000
# Lets the rest of a leg be checked when the Party's Move has a mistake of its own.
_STAND_IN_PACE = Rate(Fraction(10), ONE_ROUND)


@dataclass(frozen=True, eq=False)
class Character:
    name: str
    hp: int
    stun: int | None
    defence: int
    hp_recovery: Rate | None
    stun_recovery: Rate | None
    move: Rate | None
    save: int
    resists: frozenset[str]


@dataclass(frozen=True, eq=False)
class Leg:
    zone: str
    # The zone as typed, and its occurrence on the route.
    key: tuple[str, int]
    # The leg lasts this long, times a roll of `length_dice` if it has any.
    seconds: Fraction
    length_dice: Dice | None
    damage: Dice
    every: Fraction
    save_dc: int | None
    # For each of the party in order; None for those who are not hit.
    armours: tuple[Armour | None, ...]
    chance: Fraction
    throws: tuple[int, ...]
    place: str
    throws_place: str

    @property
    def longest(self) -> Fraction:
        return self.seconds * (extremes(self.length_dice)[1] if self.length_dice else 1)


@dataclass(frozen=True)
class Route:
    name: str
    legs: tuple[Leg, ...]


@dataclass(frozen=True)
class Hazards:
    party: tuple[Character, ...]
    routes: tuple[Route, ...]


def read_hazards(party_rows: Sequence[Record], leg_rows: Sequence[Record], settings: Settings) -> Hazards:
    party = _read_party(party_rows, settings)
    reader = _LegReader(party, party_rows, settings)
    routes: dict[str, tuple[str, list[Leg]]] = {}
    name = "Route"
    for record in leg_rows:
        name = record.get("Route", name)
        if record.filled != {"Route"} and record.has("Length", "Damage"):
            legs = routes.setdefault(fold(name), (name, []))[1]
            try:
                legs.append(reader.read(record, name, len(legs) + 1))
            except _BadCell as bad:
                record.mistake(*bad.args)
    return Hazards(party, tuple(Route(name, tuple(legs)) for name, legs in routes.values()))


def _read_party(records: Sequence[Record], settings: Settings) -> tuple[Character, ...]:
    # A row with a mistake keeps its place, so that naming it under Who is no second mistake.
    records = [record for record in records if record.has("Name", "HP") or "Name" in record.values]
    stunnable = [record for record in records if record.get("Stun")]
    if stunnable and settings.stun_multiplier is None:
        stunnable[0].warn("Stun", "Nobody loses Stun until the setting Stun multiplier is given.")
    return tuple(
        Character(
            name,
            record.get("HP", 1),
            record.get("Stun") or None,
            record.get("Defence", 0),
            record.get("HP recovery"),
            record.get("Stun recovery"),
            record.get("Move"),
            record.get("Save", 0),
            frozenset(record.get("Resists", ())),
        )
        for name, record in zip(tell_apart([record.get("Name") for record in records]), records)
    )


class _BadCell(Exception):
    """The column at fault, and the problem."""


class _LegReader:
    def __init__(self, party: Sequence[Character], party_rows: Sequence[Record], settings: Settings) -> None:
        self._party, self._settings = party, settings
        moves = [character.move for character in party if character.move]
        self._pace = min(moves, key=lambda move: move.per_second(settings.round), default=None)
        self._move_is_reported = not party or any("Move" in record.filled for record in party_rows)
        self._zones: Counter[tuple[str, str]] = Counter()
        self._rows = 0

    def read(self, record: Record, route: str, number: int) -> Leg:
        length, zone = record.get("Length"), record.get("Zone", "")
        if length.kind == METRES and not self._pace and not self._move_is_reported:
            raise _BadCell("Length", 'This is a distance, so the Party needs a Move, such as "25 m".')
        self._zones[fold(route), fold(zone)] += 1
        leg = Leg(
            zone or f"Leg {number}",
            (zone, self._zones[fold(route), fold(zone)]),
            length.seconds(self._settings.round, self._pace or _STAND_IN_PACE),
            length.dice,
            record.get("Damage"),
            record.get("Every", ONE_ROUND).seconds(self._settings.round),
            record.get("Save DC"),
            self._armours(record),
            record.get("Chance", Fraction(1)),
            record.get("Roll", ()),
            record.place("Damage"),
            record.place("Roll"),
        )
        self._check(leg)
        return leg

    def _armours(self, record: Record) -> tuple[Armour | None, ...]:
        who, dc, kind = self._who(record), record.get("Save DC"), damage_type(record.get("Type", ""))
        for resisted in sorted({name for character in self._party for name in character.resists}):
            if not kind and f"[{resisted}]" in fold(record.get("Damage").text):
                record.warn(
                    "Damage", f'A label is ignored. For resistance to count, write "{resisted}" under Type.'
                )
            overlaps = kind != resisted and set(re.findall(r"\w+", kind)) & set(re.findall(r"\w+", resisted))
            if overlaps or one_slip_apart(kind, resisted):
                record.warn("Type", f'Resisting "{resisted}" does not halve "{kind}". Did you mean the same?')
        return tuple(
            Armour(
                character.defence,
                Fraction(0 if dc is None else min(20, max(0, 21 + character.save - dc)), 20),
                kind in character.resists,
            )
            if fold(character.name) in who
            else None
            for character in self._party
        )

    def _who(self, record: Record) -> set[str]:
        everyone = {fold(character.name) for character in self._party}
        who = record.get("Who", "all")
        if not everyone or (
            fold(who) in ("all", "everyone", "everybody", "party") and fold(who) not in everyone
        ):
            return everyone
        names = split_names(who, everyone)
        for name in names:
            if fold(name) not in everyone:
                question = did_you_mean(name, [character.name for character in self._party])
                record.mistake("Who", f'"{name}" is not in the Party.{question}')
        return set(map(fold, names))

    def _check(self, leg: Leg) -> None:
        settings = self._settings
        hits = leg.longest / leg.every
        if hits > MAX_ROLLS:
            raise _BadCell(
                "Length", f"A leg can have at most {MAX_ROLLS:,} hits; raise Every, or shorten it."
            )
        chunks = -(-hits // chunk_hits(leg.longest, leg.every, settings))
        if leg.length_dice:
            # Longer legs have longer chunks, so a shorter roll of the length can have more of them.
            chunks = max(chunks, min(12, -(-hits // chunk_hits(Fraction(0), leg.every, settings))))
        self._rows += chunks * len(self._party)
        if self._rows > MAX_SCHEDULE_ROWS:
            raise _BadCell("Length", f"A schedule can have at most {MAX_SCHEDULE_ROWS:,} rows.")
        if len(leg.throws) > chunks:
            throws = counted(len(leg.throws), "throw")
            raise _BadCell("Roll", f"This has {throws}, but the leg has only {counted(chunks, 'chunk')}.")
        column = "Damage"
        try:
            (odds if settings.hazard_method == "exact" else mean)(leg.damage)
            column = "Roll"
            for throw in leg.throws:
                check_roll(leg.damage, throw)
        except DiceError as error:
            raise _BadCell(column, str(error)) from None
