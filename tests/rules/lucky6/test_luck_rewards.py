"""The luck that a hindering trait earns."""

import pytest

from rules.audience import Visibility
from rules.lucky6.luck import RuleOnReward, RuleOut
from rules.lucky6.traits import AddGear
from rules.parts import COUNTER_CEILING
from rules.refusal import Reason
from rules.story import AddSceneTrait
from tests.support.rules.cast import ADA, GM, PLAYER, refused
from tests.support.rules.lucky6.cast import LIGHT, NURSE, Lucky6Campaign


def rule(campaign, roll, *, approved, factor=NURSE):
    return campaign.play(GM, RuleOnReward(roll=roll, factor=factor, approved=approved))


def test_l6_a_trait_and_an_affliction_as_disadvantages_pay_one_point(campaign):
    campaign.harm(LIGHT, "winded")
    roll = campaign.roll(3, 4, 5, disadvantage=(NURSE, campaign.affliction_pick(LIGHT)))
    assert campaign.luck() == 1
    assert campaign.log(roll) == ["Ada gains 1 luck for “night nurse”"]


def test_l6_each_hindering_trait_pays_whether_a_disadvantage_or_forcing_the_roll(campaign):
    proud, clumsy = campaign.new_trait_pick("proud"), campaign.new_trait_pick("clumsy")
    campaign.roll(3, 4, 5, disadvantage=(NURSE, clumsy), forces=(proud,))
    assert campaign.luck() == 3


def test_l6_a_trait_that_helps_pays_nothing(campaign):
    campaign.roll(3, 4, advantage=(NURSE,), enables=(campaign.new_trait_pick("diver"),))
    assert campaign.luck() == 0


def test_l6_afflictions_and_the_situation_never_pay(campaign):
    campaign.harm(LIGHT)
    campaign.play(PLAYER, AddGear(character=ADA, name="anvil"))
    campaign.play(GM, AddSceneTrait(name="fog"))
    picks = (
        campaign.affliction_pick(LIGHT),
        f"gear:{campaign.sheet().gear[0].id}",
        f"scene:{campaign.scene.traits[0].id}",
    )
    campaign.roll(3, 3, 3, 3, 3, disadvantage=(*picks, "typed:night nurse"))
    campaign.roll(3, forces=picks)
    assert campaign.luck() == 0


def test_l6_the_point_can_be_spent_on_the_roll_that_earned_it(campaign):
    roll = campaign.roll(3, 5, disadvantage=(NURSE,))
    campaign.spend(roll)
    assert (campaign.record(roll).outcome, campaign.luck()) == ("Yes, but", 0)


@pytest.mark.parametrize("rewards_wait", [False, True])
def test_l6_a_trait_that_makes_a_task_impossible_pays_with_no_roll(rewards_wait):
    campaign = Lucky6Campaign(rewards_wait=rewards_wait)
    entry = campaign.play(GM, RuleOut(character=ADA, trait=campaign.sheet().traits[0].id))
    assert campaign.log(entry) == ["Ada gains 1 luck because “night nurse” makes a task impossible"]
    assert (campaign.luck(), campaign.table.rolls) == (1, [])


def test_l6_only_one_of_the_characters_traits_can_make_a_task_impossible(campaign):
    campaign.harm(LIGHT)
    with refused(Reason.MISSING):
        campaign.play(GM, RuleOut(character=ADA, trait=campaign.sheet().afflictions[0].id))


def test_c6_a_reward_with_no_room_is_logged_as_such():
    campaign = Lucky6Campaign(starting_luck=COUNTER_CEILING)
    assert "has no room for 1 luck" in campaign.log(campaign.roll(3, forces=(NURSE,)))[0]
    assert campaign.luck() == COUNTER_CEILING


def test_c9_the_gm_takes_a_paid_reward_back_once_even_from_a_closed_roll():
    campaign = Lucky6Campaign(starting_luck=2)
    roll = campaign.roll(3, forces=(NURSE,))
    campaign.end_scene()
    entry = rule(campaign, roll, approved=False)
    assert campaign.log(entry) == ["Ada gives back 1 luck for “night nurse”"]
    for approved in (False, True):
        with refused(Reason.OUTDATED):
            rule(campaign, roll, approved=approved)
    assert campaign.luck() == 2


def test_c9_taking_back_a_reward_that_is_spent_logs_the_shortfall(campaign):
    roll = campaign.roll(3, forces=(NURSE,))
    campaign.spend(roll)
    assert "is short of 1 luck" in campaign.log(rule(campaign, roll, approved=False))[0]
    assert campaign.luck() == 0


def test_c9_a_reward_that_is_paid_cannot_be_approved_again(campaign):
    roll = campaign.roll(3, forces=(NURSE,))
    with refused(Reason.OUTDATED):
        rule(campaign, roll, approved=True)


@pytest.mark.parametrize("factor", ["typed:snag 0", "trait:9-9"])
def test_a_factor_that_earned_nothing_has_no_reward_to_rule_on(campaign, factor):
    roll = campaign.roll(3, 3, disadvantages=1)
    with refused(Reason.OUTDATED):
        rule(campaign, roll, approved=False, factor=factor)


def test_c9_with_the_option_a_reward_cannot_be_spent_until_it_is_approved():
    campaign = Lucky6Campaign(rewards_wait=True)
    roll = campaign.roll(3, forces=(NURSE,))
    assert [item.title for item in campaign.waiting] == ["Ada was hindered by “night nurse”."]
    with refused(Reason.CANNOT_PAY):
        campaign.spend(roll)
    campaign.choose("Approve")
    campaign.spend(roll)
    assert (campaign.record(roll).outcome, campaign.waiting) == ("Yes, but", [])


def test_c9_a_denied_reward_costs_nothing():
    campaign = Lucky6Campaign(rewards_wait=True, starting_luck=2)
    campaign.roll(3, forces=(NURSE,))
    assert campaign.log(campaign.choose("Deny")) == ["Ada gets no luck for “night nurse”"]
    assert (campaign.luck(), campaign.waiting) == (2, [])


def test_c9_each_waiting_reward_is_ruled_on_by_itself():
    campaign = Lucky6Campaign(rewards_wait=True)
    roll = campaign.roll(3, forces=(NURSE, campaign.new_trait_pick("proud")))
    assert len({item.id for item in campaign.waiting}) == 2
    rule(campaign, roll, approved=False)
    campaign.choose("Approve")
    assert campaign.luck() == 1


def test_c9_a_reward_waits_through_endings_until_it_is_ruled_on():
    campaign = Lucky6Campaign(rewards_wait=True)
    campaign.roll(3, forces=(NURSE,))
    campaign.end_scene()
    campaign.end_adventure()
    campaign.choose("Approve")
    assert (campaign.luck(), campaign.table.rolls) == (1, [])


def test_c9_a_reward_from_a_roll_that_the_gm_started_never_waits():
    campaign = Lucky6Campaign(rewards_wait=True)
    campaign.roll(3, by=GM, forces=(NURSE,))
    assert (campaign.luck(), campaign.waiting) == (1, [])


@pytest.mark.parametrize("role", ["disadvantage", "forces"])
def test_c9_in_a_roll_that_the_gm_asked_for_only_a_trait_that_the_player_added_waits(role):
    campaign = Lucky6Campaign(rewards_wait=True)
    proud = campaign.new_trait_pick("proud")
    campaign.ask(ADA, **{role: (NURSE,)})
    campaign.answer(*[3] * (2 if role == "disadvantage" else 1), forces=(proud,))
    assert campaign.luck() == 1
    assert [item.title for item in campaign.waiting] == ["Ada was hindered by “proud”."]


def test_the_roller_of_a_blind_roll_is_told_of_a_ruling_on_its_reward():
    campaign = Lucky6Campaign(rewards_wait=True)
    roll = campaign.roll(3, forces=(NURSE,), visibility=Visibility.BLIND)
    assert campaign.readers(rule(campaign, roll, approved=True)) == {GM, PLAYER}
