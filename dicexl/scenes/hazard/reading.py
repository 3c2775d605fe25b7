"""Read the rows of Party and Legs into a checked model."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from dicexl.combat.attack import Attack
from dicexl.combat.damage_types import damage_type
from dicexl.combat.defences import Defences
from dicexl.combat.doubts import doubts
from dicexl.combat.hit import hit_on
from dicexl.combat.methods.root import MAX_ROLLS, check_roll, root_harm
from dicexl.dice.odds import mean, odds
from dicexl.dice.stream import fold
from dicexl.errors import DiceError
from dicexl.scenes.defence_reading import check_stun, read_defences
from dicexl.scenes.hazard.chunks import chunk_hits
from dicexl.scenes.hazard.model import Character, Hazards, Leg, Route
from dicexl.scenes.settings.columns import Settings
from dicexl.tables.names import did_you_mean, split_names, tell_apart
from dicexl.tables.quantities import METRES, ONE_ROUND, Rate
from dicexl.tables.records import Record
from dicexl.wording import counted

MAX_SCHEDULE_ROWS = 100_000
# Lets the rest of a leg be checked when the Party's Move has a mistake of its own.
_STAND_IN_PACE = Rate(Fraction(10), ONE_ROUND)


def read_hazards(party_rows: Sequence[Record], leg_rows: Sequence[Record], settings: Settings) -> Hazards:
    party = _read_party(party_rows)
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
    check_stun(
        party_rows, [leg.attack for _, legs in routes.values() for leg in legs], settings.stun_multiplier
    )
    return Hazards(party, tuple(Route(name, tuple(legs)) for name, legs in routes.values()))


def _read_party(records: Sequence[Record]) -> tuple[Character, ...]:
    # A row with a mistake keeps its place, so that naming it under Who is no second mistake.
    records = [record for record in records if record.has("Name", "HP") or "Name" in record.values]
    return tuple(
        Character(
            name,
            record.get("HP", 1),
            record.get("Stun") or None,
            record.get("Temp HP", 0),
            read_defences(record),
            record.get("HP recovery"),
            record.get("Stun recovery"),
            record.get("Move"),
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
        # A traveller applies the Stun multiplier, to a whole chunk's damage.
        self._rules = settings.rules._replace(stun_multiplier=None)

    def read(self, record: Record, route: str, number: int) -> Leg:
        length, zone = record.get("Length"), record.get("Zone", "")
        if length.kind == METRES and not self._pace and not self._move_is_reported:
            raise _BadCell("Length", 'This is a distance, so the Party needs a Move, such as "25 m".')
        self._zones[fold(route), fold(zone)] += 1
        who = self._who(record)
        attack = self._attack(record, [one.defences for one in self._party if fold(one.name) in who])
        leg = Leg(
            zone or f"Leg {number}",
            (zone, self._zones[fold(route), fold(zone)]),
            length.seconds(self._settings.round, self._pace or _STAND_IN_PACE),
            length.dice,
            attack,
            record.get("Every", ONE_ROUND).seconds(self._settings.round),
            tuple(
                hit_on(attack, one.defences, self._rules) if fold(one.name) in who else None
                for one in self._party
            ),
            record.get("Chance", Fraction(1)),
            record.get("Roll", ()),
            record.place("Damage"),
            record.place("Roll"),
        )
        self._check(leg)
        return leg

    def _attack(self, record: Record, targets: Sequence[Defences]) -> Attack:
        named = {name for character in self._party for name in character.defences.named_types}
        typed: Attack = record.get("Damage")
        attack = typed.completed(named, record.get("Type", ""), record.get("Save DC"))
        for doubt in doubts(attack, targets):
            record.warn("Type" if "Type" in record.filled else "Damage", doubt)
        for column, field in (("Type", "damage_type"), ("Save DC", "save")):
            own = {getattr(part, field) for part in typed.parts}
            given = record.get(column)
            if given and all(own) and (damage_type(given) if column == "Type" else given) not in own:
                record.warn(column, "This was not used, as the Damage has its own.")
        return attack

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
            (odds if settings.hazard_method == "exact" else mean)(leg.attack.dice)
            for hit in filter(None, leg.hits if settings.hazard_method != "rolled" else ()):
                root_harm(hit, Fraction(1), 0)
            column = "Roll"
            for throw in leg.throws:
                check_roll(leg.attack.dice, throw)
        except DiceError as error:
            raise _BadCell(column, str(error)) from None
