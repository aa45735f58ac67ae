"""What becomes of Karma when a scene ends, and of Story Luck when an adventure does."""

import pytest

from rules.karma.purses import SplitPot
from rules.parts import Retirement
from rules.refusal import Reason
from rules.standing import MarkAbsent, Retire
from rules.story import EndAdventure, preview
from tests.support.rules.cast import ADA, BEN, GM, PLAYER, refused
from tests.support.rules.karma.cast import DOWNTIME, KARMA, POT, STORY_LUCK, TENTHS, KarmaCampaign


@pytest.fixture
def campaign():
    return KarmaCampaign(sheets=(ADA,), one_shot=False)


def end_adventure(campaign, *dice):
    return campaign.play(GM, EndAdventure(scene=campaign.scene.id), dice)


def split(campaign, pot, downtime=0):
    return campaign.play(PLAYER, SplitPot(character=ADA, pot=pot, downtime=downtime))


@pytest.mark.parametrize(("karma", "gained"), [(0, 0), (4, 0), (5, 1), (9, 1), (12, 2)])
def test_k7_every_full_five_karma_becomes_story_luck_and_the_rest_vanishes(campaign, karma, gained):
    campaign.holding(karma=karma).end_scene()
    assert (campaign.luck(), campaign.karma()) == (3 + gained, 0)


def test_k7_the_trade_and_the_loss_each_have_their_reason(campaign):
    assert campaign.history(campaign.holding(karma=12).end_scene()) == [
        (KARMA, -10, "traded for 2 Story Luck"),
        (STORY_LUCK, 2, "traded from 10 Karma"),
        (KARMA, -2, "gone with the scene"),
    ]


def test_k7_two_characters_karma_is_never_added_together():
    campaign = KarmaCampaign().holding(karma=4).holding(BEN, karma=6)
    campaign.end_scene()
    assert (campaign.luck(), campaign.luck(BEN)) == (3, 4)


def test_c2_karma_is_traded_then_story_luck_set_aside_then_thrown_anew(campaign):
    entry = end_adventure(campaign.holding(karma=5), 6)
    assert campaign.history(entry)[2:] == [
        (STORY_LUCK, -4, "set aside at the adventure's end"),
        (POT, 4, "left at the adventure's end"),
        (STORY_LUCK, 6, "the Luck Die, for a new adventure"),
    ]


def test_k2_a_new_adventure_throws_each_characters_own_luck_die():
    campaign = KarmaCampaign(sheets=(ADA, BEN))
    campaign.set_hero(BEN, luck_die=8)
    entry = end_adventure(campaign, 1, 8)
    assert [line.die.sides for line in campaign.journal[entry].lines if line.die] == [6, 8]
    assert (campaign.luck(), campaign.luck(BEN)) == (1, 8)


def test_c5_a_retired_characters_sheet_is_left_as_it_was(campaign):
    campaign.play(GM, Retire(character=ADA, how=Retirement.DEAD))
    assert campaign.history(end_adventure(campaign)) == []


@pytest.mark.parametrize(("downtime", "tenths"), [(0, 3), (1, 2), (3, 0)])
def test_k4_each_story_luck_left_is_a_downtime_or_a_tenth_of_a_point(campaign, downtime, tenths):
    end_adventure(campaign.holding(tenths=0), 5)
    split(campaign, 3, downtime)
    sheet = campaign.sheet()
    assert (sheet.downtime, sheet.tenths, sheet.pot, sheet.story_luck) == (downtime, tenths, 0, 5)


def test_k4_a_split_says_where_each_share_came_from(campaign):
    assert campaign.history(split(campaign.holding(pot=3), 3, 1)) == [
        (POT, -3, "traded for 1 Downtime and 0.2 Character Points"),
        (DOWNTIME, 1, "traded from 1 Story Luck"),
        (TENTHS, 2, "traded from 2 Story Luck"),
    ]


def test_k4_three_story_luck_three_adventures_running_is_exactly_nine_tenths(campaign):
    campaign.holding(tenths=0)
    for _ in range(3):
        end_adventure(campaign, 3)
        split(campaign, 3)
    assert TENTHS.figure(campaign.sheet().tenths) == "0.9"


def test_c2_k4_a_one_shot_pays_no_character_points_and_no_downtime():
    campaign = KarmaCampaign(sheets=(ADA,), one_shot=True).holding(karma=5, tenths=0)
    entry = end_adventure(campaign, 6)
    sheet = campaign.sheet()
    assert (sheet.pot, sheet.tenths, sheet.downtime, sheet.story_luck) == (0, 0, 0, 6)
    assert "Ada loses 4 Story Luck with the adventure" in campaign.log(entry)
    with refused(Reason.OUTDATED):
        split(campaign, 4)


def test_k4_an_absent_players_pot_waits_and_grows(campaign):
    campaign.play(GM, MarkAbsent(character=ADA, absent=True))
    end_adventure(campaign, 5)
    end_adventure(campaign, 2)
    assert (campaign.sheet().pot, campaign.luck()) == (8, 2)


@pytest.mark.parametrize(
    ("held", "seen", "downtime", "reason"),
    [
        ({"pot": 0}, 0, 0, Reason.OUTDATED),
        ({"pot": 5}, 3, 0, Reason.OUTDATED),
        ({"pot": 3}, 3, 4, Reason.CANNOT_PAY),
        ({"pot": 3, "downtime": 998}, 3, 2, Reason.LIMIT),
    ],
)
def test_k4_a_split_that_would_make_or_lose_points_is_refused(
    campaign, held, seen, downtime, reason
):
    with refused(reason):
        split(campaign.holding(**held), seen, downtime)


def test_the_preview_of_an_adventures_end_shows_no_stand_in_dice(campaign):
    seen = preview(campaign.holding(karma=5).table, EndAdventure(scene=1), GM)
    assert [line.text for line in seen.lines] == [
        "trades 5 Karma for 1 Story Luck",
        "has 4 Story Luck left, to trade for Downtime or Character Points",
        "Each Luck Die is thrown for the new adventure's Story Luck",
    ]


def test_c7_undoing_an_adventures_end_brings_back_karma_story_luck_and_details(campaign):
    campaign.holding(karma=7).detail()
    campaign.propose()
    before = campaign.state
    campaign.undo(end_adventure(campaign, 6))
    assert campaign.state == before
