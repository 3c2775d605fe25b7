"""The Settings table, which all scenes share."""
