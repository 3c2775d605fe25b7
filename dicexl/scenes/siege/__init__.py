"""Sieges: two sides that shoot at each other round by round."""
