"""A workbook's scenes. Each has its columns, the model read from them, an engine and a report."""
