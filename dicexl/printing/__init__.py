"""Results as PDFs. Python decides what each page says, and a layout in layouts/ decides how it looks."""
