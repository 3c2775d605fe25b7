"""Input tables: what their columns are, and how they are found and read."""
