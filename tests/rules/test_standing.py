import pytest

from rules.audience import Visibility
from rules.lucky6.harm import BringBack
from rules.lucky6.traits import AddTrait, Create
from rules.parts import Character, Retirement
from rules.refusal import Reason
from rules.requests import prompts_for
from rules.standing import Cause, MarkAbsent, Recall, Retire, Standing, playing_as
from tests.support.rules.cast import ADA, BEN, GM, PLAYER, refused
from tests.support.rules.lucky6.cast import HEAVY, Lucky6Campaign

SIDELINES = {
    "incapacitated": lambda campaign: campaign.harm(HEAVY, "crushed"),
    "out": lambda campaign: campaign.put_out(),
    "retired": lambda campaign: campaign.play(GM, Retire(character=ADA, how=Retirement.LOST)),
}


def test_c5_standing_is_the_worst_present_cause_and_improves_as_each_is_lifted(campaign):
    campaign.put_out()
    campaign.play(GM, Retire(character=ADA, how=Retirement.ASIDE))
    assert campaign.standing() == Cause(Standing.RETIRED, "put aside")
    campaign.play(GM, Recall(character=ADA))
    assert campaign.standing() == Cause(Standing.OUT, "shot")
    campaign.play(GM, BringBack(character=ADA))
    assert campaign.standing() == Cause(Standing.INCAPACITATED, "crushed")
    campaign.heal(HEAVY)
    assert campaign.standing() == Cause(Standing.IN_PLAY)


def test_c5_a_game_that_is_off_keeps_nobody_from_play(campaign):
    campaign.put_out()
    campaign.options = {}
    assert campaign.standing().standing is Standing.IN_PLAY


@pytest.mark.parametrize("standing", SIDELINES)
def test_c5_a_character_who_is_not_in_play_cannot_act(campaign, standing):
    SIDELINES[standing](campaign)
    with refused(Reason.NOT_IN_PLAY, f"Ada is {standing} "):
        campaign.roll(4)
    with refused(Reason.NOT_IN_PLAY):
        campaign.play(PLAYER, AddTrait(character=ADA, name="tough"))


@pytest.mark.parametrize("standing", SIDELINES)
def test_c5_the_gm_can_roll_for_a_character_who_is_not_in_play(campaign, standing):
    SIDELINES[standing](campaign)
    assert campaign.record(campaign.roll(4, by=GM)).outcome == "Yes, but"


@pytest.mark.parametrize("standing", SIDELINES)
def test_a_character_who_is_not_in_play_can_practise_and_spend_on_an_open_roll(standing):
    campaign = Lucky6Campaign(starting_luck=1)
    roll = campaign.roll(3)
    SIDELINES[standing](campaign)
    campaign.roll(4, visibility=Visibility.SELF)
    campaign.spend(roll)
    assert campaign.record(roll).outcome == "Yes, but"


def test_an_absent_character_is_still_in_play_and_may_roll(campaign):
    entry = campaign.play(GM, MarkAbsent(character=ADA, absent=True))
    assert campaign.log(entry) == ["Ada is absent from the scene"]
    assert campaign.character(ADA).absent
    assert campaign.record(campaign.roll(4)).open
    campaign.play(GM, MarkAbsent(character=ADA, absent=False))
    assert not campaign.character(ADA).absent


def test_marking_a_character_as_what_they_already_are_is_refused(campaign):
    with refused(Reason.NO_EFFECT):
        campaign.play(GM, MarkAbsent(character=ADA, absent=False))
    with refused(Reason.NO_EFFECT):
        campaign.play(GM, Recall(character=ADA))
    campaign.play(GM, Retire(character=ADA, how=Retirement.DEAD))
    with refused(Reason.NO_EFFECT, "already dead"):
        campaign.play(GM, Retire(character=ADA, how=Retirement.DEAD))


@pytest.mark.parametrize(
    ("standing", "kept"), [("incapacitated", True), ("out", False), ("retired", False)]
)
def test_c5_a_player_needs_another_character_only_when_theirs_is_lost(campaign, standing, kept):
    SIDELINES[standing](campaign)
    assert (playing_as(campaign.table, PLAYER.seat) is not None) is kept


def test_c5_a_player_goes_on_with_the_new_character_and_the_old_sheet_stays(campaign):
    campaign.put_out()
    old_sheet = campaign.sheet()
    cleo = Character(id=20, seat=PLAYER.seat, name="Cleo")
    campaign.parts[cleo.place] = cleo
    campaign.play(PLAYER, Create(character=cleo.id, traits=("coroner",)))
    assert campaign.sheet() == old_sheet
    campaign.end_adventure()
    assert playing_as(campaign.table, PLAYER.seat) == cleo


def test_c5_only_the_gm_is_offered_the_request_of_somebody_who_cannot_act(campaign):
    def offered(viewer):
        return [
            each.who.id for each in prompts_for(campaign.table, campaign.character(ADA), viewer)
        ]

    campaign.ask(ADA, BEN)
    assert offered(PLAYER) == [ADA]
    campaign.harm(HEAVY)
    assert (offered(PLAYER), offered(GM)) == ([], [ADA])
    campaign.play(GM, Retire(character=ADA, how=Retirement.DEAD))
    assert offered(GM) == []
