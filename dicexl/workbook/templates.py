"""The workbooks that `dicexl new` starts a GM with."""

import io
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from openpyxl import Workbook

from dicexl.errors import DiceError, FileError
from dicexl.files.disk import write_whole
from dicexl.files.xlsx import open_book
from dicexl.formulas import calculate
from dicexl.scenes.hazard.columns import LEGS, PARTY
from dicexl.scenes.npcs.columns import NPCS
from dicexl.scenes.siege.columns import EVENTS, FORCES
from dicexl.tables.names import did_you_mean
from dicexl.tables.schema import Schema
from dicexl.wording import listed
from dicexl.workbook.formula_examples import add_formula_sheets
from dicexl.workbook.input_sheets import ExampleRow, add_settings, add_table
from dicexl.workbook.seeds import fresh_seed

ExampleTables = Mapping[Schema, Sequence[ExampleRow]]


def rows(headers: str, *lines: Sequence[str | float | None]) -> list[ExampleRow]:
    return [dict(zip(headers.split(", "), line, strict=False)) for line in lines]


HAZARD_SETTINGS: ExampleRow = {
    "Round": "10 s",
    "Hazard method": "exact",
    "Hazard chunk": None,
    "Stun multiplier": None,
}
SIEGE_SETTINGS: ExampleRow = {
    "Siege method": "rolled",
    "Siege chunk": 4,
    "Siege rounds": None,
    "Played through": 0,
}

_HAZARD: ExampleTables = {
    PARTY: rows(
        "Name, HP, Defence, HP recovery, Move, Save, Resists",
        ("Brannoc", 68, 6, None, "25 ft", 1),
        ("Isolde", 52, 4, "2/min", "30 ft", 5),
        ("Kesh", 44, 3, None, "30 ft", 2, "fire"),
    ),
    LEGS: rows(
        "Route, Zone, Length, Damage, Every, Type, Save DC, Who, Chance",
        ("Through the forge", "Hot corridor", "90 s", "2d6", None, "fire"),
        (None, "Furnace hall", "100 ft", "4d6", None, "fire", 14),
        ("Up the chimney", "Smoke", "8 min", "2d6", "1 min"),
        (None, "Lost in the flues", "1d4 min", "2d6", "30 s", None, None, None, "25%"),
        (None, "Loose ledge", "1 round", "4d6", None, None, 12, "Brannoc"),
    ),
}
_SIEGE: ExampleTables = {
    FORCES: rows(
        "Side, Name, Count, HP, Defence, AC, Shots, Hit, Attack, Damage, Cover, Targets, Arrives, Breaks",
        ("Raiders", "Goblin", 60, "2d6", None, 13, None, "1 in 4", None, "1d6", None, None, None, "60%"),
        ("Raiders", "Ogre", 1, 59, 2, 11, "1 every 2 rounds", None, 6, "2d8+4"),
        ("Village", "Militia", 12, 9, None, 12, None, None, 3, "1d8", "half"),
        ("Village", "Reeve Hild", 1, 32, 1, 16, "2 per round", None, 5, "1d8+3", "half", "focus"),
        ("Village", "Forester", 6, 13, None, 13, None, None, 4, "1d8+2", None, "Ogre", 4),
    ),
    EVENTS: rows("Round, Who, Change", (3, "Ogre", "-4d6 hp")),
}
_STATS: ExampleTables = {
    NPCS: rows(
        "Name, Count, Method, Priority, STR, DEX, CON, INT, WIS, CHA, HP",
        ("Innkeeper", 1, "one", "CHA>WIS", *[None] * 6, "2d8"),
        ("Town guard", 4, "3d6", "STR>CON", *[None] * 6, "2d8+2"),
        ("Old Mother Ash", 1, "each", None, 6, None, None, None, 18, None, 14),
    )
}
_CAMPAIGN_SETTINGS: ExampleRow = {**HAZARD_SETTINGS, **SIEGE_SETTINGS, "Runs": None}
_TEMPLATES: dict[str, tuple[ExampleRow, ExampleTables]] = {
    "hazard": ({**HAZARD_SETTINGS, "Runs": None}, _HAZARD),
    "siege": ({**SIEGE_SETTINGS, "Runs": None}, _SIEGE),
    "stats": ({}, _STATS),
    "campaign": (_CAMPAIGN_SETTINGS, {**_HAZARD, **_SIEGE, **_STATS}),
    "formulas": (_CAMPAIGN_SETTINGS, {**_HAZARD, **_SIEGE}),
}
KINDS = tuple(_TEMPLATES)


def write_template(kind: str, path: Path, seed: str | None = None) -> None:
    """Never over an existing file, which may hold years of work."""
    if kind.lower() not in KINDS:
        raise DiceError(
            f'There is no template "{kind}"; choose {listed(KINDS, "or")}.{did_you_mean(kind, KINDS)}'
        )
    if path.suffix.lower() != ".xlsx":
        raise FileError(f"{path}: a new workbook's name must end in .xlsx.")
    if path.exists():
        raise FileError(f"{path}: this file already exists. Choose another name.")
    settings, tables = _TEMPLATES[kind.lower()]
    write_whole(path, build(seed or fresh_seed(), settings, tables, with_formulas=kind.lower() == "formulas"))


def build(seed: str, settings: ExampleRow, tables: ExampleTables, with_formulas: bool = False) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator = "dicexl"
    if with_formulas:
        add_formula_sheets(book)
    for schema, example in tables.items():
        add_table(book, schema, example)
    add_settings(book, {"Seed": seed, **settings})
    data = io.BytesIO()
    book.save(data)
    return _with_values(data.getvalue(), seed) if with_formulas else data.getvalue()


def _with_values(data: bytes, seed: str) -> bytes:
    """openpyxl can write neither a formula's value nor a formula that spills."""
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "formulas.xlsx")
        draft.write_bytes(data)
        book = open_book(draft)
        calculate(book, seed=seed, live=True, reroll=True)
        book.save(draft)
        return draft.read_bytes()
