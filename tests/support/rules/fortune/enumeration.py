"""Odds the slow and obvious way, by going through every throw."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from tests.support.rules.fortune.printed import result_of


@cache
def _throws(sides):
    faces = product(*(range(1, each + 1) for each in sides))
    return Counter(tuple(sorted(each)) for each in faces)


@cache
def _results(level, sides):
    results = Counter()
    for faces, times in _throws(sides).items():
        results[result_of(level, faces)] += times
    return results


def enumerated(winds, modifier=0):
    """The chance of each total over these equally likely pairs of a level and its dice."""
    chances = Counter()
    for level, sides in winds:
        results = _results(level, sides)
        for result, times in results.items():
            settled = "success" if level > 0 else "failure"
            total = settled if result is None else result + modifier
            chances[total] += Fraction(times, results.total() * len(winds))
    return dict(chances)


def succeeds(total, difficulty):
    return total == "success" if isinstance(total, str) else total >= difficulty
