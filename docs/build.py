"""Write the reference tables in the docs from the code that they describe: python docs/build.py"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from dicexl.functions.catalogue import FUNCTIONS
from dicexl.results.rows import RESULT_KINDS
from dicexl.scenes.known_tables import SCHEMAS
from dicexl.scenes.settings.columns import SETTING_ROWS, SETTINGS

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
            ("Sheet", "Columns"), ((kind.name, ", ".join(kind.headers)) for kind in RESULT_KINDS)
        ),
    }
    for schema in SCHEMAS:
        references[schema.name] = _table(
            ("Setting" if schema is SETTINGS else "Column", "Meaning", "Also read as"),
            (
                (f"**{column.name}**" if column.required else column.name, column.help, column.aliases)
                for column in (SETTING_ROWS if schema is SETTINGS else schema).columns
            ),
        )
    return references


def current(page: Path) -> str:
    references = _references()
    return _GENERATED.sub(lambda found: found[1] + references[found[2]] + found[3], page.read_text("utf-8"))


if __name__ == "__main__":
    for page in Path(__file__).parent.glob("*.md"):
        page.write_text(current(page), "utf-8", newline="\n")
