"""Hazards and sieges whose tables are handed over as ranges, as in a formula."""

from __future__ import annotations

from dataclasses import replace

from dicexl.dice.stream import Stream, fresh_key, key_bytes
from dicexl.errors import Mistakes
from dicexl.results.tables import HAZARD_SCHEDULE, SIEGE_LOG, Results
from dicexl.scenes.hazard.reading import read_hazards
from dicexl.scenes.hazard.report import hazard_results
from dicexl.scenes.runs import no_progress
from dicexl.scenes.settings import Settings, read_settings
from dicexl.scenes.siege.reading import read_siege
from dicexl.scenes.siege.report import siege_results
from dicexl.tables.cells import Cell, Grid, Rows, is_blank
from dicexl.tables.columns import Layout
from dicexl.tables.finding import Findings, Tables, choose
from dicexl.tables.layouts import EVENTS, FORCES, LEGS, PARTY, SETTINGS
from dicexl.tables.records import Record, read_records
from dicexl.tables.values import listed

# A formula blocks its spreadsheet, so it gets only a few seconds of work.
_MOST_STEPS = 30_000_000


def hazard_rows(party: Rows, legs: Rows, settings: Rows, seed: str | None) -> tuple[tuple[Cell, ...], ...]:
    findings = Findings()
    chosen = range_settings(settings, findings)
    hazards = read_hazards(_records(PARTY, party, findings), _records(LEGS, legs, findings), chosen)
    if findings.mistakes:
        raise Mistakes(findings.mistakes)
    return _rows(
        hazard_results(hazards, chosen, _stream(chosen, seed), no_progress, _MOST_STEPS), HAZARD_SCHEDULE
    )


def siege_rows(forces: Rows, settings: Rows, events: Rows, seed: str | None) -> tuple[tuple[Cell, ...], ...]:
    findings = Findings()
    chosen = range_settings(settings, findings)
    siege = read_siege(_records(FORCES, forces, findings), _records(EVENTS, events, findings), chosen)
    if findings.mistakes or siege is None:
        raise Mistakes(findings.mistakes or ["Forces: A siege needs a row for each of two sides."])
    return _rows(siege_results(siege, chosen, _stream(chosen, seed), no_progress, _MOST_STEPS), SIEGE_LOG)


def range_settings(rows: Rows, findings: Findings | None = None) -> Settings:
    grid, findings = _grid(SETTINGS, rows), findings or Findings()
    if grid.rows and max(map(len, rows)) < 2:
        findings.mistakes.append("Settings: This range needs two columns, Setting and Value.")
    return replace(read_settings([grid], Tables([grid]), findings), runs=0)


def _grid(layout: Layout, rows: Rows) -> Grid:
    """Mistakes name a cell by its place in the range, as if that began at A1."""
    filled = {
        number: {column: cell for column, cell in enumerate(row, 1) if not is_blank(cell)}
        for number, row in enumerate(rows, 1)
    }
    return Grid(layout.name, {number: cells for number, cells in filled.items() if cells})


def _records(layout: Layout, rows: Rows, findings: Findings) -> list[Record]:
    grid = _grid(layout, rows)
    if layout is EVENTS and not grid.rows:
        return []
    candidates, earlier = Tables([grid]).candidates(layout), len(findings.mistakes)
    records = read_records(choose(candidates, findings), findings)
    if not candidates:
        findings.mistakes.append(
            f"{layout.name}: This range needs a header row with {listed(layout.required)}."
        )
    elif not records and layout is not EVENTS and len(findings.mistakes) == earlier:
        findings.mistakes.append(f"{layout.name}: This range has no rows below its header.")
    return records


def _stream(settings: Settings, seed: str | None) -> Stream:
    return Stream(key_bytes(settings.seed or seed or "") or fresh_key())


def _rows(results: Results, name: str) -> tuple[tuple[Cell, ...], ...]:
    table = next(table for table in results.tables if table.name == name)
    return table.headers, *table.rows
