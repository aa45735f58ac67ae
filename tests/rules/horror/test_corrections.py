"""Correcting by hand what the rules would otherwise settle."""

import pytest

from rules.audience import Visibility
from rules.horror.aftermath import LeaveAftermath, WaivePrice
from rules.horror.corrections import AdjustPurse, Purse
from rules.horror.equipment import AddEquipment
from rules.horror.questions import (
    Answer,
    AnswerQuestion,
    AskQuestion,
    GrantQuestion,
    StrikeQuestion,
)
from rules.parts import Retirement
from rules.refusal import Reason
from rules.standing import Retire
from tests.support.rules.cast import ADA, BEN, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.horror.cast import BRAWN, SANITY, HorrorCampaign


def asked(campaign, **fright):
    question = {"character": ADA, "question": str(campaign.fright(**fright))}
    campaign.play(PLAYER, AskQuestion(**question, words="Is it near?"))
    return question


def test_c3_a_granted_question_can_be_asked_like_an_earned_one(campaign):
    granted = campaign.play(GM, GrantQuestion(character=ADA))
    assert campaign.log(granted) == ["Ada is owed a true answer to one question"]
    (question,) = campaign.sheet().questions
    campaign.play(PLAYER, AskQuestion(character=ADA, question=question.id, words="Is it near?"))
    campaign.choose("No")
    assert campaign.sheet().questions[0].answer == "No"


def test_c3_a_struck_question_no_longer_waits_for_its_answer(campaign):
    struck = campaign.play(GM, StrikeQuestion(**asked(campaign)))
    assert campaign.log(struck) == ["Ada has “Is it near?” struck off"]
    assert (campaign.sheet().questions, campaign.waiting) == ((), [])


def test_a_recap_tells_of_a_struck_question_only_if_it_told_the_answer(campaign):
    unasked = campaign.play(GM, StrikeQuestion(character=ADA, question=str(campaign.fright())))
    assert campaign.log(unasked) == ["Ada has an unasked question struck off"]
    question = asked(campaign)
    campaign.choose("Yes")
    assert campaign.log(campaign.latest) == ["Ada has the answer to “Is it near?”: Yes"]
    answered = campaign.play(GM, StrikeQuestion(**question))
    notable = [campaign.journal[each].lines[0].notable for each in (unasked, answered)]
    assert notable == [False, True]


def test_c8_striking_a_secret_question_does_not_tell_the_table_its_words(campaign):
    question = asked(campaign, visibility=Visibility.GM)
    campaign.play(GM, StrikeQuestion(**question))
    assert "Ada has “Is it near?” struck off" in campaign.read_by(PLAYER)
    assert not any("Is it near?" in line for line in campaign.read_by(OTHER_PLAYER))


def test_c3_an_answer_is_corrected_only_by_a_gm_who_saw_the_present_one(campaign):
    question = asked(campaign)
    campaign.choose("Yes")
    with refused(Reason.OUTDATED):
        campaign.play(GM, AnswerQuestion(**question, answer=Answer.NO, instead_of=Answer.UNCLEAR))
    with refused(Reason.NO_EFFECT):
        campaign.play(GM, AnswerQuestion(**question, answer=Answer.YES, instead_of=Answer.YES))
    again = campaign.play(GM, AnswerQuestion(**question, answer=Answer.NO, instead_of=Answer.YES))
    assert campaign.log(again) == ["Ada has a corrected answer to “Is it near?”: No"]
    assert campaign.sheet().questions[0].answer == "No"


@pytest.mark.parametrize(("count", "told"), [(1, "1 starting item"), (2, "2 starting items")])
def test_c3_the_gm_sets_how_many_starting_items_are_left_to_name(campaign, count, told):
    taken = campaign.play(GM, AdjustPurse(character=ADA, purse=Purse.ITEMS_TO_NAME, amount=-99))
    assert campaign.log(taken)[0].startswith("Ada loses ")
    given = campaign.play(GM, AdjustPurse(character=ADA, purse=Purse.ITEMS_TO_NAME, amount=count))
    assert campaign.log(given) == [f"Ada gains {told} to name"]
    for _ in range(count):
        campaign.play(PLAYER, AddEquipment(character=ADA, name="rope"))
    with refused(Reason.LIMIT):
        campaign.play(PLAYER, AddEquipment(character=ADA, name="a lamp"))


def test_c3_a_waived_price_of_survival_restores_play_and_costs_nothing():
    campaign = HorrorCampaign(one_shot=False)
    campaign.adjust(SANITY, -9)
    campaign.end_adventure()
    aspects = campaign.sheet().aspects
    waived = campaign.play(GM, WaivePrice(character=ADA))
    assert "Ada survives, and is spared the price" in campaign.log(waived)
    with refused(Reason.OUTDATED, "owes no price"):
        campaign.play(GM, WaivePrice(character=ADA))
    campaign.play(PLAYER, LeaveAftermath(character=ADA))
    assert campaign.record(campaign.roll(BRAWN, 6)).verdict.success
    assert (campaign.sheet().aspects, campaign.sheet().xp) == (aspects, 0)


def test_a_retired_character_has_no_price_to_waive():
    campaign = HorrorCampaign(one_shot=False)
    campaign.adjust(SANITY, -9)
    campaign.end_adventure()
    campaign.play(GM, Retire(character=ADA, how=Retirement.ASIDE))
    with refused(Reason.OUTDATED, "owes no price"):
        campaign.play(GM, WaivePrice(character=ADA))


def test_a_question_is_not_granted_to_somebody_with_no_sheet():
    with refused(Reason.MISSING):
        HorrorCampaign(sheets=[ADA]).play(GM, GrantQuestion(character=BEN))
