import math
from collections import Counter


def assert_fits(samples, chances):
    """A chi-squared test against {outcome: chance}, which fair dice fail about 3 times in 100,000."""
    counts, size = Counter(samples), len(samples)
    cells, seen, expected = [], 0, 0.0
    assert set(counts) <= set(chances)
    for outcome in sorted(chances):
        seen, expected = seen + counts[outcome], expected + size * float(chances[outcome])
        if expected >= 10:
            cells.append((seen, expected))
            seen, expected = 0, 0.0
    cells[-1] = cells[-1][0] + seen, cells[-1][1] + expected
    freedom = len(cells) - 1
    statistic = sum((seen - expected) ** 2 / expected for seen, expected in cells)
    # Wilson and Hilferty's approximation, four standard deviations out.
    assert statistic < freedom * (1 - 2 / (9 * freedom) + 4 * math.sqrt(2 / (9 * freedom))) ** 3
