"""Undoing a round's end makes its harm pending again, in either game."""

import pytest
from msgspec import structs

from rules.horror.harm import RuleOnFate
from rules.lucky6.combat import EndCombat, EndRound, LandBlow, StartCombat
from rules.lucky6.sheet import place_of
from rules.lucky6.weapons import Level
from rules.refusal import Reason
from rules.story import EndScene
from rules.words import Reword
from tests.support.rules.cast import ADA, BEN, GM, refused
from tests.support.rules.horror.cast import BRAWN, NERVE, SHAKING, WOUNDS
from tests.support.rules.lucky6.cast import HEAVY, MEDIUM, Lucky6Campaign
from tests.support.rules.mixed import HORROR, LUCKY6, MixedCampaign

END_ROUND = EndRound(round=1)


@pytest.fixture
def campaign():
    campaign = MixedCampaign(LUCKY6, HORROR)
    campaign.play(GM, StartCombat())
    return campaign


@pytest.mark.parametrize("rerolls", [0, 1])
@pytest.mark.parametrize("ending", [END_ROUND, EndCombat(round=1), EndScene(scene=1)], ids=repr)
def test_c7_l10_an_undone_ending_holds_a_loss_back_again(campaign, ending, rerolls):
    horror = campaign[HORROR]
    horror.give(rerolls=rerolls)
    roll = horror.roll(NERVE, 1)
    before = horror.sheet()
    campaign.undo(campaign.play(GM, ending, [SHAKING]))
    assert (horror.sheet(), campaign.record(roll).open) == (before, False)
    assert [item.title for item in campaign.waiting] == ["Ada is about to lose 1 Sanity."]
    campaign.play(GM, ending)  # with the episode's die as it first fell
    assert (horror.sanity(), horror.episodes()) == (1, [SHAKING])


@pytest.mark.parametrize("ended_again", [False, True])
def test_c7_a_test_is_undone_after_its_rounds_end_was(campaign, ended_again):
    horror = campaign[HORROR]
    before, roll = horror.sheet(), horror.roll(NERVE, 1)
    campaign.undo(campaign.play(GM, END_ROUND, [SHAKING]))
    if ended_again:
        campaign.play(GM, END_ROUND)
    campaign.undo(roll)
    campaign.end_scene()
    assert horror.sheet() == before


def test_c7_a_rounds_end_is_undone_after_one_of_its_tests_was(campaign):
    horror = campaign[HORROR]
    roll = horror.roll(BRAWN, 1, defend=True)
    ending = campaign.play(GM, END_ROUND)
    campaign.undo(roll)
    campaign.undo(ending)
    assert (horror.wounds(), campaign.waiting) == (3, [])


def test_c7_a_test_takes_back_a_loss_that_an_earlier_releases_undo_left_landed(campaign):
    horror = campaign[HORROR]
    roll = horror.roll(BRAWN, 1, defend=True)
    ending = campaign.play(GM, END_ROUND)
    campaign.journal[ending] = structs.replace(campaign.journal[ending], undone=True)
    campaign.undo(roll)
    assert horror.wounds() == 3


def test_c7_h8_a_ruling_on_the_loss_is_in_the_way(campaign):
    campaign[HORROR].adjust(WOUNDS, -2)
    campaign[HORROR].roll(BRAWN, 1, defend=True)
    ending = campaign.play(GM, END_ROUND)
    death = campaign.play(GM, RuleOnFate(character=ADA, dead=True))
    with refused(Reason.IN_THE_WAY, f"Entry {death} is in the way"):
        campaign.undo(ending)


def name_affliction(campaign, name, character=ADA):
    (affliction,) = campaign.sheet(character).afflictions
    place = place_of(campaign.character(character)) / "afflictions" / affliction.id / "name"
    campaign.play(GM, Reword(place=place, text=name, base=affliction.name))


@pytest.mark.parametrize("first_name", ["", "a cut"])
def test_c7_l11_an_undone_round_keeps_the_name_given_to_its_affliction_since(first_name):
    campaign = Lucky6Campaign()
    campaign.start_combat()
    campaign.harm(HEAVY, first_name, BEN)
    campaign.harm(MEDIUM, first_name)
    ending = campaign.end_round()
    name_affliction(campaign, "a broken wrist")
    campaign.undo(ending)
    assert campaign.slots() == {}
    campaign.end_round()
    assert campaign.slots() == {MEDIUM: "a broken wrist"}
    assert campaign.slots(BEN) == {HEAVY: first_name}


def test_c7_l11_so_does_harm_that_was_confirmed_outside_combat():
    campaign = Lucky6Campaign()
    landing = LandBlow(blow=str(campaign.roll(2, defend=True)), level=Level.MEDIUM)
    entry = campaign.play(GM, landing)
    name_affliction(campaign, "a broken wrist")
    campaign.undo(entry)
    campaign.play(GM, landing)
    assert campaign.slots() == {MEDIUM: "a broken wrist"}
