"""Evaluate compiled formulas with the formualizer library, and correct or catch what it gets wrong."""
