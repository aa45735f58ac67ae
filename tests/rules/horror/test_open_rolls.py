"""While a test is open: losses that wait for a re-roll, amendments, and undoing either."""

import pytest

from rules.audience import Visibility
from rules.horror.changing import AmendHelp
from rules.horror.combat import EndFight
from rules.horror.corrections import SetScore
from rules.horror.questions import AskQuestion
from rules.refusal import Reason
from rules.rolls import CloseRoll
from rules.story import EndAdventure, EndScene, preview
from tests.support.rules.cast import ADA, BEN, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.horror.cast import (
    BRAINS,
    BRAWN,
    CATATONIA,
    EQUIPMENT,
    HOBBY,
    NERVE,
    REFLEX,
    RIGID,
    SHAKING,
    TERROR,
    VIOLENCE,
    WEAKNESS,
    WOUNDS,
)

UNSHAKEN, SHAKEN = (2, [], 0), (1, [SHAKING], 1)

# Each closes Ada's open test, whose episode is then Shaking.
CLOSINGS = {
    "she keeps it": lambda it, roll: it.keep(roll, SHAKING),
    "the GM closes it": lambda it, roll: it.play(GM, CloseRoll(roll=roll), [SHAKING]),
    "she rolls again": lambda it, roll: it.roll(BRAINS, SHAKING, 4),
    "the round ends": lambda it, roll: it.next_turn(dice=[SHAKING]),
    "the fight ends": lambda it, roll: it.play(GM, EndFight(), [SHAKING]),
    "the scene ends": lambda it, roll: it.play(GM, EndScene(scene=1), [SHAKING]),
}
UNDOABLE_CLOSINGS = list(CLOSINGS)[2:]


def mind(campaign):
    return campaign.sanity(), campaign.episodes(), len(campaign.sheet().questions)


@pytest.fixture
def held(campaign):
    """Ada fails a Nerve test by one, with a re-roll in hand, in the last turn of a round."""
    campaign.give(rerolls=1)
    campaign.start_fight(1)
    campaign.next_turn()  # the opposition's
    campaign.next_turn()
    return campaign.roll(NERVE, 4)


@pytest.mark.parametrize("closing", CLOSINGS)
def test_c4_a_loss_that_is_held_for_a_reroll_lands_when_the_roll_closes(campaign, held, closing):
    assert mind(campaign) == UNSHAKEN
    CLOSINGS[closing](campaign, held)
    assert (mind(campaign), campaign.sheet().rerolls, campaign.waiting) == (SHAKEN, 1, [])
    with refused(Reason.ROLL_CLOSED):
        campaign.reroll(held, 6)


def test_c4_a_held_loss_outlasts_practice_and_other_peoples_rolls(campaign, held):
    campaign.roll(BRAINS, 4, visibility=Visibility.SELF)
    campaign.roll(BRAINS, 4, by=OTHER_PLAYER, character=BEN)
    assert mind(campaign) == UNSHAKEN
    assert [item.choices[0].move for item in campaign.waiting] == [CloseRoll(roll=held)]


def test_c4_a_wound_is_held_too(campaign):
    campaign.give(rerolls=1)
    roll = campaign.roll(BRAWN, 1, defend=True)
    assert campaign.wounds() == 3
    campaign.keep(roll)
    assert campaign.wounds() == 2


def test_c4_nothing_is_held_when_no_reroll_could_pass(campaign):
    campaign.give(rerolls=1)
    campaign.fright(modifier=(TERROR,))
    assert mind(campaign) == SHAKEN


@pytest.mark.usefixtures("held")
def test_c4_the_episode_of_a_held_loss_bears_on_the_roll_that_lands_it(campaign):
    assert campaign.total(REFLEX, SHAKING, 6, 2) == 2 + 1


def test_c5_a_player_cannot_roll_on_past_a_held_loss_that_would_fell_them(campaign):
    campaign.give(rerolls=1)
    campaign.adjust(WOUNDS, -2)
    campaign.roll(BRAWN, 1, defend=True)
    with refused(Reason.IN_THE_WAY, "Re-roll it or keep it"):
        campaign.roll(BRAINS, 4)


@pytest.mark.usefixtures("held")
def test_c2_a_held_loss_lands_in_time_to_earn_xp_and_no_preview_tells_its_episode(campaign):
    ending = EndAdventure(scene=1)
    lines = [line.text for line in preview(campaign.table, ending, GM).lines]
    assert "earns 1 XP" in lines
    assert "Shaking" not in str(lines)
    campaign.play(GM, ending, [SHAKING])
    assert campaign.sheet().xp == 1


def test_c8_a_gm_only_loss_stays_secret_when_a_public_roll_lands_it(campaign):
    campaign.give(rerolls=1)
    campaign.roll(NERVE, 4, visibility=Visibility.GM)
    campaign.roll(BRAINS, SHAKING, 4)
    assert "Ada loses 1 Sanity" in campaign.read_by(PLAYER)
    assert "Ada loses 1 Sanity" not in campaign.read_by(OTHER_PLAYER)


def test_h13_a_reroll_that_passes_is_spent_before_anything_is_lost(campaign, held):
    campaign.reroll(held, 5)
    campaign.end_scene()
    sheet = campaign.sheet()
    assert (mind(campaign), sheet.rerolls, sheet.sanity.lost) == (UNSHAKEN, 0, 0)
    assert (campaign.record(held).first_total, campaign.record(held).total) == (6, 7)


def test_h13_the_new_result_stands_even_if_it_is_worse(campaign):
    campaign.give(rerolls=2)
    roll = campaign.roll(NERVE, 6)
    campaign.reroll(roll, 1, SHAKING)
    assert mind(campaign) == SHAKEN
    with refused(Reason.LIMIT, "stands"):
        campaign.reroll(roll, 6)


def test_h13_a_reroll_throws_both_dice_of_a_helped_test_and_must_be_paid_for(campaign):
    roll = campaign.roll(BRAINS, 1, 2, helped=True)
    with refused(Reason.CANNOT_PAY):
        campaign.reroll(roll, 3, 6)
    campaign.give(rerolls=1)
    campaign.reroll(roll, 3, 6)
    assert campaign.record(roll).total == 8


def test_c4_an_amendment_reverses_a_failure_and_another_reworks_it_with_the_same_dice(campaign):
    roll = campaign.roll(NERVE, 4, VIOLENCE, 3)
    failed = campaign.sheet()
    campaign.amend(roll, HOBBY)
    assert (mind(campaign), campaign.sheet().sanity.lost) == (UNSHAKEN, 0)
    campaign.amend(roll, WEAKNESS)
    assert campaign.sheet() == failed


def test_c4_an_amendment_that_makes_a_failure_throws_its_episode_once(campaign):
    roll = campaign.roll(NERVE, 5)
    campaign.amend(roll, WEAKNESS, dice=[SHAKING])
    campaign.amend(roll, TERROR)
    assert mind(campaign) == SHAKEN


def test_c4_an_amendment_that_passes_frees_a_held_loss(campaign, held):
    campaign.play(GM, AmendHelp(roll=held, helped=True), [6])
    assert campaign.waiting == []
    campaign.keep(held)
    assert mind(campaign) == UNSHAKEN


def test_c4_a_question_that_was_asked_survives_amendments_and_is_not_owed_twice(campaign):
    roll = campaign.fright()
    campaign.play(PLAYER, AskQuestion(character=ADA, question=str(roll), words="Is it near?"))
    campaign.amend(roll, HOBBY)
    campaign.amend(roll, HOBBY, applies=False)
    assert [each.words for each in campaign.sheet().questions] == ["Is it near?"]


@pytest.mark.parametrize("closing", CLOSINGS)
def test_c7_a_loss_that_landed_in_another_entry_is_undone_with_its_roll(campaign, held, closing):
    CLOSINGS[closing](campaign, held)
    campaign.undo(held)
    assert mind(campaign) == UNSHAKEN


@pytest.mark.parametrize("closing", UNDOABLE_CLOSINGS)
def test_c7_a_loss_is_not_undone_with_the_entry_that_it_landed_in(campaign, held, closing):
    campaign.undo(CLOSINGS[closing](campaign, held))
    assert (mind(campaign), campaign.record(held).open) == (SHAKEN, False)
    campaign.undo(held)
    assert mind(campaign) == UNSHAKEN


def test_c7_undoing_a_roll_refunds_its_reroll_and_reverses_its_amendments(campaign, held):
    campaign.reroll(held, 5)
    campaign.amend(held, TERROR, dice=[SHAKING])
    campaign.undo(held)
    assert (mind(campaign), campaign.sheet().rerolls) == (UNSHAKEN, 1)


def test_c7_undoing_a_reroll_leaves_the_first_failure_held_again(campaign, held):
    campaign.undo(campaign.reroll(held, 5))
    campaign.keep(held, SHAKING)
    assert (mind(campaign), campaign.sheet().rerolls) == (SHAKEN, 1)


def test_c7_a_reroll_is_not_undone_once_its_failure_could_no_longer_land(campaign, held):
    reroll = campaign.reroll(held, 5)
    campaign.keep(held)
    with refused(Reason.IN_THE_WAY):
        campaign.undo(reroll)


def test_c7_an_amendment_is_not_undone_from_under_a_later_one_that_rests_on_it(campaign):
    roll = campaign.roll(NERVE, 3, SHAKING)
    first, second = campaign.amend(roll, HOBBY), campaign.amend(roll, EQUIPMENT)
    with refused(Reason.IN_THE_WAY, f"Entry {second} is in the way"):
        campaign.undo(first)
    campaign.undo(second)
    campaign.undo(first)
    assert mind(campaign) == SHAKEN


def test_c7_an_amendment_is_not_undone_from_under_the_loss_that_it_led_to(campaign):
    campaign.give(rerolls=1)
    amendment = campaign.amend(campaign.roll(NERVE, 5), WEAKNESS)
    campaign.undo(campaign.roll(BRAINS, SHAKING, 4))
    with refused(Reason.IN_THE_WAY):
        campaign.undo(amendment)


def test_h13_a_reroll_uses_one_of_those_saved(campaign):
    campaign.give(rerolls=3)
    campaign.reroll(campaign.roll(BRAWN, 1), 6)
    assert campaign.sheet().rerolls == 2


def test_c4_an_amended_fright_takes_back_only_what_it_caused(campaign):
    campaign.play(GM, SetScore(character=ADA, attribute=BRAINS, score=3))
    earlier = campaign.roll(NERVE, 3, SHAKING)
    later = campaign.roll(NERVE, 3, RIGID)
    entry = campaign.amend(later, HOBBY)
    assert (campaign.sanity(), campaign.episodes()) == (2, [SHAKING])
    assert [question.id for question in campaign.sheet().questions] == [str(earlier)]
    assert "Ada gets back the 1 Sanity that this roll took" in campaign.log(entry)


def test_c4_a_fright_that_comes_back_has_the_same_episode_and_minutes(campaign):
    roll = campaign.roll(NERVE, 4, CATATONIA, 2)
    campaign.amend(roll, HOBBY)
    campaign.amend(roll, HOBBY, applies=False)
    assert [(each.face, each.minutes) for each in campaign.sheet().episodes] == [(CATATONIA, 2)]


def test_c4_a_loss_that_has_landed_is_not_held_again_for_a_later_reroll(campaign):
    roll = campaign.roll(BRAWN, 1, defend=True)
    campaign.give(rerolls=1)
    campaign.amend(roll, HOBBY)
    assert (campaign.wounds(), campaign.record(roll).held) == (2, False)


def test_c4_a_test_that_costs_nothing_is_not_held_for_a_reroll(campaign):
    campaign.give(rerolls=1)
    campaign.roll(BRAWN, 6, defend=True)
    assert campaign.waiting == []
