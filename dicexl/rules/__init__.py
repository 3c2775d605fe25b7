"""The game rules. They know no files, and get their randomness as an argument."""
