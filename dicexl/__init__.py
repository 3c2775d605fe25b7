"""Dice for game masters who run a campaign from a spreadsheet."""

__version__ = "0.1.0"
