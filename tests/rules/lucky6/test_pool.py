from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.lucky6.pool import Pool, Scale, chances, odds

SMALL_POOLS = [(adv, dis) for adv in range(4) for dis in range(4) if adv + dis <= 3]


def by_the_book(faces, advantages, disadvantages, spent):
    """The result and the dropped faces, found the slow way: one die at a time."""
    left, dropped = [min(6, face + spent) for face in faces], []
    for pick in [min] * advantages + [max] * disadvantages:
        dropped.append(pick(left))
        left.remove(dropped[-1])
    (result,) = left
    return result, dropped


def every_throw(advantages, disadvantages):
    return product(range(1, 7), repeat=1 + advantages + disadvantages)


def test_l1_tied_dice_show_exactly_one_as_kept():
    pool = Pool((2, 2, 4), advantages=1)
    assert pool.result == 2
    assert sorted(die.face for die in pool.dice if not die.kept) == [2, 4]


def test_dice_are_shown_in_the_order_thrown():
    dice = Pool((1, 5, 4, 3), advantages=2).dice
    assert [(die.face, die.kept) for die in dice] == [(1, False), (5, False), (4, True), (3, False)]


def test_l5_luck_raises_every_die_and_a_seven_reads_as_six():
    assert [die.face for die in Pool((1, 6, 5), advantages=1, spent=1).dice] == [2, 6, 6]


@pytest.mark.parametrize("spent", [0, 1])
@pytest.mark.parametrize(("advantages", "disadvantages"), SMALL_POOLS)
def test_l1_every_small_throw_is_read_as_the_book_reads_it(advantages, disadvantages, spent):
    for faces in every_throw(advantages, disadvantages):
        result, dropped = by_the_book(faces, advantages, disadvantages, spent)
        pool = Pool(faces, advantages, spent)
        assert (pool.result, pool.dropped_ones) == (result, dropped.count(1))
        assert pool.luck_would_help is (result < 6 or 1 in dropped)


def test_l1_one_advantage_and_one_disadvantage_do_not_cancel():
    assert [chance * 216 for chance in odds(1, 1)] == [16, 40, 52, 52, 40, 16]


@pytest.mark.parametrize("spent", [0, 1, 2])
@pytest.mark.parametrize(("advantages", "disadvantages"), [*SMALL_POOLS, (2, 2), (1, 3)])
def test_the_odds_agree_with_counting_every_throw(advantages, disadvantages, spent):
    tally = Counter(
        by_the_book(faces, advantages, disadvantages, spent)[0]
        for faces in every_throw(advantages, disadvantages)
    )
    counted = tuple(Fraction(tally[result], tally.total()) for result in range(1, 7))
    assert odds(advantages, disadvantages, spent) == counted


def test_the_odds_of_the_largest_pools_are_exact():
    assert odds(20, 0)[0] == odds(0, 20)[5] == Fraction(1, 6**21)
    assert odds(20, 20) == odds(20, 20)[::-1]
    assert sum(odds(20, 20)) == 1


@pytest.mark.parametrize(
    ("scale", "outcomes"),
    [
        (Scale.YES_NO, ["No, and", "No", "No, but", "Yes, but", "Yes", "Yes, and"]),
        (Scale.OPEN, ["Terrible", "Bad", "Poor", "Okay", "Good", "Great"]),
    ],
)
def test_l2_each_scale_names_six_results_and_four_and_up_succeed(scale, outcomes):
    read = chances(0, 0, scale)
    assert [read[result].outcome for result in range(1, 7)] == outcomes
    assert [result for result in read if read[result].success] == [4, 5, 6]
