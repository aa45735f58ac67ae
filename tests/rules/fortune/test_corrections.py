"""Correcting by hand what a nature keeps count of."""

import pytest

from rules.fortune.natures import Nature
from rules.fortune.tuning import SetCount, SetLastDie
from rules.refusal import Reason
from tests.support.rules.cast import ADA, GM, refused
from tests.support.rules.fortune.cast import NO_TRIPLE


def set_count(campaign, count):
    return campaign.play(GM, SetCount(character=ADA, count=count))


def test_c3_stable_luck_set_to_six_triples_moves_on_the_next(campaign):
    campaign.assign(Nature.STABLE)
    assert campaign.log(set_count(campaign, 6)) == ["Ada is set to 6 of 7 triples"]
    assert campaign.levels_after((3, 3, 3)) == [+1]


def test_c3_unstable_luck_set_to_one_roll_shifts_after_the_next(campaign):
    campaign.assign(Nature.UNSTABLE)
    set_count(campaign, 1)
    assert campaign.levels_after((*NO_TRIPLE, 6)) == [+3]


def test_c3_a_cycle_takes_the_level_of_its_new_place_and_goes_on_from_there(campaign):
    campaign.assign(Nature.CYCLICAL)
    assert campaign.log(set_count(campaign, 6)) == ["Ada is set to step 7 of the cycle, level −2"]
    assert campaign.level() == -2
    campaign.end_scene()
    assert campaign.level() == -1


@pytest.mark.parametrize(
    ("nature", "count", "reason"),
    [
        (Nature.STABLE, 7, Reason.INVALID),
        (Nature.UNSTABLE, 2, Reason.INVALID),
        (Nature.CYCLICAL, 8, Reason.INVALID),
        (Nature.CYCLICAL, -1, Reason.INVALID),
        (Nature.CYCLICAL, 0, Reason.NO_EFFECT),
        (Nature.WILD, 1, Reason.OUTDATED),
    ],
)
def test_a_count_that_the_nature_cannot_move_to_is_refused(campaign, nature, count, reason):
    campaign.assign(nature)
    with refused(reason):
        set_count(campaign, count)


def test_c3_wild_luck_skips_the_size_that_is_set_as_its_last(campaign):
    campaign.assign(Nature.WILD)
    assert campaign.wind() == (0, (4, 4, 4))
    told = campaign.log(campaign.play(GM, SetLastDie(character=ADA, sides=4)))
    assert told == ["Ada has their last dice set to d4s"]
    assert campaign.wind() == (0, (6, 6, 6))
    for sides, reason, why in ((4, Reason.NO_EFFECT, "already"), (7, Reason.INVALID, "no d7")):
        with refused(reason, why):
            campaign.play(GM, SetLastDie(character=ADA, sides=sides))
