"""Find a table on a sheet, and read its cells. This package knows no game."""
