"""Hit points as boxes to tick."""

import math

from dicexl.printing.cell_text import number
from dicexl.printing.charts import round_step
from dicexl.printing.typesetting import Data


def tick_boxes(hp: object, most: int, left: object = None) -> Data:
    """How many boxes, how many are gone, and their worth: past `most` boxes, a round number of points."""
    points, remaining = max(0, math.ceil(number(hp) or 0)), number(left)
    each, lost = round_step(points, most), 0 if remaining is None else max(0, points - remaining)
    return {"count": -(-points // each), "gone": int(min(lost, points) // each), "each": str(each)}
