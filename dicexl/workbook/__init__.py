"""Workbook files: reading, filling and saving them."""
