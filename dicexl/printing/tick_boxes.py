"""Hit points as boxes to tick."""

from __future__ import annotations

import math
from itertools import count

from dicexl.printing.cell_text import number
from dicexl.printing.typesetting import Data
from dicexl.rules.cells import Cell


def tick_boxes(hp: Cell, most: int) -> Data:
    """Past `most` boxes, each stands for a round number of points."""
    points = max(0, math.ceil(number(hp) or 0))
    steps = (step * 10**power for power in count() for step in (1, 2, 5))
    each = next(step for step in steps if points <= step * most)
    return {"count": -(-points // each), "each": str(each)}
