"""Decide which formulas to evaluate and which cached values to keep, then report and store the results."""
