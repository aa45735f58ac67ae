"""Undoing a roll, and the entries that follow one."""

import pytest

from rules.audience import Visibility
from rules.lucky6.factors import Role
from rules.lucky6.luck import LetGo
from rules.refusal import Reason
from rules.rolls import CloseRoll, RevealRoll
from tests.support.rules.cast import BEN, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.lucky6.cast import NURSE, Lucky6Campaign


def test_c7_undoing_a_roll_refunds_what_was_spent_on_it():
    campaign = Lucky6Campaign(starting_luck=3, many_spends=True)
    roll = campaign.roll(2)
    spends = campaign.spend(roll), campaign.spend(roll)
    assert campaign.log(campaign.undo(roll)) == ["Undone: a roll by Ada", "Ada gets back 2 luck"]
    assert campaign.luck() == 3
    for entry in (roll, *spends):
        with refused(Reason.OUTDATED, "already been undone"):
            campaign.undo(entry)


def test_c7_a_spend_that_was_undone_is_not_refunded_again_with_its_roll():
    campaign = Lucky6Campaign(starting_luck=1)
    roll = campaign.roll(2)
    campaign.undo(campaign.spend(roll))
    campaign.undo(roll)
    assert campaign.luck() == 1


def test_c7_undoing_a_roll_takes_back_all_that_it_earned_and_nothing_else(campaign):
    roll = campaign.roll(1, 1, disadvantage=(NURSE,))
    campaign.complicate(roll)
    campaign.adjust_luck(5)
    bens = campaign.roll(1, 4, by=OTHER_PLAYER, character=BEN, advantages=1)
    campaign.complicate(bens)
    campaign.undo(roll)
    assert (campaign.luck(), campaign.luck(BEN)) == (5, 1)
    assert campaign.record(bens).open


def test_c7_a_reward_that_was_spent_on_its_own_roll_cancels_with_no_shortfall(campaign):
    roll = campaign.roll(3, forces=(NURSE,))
    campaign.spend(roll)
    assert campaign.log(campaign.undo(roll)) == ["Undone: a roll by Ada"]
    assert campaign.luck() == 0


def test_c7_a_reward_that_was_spent_on_a_later_roll_is_a_shortfall(campaign):
    first, second = campaign.roll(3, forces=(NURSE,)), campaign.roll(3)
    campaign.spend(second)
    assert "Ada is short of 1 luck" in campaign.log(campaign.undo(first))[-1]
    assert (campaign.luck(), campaign.record(second).outcome) == (0, "Yes, but")


def test_an_undone_roll_keeps_its_last_result_and_asks_nothing_more():
    campaign = Lucky6Campaign(rewards_wait=True, starting_luck=1)
    roll = campaign.roll(1, forces=(NURSE,), visibility=Visibility.GM)
    campaign.amend(roll, "typed:torch", Role.ADVANTAGE, [5])
    campaign.undo(roll)
    assert campaign.record(roll).outcome == "Yes"
    assert campaign.waiting == campaign.table.rolls == []
    with refused(Reason.ROLL_CLOSED):
        campaign.spend(roll)
    with refused(Reason.ROLL_CLOSED):
        campaign.play(GM, RevealRoll(roll=roll))


def test_c7_a_closed_roll_of_the_last_scene_is_undone_with_its_spend():
    campaign = Lucky6Campaign(starting_luck=1)
    roll = campaign.roll(3)
    campaign.spend(roll)
    campaign.end_scene()
    campaign.undo(roll)
    assert campaign.luck() == 1


def test_c7_undoing_a_roll_does_not_reopen_the_one_before(campaign):
    first = campaign.roll(3)
    campaign.undo(campaign.roll(5))
    assert not campaign.record(first).open


def test_c7_undoing_a_scenes_end_renews_its_offers_but_its_rolls_stay_closed(campaign):
    roll = campaign.roll(1, 4, advantages=1)
    campaign.undo(campaign.end_scene())
    assert not campaign.record(roll).open
    campaign.choose("Complicate")
    assert campaign.luck() == 1


@pytest.mark.parametrize("move", [CloseRoll, RevealRoll])
def test_closing_and_revealing_cannot_be_undone(campaign, move):
    entry = campaign.play(GM, move(roll=campaign.roll(3, visibility=Visibility.GM)))
    with refused(Reason.INVALID):
        campaign.undo(entry)


def test_an_obstacle_that_cannot_be_undone_is_not_offered_for_undoing(campaign):
    campaign.roll(3, visibility=Visibility.BLIND)
    ending = campaign.end_scene()
    reveal = campaign.choose("Reveal")
    with refused(Reason.IN_THE_WAY, f"Entry {reveal} .* by hand"):
        campaign.undo(ending)


def test_undoing_a_discard_makes_the_blind_roll_wait_again(campaign):
    roll = campaign.roll(3, visibility=Visibility.BLIND)
    campaign.undo(campaign.choose("Discard"))
    assert [item.id for item in campaign.waiting] == [f"blind-{roll}"]


@pytest.mark.parametrize("visibility", [Visibility.GM, Visibility.BLIND])
def test_c8_once_a_roll_is_revealed_everyone_sees_an_undo_that_alters_it(campaign, visibility):
    roll = campaign.roll(2, visibility=visibility)
    amendment = campaign.amend(roll, "typed:torch", Role.ADVANTAGE, [6])
    campaign.play(GM, RevealRoll(roll=roll))
    for entry in (amendment, roll):
        assert campaign.readers(campaign.undo(entry)) == {GM, PLAYER, OTHER_PLAYER}


def test_undoing_a_spend_brings_back_the_result_the_point_and_the_complication():
    campaign = Lucky6Campaign(starting_luck=1)
    roll = campaign.roll(1, 3, advantages=1)
    campaign.complicate(roll)
    before = campaign.record(roll)
    campaign.undo(campaign.spend(roll))
    assert (campaign.record(roll), campaign.luck()) == (before, 2)


def test_undoing_a_ruling_on_a_dropped_one_puts_it_back_on_offer(campaign):
    roll = campaign.roll(1, 3, advantages=1)
    campaign.play(GM, CloseRoll(roll=roll))
    for choice in ("Complicate", "Let it go"):
        campaign.undo(campaign.choose(choice))
    assert (campaign.luck(), len(campaign.waiting)) == (0, 1)


def test_undoing_an_approval_makes_the_reward_wait_again_however_old_its_roll():
    campaign = Lucky6Campaign(rewards_wait=True)
    campaign.roll(3, forces=(NURSE,))
    for _ in range(3):
        campaign.end_scene()
    campaign.undo(campaign.choose("Approve"))
    assert (campaign.luck(), len(campaign.waiting)) == (0, 1)


def test_c4_an_undone_amendment_leaves_its_die_for_the_next(campaign):
    roll = campaign.roll(5)
    campaign.undo(campaign.amend(roll, NURSE, Role.DISADVANTAGE, [2]))
    assert (campaign.record(roll).outcome, campaign.luck()) == ("Yes", 0)
    campaign.amend(roll, "typed:fog", Role.DISADVANTAGE)
    assert campaign.record(roll).outcome == "No"


def test_c7_a_struck_factor_does_not_come_back_once_another_has_its_die(campaign):
    roll = campaign.roll(2, 5, advantage=(NURSE,))
    strike = campaign.amend(roll, NURSE, None)
    reuse = campaign.amend(roll, "typed:fog", Role.DISADVANTAGE)
    with refused(Reason.IN_THE_WAY, f"more factors than dice. Entry {reuse} "):
        campaign.undo(strike)


def test_c7_an_amendment_stands_while_a_complication_rests_on_its_die(campaign):
    roll = campaign.roll(1, 4, advantages=1)
    amendment = campaign.amend(roll, "typed:torch", Role.ADVANTAGE, [1])
    campaign.complicate(roll)
    second = campaign.complicate(roll)
    campaign.amend(roll, NURSE, Role.ENABLES)
    with refused(Reason.IN_THE_WAY, f"Entry {second} "):
        campaign.undo(amendment)


def test_an_amendment_whose_one_was_let_go_can_be_undone(campaign):
    roll = campaign.roll(4)
    amendment = campaign.amend(roll, "typed:torch", Role.ADVANTAGE, [1])
    campaign.play(GM, LetGo(roll=roll))
    campaign.undo(amendment)
    assert campaign.record(roll).factors == ()
    assert campaign.waiting == []


def test_l1_an_undo_cannot_give_a_roll_a_twenty_first_advantage(campaign):
    roll = campaign.roll(*[3] * 22, advantages=20, disadvantages=1)
    strike = campaign.amend(roll, "typed:help 0", None)
    twentieth = campaign.amend(roll, "typed:snag 0", Role.ADVANTAGE)
    with refused(Reason.IN_THE_WAY, f"Entry {twentieth} "):
        campaign.undo(strike)
