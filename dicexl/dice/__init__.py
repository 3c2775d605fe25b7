"""Dice text, keyed rolls and exact distributions."""
