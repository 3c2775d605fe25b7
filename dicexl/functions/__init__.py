"""The spreadsheet functions: their Python form, and the catalogue that every host reads."""
