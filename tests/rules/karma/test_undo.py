"""Undoing rolls, and what was bought, ruled and proposed."""

import pytest

from rules.karma.overruling import Amend
from rules.karma.purses import Award
from rules.karma.rewards import RuleOnReward
from rules.refusal import Reason
from tests.support.rules.cast import ADA, GM, refused
from tests.support.rules.karma.cast import (
    CLEANING,
    LUCKY_SUCCESSES,
    PROTECTION,
    SUCCESS,
    KarmaCampaign,
)


@pytest.fixture
def campaign():
    return KarmaCampaign().holding(karma=9)


def test_c7_undoing_a_roll_refunds_all_that_was_spent_on_it_and_takes_its_reward(campaign):
    roll = campaign.roll(6, 6, 5, 1, 1, 1, 1, bought=2, discord=5)
    for ware in (PROTECTION, SUCCESS, CLEANING):
        campaign.buy(roll, ware)
    campaign.buy(roll, LUCKY_SUCCESSES, 3)
    campaign.play(GM, Award(characters=(ADA,), amount=10))
    assert (campaign.karma(), campaign.luck()) == (12, 2)
    campaign.undo(roll)
    assert (campaign.karma(), campaign.luck()) == (19, 3)


def test_c7_what_was_refunded_or_taken_back_already_is_not_counted_again(campaign):
    roll = campaign.roll(6, 6, 6)
    campaign.undo(campaign.buy(roll, LUCKY_SUCCESSES, 3))
    campaign.buy(roll, SUCCESS)
    campaign.play(GM, RuleOnReward(roll=roll, approved=False))
    campaign.play(GM, Amend(roll=roll, needed=4))
    campaign.undo(roll)
    assert (campaign.karma(), campaign.luck()) == (9, 3)


def test_c7_changes_to_a_roll_are_undone_newest_first(campaign):
    roll = campaign.roll(5, discord=5)
    protection, success = campaign.buy(roll, PROTECTION), campaign.buy(roll, SUCCESS)
    with refused(Reason.IN_THE_WAY, f"Entry {success}"):
        campaign.undo(protection)
    campaign.undo(success)
    campaign.undo(protection)
    assert (campaign.gist(roll), campaign.karma()) == ("Failure (0)", 9)


def test_c7_undoing_a_ruling_brings_back_the_purchase_that_it_refunded(campaign):
    roll = campaign.roll(6)
    campaign.buy(roll, SUCCESS)
    campaign.undo(campaign.play(GM, Amend(roll=roll, needed=2)))
    assert (campaign.gist(roll), campaign.karma()) == ("Success (2)", 8)


def test_c4_an_undo_gives_no_second_throw_of_a_luck_die(campaign):
    roll = campaign.roll(6)
    campaign.undo(campaign.buy(roll, LUCKY_SUCCESSES, 1))
    campaign.buy(roll, LUCKY_SUCCESSES)
    assert campaign.gist(roll) == "Success (2)"


def test_c7_an_undone_roll_has_no_reward_waiting():
    campaign = KarmaCampaign(rewards_wait=True)
    campaign.undo(campaign.roll(6, 6, 6))
    assert campaign.waiting == []


def test_c7_undoing_a_scenes_end_brings_back_the_reward_that_lapsed():
    campaign = KarmaCampaign(rewards_wait=True)
    campaign.roll(6, 6, 6)
    campaign.undo(campaign.end_scene())
    campaign.choose("Approve")
    assert campaign.karma() == 1


def test_c7_a_price_that_was_paid_is_undone_only_after_the_payment(campaign):
    proposal = campaign.propose()
    pricing, payment = campaign.price(proposal, 2), campaign.take(proposal, 2)
    with refused(Reason.IN_THE_WAY):
        campaign.undo(pricing)
    campaign.undo(payment)
    campaign.undo(pricing)
    assert (campaign.luck(), len(campaign.waiting)) == (3, 1)
