"""Hit points as boxes to tick."""

import math

from dicexl.printing.cell_text import number
from dicexl.printing.charts import round_step
from dicexl.printing.typesetting import Data


def tick_boxes(hp: object, most: int) -> Data:
    """How many boxes, and the points in each. Past `most` boxes, each stands for a round number of points."""
    points = max(0, math.ceil(number(hp) or 0))
    each = round_step(points, most)
    return {"count": -(-points // each), "each": str(each)}
