"""openpyxl builds sheets in temporary files, so even work in memory can meet a full disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lxml import etree

from dicexl.errors import FileError


@contextmanager
def needing_scratch_space(target: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, etree.SerialisationError) as error:
        raise FileError(
            f"{target}: not saved, as a temporary file can't be written ({error}). "
            "If the disk is full, free some space."
        ) from error
