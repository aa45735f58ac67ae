from fractions import Fraction

import pytest

from rules.lucky6.factors import Role
from rules.lucky6.luck import RuleOnReward
from rules.lucky6.pool import Scale
from rules.lucky6.rolling import Amend, MakeRoll
from rules.lucky6.traits import RemoveTrait
from rules.parts import Verdict
from rules.refusal import Reason
from rules.rolls import CloseRoll
from tests.support.rules.cast import ADA, GM, refused
from tests.support.rules.lucky6.cast import NURSE, Lucky6Campaign, typed


def test_l1_two_advantages_and_a_disadvantage_drop_the_two_lowest_and_the_highest(campaign):
    record = campaign.record(campaign.roll(1, 5, 4, 3, advantages=2, disadvantages=1))
    assert record.verdict == Verdict(4, "Yes, but", success=True)
    assert record.on_offer(campaign.table) == 1


@pytest.mark.parametrize(
    ("scale", "verdict"),
    [
        (Scale.YES_NO, Verdict(3, "No, but", success=False)),
        (Scale.OPEN, Verdict(3, "Poor", success=False)),
        (Scale.OPEN, Verdict(4, "Okay", success=True)),
    ],
)
def test_l2_a_roll_is_read_on_the_scale_that_its_roller_picked(campaign, scale, verdict):
    assert campaign.record(campaign.roll(verdict.result, scale=scale)).verdict == verdict


def test_a_roll_with_too_few_faces_is_refused_and_closes_nothing(campaign):
    earlier = campaign.roll(3)
    with refused(Reason.INVALID):
        campaign.roll(3, advantages=1)
    assert campaign.record(earlier).open


def forecast(campaign, **arguments):
    return MakeRoll(character=ADA, **arguments).forecast(campaign.table, campaign.character(ADA))


def test_a_forecast_gives_the_dice_and_the_odds_before_the_throw(campaign):
    seen = forecast(campaign, advantage=typed(1))
    assert (seen.dice, seen.goal) == ("2 dice", "yes")
    assert (seen.success, seen.likeliest) == (Fraction(3, 4), Fraction(11, 36))
    assert forecast(campaign, disadvantage=typed(1)).success == Fraction(1, 4)


def test_a_forecast_follows_the_scale_and_counts_no_die_for_a_prerequisite(campaign):
    seen = forecast(campaign, enables=(NURSE,), scale=Scale.OPEN)
    assert (seen.dice, seen.goal, seen.success) == ("1 die", "okay or better", Fraction(1, 2))
    assert seen.chances[-1].outcome == "Great"


def test_a_forecast_refuses_what_the_roll_would_refuse(campaign):
    with refused(Reason.LIMIT):
        forecast(campaign, advantage=typed(21))


def test_c4_a_new_factor_throws_one_more_die_and_the_first_result_is_kept(campaign):
    roll = campaign.roll(2)
    entry = campaign.play(GM, Amend(roll=roll, words="Torch", role=Role.ADVANTAGE), [5])
    record = campaign.record(roll)
    assert (record.thrown, record.first_outcome, record.outcome) == ((2, 5), "No", "Yes")
    assert campaign.log(entry) == ["Ada has a roll amended, “Torch” counts for: No → Yes"]


def test_c4_a_change_of_role_reads_the_same_dice_again(campaign):
    roll = campaign.roll(2, 5, advantage=("typed:fog",))
    campaign.amend(roll, "typed:fog", Role.DISADVANTAGE)
    assert campaign.record(roll).outcome == "No"


def test_c4_striking_a_factor_and_adding_another_reuses_the_die(campaign):
    roll = campaign.roll(2, 5, advantage=(NURSE,))
    campaign.amend(roll, NURSE, None)
    assert campaign.record(roll).pool.thrown == (2,)
    campaign.amend(roll, "typed:torch", Role.ADVANTAGE)
    assert campaign.record(roll).pool.thrown == (2, 5)


def test_an_amendment_that_leaves_the_result_says_so(campaign):
    entry = campaign.amend(campaign.roll(4), NURSE, Role.ENABLES)
    assert campaign.log(entry)[0].endswith("“night nurse” makes it possible: still Yes, but")


@pytest.mark.parametrize(("role", "roles"), [(None, []), (Role.DISADVANTAGE, [Role.DISADVANTAGE])])
def test_a_typed_factor_is_found_by_its_words_in_any_case_and_spacing(campaign, role, roles):
    roll = campaign.roll(2, 5, advantage=("typed:Thick fog",))
    campaign.play(GM, Amend(roll=roll, words="Thick  Fog", role=role))
    assert [factor.role for factor in campaign.record(roll).factors] == roles


def test_a_factor_that_has_left_the_sheet_can_still_be_amended(campaign):
    roll = campaign.roll(2, 5, advantage=(NURSE,))
    campaign.play(GM, RemoveTrait(character=ADA, trait=campaign.sheet().traits[0].id))
    campaign.amend(roll, NURSE, Role.DISADVANTAGE)
    assert campaign.record(roll).outcome == "No"


def test_c4_luck_already_spent_raises_an_amendments_die_too(campaign):
    roll = campaign.roll(2, forces=(NURSE,))
    campaign.spend(roll)
    campaign.amend(roll, "typed:torch", Role.ADVANTAGE, [4])
    assert campaign.record(roll).verdict == Verdict(5, "Yes", success=True, spent=1)


@pytest.mark.parametrize("rewards_wait", [False, True])
def test_l6_a_trait_that_the_gm_turns_against_its_owner_pays_at_once(rewards_wait):
    campaign = Lucky6Campaign(rewards_wait=rewards_wait)
    campaign.amend(campaign.roll(2, 5, advantage=(NURSE,)), NURSE, Role.DISADVANTAGE)
    assert campaign.luck() == 1


@pytest.mark.parametrize(
    ("role", "luck"), [(None, 0), (Role.ADVANTAGE, 0), (Role.ENABLES, 0), (Role.FORCES, 1)]
)
def test_c4_a_trait_keeps_its_point_only_while_it_hinders(campaign, role, luck):
    campaign.amend(campaign.roll(2, 5, disadvantage=(NURSE,)), NURSE, role)
    assert campaign.luck() == luck


def test_c4_a_trait_that_is_turned_to_and_fro_pays_one_point_in_all(campaign):
    roll = campaign.roll(2, 5, disadvantage=(NURSE,))
    for role in (Role.ADVANTAGE, Role.DISADVANTAGE, None, Role.FORCES):
        campaign.amend(roll, NURSE, role)
    assert campaign.luck() == 1


def test_c4_striking_a_trait_whose_point_is_spent_logs_the_shortfall(campaign):
    roll = campaign.roll(3, forces=(NURSE,))
    campaign.spend(roll)
    assert "Ada is short of 1 luck" in campaign.log(campaign.amend(roll, NURSE, None))[-1]
    assert campaign.luck() == 0


def test_striking_a_trait_whose_reward_waits_ends_the_wait_and_costs_nothing():
    campaign = Lucky6Campaign(rewards_wait=True, starting_luck=2)
    campaign.amend(campaign.roll(3, forces=(NURSE,)), NURSE, None)
    assert (campaign.luck(), campaign.waiting) == (2, [])


def test_a_reward_that_was_taken_back_is_neither_paid_nor_taken_again():
    campaign = Lucky6Campaign(starting_luck=2)
    roll = campaign.roll(3, 3, disadvantage=(NURSE,))
    campaign.play(GM, RuleOnReward(roll=roll, factor=NURSE, approved=False))
    for role in (Role.FORCES, None):
        campaign.amend(roll, NURSE, role)
        assert campaign.luck() == 2


def test_c4_a_complication_goes_with_the_dropped_one_that_an_amendment_removes(campaign):
    roll = campaign.roll(1, 4, advantage=("typed:fog",))
    campaign.complicate(roll)
    campaign.amend(roll, "typed:fog", Role.DISADVANTAGE)
    assert (campaign.record(roll).complications, campaign.luck(), campaign.waiting) == (0, 0, [])


def test_c4_a_one_that_an_amendment_drops_is_on_offer(campaign):
    campaign.amend(campaign.roll(1), "typed:torch", Role.ADVANTAGE, [4])
    assert [item.title for item in campaign.waiting] == ["Ada dropped a 1."]


def test_c4_a_closed_roll_cannot_be_amended(campaign):
    roll = campaign.roll(3)
    campaign.play(GM, CloseRoll(roll=roll))
    with refused(Reason.ROLL_CLOSED):
        campaign.amend(roll, NURSE, Role.ENABLES)


@pytest.mark.parametrize(
    ("factor", "role", "reason"),
    [
        ("", Role.ADVANTAGE, Reason.INVALID),
        (NURSE, None, Reason.MISSING),
        ("gear:9-9", Role.ADVANTAGE, Reason.MISSING),
        ("typed:help 0", Role.ADVANTAGE, Reason.NO_EFFECT),
        ("typed:help 0", Role.FORCES, Reason.INVALID),
        (NURSE, Role.ADVANTAGE, Reason.LIMIT),
    ],
)
def test_an_amendment_that_makes_no_sense_is_refused(campaign, factor, role, reason):
    roll = campaign.roll(*[3] * 21, advantages=20)
    with refused(reason):
        campaign.amend(roll, factor, role, [3])
