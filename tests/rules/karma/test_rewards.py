"""The Karma that spare successes turn into."""

import pytest

from rules.karma.overruling import Amend
from rules.karma.rewards import RuleOnReward
from rules.refusal import Reason
from tests.support.rules.cast import ADA, GM, refused
from tests.support.rules.karma.cast import KARMA, LUCKY_SUCCESSES, PROTECTION, KarmaCampaign

TWO_SPARE = (5, 5, 5)


@pytest.fixture
def strict():
    return KarmaCampaign(rewards_wait=True)


def take_back(campaign, roll):
    return campaign.play(GM, RuleOnReward(roll=roll, approved=False))


@pytest.mark.parametrize(
    ("successes", "needed", "karma"),
    [(2, 1, 0), (3, 1, 1), (4, 1, 1), (5, 1, 2), (4, 3, 0), (5, 3, 1), (1, 5, 0)],
)
def test_k5_two_spare_successes_make_one_karma(campaign, successes, needed, karma):
    campaign.roll(*[6] * successes, needed=needed)
    assert (campaign.karma(), campaign.waiting) == (karma, [])


def test_k5_bought_successes_make_no_karma(campaign):
    campaign.buy(campaign.roll(6, 6), LUCKY_SUCCESSES, 6)
    assert campaign.karma() == 0


def test_k5_a_protected_die_is_the_pools_own_success_and_can_be_spare(campaign):
    roll = campaign.holding(karma=1).roll(6, 6, 5, discord=5)
    assert campaign.history(campaign.buy(roll, PROTECTION))[-1] == (KARMA, 1, "spare successes")


def test_c9_the_gm_takes_a_reward_back_once_even_from_a_closed_roll(campaign):
    roll = campaign.holding(karma=2).roll(*TWO_SPARE)
    campaign.roll(2)
    entry = take_back(campaign, roll)
    assert campaign.history(entry) == [(KARMA, -1, "spare successes, taken back")]
    with refused(Reason.OUTDATED, "settled"):
        take_back(campaign, roll)


def test_c9_a_reward_that_was_taken_back_is_not_paid_again_by_a_change(campaign):
    roll = campaign.roll(*TWO_SPARE, 4, 4)
    take_back(campaign, roll)
    campaign.play(GM, Amend(roll=roll, target=4))
    assert campaign.karma() == 0


def test_c6_taking_back_karma_that_is_spent_logs_the_shortfall(campaign):
    roll = campaign.roll(*TWO_SPARE)
    campaign.roll(2, 2, bought=1)
    assert campaign.log(take_back(campaign, roll)) == ["Ada is short of 1 Karma to give back"]


def test_k5_a_reward_that_went_with_its_scene_is_not_taken_from_the_next(campaign):
    roll = campaign.roll(*TWO_SPARE)
    campaign.end_scene()
    with refused(Reason.OUTDATED, "went with its scene"):
        take_back(campaign.holding(karma=2), roll)


def test_c4_a_reward_follows_its_roll_down_and_up(campaign):
    roll = campaign.roll(*TWO_SPARE, 4, 4)
    for target, karma in ((6, 0), (4, 2), (5, 1)):
        campaign.play(GM, Amend(roll=roll, target=target))
        assert campaign.karma() == karma


def test_c4_a_reward_that_could_not_be_given_back_is_not_paid_twice(campaign):
    roll = campaign.roll(*TWO_SPARE)
    campaign.holding(karma=0).play(GM, Amend(roll=roll, target=6))
    campaign.play(GM, Amend(roll=roll, target=5))
    assert campaign.karma() == 0


@pytest.mark.parametrize(("label", "karma"), [("Approve", 1), ("Deny", 0)])
def test_c9_with_the_option_a_reward_waits_for_the_gm_past_its_rolls_close(strict, label, karma):
    strict.roll(*TWO_SPARE)
    strict.roll(2)
    assert strict.karma() == 0
    strict.choose(label)
    assert (strict.karma(), strict.waiting) == (karma, [])


def test_c9_a_reward_is_approved_once_and_can_still_be_taken_back(strict):
    roll = strict.roll(*TWO_SPARE)
    strict.choose("Approve")
    with refused(Reason.OUTDATED, "settled"):
        strict.play(GM, RuleOnReward(roll=roll, approved=True))
    take_back(strict, roll)
    assert strict.karma() == 0


def test_c9_a_reward_waits_only_while_the_roll_has_earned_one(strict):
    roll = strict.roll(6, 4, 4)
    assert strict.waiting == []
    strict.play(GM, Amend(roll=roll, target=4))
    assert [item.detail for item in strict.waiting] == ["That earns 1 Karma, if you agree."]


def test_c9_a_roll_that_the_gm_made_or_asked_for_needs_no_approval(strict):
    strict.roll(*TWO_SPARE, by=GM)
    strict.ask(ADA)
    strict.answer(*TWO_SPARE, bonus=(6, 6))
    assert (strict.karma(), strict.waiting) == (2, [])


def test_k5_a_waiting_reward_lapses_with_its_scene(strict):
    roll = strict.roll(*TWO_SPARE)
    strict.end_scene()
    assert strict.waiting == []
    with refused(Reason.OUTDATED):
        strict.play(GM, RuleOnReward(roll=roll, approved=True))


def test_c9_the_log_tells_of_spare_karma_paid_and_taken_back(campaign):
    roll = campaign.roll(6, 6, 6)
    assert campaign.log(roll) == ["Ada gains 1 Karma for spare successes"]
    entry = campaign.play(GM, RuleOnReward(roll=roll, approved=False))
    assert campaign.log(entry) == ["Ada gives back 1 Karma for spare successes"]


def test_c9_a_roll_that_earned_no_karma_has_none_to_take_back(campaign):
    roll = campaign.roll(6)
    with refused(Reason.OUTDATED, "settled already"):
        campaign.play(GM, RuleOnReward(roll=roll, approved=False))
