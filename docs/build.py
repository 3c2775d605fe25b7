"""Write the reference tables in the docs from the code that they describe: python docs/build.py"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from dicexl.functions.catalogue import FUNCTIONS
from dicexl.results.tables import HEADERS
from dicexl.tables.layouts import LAYOUTS, SETTING_ROWS, SETTINGS

_GENERATED = re.compile(r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)", re.S)


def _table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (headers, ["---"] * len(headers), *rows))


def _references() -> dict[str, str]:
    functions = FUNCTIONS.values()
    arguments = {argument.name: argument.help for function in functions for argument in function.arguments}
    signatures = {
        function.name: ", ".join(f"[{one.name}]" if one.optional else one.name for one in function.arguments)
        for function in functions
    }
    references = {
        "functions": _table(
            ("Formula", "Python", "Gives"),
            (
                (f"`{one.name}({signatures[one.name]})`", f"`{one.python.__name__}`", one.help)
                for one in functions
            ),
        ),
        "arguments": _table(
            ("Argument", "Meaning"), ((f"`{name}`", text) for name, text in arguments.items())
        ),
        "results": _table(
            ("Sheet", "Columns"), ((name, ", ".join(names)) for name, names in HEADERS.items())
        ),
    }
    for layout in LAYOUTS:
        references[layout.name] = _table(
            ("Setting" if layout is SETTINGS else "Column", "Meaning", "Also read as"),
            (
                (f"**{column.name}**" if column.required else column.name, column.help, column.aliases)
                for column in (SETTING_ROWS if layout is SETTINGS else layout).columns
            ),
        )
    return references


def current(page: Path) -> str:
    references = _references()
    return _GENERATED.sub(lambda found: found[1] + references[found[2]] + found[3], page.read_text("utf-8"))


if __name__ == "__main__":
    for page in Path(__file__).parent.glob("*.md"):
        page.write_text(current(page), "utf-8", newline="\n")
