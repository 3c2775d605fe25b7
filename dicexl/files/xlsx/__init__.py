"""Read a GM's workbook, and save it again with nothing changed but what we changed."""

from dicexl.files.xlsx.book import Book, open_book
from dicexl.files.xlsx.properties import is_as_written, read_properties

__all__ = ["Book", "is_as_written", "open_book", "read_properties"]
