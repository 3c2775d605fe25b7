"""Fill a workbook: prepare it, put in the result sheets, and save it under another name."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from pathlib import Path

from dicexl.errors import FileError
from dicexl.files.xlsx import is_as_written, read_properties
from dicexl.formulas import refresh
from dicexl.results.rows import RESULT_KINDS
from dicexl.results.tables import ResultTable
from dicexl.workbook.preparing import SEED, Options, Prepared, open_supported, prepare
from dicexl.workbook.result_marker import result_titles
from dicexl.workbook.result_sheets import result_workbook


@dataclass(frozen=True)
class Filled:
    path: Path
    prepared: Prepared
    warnings: tuple[str, ...]


def is_folder(output: Path) -> bool:
    # A path keeps no trailing slash, and the ".5" of "Session 1.5" is no extension.
    return output.is_dir() or not re.fullmatch(r"\.[A-Za-z]{3,4}", output.suffix)


def output_path(source: Path, output: Path | None, copy: int | None = None) -> Path:
    number = "" if copy is None else f"-{copy}"
    if output is None or is_folder(output):
        return (output or source.parent) / f"{source.stem}-filled{number}{source.suffix}"
    return output.with_stem(output.stem + number)


def earlier_seed(target: Path) -> str | None:
    return read_properties(target).get(SEED)


def fill_workbook(source: Path, output: Path | None, options: Options) -> Filled:
    book = open_supported(source)
    target = output_path(source, output, options.copy)
    _check_target(source, target, options.force)
    prepared = prepare(
        source, replace(options, earlier_seed=earlier_seed(target) or options.earlier_seed), book
    )
    warnings = put_results(prepared)
    # Odds can take a while, and the GM may have saved the earlier output meanwhile.
    _check_target(source, target, options.force)
    if output and is_folder(output):
        try:
            output.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"{output}: this folder can't be made. {error.strerror}.") from error
    prepared.book.save(target)
    return Filled(target, prepared, (*prepared.results.warnings, *warnings))


def _check_target(source: Path, target: Path, force: bool) -> None:
    if target.suffix.lower() != source.suffix.lower():
        raise FileError(f"{target}: the output's name must end in {source.suffix}, as the input's does.")
    if not target.exists():
        return
    if target.samefile(source):
        raise FileError(f"{target}: this is the input, which dicexl never changes. Choose another output.")
    if not force and not is_as_written(target):
        raise FileError(
            f"{target}: this file holds changes that dicexl did not make, so it was not replaced. "
            "Rename it, choose another output with -o, or replace it with --force."
        )


def put_results(prepared: Prepared) -> tuple[str, ...]:
    book, tables = prepared.book, list(prepared.results.tables)
    titles = result_titles(book.grids(), book.sheet_names)
    fresh = {table.kind.name for table in tables}
    stale = [name for name, title in titles.items() if name not in fresh and title in book.sheet_names]
    # A sheet that the GM's formulas point at is emptied, since removing it would break them.
    tables += [
        ResultTable(k, ()) for k in RESULT_KINDS if k.name in stale and book.is_referred_to(titles[k.name])
    ]
    written = [titles[table.kind.name] for table in tables]
    removed = [titles[name] for name in stale if titles[name] not in written]
    book.put_sheets(result_workbook(tables, titles, prepared.campaign, prepared.seed))
    book.remove_sheets(removed)
    moved = [
        f'Your own sheet "{name}" was left alone; that result is on "{title}".'
        for name, title in titles.items()
        if name in fresh and title.lower() != name.lower()
    ]
    return (*moved, *refresh(book, [*written, *removed]))
