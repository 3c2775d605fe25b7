"""Where a filled workbook is saved, and which files it may replace."""

import re
from pathlib import Path

from dicexl.errors import FileError
from dicexl.files.xlsx import is_as_written


def is_folder(output: Path) -> bool:
    # Judged by the extension, as Path drops a trailing slash. The ".5" of "Session 1.5" doesn't count.
    return output.is_dir() or not re.fullmatch(r"\.[A-Za-z]{3,4}", output.suffix)


def output_path(source: Path, output: Path | None, copy: int | None = None) -> Path:
    number = "" if copy is None else f"-{copy}"
    if output is None or is_folder(output):
        return (output or source.parent) / f"{source.stem}-filled{number}{source.suffix}"
    return output.with_stem(output.stem + number)


def check_target(source: Path, target: Path, force: bool) -> None:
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
