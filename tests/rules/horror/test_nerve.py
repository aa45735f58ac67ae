"""Nerve tests, with their episodes and questions, and what zero means."""

import pytest

from rules.audience import Visibility
from rules.horror.corrections import SetScore
from rules.horror.episodes import ComeRound, LiftEpisode
from rules.horror.harm import RuleOnFate
from rules.horror.questions import Answer, AnswerQuestion, AskQuestion
from rules.parts import Retirement
from rules.refusal import Reason
from rules.rolls import DiscardRoll, RevealRoll
from rules.standing import Cause, Retire, Standing, playing_as
from tests.support.rules.cast import ADA, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.horror.cast import (
    BRAINS,
    BRAWN,
    CATATONIA,
    CLASS,
    FATIGUE,
    HOBBY,
    NERVE,
    OCCUPATION,
    REFLEX,
    RIGID,
    SANITY,
    SHAKING,
    WOUNDS,
    HorrorCampaign,
)


def lowered(campaign):
    tested = (CLASS, BRAINS, BRAWN, REFLEX, NERVE)
    return {each for each in tested if "lower of 2d6" in campaign.forecast(each).dice}


def ask(campaign, roll, words="Is it human?"):
    return campaign.play(PLAYER, AskQuestion(character=ADA, question=str(roll), words=words))


def test_h6_h7_nerve_2_with_4_6_3_fails_flees_and_is_catatonic_for_3_minutes(campaign):
    roll = campaign.roll(NERVE, 4, 6, 3)
    assert campaign.record(roll).outcome == "Failure"
    assert (campaign.sanity(), len(campaign.sheet().questions)) == (1, 1)
    loss, episode, question = campaign.log(roll)
    assert loss == "Ada loses 1 Sanity"
    assert "flees" in episode
    assert "catatonic for 3 minutes" in episode
    assert "one question" in question


@pytest.mark.parametrize(
    ("dice", "test"), [([5], {}), ([3], {"modifier": (OCCUPATION,)}), ([1, 5], {"helped": True})]
)
def test_h6_a_7_passes_and_modifiers_and_help_apply(campaign, dice, test):
    before = campaign.sheets
    assert campaign.total(NERVE, *dice, **test) == 7
    assert campaign.sheets == before


def test_h6_a_question_is_asked_once_answered_once_and_kept(campaign):
    roll = campaign.fright()
    answering = AnswerQuestion(character=ADA, question=str(roll), answer=Answer.YES)
    with refused(Reason.OUTDATED):
        campaign.play(GM, answering)
    with refused(Reason.INVALID):
        ask(campaign, roll, "")
    campaign.end_scene()
    ask(campaign, roll)
    with refused(Reason.OUTDATED):
        ask(campaign, roll, "Is it near?")
    campaign.choose("No")
    with refused(Reason.OUTDATED):
        campaign.play(GM, answering)
    campaign.end_adventure()
    (question,) = campaign.sheet().questions
    assert (question.words, question.answer) == ("Is it human?", "No")


def test_h6_an_unasked_question_is_lost_when_the_adventure_ends(campaign):
    roll = campaign.fright()
    campaign.end_adventure()
    with refused(Reason.MISSING):
        ask(campaign, roll)


def test_h6_the_fright_that_takes_the_last_sanity_still_earns_its_question(campaign):
    campaign.fright()
    ask(campaign, campaign.fright())
    campaign.choose("Yes")


@pytest.mark.parametrize(
    ("dice", "name", "attribute", "at_once"),
    [
        ([1], "Shaking", REFLEX, False),
        ([2], "Fatigue", BRAWN, False),
        ([3], "Brain Reeling", BRAINS, False),
        ([4], "Rigid", CLASS, True),
        ([5, 4], "Catatonia", NERVE, True),
        ([6, 4], "Insane fear and violence", NERVE, True),
    ],
)
def test_h7_each_episode_lowers_its_own_attribute(campaign, dice, name, attribute, at_once):
    assert name in campaign.log(campaign.roll(NERVE, 1, *dice))[1]
    assert lowered(campaign) == {attribute}
    assert campaign.sheet().episodes[0].acute is at_once


@pytest.mark.parametrize("end", [HorrorCampaign.end_scene, lambda it: it.choose("It passes")])
def test_h7_catatonia_incapacitates_until_it_ends_and_its_penalty_stays(campaign, end):
    campaign.roll(NERVE, 1, CATATONIA, 4)
    with refused(Reason.NOT_IN_PLAY, "catatonic"):
        campaign.roll(BRAINS, 4)
    end(campaign)
    assert campaign.total(NERVE, 6, 5) == 5 + 2
    assert campaign.waiting == []


def test_h7_penalties_pile_up_until_the_gm_lifts_one_or_the_adventure_ends(campaign):
    shaking, *_ = (campaign.give_episode(face) for face in (SHAKING, FATIGUE, RIGID))
    campaign.end_scene()
    assert lowered(campaign) == {REFLEX, BRAWN, CLASS}
    with refused(Reason.NO_EFFECT):
        campaign.play(GM, ComeRound(character=ADA, episode=shaking))
    campaign.play(GM, LiftEpisode(character=ADA, episode=shaking))
    assert lowered(campaign) == {BRAWN, CLASS}
    with refused(Reason.MISSING):
        campaign.play(GM, LiftEpisode(character=ADA, episode=shaking))
    campaign.end_adventure()
    assert lowered(campaign) == set()


def test_h8_with_no_sanity_the_adventure_is_over_and_the_player_may_make_another(campaign):
    campaign.fright()
    campaign.fright()
    campaign.end_scene()
    assert campaign.standing().standing is Standing.OUT
    assert playing_as(campaign.table, PLAYER.seat) is None


def test_h8_in_a_one_shot_the_madness_is_permanent():
    campaign = HorrorCampaign()
    campaign.adjust(SANITY, -2)
    campaign.end_adventure()
    assert campaign.character(ADA).retired is Retirement.LOST


@pytest.mark.parametrize(
    ("fate", "standing"), [("Alive", Standing.INCAPACITATED), ("Dead", Standing.RETIRED)]
)
def test_h8_with_no_wounds_the_gm_says_once_whether_they_are_dead(campaign, fate, standing):
    campaign.adjust(WOUNDS, -3)
    assert campaign.standing().why == "unconscious"
    campaign.choose(fate)
    assert campaign.standing().standing is standing
    with refused(Reason.OUTDATED):
        campaign.play(GM, RuleOnFate(character=ADA, dead=True))


def test_h8_healing_restores_play_and_a_second_fall_asks_the_gm_again(campaign):
    campaign.adjust(WOUNDS, -3)
    campaign.choose("Alive")
    campaign.adjust(WOUNDS, +1)
    campaign.roll(BRAWN, 1, defend=True)
    campaign.choose("Dead")


@pytest.mark.parametrize(("track", "most"), [(WOUNDS, 3), (SANITY, 2)])
def test_c6_wounds_and_sanity_stay_within_their_bounds(campaign, track, most):
    for amount, left in ((-9, 0), (+9, most)):
        campaign.adjust(track, amount)
        assert campaign.sheet().gauge(track).left == left
        with refused(Reason.NO_EFFECT):
            campaign.adjust(track, amount)


@pytest.mark.parametrize("rerolls", [0, 1])
def test_the_best_and_the_worst_blind_nerve_test_look_alike_to_players(campaign, rerolls):
    campaign.give(rerolls=rerolls)
    best, worst = campaign.fork(), campaign.fork()
    for each, die in ((best, 6), (worst, 1)):
        roll = each.roll(NERVE, die, visibility=Visibility.BLIND)
        each.amend(roll, HOBBY)
        with refused(Reason.INVALID, "blind"):
            each.reroll(roll)
        each.end_scene()
        assert each.sheets == campaign.sheets
    assert best.journal[roll] == worst.journal[roll]
    for player in (PLAYER, OTHER_PLAYER):
        assert best.known_to(player) == worst.known_to(player)


@pytest.mark.parametrize("rerolls", [0, 1])
def test_c8_a_blind_failure_throws_its_episode_when_it_is_revealed(campaign, rerolls):
    campaign.give(rerolls=rerolls)
    before = campaign.sheets
    roll = campaign.roll(NERVE, 1, visibility=Visibility.BLIND)
    campaign.play(GM, RevealRoll(roll=roll), [FATIGUE])
    assert (campaign.sanity(), campaign.episodes()) == (1, [FATIGUE])
    assert "Ada loses 1 Sanity" in campaign.read_by(OTHER_PLAYER)
    campaign.undo(roll)
    assert campaign.sheets == before


def test_c8_a_blind_failure_that_is_discarded_never_causes_anything(campaign):
    roll = campaign.roll(NERVE, 1, visibility=Visibility.BLIND)
    with refused(Reason.IN_THE_WAY):
        campaign.end_adventure()
    campaign.play(GM, DiscardRoll(roll=roll))
    with refused(Reason.ROLL_CLOSED):
        campaign.play(GM, RevealRoll(roll=roll))
    campaign.end_adventure()
    assert (campaign.sheet().xp, campaign.sheet().aftermath.sanity_lost) == (0, 0)


def test_c8_a_failure_in_practice_changes_nothing(campaign):
    before = campaign.sheets
    campaign.roll(NERVE, 1, visibility=Visibility.SELF)
    campaign.end_scene()
    assert campaign.sheets == before


def test_c8_no_line_tells_other_players_what_a_gm_only_failure_led_to(campaign):
    before = campaign.read_by(OTHER_PLAYER)
    ask(campaign, campaign.roll(NERVE, 1, RIGID, visibility=Visibility.GM))
    campaign.end_scene()
    campaign.undo(campaign.choose("Yes"))
    assert campaign.read_by(OTHER_PLAYER) == [*before, "Scene 1 ends"]
    assert "Ada comes round from Rigid" in campaign.read_by(PLAYER)


@pytest.mark.parametrize("face", range(1, 7))
def test_h7_only_catatonia_stops_a_character_from_acting(campaign, face):
    campaign.give_episode(face)
    helpless = Cause(Standing.INCAPACITATED, "catatonic")
    assert campaign.standing() == (helpless if face == CATATONIA else Cause())


def test_h8_somebody_healed_before_the_ruling_is_not_asked_about(campaign):
    campaign.adjust(WOUNDS, -3)
    campaign.adjust(WOUNDS, +1)
    assert campaign.waiting == []
    with refused(Reason.OUTDATED):
        campaign.play(GM, RuleOnFate(character=ADA, dead=True))


def test_h8_a_wound_to_somebody_already_at_zero_asks_for_no_second_ruling(campaign):
    campaign.adjust(WOUNDS, -3)
    campaign.choose("Alive")
    campaign.roll(BRAWN, 1, by=GM, defend=True)
    assert (campaign.wounds(), campaign.waiting) == (0, [])


def test_h8_no_ruling_is_made_on_a_character_who_has_been_retired(campaign):
    campaign.adjust(WOUNDS, -3)
    campaign.play(GM, Retire(character=ADA, how=Retirement.ASIDE))
    with refused(Reason.OUTDATED):
        campaign.play(GM, RuleOnFate(character=ADA, dead=True))


def test_c3_the_log_tells_what_healing_really_restored(campaign):
    assert campaign.log(campaign.adjust(WOUNDS, -2)) == ["Ada loses 2 Wounds"]
    assert campaign.log(campaign.adjust(WOUNDS, +1)) == ["Ada regains 1 Wound"]
    assert campaign.log(campaign.adjust(WOUNDS, +5)) == ["Ada regains 1 Wound"]


def test_h6_an_answered_question_no_longer_waits_for_the_gm(campaign):
    question = str(campaign.fright())
    campaign.play(PLAYER, AskQuestion(character=ADA, question=question, words="Is it here?"))
    campaign.choose("Yes")
    assert campaign.waiting == []


@pytest.mark.parametrize(
    ("track", "told"),
    [
        (WOUNDS, "Ada loses 3 Wounds and falls unconscious"),
        (SANITY, "Ada loses 3 Sanity and is lost to catatonia"),
    ],
)
def test_h8_the_log_says_what_reaching_zero_means(campaign, track, told):
    assert campaign.log(campaign.adjust(track, -3)) == [told]


@pytest.mark.parametrize(
    ("ruling", "told"), [("Dead", "Ada is dead"), ("Alive", "Ada is unconscious, but alive")]
)
def test_h8_the_log_says_whether_they_are_dead(campaign, ruling, told):
    campaign.adjust(WOUNDS, -3)
    assert campaign.log(campaign.choose(ruling)) == [told]


def test_c6_wounds_stop_at_zero_when_brawn_is_lowered_under_them(campaign):
    campaign.adjust(WOUNDS, -2)
    campaign.play(GM, SetScore(character=ADA, attribute=BRAWN, score=1))
    assert campaign.wounds() == 0
