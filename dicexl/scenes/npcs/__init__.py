"""NPCs: a stat block for each row of a list."""
