"""Pearson's chi-squared test: whether a die's faces come up as evenly as a fair one's would."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, erfc, exp, lgamma, log, sqrt

from msgspec import Struct

from rules.dice import faces_of

# Below this many expected throws of a face, the test's approximation can't be trusted.
LEAST_EXPECTED = 5
MOST_FACES = 100
BANDS = 20  # of faces, for a die that has more


class Band(Struct, frozen=True):
    """The observed and expected throws of one face, or of a range of faces."""

    faces: range
    seen: int
    expected: Fraction


class Trial(Struct, frozen=True):
    """The chi-squared test of one die size."""

    sides: int
    bands: tuple[Band, ...]

    @property
    def throws(self) -> int:
        return sum(band.seen for band in self.bands)

    @property
    def throws_needed(self) -> int:
        narrowest = min(len(band.faces) for band in self.bands)
        return ceil(Fraction(LEAST_EXPECTED * len(faces_of(self.sides)), narrowest))

    @property
    def chi_squared(self) -> float:
        return float(sum((band.seen - band.expected) ** 2 / band.expected for band in self.bands))

    @property
    def freedom(self) -> int:
        return len(self.bands) - 1

    @property
    def p(self) -> float | None:
        """Return the p-value: how often a fair die is at least this uneven.

        None if throws are too few.
        """
        return None if self.throws < self.throws_needed else tail(self.chi_squared, self.freedom)


def band_width(sides: int) -> int:
    return 1 if sides <= MOST_FACES else ceil(sides / BANDS)


def band_of(face: int, sides: int) -> int:
    return (face - faces_of(sides).start) // band_width(sides)


def trial(sides: int, seen: Mapping[int, int]) -> Trial:
    """Return the test for one die. `seen` counts at least one throw, keyed by `band_of`."""
    faces, width, throws = faces_of(sides), band_width(sides), sum(seen.values())
    runs = (faces[start : start + width] for start in range(0, len(faces), width))
    bands = (
        Band(run, seen.get(index, 0), Fraction(throws * len(run), len(faces)))
        for index, run in enumerate(runs)
    )
    return Trial(sides, tuple(bands))


def tail(chi_squared: float, freedom: int) -> float:
    """Return the chance of a chi-squared value at least this high.

    For whole degrees of `freedom`, this is a finite sum.
    """
    if chi_squared <= 0:
        return 1.0
    half, odd = chi_squared / 2, freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = (exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, odd * erfc(sqrt(half)) + sum(terms))
