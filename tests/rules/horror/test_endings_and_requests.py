"""A held loss in an ending's preview, and a paid test among the GM's requests."""

import pytest

from rules.horror.shop import BuyAcquisition
from rules.requests import prompts_for
from rules.story import EndAdventure, EndScene, preview
from tests.support.rules.cast import ADA, GM, PLAYER
from tests.support.rules.horror.cast import BRAWN, NERVE, HorrorCampaign


def previewed(campaign, ending):
    return [line.text for line in preview(campaign.table, ending(scene=1), GM).lines]


@pytest.mark.parametrize("ending", [EndScene, EndAdventure])
def test_c4_h13_an_endings_preview_shows_a_wound_that_is_held_for_a_reroll(ending):
    campaign = HorrorCampaign()
    campaign.give(rerolls=1)
    campaign.roll(BRAWN, 1, defend=True)
    assert previewed(campaign, ending)[0] == "loses 1 Wound"


def test_c4_h6_the_preview_shows_held_sanity_but_no_episode_whose_die_is_still_to_fall():
    campaign = HorrorCampaign()
    campaign.give(rerolls=1)
    campaign.roll(NERVE, 1)
    expected = ["loses 1 Sanity", "is owed a true answer to one question"]
    assert previewed(campaign, EndScene) == expected


def test_h13_an_unrolled_paid_test_waits_behind_the_gms_request():
    campaign = HorrorCampaign(one_shot=False)
    campaign.give(xp=10)
    campaign.end_adventure()
    campaign.play(PLAYER, BuyAcquisition(character=ADA, name="a lamp"))
    campaign.ask(ADA, attribute=NERVE)
    offered = prompts_for(campaign.table, campaign.character(ADA), PLAYER)
    titles = [each.forecast.title for each in offered]
    assert titles == ["a Nerve test", "an acquisition test for a lamp"]
