"""Files on disk: workbooks read and saved without loss, and writes that are whole or nothing."""
