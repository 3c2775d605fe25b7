"""The commands that make and fill workbooks."""

from pathlib import Path
from typing import Annotated

import typer

from dicexl.cli.printing import Paper, PaperOption, SeedOption, save_pdf
from dicexl.cli.terminal import complain, say, show_progress, warn
from dicexl.errors import DiceError, FileError
from dicexl.files.pdf import beside, check_target
from dicexl.functions.arguments import read
from dicexl.tables.values import read_whole
from dicexl.workbook.options import FillOptions

_MAX_COPIES = 1000


def new(
    kind: Annotated[
        str,
        typer.Argument(
            metavar="KIND",
            help="hazard, siege, stats, campaign, formulas, dnd, pathfinder, hero, town or treasure.",
        ),
    ],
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
    pdf: Annotated[bool, typer.Option("--pdf", help="Also make a PDF, beside the output.")] = False,
    paper: PaperOption = Paper.A4,
    force: Annotated[bool, typer.Option("--force", help="Replace an output that has been edited.")] = False,
) -> None:
    """Roll everything in a workbook, and save the result as NAME-filled beside it."""
    from dicexl.workbook.output_files import is_folder, output_path

    numbers = [None] if copies is None else range(1, read("--copies", read_whole, copies, 1, _MAX_COPIES) + 1)
    if output and len(books) > 1 and not is_folder(output):
        raise FileError(f"{output}: with several workbooks, -o must be a folder.")
    claimed = {book.resolve() for book in books}
    failed = False
    for book in dict.fromkeys(books):
        try:
            for copy in numbers:
                target = output_path(book, output, copy)
                for path in [target, beside(target)] if pdf else [target]:
                    if len(books) > 1 and path.resolve() in claimed:
                        raise FileError(f"{book}: its output {path} is also another's input or output.")
                    claimed.add(path.resolve())
                if pdf:
                    check_target(beside(target))
                options = FillOptions(seed, live, reroll, force, copy, (beside(book),), show_progress)
                _fill_one(book, output, options, paper if pdf else None)
        except DiceError as error:
            failed = True
            complain(str(error) if isinstance(error, FileError) else f"{book} was not filled:\n{error}")
    if failed:
        raise typer.Exit(1)


def _fill_one(book: Path, output: Path | None, options: FillOptions, paper: Paper | None) -> None:
    """Fill a workbook and report on it. Given a `paper`, print it too."""
    from dicexl.workbook.filling import fill_workbook

    target, filled = fill_workbook(book, output, options)
    say(f"Filled {target} with the seed {filled.seed}")
    for headline in filled.results.headlines:
        say(f"  {headline}")
    for warning in filled.results.warnings:
        warn(warning)
    if paper:
        from dicexl.printing.booklet import booklet

        try:
            pdf = booklet(filled, target.stem, paper)
        except DiceError as error:
            raise FileError(f"{beside(target)} was not made. {error}") from error
        save_pdf(pdf, beside(target))
