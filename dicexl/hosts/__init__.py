"""The spreadsheet programs in which the functions run live."""
