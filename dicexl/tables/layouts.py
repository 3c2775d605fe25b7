"""Every input table, once. Reading, templates, input hints and the docs all derive from this."""

from __future__ import annotations

from dicexl.generators.ability_scores import ABILITY_NAMES, METHODS, read_method, read_priority
from dicexl.scenes.runs import MAX_RUNS
from dicexl.tables import entries
from dicexl.tables.columns import Column, Layout
from dicexl.tables.entries import MAX_FIGURES, one_of, rounds_from, whole
from dicexl.tables.quantities import read_chance, read_length, read_move, read_period, read_round
from dicexl.tables.values import read_text, read_throws

_HAZARD_METHODS = ("exact", "root", "root+1", "rolled")
_SIEGE_METHODS = ("rolled", "root")
_HP_ALIASES = "Hit points, Body, Health, Max HP"

_DEFENCE = Column(
    "Defence",
    whole(0),
    "Points taken off each hit. Blank is 0.",
    aliases="Defense, DEF, DR, Damage reduction",
    lookalikes="Armour, Armor, Soak, PD, ED",
    may_be_none=True,
)
_COUNT = Column(
    "Count",
    whole(0, MAX_FIGURES),
    "How many of them. Blank is 1.",
    aliases="Quantity, Qty, How many",
    lookalikes="Number, #",
    width=8,
)

SETTING_ROWS = Layout(
    "Settings",
    "",
    (
        Column("Seed", read_text, "Any text. The same seed gives the same rolls; change it to roll afresh."),
        Column(
            "Round",
            read_round,
            "How long a round is. Blank is 10 s.",
            aliases="Round length, Round time",
            takes_unit=True,
        ),
        Column(
            "Hazard method",
            one_of(_HAZARD_METHODS),
            "exact (the default) and root use one roll for each chunk, root+1 adds a second, "
            "and rolled throws every hit.",
            choices=_HAZARD_METHODS,
            lookalikes="Method",
        ),
        Column(
            "Hazard chunk",
            read_period,
            "The time that one roll covers. Blank is 5 min for legs up to 40 min, 10 min up to 2 h, "
            "and 20 min beyond.",
            takes_unit=True,
        ),
        Column(
            "Stun multiplier",
            entries.read_multiplier,
            "Stun lost for each point of damage, such as 3.5. Blank is no Stun.",
            aliases="Stun mult",
        ),
        Column(
            "Siege method",
            one_of(_SIEGE_METHODS),
            "rolled (the default) throws every shot; root uses one handful of dice for each unit and chunk.",
            choices=_SIEGE_METHODS,
        ),
        Column("Siege chunk", rounds_from(1), "The rounds that one handful covers under root. Blank is 4."),
        Column(
            "Siege rounds",
            rounds_from(1),
            "The most rounds to fight. Blank is 100. A siege ends sooner if a side is beaten.",
        ),
        Column(
            "Played through",
            rounds_from(0),
            "The last round played at the table. The odds start from there. Blank is 0.",
        ),
        Column(
            "Runs",
            whole(0, MAX_RUNS),
            "How many times to play it for the odds; 0 for none. Blank is 2,000, or fewer if it is large.",
        ),
    ),
)

SETTINGS = Layout(
    "Settings",
    "What applies to the whole workbook.",
    (
        Column("Setting", read_text, "The name of the setting.", required=True, width=18),
        Column("Value", read_text, "Its value. Blank is the default.", required=True, as_text=True, width=18),
    ),
)

PARTY = Layout(
    "Party",
    "Who crosses the hazard. Each route starts with everyone fresh.",
    (
        Column(
            "Name",
            read_text,
            "The character's name.",
            aliases="Character, Character name, PC",
            required=True,
            width=22,
        ),
        Column(
            "HP",
            whole(1),
            "Hit points. At 0 the character is down.",
            aliases=_HP_ALIASES,
            required=True,
            width=8,
        ),
        Column(
            "Stun",
            whole(0),
            "Stun points, if your game has them. At 0 the character is out.",
            aliases="Stun points, Max Stun",
            width=8,
            may_be_none=True,
        ),
        _DEFENCE,
        Column(
            "HP recovery",
            entries.read_recovery,
            "Hit points regained a minute, or as stated: 25, 5 per round, 1 every 2 rounds.",
            aliases="Body recovery, HP rec, HP regen, Regeneration, Regen",
            lookalikes="Recovery, REC, Healing",
            takes_unit=True,
            as_text=True,
            width=14,
            may_be_none=True,
        ),
        Column(
            "Stun recovery",
            entries.read_recovery,
            "Stun regained a minute, or as stated.",
            aliases="Stun rec, Stun regen",
            lookalikes="Recovery, REC",
            takes_unit=True,
            as_text=True,
            width=15,
            may_be_none=True,
        ),
        Column(
            "Move",
            read_move,
            "Distance in a round, such as 25 m or 30 ft. The party keeps to its slowest.",
            aliases="Movement, Speed",
            takes_unit=True,
            may_be_none=True,
        ),
        Column(
            "Save",
            whole(),
            "The bonus to a d20 saving throw. Blank is 0.",
            aliases="Save bonus, Saving throw",
            width=8,
            may_be_none=True,
        ),
        Column(
            "Resists",
            entries.read_types,
            "Damage types that are halved, such as fire, cold.",
            aliases="Resist, Resistance, Resistances",
            width=16,
            may_be_none=True,
        ),
    ),
)

LEGS = Layout(
    "Legs",
    "The stretches of each route, in order.",
    (
        Column(
            "Route",
            read_text,
            "The route's name. Blank continues the route above.",
            telling=True,
            width=20,
            lookalikes="Path, Way",
        ),
        Column(
            "Zone",
            read_text,
            "The name of this stretch.",
            aliases="Leg",
            telling=True,
            width=20,
        ),
        Column(
            "Length",
            read_length,
            "A time or a distance, with its unit: 16 min, 12 rounds, 1d4 min, 100 m.",
            aliases="Duration, Distance, Time",
            required=True,
            takes_unit=True,
        ),
        Column(
            "Damage",
            entries.read_damage,
            "The dice of one hit, such as 8d6; 0 for a safe stretch.",
            aliases="Dmg, Damage dice",
            lookalikes="Dice",
            required=True,
        ),
        Column(
            "Every",
            read_period,
            "The time between hits, such as 1 min. Blank is one round.",
            aliases="Interval",
            lookalikes="Frequency",
            takes_unit=True,
            telling=True,
        ),
        Column(
            "Type",
            read_text,
            "The damage type, such as fire, for those who resist it.",
            aliases="Damage type, Dmg type",
            may_be_none=True,
        ),
        Column(
            "Save DC",
            entries.read_dc,
            "A d20 + Save that reaches this halves a hit. Blank is no save.",
            aliases="DC",
            lookalikes="Save, Str save, Dex save, Con save, Wis save",
            width=10,
            may_be_none=True,
        ),
        Column("Who", read_text, "The names of those who are hit. Blank is all.", as_text=True, width=16),
        Column(
            "Chance",
            read_chance,
            "How often this leg happens at all: 25%, 1 in 6. Blank is always.",
            aliases="Probability",
            takes_unit=True,
            as_text=True,
            width=10,
        ),
        Column(
            "Roll",
            read_throws,
            "Your own throws, one for each chunk: 33, or 33; 27; 30. The rest are rolled.",
            aliases="Rolls, Throw, Throws",
            as_text=True,
            width=12,
            may_be_none=True,
        ),
    ),
    stands_alone="Route",
)

FORCES = Layout(
    "Forces",
    "The two sides: a row for each unit or named figure.",
    (
        Column(
            "Side",
            read_text,
            "The side's name. There are two. Blank continues the side above.",
            aliases="Army",
            lookalikes="Team, Faction",
            required=True,
            width=13,
        ),
        Column(
            "Name",
            read_text,
            "A unit or a figure. A unit's figures are numbered: Archer 17.",
            aliases="Unit, Unit name",
            required=True,
            width=21,
        ),
        _COUNT,
        Column(
            "HP",
            entries.read_hit_points,
            "Hit points of each figure: a number, or dice such as 2d8+2.",
            aliases=_HP_ALIASES,
            required=True,
            width=9,
        ),
        _DEFENCE,
        Column(
            "AC",
            entries.read_ac,
            "Armour class, which an enemy's Attack must reach.",
            aliases="Armour class, Armor class",
            width=6,
            may_be_none=True,
        ),
        Column(
            "Shots",
            entries.read_shots,
            "Shots by each figure in a round, or 1 every 2 rounds. Blank is 1.",
            aliases="Rate of fire, RoF",
            lookalikes="Attacks",
            takes_unit=True,
            as_text=True,
            width=16,
        ),
        Column(
            "Hit",
            read_chance,
            "The chance to hit: 15%, 3 in 20. Give this or Attack.",
            aliases="Hit chance, Chance to hit",
            takes_unit=True,
            as_text=True,
            width=9,
        ),
        Column(
            "Attack",
            whole(),
            "A d20 bonus against AC. A 1 misses, and a 20 rolls the damage dice twice.",
            aliases="Attack bonus, Atk",
            lookalikes="To hit",
            width=8,
            may_be_none=True,
        ),
        Column(
            "Damage",
            entries.read_damage,
            "The dice of one hit. Blank for those who don't shoot.",
            aliases="Dmg, Damage dice",
            lookalikes="Dice",
            telling=True,
            width=10,
            may_be_none=True,
        ),
        Column(
            "Cover",
            read_chance,
            "The share of hits on this unit that strike the wall instead: 50%, half.",
            takes_unit=True,
            telling=True,
            as_text=True,
            width=8,
            may_be_none=True,
        ),
        Column(
            "Targets",
            read_text,
            "random (the default), focus (finish the weakest), or an enemy's name.",
            aliases="Target, Targeting",
            choices=("random", "focus"),
            width=12,
        ),
        Column(
            "Arrives",
            rounds_from(1),
            "The round in which the unit joins. Blank is 1.",
            aliases="Arrival, Arrive, Arrives in round",
            telling=True,
            width=9,
        ),
        Column(
            "Breaks",
            entries.read_breaks,
            "The share lost at which the unit leaves: 50%. Blank is never.",
            aliases="Break, Breaks at",
            lookalikes="Morale",
            takes_unit=True,
            as_text=True,
            width=9,
            may_be_none=True,
        ),
        Column(
            "Handful",
            whole(1, 10_000),
            "Under root: how many hits' dice you throw. Blank is the square root of the hits.",
            width=9,
            may_be_none=True,
        ),
        Column(
            "Roll",
            read_throws,
            "Under root: your own throws of the handful, one for each chunk: 18; 22.",
            aliases="Rolls, Throw, Throws",
            as_text=True,
            width=9,
            may_be_none=True,
        ),
    ),
    stands_alone="Side",
)

EVENTS = Layout(
    "Events",
    "What the players did in the siege. An event never changes earlier rounds.",
    (
        Column(
            "Round",
            rounds_from(1),
            "The event happens as this round begins.",
            required=True,
            width=9,
            lookalikes="Turn",
            telling=True,
        ),
        Column(
            "Who",
            read_text,
            "Figures (Archer 17, or Archer 1-5), units or a side, with commas between them.",
            required=True,
            width=36,
            lookalikes="Target, Unit",
        ),
        Column(
            "Change",
            entries.read_change,
            "-28 hp, -8d6 hp, +10 hp, dead or leaves. Defence does not apply.",
            required=True,
            telling=True,
            as_text=True,
            width=14,
            lookalikes="Effect",
        ),
    ),
)

NPCS = Layout(
    "NPCs",
    "Blank scores are rolled, and typed ones are kept.",
    (
        Column(
            "Name",
            read_text,
            "The NPC's name.",
            aliases="NPC, NPC name, Character",
            required=True,
            width=24,
        ),
        _COUNT,
        Column(
            "Method",
            read_method,
            "one (the default) rerolls one 1, each every 1. Also 4d6, 3d6 or any dice.",
            choices=tuple(METHODS),
            telling=True,
        ),
        Column(
            "Priority",
            read_priority,
            "The abilities that get the best rolls, best first: STR>CON.",
            aliases="Priorities",
            telling=True,
            width=16,
            may_be_none=True,
        ),
        *(
            Column(
                ability,
                entries.read_score,
                f"{name.title()}. Leave it blank to have it rolled.",
                aliases=name,
                required=True,
                width=6,
            )
            for ability, name in ABILITY_NAMES.items()
        ),
        Column(
            "HP",
            entries.read_hit_points,
            "Hit points: a number, or dice such as 2d8+2.",
            aliases=_HP_ALIASES,
            may_be_none=True,
        ),
        Column(
            "Reroll",
            read_text,
            "Type anything new here to reroll this row alone.",
            telling=True,
            as_text=True,
        ),
    ),
    stands_alone="Name",
)

# The most specific first: a header that fits two tables is the earlier one.
LAYOUTS = (NPCS, FORCES, EVENTS, LEGS, PARTY, SETTINGS)
