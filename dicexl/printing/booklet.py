"""All of a workbook's results as one PDF."""

from dataclasses import replace

from dicexl.errors import DiceError
from dicexl.printing.hazards import hazard_pages
from dicexl.printing.npcs import npc_pages
from dicexl.printing.own_sheets import own_sheet_pages
from dicexl.printing.sieges import siege_pages
from dicexl.printing.standpoint import standpoints
from dicexl.printing.typesetting import Pdf, typeset
from dicexl.workbook.filling import Prepared


def booklet(prepared: Prepared, title: str, paper: str) -> Pdf:
    warnings: list[str] = []
    campaign, names = prepared.campaign, dict.fromkeys(table.scene for table in prepared.results.tables)
    scenes = [(prepared.results.of_scene(name), name) for name in names]
    parts = {
        "standpoints": [table for results, name in scenes for table in standpoints(results, name)],
        "hazards": [
            pages for results, name in scenes if (pages := hazard_pages(results, name, campaign, warnings))
        ],
        "sieges": [
            pages for results, name in scenes if (pages := siege_pages(results, name, campaign, warnings))
        ],
        "npcs": [pages for results, name in scenes if (pages := npc_pages(results, name, campaign))],
        "own-sheets": own_sheet_pages(prepared.book, prepared.formula_sheets),
    }
    if not any(parts.values()):
        raise DiceError(
            "There is nothing to print: no results, and no visible sheet with dicexl formulas. "
            "Fill the workbook again, or unhide a sheet."
        )
    pdf = typeset("booklet", {"title": title, "seed": prepared.seed, **parts}, paper, prepared.seed)
    return replace(pdf, warnings=(*warnings, *pdf.warnings))
