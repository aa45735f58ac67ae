"""The GM's changes to an open roll, and the purchases that they make pointless."""

import pytest

from rules.karma.overruling import Amend, RuleOnCost, RuleOnDie, RuleOnSuccesses, SetDiscord
from rules.refusal import Reason
from tests.support.rules.cast import GM, refused
from tests.support.rules.karma.cast import (
    CLEANING,
    LUCKY_CLEANING,
    LUCKY_SUCCESSES,
    PROTECTION,
    SUCCESS,
    KarmaCampaign,
)

FIVE, A_ONE = "2", "3"  # in the roll that these tests share
COSTLY = "Costly success (1)"


@pytest.fixture
def campaign():
    return KarmaCampaign().holding(karma=5)


@pytest.fixture
def roll(campaign):
    return campaign.roll(6, 5, 1, 1, 4, discord=5)


@pytest.fixture
def rule(campaign, roll):
    return lambda kind, *dice, **arguments: campaign.play(GM, kind(roll=roll, **arguments), dice)


@pytest.mark.parametrize(
    ("kind", "arguments", "gist"),
    [
        (Amend, {"target": 4}, "Success (2)"),
        (Amend, {"needed": 2}, "Failure (1)"),
        (SetDiscord, {"discord": False}, "Success (2)"),
        (RuleOnDie, {"die": FIVE, "eliminated": False}, "Success (2)"),
        (RuleOnDie, {"die": "1", "eliminated": True}, "Failure (0)"),
        (RuleOnDie, {"die": A_ONE, "eliminated": True}, "Success (1)"),
        (RuleOnSuccesses, {"successes": 0}, "Failure (0)"),
        (RuleOnSuccesses, {"successes": 7}, "Success (7)"),
        (RuleOnCost, {"costly": False}, "Success (1)"),
    ],
)
def test_k8_the_gm_overrules_an_open_roll_and_the_log_keeps_both_results(
    campaign, roll, rule, kind, arguments, gist
):
    assert campaign.log(rule(kind, **arguments))[0].endswith(f": {COSTLY} → {gist}")
    assert campaign.gist(roll) == gist
    with refused(Reason.NO_EFFECT, "like that already"):
        rule(kind, **arguments)
    campaign.roll(2)
    with refused(Reason.ROLL_CLOSED):
        rule(kind, **arguments)


def test_k8_successes_that_the_gm_rules_are_spare_like_any_until_the_dice_count_again(
    campaign, roll, rule
):
    rule(RuleOnSuccesses, successes=5)
    assert (campaign.karma(), PROTECTION in campaign.offers(roll)) == (7, False)
    rule(RuleOnSuccesses)
    assert (campaign.karma(), campaign.gist(roll)) == (5, COSTLY)


def test_k8_a_success_with_no_ones_can_be_ruled_costly_and_is_not_cleaned_for_nothing(campaign):
    roll = campaign.roll(6)
    campaign.play(GM, RuleOnCost(roll=roll, costly=True))
    assert (campaign.gist(roll), campaign.offers(roll)[CLEANING]) == (COSTLY, 1)


def test_k8_a_failure_is_never_costly(campaign, roll, rule):
    rule(Amend, needed=2)
    with refused(Reason.NO_EFFECT, "Only a success"):
        rule(RuleOnCost, costly=True)


def test_ruling_a_cleaned_roll_costly_is_refused_with_the_way_to_do_it(campaign, roll, rule):
    campaign.buy(roll, CLEANING)
    with refused(Reason.IN_THE_WAY, "Undo that first"):
        rule(RuleOnCost, costly=True)


def test_a_die_that_is_restored_and_eliminated_again_can_still_be_protected(campaign, roll, rule):
    rule(RuleOnDie, die=FIVE, eliminated=False)
    rule(RuleOnDie, die=FIVE, eliminated=True)
    assert PROTECTION in campaign.offers(roll)


def test_k6_karma_protects_against_the_discord_die_and_not_against_the_gm(campaign):
    roll = campaign.roll(6, 6, discord=2)
    campaign.play(GM, RuleOnDie(roll=roll, die="1", eliminated=True))
    assert PROTECTION not in campaign.offers(roll)


def test_a_die_that_is_not_in_the_roll_cannot_be_ruled_on(rule):
    with refused(Reason.MISSING):
        rule(RuleOnDie, die="6", eliminated=True)


def test_c4_a_discord_die_that_is_added_late_is_thrown_only_once(campaign):
    roll = campaign.roll(6, 5)
    campaign.undo(campaign.play(GM, SetDiscord(roll=roll, discord=True), [6]))
    for discord, gist in ((True, "Success (1)"), (False, "Success (2)"), (True, "Success (1)")):
        campaign.play(GM, SetDiscord(roll=roll, discord=discord))
        assert campaign.gist(roll) == gist


@pytest.mark.parametrize(
    ("ware", "kind", "arguments"),
    [
        (PROTECTION, SetDiscord, {"discord": False}),
        (PROTECTION, Amend, {"target": 6}),
        (PROTECTION, RuleOnDie, {"die": FIVE, "eliminated": True}),
        (SUCCESS, Amend, {"needed": 2}),
        (LUCKY_SUCCESSES, RuleOnSuccesses, {"successes": 0}),
        (CLEANING, Amend, {"needed": 2}),
        (CLEANING, RuleOnDie, {"die": A_ONE, "eliminated": True}),
        (LUCKY_CLEANING, RuleOnCost, {"costly": False}),
    ],
)
def test_c4_a_purchase_that_a_ruling_makes_pointless_is_refunded(
    campaign, roll, rule, ware, kind, arguments
):
    purchase = campaign.buy(roll, ware, *[4] * (ware is LUCKY_SUCCESSES))
    ((purse, paid, why),) = campaign.history(purchase)
    assert campaign.history(rule(kind, **arguments)) == [(purse, -paid, f"{why}, refunded")]
    assert campaign.record(roll).purchases == ()


def test_c4_purchases_that_still_count_stand(campaign, roll, rule):
    campaign.buy(roll, PROTECTION)
    campaign.buy(roll, SUCCESS)
    assert campaign.history(rule(Amend, needed=2)) == []
    assert campaign.gist(roll) == "Success (3)"


def test_c4_a_refunded_luck_die_shows_the_same_face_when_bought_again(campaign, roll, rule):
    campaign.buy(roll, LUCKY_SUCCESSES, 2)
    rule(Amend, needed=2)
    rule(Amend, needed=1)
    campaign.buy(roll, LUCKY_SUCCESSES)
    campaign.buy(roll, LUCKY_SUCCESSES, 6)
    assert campaign.record(roll).successes == 1 + 2 + 6


def test_k8_the_discord_die_shows_only_while_it_is_in_the_roll(campaign):
    roll = campaign.roll(6, 5, discord=5)
    assert campaign.record(roll).discord_die.face == 5
    campaign.play(GM, SetDiscord(roll=roll, discord=False))
    assert campaign.record(roll).discord_die is None


def test_k8_a_roll_ruled_costly_that_then_fails_is_only_a_failure(campaign):
    roll = campaign.roll(5)
    campaign.play(GM, RuleOnCost(roll=roll, costly=True))
    campaign.play(GM, Amend(roll=roll, target=6))
    assert campaign.record(roll).outcome == "Failure"
