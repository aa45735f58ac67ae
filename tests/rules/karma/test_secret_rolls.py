"""Blind, GM-only and practice rolls."""

import pytest

from rules.audience import Visibility
from rules.karma.overruling import Amend
from rules.karma.record import Ware
from rules.karma.rewards import RuleOnReward
from rules.refusal import Reason
from rules.rolls import DiscardRoll, RevealRoll
from tests.support.rules.cast import GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.karma.cast import KARMA, SUCCESS, KarmaCampaign

BLIND = {"visibility": Visibility.BLIND}


def reveal(campaign, roll):
    return campaign.play(GM, RevealRoll(roll=roll))


@pytest.mark.parametrize("rewards_wait", [False, True])
def test_c8_a_blind_roll_tells_its_player_the_same_whatever_the_dice(rewards_wait):
    def learnt(*pool):
        campaign = KarmaCampaign(rewards_wait=rewards_wait).holding(karma=5)
        roll = campaign.roll(*pool, bought=1, discord=5, **BLIND)
        campaign.play(GM, Amend(roll=roll, target=4))
        told = [campaign.offers(roll), campaign.known_to(PLAYER)]
        for ware in Ware:
            with refused(Reason.INVALID, "blind roll") as refusal:
                campaign.buy(roll, ware)
            told.append(str(refusal.value))
        campaign.end_scene()
        return [*told, campaign.known_to(PLAYER)]

    assert learnt(6, 6, 6) == learnt(6, 1, 1) == learnt(5, 2, 2)


def test_c8_a_blind_roll_pays_for_its_dice_at_once_and_earns_only_when_revealed(campaign):
    roll = campaign.holding(karma=1).roll(6, 6, 6, bought=1, **BLIND)
    assert campaign.karma() == 0
    assert campaign.history(reveal(campaign, roll)) == [(KARMA, 1, "spare successes")]
    assert campaign.offers(roll) == {}


def test_c8_a_discarded_blind_roll_never_earns(campaign):
    campaign.play(GM, DiscardRoll(roll=campaign.roll(6, 6, 6, **BLIND)))
    assert (campaign.karma(), campaign.waiting) == (0, [])


def test_c9_a_blind_rolls_reward_waits_for_approval_only_once_it_is_revealed():
    campaign = KarmaCampaign(rewards_wait=True)
    campaign.roll(6, 6, 6, **BLIND)
    campaign.choose("Reveal")
    assert campaign.karma() == 0
    campaign.choose("Approve")
    assert campaign.karma() == 1


def test_c9_a_blind_roll_revealed_in_a_later_scene_pays_and_is_taken_back_there(campaign):
    roll = campaign.roll(6, 6, 6, **BLIND)
    campaign.end_scene()
    reveal(campaign, roll)
    assert campaign.karma() == 1
    campaign.play(GM, RuleOnReward(roll=roll, approved=False))
    assert campaign.karma() == 0


def test_c7_a_ruling_that_a_reveal_has_paid_on_is_not_undone_without_its_karma(campaign):
    roll = campaign.roll(4, 4, 4, **BLIND)
    ruling = campaign.play(GM, Amend(roll=roll, target=4))
    reveal(campaign, roll)
    with refused(Reason.IN_THE_WAY):
        campaign.undo(ruling)
    campaign.undo(roll)
    assert campaign.karma() == 0


def test_c8_a_gm_only_roll_is_spent_on_in_private_and_earns_once(campaign):
    roll = campaign.holding(karma=1).roll(6, 6, 6, visibility=Visibility.GM)
    purchase = campaign.buy(roll, SUCCESS)
    assert campaign.readers(roll) == campaign.readers(purchase) == {GM, PLAYER}
    with refused(Reason.MISSING):
        campaign.buy(roll, SUCCESS, by=OTHER_PLAYER)
    reveal(campaign, roll)
    assert (campaign.karma(), OTHER_PLAYER in campaign.readers(purchase)) == (1, True)


@pytest.mark.parametrize("rewards_wait", [False, True])
def test_c8_practice_costs_and_earns_nothing_and_takes_no_purchase(rewards_wait):
    campaign = KarmaCampaign(rewards_wait=rewards_wait)
    before = campaign.state
    roll = campaign.roll(6, 6, 6, bought=2, visibility=Visibility.SELF)
    assert (campaign.state, campaign.waiting, campaign.offers(roll)) == (before, [], {})
    assert (campaign.gist(roll), campaign.readers(roll)) == ("Success (3)", {PLAYER})
    with refused(Reason.NO_EFFECT, "practice"):
        campaign.buy(roll, Ware.LUCKY_SUCCESSES)
