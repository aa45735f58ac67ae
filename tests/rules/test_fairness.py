"""The chi-squared test, against printed tables and sums done by hand."""

from collections import Counter
from fractions import Fraction

import pytest

from rules.dice import FATE, faces_of
from rules.fairness import band_of, tail, trial

# The usual table of critical values: by degrees of freedom, for each of these upper tails.
TAILS = (0.95, 0.10, 0.05, 0.01, 0.001)
CRITICAL = {
    2: (0.103, 4.605, 5.991, 9.210, 13.816),
    3: (0.352, 6.251, 7.815, 11.345, 16.266),
    5: (1.145, 9.236, 11.070, 15.086, 20.515),
    7: (2.167, 12.017, 14.067, 18.475, 24.322),
    9: (3.325, 14.684, 16.919, 21.666, 27.877),
    11: (4.575, 17.275, 19.675, 24.725, 31.264),
    19: (10.117, 27.204, 30.144, 36.191, 43.820),
    99: (77.046, 117.407, 123.225, 134.642, 148.230),
    100: (77.929, 118.498, 124.342, 135.807, 149.449),
}


def tried(sides, faces):
    return trial(sides, Counter(band_of(face, sides) for face in faces))


@pytest.mark.parametrize("freedom", CRITICAL)
def test_the_tail_agrees_with_the_printed_table(freedom):
    assert [tail(value, freedom) for value in CRITICAL[freedom]] == pytest.approx(TAILS, rel=1e-3)


def test_the_tail_of_a_coin_agrees_with_the_printed_table():
    tails = [tail(value, 1) for value in (2.706, 3.841, 6.635, 10.828)]
    assert tails == pytest.approx(TAILS[1:], rel=1e-3)


@pytest.mark.parametrize("freedom", [1, 2, 5, 99])
def test_the_tail_falls_from_certain_to_nothing_without_overflowing(freedom):
    tails = [tail(value, freedom) for value in (0, 1e-300, 5, 100, 1e4, 1e12)]
    assert tails == sorted(tails, reverse=True)
    assert (tails[0], tails[-1]) == (1, 0)


def test_sixty_throws_of_a_d6_come_out_as_they_do_by_hand():
    found = trial(6, dict(enumerate((5, 8, 9, 8, 10, 20))))
    assert (found.throws, found.freedom) == (60, 5)
    assert found.chi_squared == pytest.approx((25 + 4 + 1 + 4 + 0 + 100) / 10)
    assert found.p == pytest.approx(0.0199, abs=1e-4)


def test_a_face_that_never_came_up_counts_against_the_die():
    found = tried(4, [1, 2, 3] * 8)
    assert [band.seen for band in found.bands] == [8, 8, 8, 0]
    assert found.chi_squared == pytest.approx((4 + 4 + 4 + 36) / 6)


@pytest.mark.parametrize(("sides", "needed"), [(2, 10), (6, 30), (100, 500), (FATE, 15)])
def test_there_is_no_finding_until_each_face_is_due_five_times(sides, needed):
    even = list(faces_of(sides)) * 5
    assert tried(sides, even[1:]).throws_needed == needed
    assert tried(sides, even[1:]).p is None
    assert tried(sides, even).p == 1


@pytest.mark.parametrize("sides", [101, 120, 997, 10_000])
def test_a_huge_dies_faces_are_tried_in_runs_that_hold_each_face_once(sides):
    found = tried(sides, range(1, sides + 1))
    assert len(found.bands) <= 20
    assert [face for band in found.bands for face in band.faces] == list(range(1, sides + 1))
    assert all(band.seen == band.expected == len(band.faces) for band in found.bands)


def test_a_short_last_run_expects_less_and_decides_how_many_throws_are_needed():
    found = tried(101, [101])
    assert (found.bands[0].expected, found.bands[-1].expected) == (
        Fraction(6, 101),
        Fraction(5, 101),
    )
    assert found.throws_needed == 101
