"""Spending luck, and complications."""

import pytest

from rules.lucky6.luck import AdjustLuck, LetGo, SpendLuck, can_spend
from rules.parts import COUNTER_CEILING, Verdict
from rules.refusal import Reason
from rules.rolls import CloseRoll
from tests.support.rules.cast import ADA, BEN, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.lucky6.cast import Lucky6Campaign


def spend_is_refused(campaign, roll, reason, saying=None):
    assert not can_spend(campaign.table, campaign.record(roll))
    with refused(reason, saying):
        campaign.spend(roll)


def test_l5_a_point_of_luck_raises_the_result_and_leaves_no_complication():
    campaign = Lucky6Campaign(starting_luck=1)
    roll = campaign.roll(1, 5, 4, 3, advantages=2, disadvantages=1)
    assert can_spend(campaign.table, campaign.record(roll))
    assert campaign.log(campaign.spend(roll)) == ["Ada spends 1 luck: Yes, but → Yes"]
    assert campaign.record(roll).verdict == Verdict(5, "Yes", success=True, spent=1)
    assert campaign.record(roll).first_outcome == "Yes, but"
    assert (campaign.luck(), campaign.waiting) == (0, [])
    with refused(Reason.OUTDATED):
        campaign.complicate(roll)


def test_l5_a_spend_that_would_change_nothing_is_not_offered():
    campaign = Lucky6Campaign(starting_luck=1)
    spend_is_refused(campaign, campaign.roll(2, 6, advantages=1), Reason.NO_EFFECT)


def test_l5_luck_can_be_spent_on_a_six_to_be_rid_of_a_dropped_one():
    campaign = Lucky6Campaign(starting_luck=1)
    entry = campaign.spend(campaign.roll(1, 6, advantages=1))
    assert campaign.log(entry) == ["Ada spends 1 luck, and no dropped die shows a 1"]
    assert campaign.waiting == []


def test_l5_by_default_a_roll_takes_one_point():
    campaign = Lucky6Campaign(starting_luck=2)
    roll = campaign.roll(2)
    campaign.spend(roll)
    spend_is_refused(campaign, roll, Reason.LIMIT, "one point a roll")


@pytest.mark.parametrize(
    ("luck", "result", "stop"), [(3, 5, Reason.CANNOT_PAY), (9, 6, Reason.NO_EFFECT)]
)
def test_l5_with_the_option_spending_goes_on_until_luck_or_the_die_runs_out(luck, result, stop):
    campaign = Lucky6Campaign(starting_luck=luck, many_spends=True)
    roll = campaign.roll(2)
    for _ in range(result - 2):
        campaign.spend(roll)
    assert (campaign.record(roll).verdict.result, campaign.luck()) == (result, luck - result + 2)
    spend_is_refused(campaign, roll, stop)


def test_a_spend_by_the_gm_comes_from_the_characters_own_luck():
    campaign = Lucky6Campaign(starting_luck=1)
    campaign.spend(campaign.roll(2), by=GM)
    assert (campaign.luck(), campaign.luck(BEN)) == (0, 1)


def test_a_player_can_spend_on_a_roll_that_the_gm_made_for_them():
    campaign = Lucky6Campaign(starting_luck=1)
    campaign.spend(campaign.roll(2, by=GM))
    assert campaign.luck() == 0


def test_luck_cannot_be_spent_at_zero(campaign):
    spend_is_refused(campaign, campaign.roll(2), Reason.CANNOT_PAY, "No luck points left")


def test_luck_cannot_be_spent_on_another_players_roll():
    campaign = Lucky6Campaign(starting_luck=1)
    roll = campaign.roll(2)
    with refused(Reason.FORBIDDEN, "not your character"):
        campaign.spend(roll, by=OTHER_PLAYER)


@pytest.mark.parametrize(
    "close",
    [
        lambda campaign, roll: campaign.roll(4),
        lambda campaign, roll: campaign.play(GM, CloseRoll(roll=roll)),
        lambda campaign, roll: campaign.end_scene(),
    ],
    ids=["by a new roll", "by the GM", "by the scene's end"],
)
def test_luck_cannot_be_spent_on_a_closed_roll(close):
    campaign = Lucky6Campaign(starting_luck=1)
    roll = campaign.roll(2)
    close(campaign, roll)
    spend_is_refused(campaign, roll, Reason.ROLL_CLOSED, "closed")


@pytest.mark.parametrize(("many", "reason"), [(False, Reason.LIMIT), (True, Reason.OUTDATED)])
def test_the_same_spend_from_two_screens_costs_one_point(many, reason):
    campaign = Lucky6Campaign(starting_luck=2, many_spends=many)
    spend = SpendLuck(roll=campaign.roll(2), spent=0)
    campaign.play(PLAYER, spend)
    with refused(reason):
        campaign.play(PLAYER, spend)
    assert campaign.luck() == 1


def test_l7_two_ones_with_one_kept_offer_one_complication(campaign):
    roll = campaign.roll(1, 1, disadvantages=1)
    assert campaign.record(roll).verdict == Verdict(1, "No, and", success=False)
    assert campaign.log(campaign.choose("Complicate")) == ["Ada gains 1 luck and a complication"]
    with refused(Reason.OUTDATED):
        campaign.complicate(roll)
    assert campaign.luck() == 1


def test_l7_the_kept_die_never_offers_a_complication(campaign):
    campaign.roll(1, 5, disadvantages=1)
    assert campaign.waiting == []


def test_l7_each_dropped_one_can_be_taken_and_the_rest_let_go(campaign):
    roll = campaign.roll(1, 1, 1, 1, 5, advantages=4, question="Do I make it?")
    (item,) = campaign.waiting
    assert item.title == "Ada dropped 4 ones."
    assert "Do I make it?" in item.detail
    for choice in ("Complicate", "Complicate", "Let it go"):
        campaign.choose(choice)
    assert (campaign.luck(), campaign.waiting) == (2, [])
    with refused(Reason.OUTDATED):
        campaign.play(GM, LetGo(roll=roll))


def test_l7_the_offer_outlasts_the_roll_but_not_the_scene(campaign):
    roll = campaign.roll(1, 1, 4, advantages=2)
    campaign.roll(3)
    campaign.choose("Complicate")
    campaign.end_scene()
    assert campaign.waiting == campaign.table.rolls == []
    with refused(Reason.OUTDATED):
        campaign.complicate(roll)


def test_l7_the_players_spend_withdraws_complications_and_their_points():
    campaign = Lucky6Campaign(starting_luck=1)
    roll = campaign.roll(1, 1, 3, advantages=2)
    campaign.complicate(roll)
    campaign.complicate(roll)
    assert campaign.luck() == 3
    assert "Ada gives back 2 luck" in campaign.log(campaign.spend(roll))[-1]
    assert (campaign.luck(), campaign.record(roll).complications) == (0, 0)


def test_l7_a_complications_point_cannot_pay_for_the_spend_that_withdraws_it(campaign):
    roll = campaign.roll(1, 3, advantages=1)
    campaign.complicate(roll)
    spend_is_refused(campaign, roll, Reason.CANNOT_PAY, "complications")


def test_l7_a_complications_point_can_be_spent_on_the_next_roll(campaign):
    first = campaign.roll(1, 3, advantages=1)
    campaign.complicate(first)
    campaign.spend(campaign.roll(3))
    assert (campaign.luck(), campaign.record(first).complications) == (0, 1)


def test_c6_luck_stops_at_its_bounds_and_the_log_tells_what_moved(campaign):
    campaign.adjust_luck(2)
    assert campaign.log(campaign.adjust_luck(-5)) == ["Ada loses 2 luck"]
    campaign.adjust_luck(COUNTER_CEILING - 1)
    assert campaign.log(campaign.adjust_luck(5)) == ["Ada gains 1 luck"]
    assert campaign.luck() == COUNTER_CEILING


@pytest.mark.parametrize(("luck", "amount"), [(0, -1), (3, 0), (COUNTER_CEILING, 1)])
def test_c6_a_correction_that_moves_nothing_is_refused(luck, amount):
    with refused(Reason.NO_EFFECT):
        Lucky6Campaign(starting_luck=luck).play(GM, AdjustLuck(character=ADA, amount=amount))


def test_l13_luck_carries_over_between_adventures():
    campaign = Lucky6Campaign(one_shot=False, starting_luck=1)
    campaign.adjust_luck(3)
    campaign.end_adventure()
    assert campaign.luck() == 4


@pytest.mark.parametrize(
    ("face", "turning_point"),
    [(2, ""), (3, "saved by luck"), (4, ""), (5, "as good as it gets")],
)
def test_luck_saves_a_roll_only_by_making_a_failure_a_success(campaign, face, turning_point):
    campaign.adjust_luck(1)
    roll = campaign.roll(face)
    campaign.spend(roll)
    assert campaign.record(roll).turning_point == turning_point
