"""What a player buys for an open roll."""

import pytest

from rules.karma.buying import Buy
from rules.refusal import Reason
from rules.rolls import CloseRoll
from tests.support.rules.cast import GM, PLAYER, refused
from tests.support.rules.karma.cast import (
    CLEANING,
    KARMA,
    LUCKY_CLEANING,
    LUCKY_SUCCESSES,
    PROTECTION,
    STORY_LUCK,
    SUCCESS,
    KarmaCampaign,
)


@pytest.fixture
def campaign():
    return KarmaCampaign().holding(karma=5)


def test_k8_two_karma_of_protection_turn_one_success_into_three(campaign):
    roll = campaign.roll(6, 5, 5, 1, discord=5)
    assert campaign.gist(roll) == "Success (1)"
    for _ in range(2):
        entry = campaign.buy(roll, PROTECTION)
        assert campaign.history(entry)[0] == (KARMA, -1, "protecting a die")
    assert campaign.gist(roll) == "Success (3)"
    with refused(Reason.NO_EFFECT, "no success"):
        campaign.buy(roll, PROTECTION)


def test_k8_protection_can_rescue_a_failure_which_can_then_take_added_successes(campaign):
    roll = campaign.roll(5, 2, discord=5)
    assert campaign.offers(roll) == {PROTECTION: 1}
    assert campaign.log(campaign.buy(roll, PROTECTION)) == [
        "Ada spends 1 Karma on protecting a die: Failure (0) → Success (1)"
    ]
    assert campaign.offers(roll) == {SUCCESS: 1, LUCKY_SUCCESSES: 1}


@pytest.mark.parametrize("discord", [None, 1, 3, 4])
def test_protection_is_not_sold_where_no_success_was_taken(campaign, discord):
    with refused(Reason.NO_EFFECT):
        campaign.buy(campaign.roll(6, 4, 1, discord=discord), PROTECTION)


@pytest.mark.parametrize("hero_factor", [1, 3])
def test_k6_karma_adds_at_most_hero_factor_successes(campaign, hero_factor):
    campaign.set_hero(hero_factor=hero_factor, luck_die=8)
    roll = campaign.roll(6, 2, 2)
    for _ in range(hero_factor):
        assert campaign.history(campaign.buy(roll, SUCCESS)) == [(KARMA, -1, "an added success")]
    assert campaign.record(roll).successes == 1 + hero_factor
    with refused(Reason.LIMIT, "Hero Factor"):
        campaign.buy(roll, SUCCESS)


def test_k3_story_luck_adds_a_luck_die_of_successes_whatever_the_hero_factor(campaign):
    campaign.set_hero(luck_die=8)
    roll = campaign.roll(6)
    entry = campaign.buy(roll, LUCKY_SUCCESSES, 8)
    assert campaign.history(entry) == [(STORY_LUCK, -1, "a Luck Die of successes")]
    campaign.buy(roll, LUCKY_SUCCESSES, 2)
    campaign.buy(roll, SUCCESS)
    assert campaign.gist(roll) == "Success (12)"


@pytest.mark.parametrize("ware", [SUCCESS, LUCKY_SUCCESSES])
def test_k6_added_successes_never_turn_a_failure_into_a_success(campaign, ware):
    with refused(Reason.NO_EFFECT, "only to a roll that succeeded"):
        campaign.buy(campaign.roll(6, 2, needed=2), ware)


@pytest.mark.parametrize(
    ("ware", "purse", "price"), [(CLEANING, KARMA, 3), (LUCKY_CLEANING, STORY_LUCK, 1)]
)
def test_k3_k6_a_clean_success_costs_a_karma_for_each_one_or_a_story_luck(
    campaign, ware, purse, price
):
    roll = campaign.roll(6, 1, 1, 1)
    assert campaign.history(campaign.buy(roll, ware)) == [(purse, -price, "a clean success")]
    assert campaign.gist(roll) == "Success (1)"
    assert not {CLEANING, LUCKY_CLEANING} & set(campaign.offers(roll))


@pytest.mark.parametrize("ware", [CLEANING, LUCKY_CLEANING])
@pytest.mark.parametrize("pool", [(6, 1), (1, 1)])
def test_only_a_costly_success_is_cleaned(campaign, pool, ware):
    with refused(Reason.NO_EFFECT, "not a costly success"):
        campaign.buy(campaign.roll(*pool), ware)


def test_k8_added_successes_do_not_outweigh_the_ones(campaign):
    roll = campaign.roll(6, 1, 1)
    campaign.buy(roll, LUCKY_SUCCESSES, 6)
    assert campaign.gist(roll) == "Costly success (7)"


def test_k8_protection_that_outweighs_the_ones_refunds_the_cleaning(campaign):
    roll = campaign.roll(6, 5, 1, 1, discord=5)
    campaign.buy(roll, CLEANING)
    assert campaign.history(campaign.buy(roll, PROTECTION)) == [
        (KARMA, -1, "protecting a die"),
        (KARMA, 2, "a clean success, refunded"),
    ]


def test_c6_what_cannot_be_paid_for_is_neither_offered_nor_sold(campaign):
    roll = campaign.holding(karma=1, story_luck=0).roll(6, 1, 1)
    assert campaign.offers(roll) == {SUCCESS: 1}
    with refused(Reason.CANNOT_PAY, "costs 2 Karma; Ada has only 1"):
        campaign.buy(roll, CLEANING)


def test_k8_karma_from_a_rolls_own_spares_is_spent_only_on_a_later_roll(campaign):
    roll = campaign.holding(karma=0).roll(6, 6, 6)
    with refused(Reason.CANNOT_PAY, "own spare successes"):
        campaign.buy(roll, SUCCESS)
    campaign.buy(campaign.roll(6), SUCCESS)
    assert campaign.karma() == 0


def test_two_screens_cannot_both_pay_for_one_step(campaign):
    tap = Buy(roll=campaign.roll(5, 5, discord=5), ware=PROTECTION)
    campaign.play(PLAYER, tap)
    with refused(Reason.OUTDATED, "changed a moment ago"):
        campaign.play(PLAYER, tap)


@pytest.mark.parametrize(
    "close",
    [
        lambda it, roll: it.roll(2),
        lambda it, roll: it.play(GM, CloseRoll(roll=roll)),
        lambda it, roll: it.end_scene(),
    ],
    ids=["rolling again", "the GM", "the scene's end"],
)
def test_c4_nothing_is_bought_for_a_closed_roll(campaign, close):
    roll = campaign.roll(6)
    close(campaign, roll)
    assert campaign.offers(roll) == {}
    with refused(Reason.ROLL_CLOSED):
        campaign.buy(roll, LUCKY_SUCCESSES)
