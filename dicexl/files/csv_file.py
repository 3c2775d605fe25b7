"""Read a CSV file as spreadsheets save it."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from dicexl.errors import FileError

_DELIMITERS = ",;\t"
_SAVE_AS = 'Save it from your spreadsheet as "CSV UTF-8".'


class CsvFile(NamedTuple):
    rows: list[list[str]]
    # Spreadsheets part cells by semicolons where the comma is the decimal mark.
    has_decimal_commas: bool


def read_csv(path: Path) -> CsvFile:
    try:
        text = path.read_text(encoding="utf-8-sig")
        header = text.lstrip("\n").partition("\n")[0]
        has_columns = re.search(f"[{_DELIMITERS}]", header)
        delimiter = csv.Sniffer().sniff(header, _DELIMITERS).delimiter if has_columns else ","
        return CsvFile(
            list(csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)), delimiter == ";"
        )
    except OSError as error:
        raise FileError(f"{path}: it can't be read ({error.strerror}). Check its name and folder.") from error
    except UnicodeError as error:
        raise FileError(f"{path}: its text is not UTF-8. {_SAVE_AS}") from error
    except csv.Error as error:
        raise FileError(f"{path}: it can't be read as CSV ({error}). {_SAVE_AS}") from error
