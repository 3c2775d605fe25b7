"""`dicexl excel`: the functions in Excel on Windows."""

import platform
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from dicexl.cli.terminal import say, warn
from dicexl.errors import DiceError

app = typer.Typer(help="Use the dice functions in Excel on Windows.", no_args_is_help=True)


@app.command()
def setup(
    book: Annotated[
        Path, typer.Argument(metavar="BOOK", help="A workbook, or the name of a template such as formulas.")
    ],
) -> None:
    """Make a macro-enabled copy in which the functions work, or refresh that copy."""
    _require_windows()
    from dicexl.hosts.excel.set_up import set_up

    live = set_up(book)
    for warning in live.warnings:
        warn(warning)
    if live.backup:
        say(f"Refreshed {live.path}, keeping its own cells. The file as it was is now {live.backup}.")
    else:
        say(f'Wrote {live.path}. Open it, click Enable Content, and try =COLLAPSE("8d6",12) in a cell.')


@app.command()
def check(
    book: Annotated[
        Path | None, typer.Argument(metavar="[BOOK]", help="A workbook to look over as well.")
    ] = None,
) -> None:
    """Have Excel calculate every function, and say how to fix what fails."""
    _require_windows()
    from dicexl.hosts.excel.check import check as check_excel

    check_excel(book)
    say("Excel calculated every function, and gave the same values as dicexl.")


def _require_windows() -> None:
    if platform.system() != "Windows":
        raise DiceError(
            'Live functions in Excel need Windows. Here, use "dicexl libreoffice install" for live functions '
            'in LibreOffice Calc, or "dicexl fill BOOK" to calculate a workbook that you then open in Excel.'
        )
    try:
        import_module("pythoncom")
    except ImportError as error:
        raise DiceError(
            f"pywin32, which talks to Excel, does not load ({error}). "
            'In the Python that runs dicexl, run "pip install --force-reinstall pywin32".'
        ) from error
