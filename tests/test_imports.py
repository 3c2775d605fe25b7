import ast
import subprocess
import sys

import pytest

from tests.conftest import ROOT

_IN_LIBREOFFICE = {"unohelper", "com", "org"}
_ON_WINDOWS = {"pywintypes", "win32api", "win32con", "win32event"}
# From the bottom up, each with what it may import from outside the standard library.
LAYERS = {
    "errors": set(),
    "dice": set(),
    "rules": set(),
    "functions": set(),
    "workbook": {"openpyxl", "formualizer", "lxml"},
    "printing": {"typst"},
    "hosts": {"xlwings", "openpyxl", *_IN_LIBREOFFICE, *_ON_WINDOWS},
    "cli": {"typer", "rich"},
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


@pytest.mark.parametrize("layer", list(LAYERS)[1:])
def test_imports_point_down(layer):
    allowed = {"dicexl", *(f"dicexl.{name}" for name in list(LAYERS)[: list(LAYERS).index(layer) + 1])}
    for path in (ROOT / "dicexl" / layer).rglob("*.py"):
        for module in imported(path):
            top, *rest = module.split(".")
            if top == "dicexl":
                assert ".".join([top, *rest[:1]]) in allowed, path
            else:
                assert top in sys.stdlib_module_names | LAYERS[layer], path


@pytest.mark.parametrize(("module", "expected"), [("dicexl", []), ("dicexl.cli.app", ["typer"])])
def test_starting_up_loads_nothing_heavy(module, expected):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], check=True, capture_output=True, text=True
    ).stdout.split()
    assert sorted(set().union(*LAYERS.values()) & set(loaded)) == expected
