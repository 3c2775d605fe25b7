"""The commands that make and fill workbooks."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicexl.cli.terminal import complain, say, show_progress, warn
from dicexl.errors import DiceError, FileError
from dicexl.functions.arguments import read
from dicexl.rules.values import read_whole

if TYPE_CHECKING:
    from dicexl.workbook.preparing import Options

SeedOption = Annotated[str | None, typer.Option(help="Any text, used instead of the workbook's seed.")]
_MAX_COPIES = 1000


def new(
    kind: Annotated[str, typer.Argument(metavar="KIND", help="hazard, siege, stats, campaign or formulas.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The .xlsx file to make.")],
) -> None:
    """Start a workbook from a template, with example rows and a fresh seed."""
    from dicexl.workbook.templates import write_template

    path = file if file.suffix else file.with_name(f"{file.name}.xlsx")
    write_template(kind, path)
    say(f"Made {path}. Put your own rows in place of the examples, then fill it with dicexl fill.")


def fill(
    books: Annotated[list[Path], typer.Argument(metavar="BOOK...", help="Workbooks, .xlsx or .xlsm.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A file or a folder.")] = None,
    seed: SeedOption = None,
    copies: Annotated[
        int | None, typer.Option(help="Make this many copies, each with its own rolls.")
    ] = None,
    live: Annotated[bool, typer.Option("--live", help="Keep dicexl formulas as formulas.")] = False,
    reroll: Annotated[bool, typer.Option("--reroll", help="Replace the keyless rolls it holds.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace an output that has been edited.")] = False,
) -> None:
    """Roll everything in a workbook, and save the result as NAME-filled beside it."""
    from dicexl.workbook.filling import is_folder, output_path
    from dicexl.workbook.preparing import Options

    numbers = [None] if copies is None else range(1, read("--copies", read_whole, copies, 1, _MAX_COPIES) + 1)
    if output and len(books) > 1 and not is_folder(output):
        raise FileError(f"{output}: with several workbooks, -o must be a folder.")
    claimed = {book.resolve() for book in books}
    failed = False
    for book in dict.fromkeys(books):
        try:
            for copy in numbers:
                target = output_path(book, output, copy)
                if len(books) > 1 and target.resolve() in claimed:
                    raise FileError(f"{book}: its output {target} is also another's input or output.")
                claimed.add(target.resolve())
                _fill_one(book, output, Options(seed, live, reroll, force, copy, progress=show_progress))
        except DiceError as error:
            failed = True
            complain(str(error) if isinstance(error, FileError) else f"{book} was not filled:\n{error}")
    if failed:
        raise typer.Exit(1)


def _fill_one(book: Path, output: Path | None, options: Options) -> None:
    from dicexl.workbook.filling import fill_workbook

    filled = fill_workbook(book, output, options)
    say(f"Filled {filled.path} with the seed {filled.prepared.seed}")
    for headline in filled.prepared.results.headlines:
        say(f"  {headline}")
    for warning in filled.warnings:
        warn(warning)
