"""All of a workbook's results as one PDF."""

from dataclasses import replace

from dicexl.errors import DiceError
from dicexl.printing.hazards import hazard_pages
from dicexl.printing.npcs import npc_pages
from dicexl.printing.own_sheets import own_sheet_pages
from dicexl.printing.sieges import siege_pages
from dicexl.printing.typesetting import Pdf, typeset
from dicexl.workbook.filling import Prepared


def booklet(prepared: Prepared, title: str, paper: str) -> Pdf:
    warnings: list[str] = []
    parts = {
        "hazards": hazard_pages(prepared.results, prepared.campaign, warnings),
        "siege": siege_pages(prepared.results, prepared.campaign, warnings),
        "npcs": npc_pages(prepared.results, prepared.campaign),
        "own-sheets": own_sheet_pages(prepared.book, prepared.formula_sheets),
    }
    if not any(parts.values()):
        raise DiceError(
            "There is nothing to print: no results, and no visible sheet with dicexl formulas. "
            "Fill the workbook again, or unhide a sheet."
        )
    pdf = typeset("booklet", {"title": title, "seed": prepared.seed, **parts}, paper, prepared.seed)
    return replace(pdf, warnings=(*warnings, *pdf.warnings))
