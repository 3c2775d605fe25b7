"""Every table that dicexl looks for. Reading, templates, input hints and the docs all derive from these."""

from __future__ import annotations

from collections.abc import Iterable

from dicexl.results.rows import RESULT_KINDS
from dicexl.scenes.event_columns import EVENTS
from dicexl.scenes.hazard.columns import LEGS, PARTY
from dicexl.scenes.npcs.columns import NPCS
from dicexl.scenes.settings.columns import SETTINGS
from dicexl.scenes.siege.columns import FORCES
from dicexl.tables.cells import Grid
from dicexl.tables.finding import TableFinder
from dicexl.tables.schema import Vocabulary

# The most specific first: a header that fits two tables is the earlier one.
SCHEMAS = (NPCS, FORCES, EVENTS, LEGS, PARTY, SETTINGS)
VOCABULARY = Vocabulary(SCHEMAS, [kind.first_headers for kind in RESULT_KINDS])


def find_tables(grids: Iterable[Grid]) -> TableFinder:
    return TableFinder(grids, VOCABULARY)
