"""Story Luck spent on the story at a set price."""

import pytest

from rules.karma.purses import BuyKarma
from rules.karma.spending import BuyResource, DropResource, NudgeTracker, Propose, Take
from rules.parts import Retirement
from rules.refusal import Reason
from rules.standing import Retire
from tests.support.rules.cast import ADA, GM, PLAYER, refused
from tests.support.rules.karma.cast import KARMA, STORY_LUCK
from tests.support.rules.karma.stagings import staged


def nudge(campaign, tracker, step):
    return campaign.play(PLAYER, NudgeTracker(character=ADA, tracker=tracker, step=step))


@pytest.mark.parametrize(("target", "price"), [(4, 1), (5, 2), (6, 3)])
def test_k3_a_resource_costs_by_the_target_that_a_roll_would_have(campaign, target, price):
    campaign.resource("a van", target)
    assert campaign.history(campaign.latest) == [(STORY_LUCK, -price, "a resource: a van")]
    assert [item.name for item in campaign.sheet().resources] == ["a van"]


def test_a_resource_outlasts_the_scene_and_dropping_it_refunds_nothing(campaign):
    van = campaign.resource()
    campaign.end_scene()
    campaign.play(PLAYER, DropResource(character=ADA, resource=van))
    assert (campaign.sheet().resources, campaign.luck()) == ((), 2)


def test_k3_one_story_luck_buys_a_luck_die_of_karma(campaign):
    campaign.set_hero(luck_die=8)
    assert campaign.history(campaign.play(PLAYER, BuyKarma(character=ADA), [7])) == [
        (STORY_LUCK, -1, "a Luck Die of Karma"),
        (KARMA, 7, "the Luck Die, for 1 Story Luck"),
    ]


@pytest.mark.parametrize("step", [-1, 1])
def test_k3_one_story_luck_moves_a_tracker_a_step_either_way(campaign, step):
    entry = nudge(campaign, campaign.clock(3), step)
    assert campaign.table.trackers[0].value == 3 + step
    assert campaign.history(entry) == [(STORY_LUCK, -1, "moving “Alarm”")]


@pytest.mark.parametrize(
    ("clock", "step", "reason"),
    [
        ({"locked": True}, 1, Reason.FORBIDDEN),
        ({"value": 6}, 1, Reason.NO_EFFECT),
        ({"value": 0}, -1, Reason.NO_EFFECT),
        ({}, 0, Reason.NO_EFFECT),
    ],
)
def test_k3_nothing_is_paid_for_a_tracker_that_will_not_move(campaign, clock, step, reason):
    with refused(reason):
        nudge(campaign, campaign.clock(**clock), step)


@pytest.mark.parametrize("locked", [False, True])
def test_k3_a_hidden_tracker_is_refused_as_one_that_does_not_exist(campaign, locked):
    with refused(Reason.MISSING) as hidden:
        nudge(campaign, campaign.clock(hidden=True, locked=locked), 1)
    with refused(Reason.MISSING) as unknown:
        nudge(campaign, "gone", 1)
    assert str(hidden.value) == str(unknown.value)


@pytest.mark.parametrize("kind", [BuyResource, BuyKarma, NudgeTracker])
def test_c6_a_spend_that_cannot_be_paid_is_refused_with_the_reason(kind):
    campaign, move = staged(kind)
    with refused(Reason.CANNOT_PAY, "Story Luck; Ada has none"):
        campaign.holding(story_luck=0).play(PLAYER, move)


@pytest.mark.parametrize("kind", [BuyResource, BuyKarma, NudgeTracker, Propose, Take])
def test_c5_a_character_must_be_in_play_to_spend_on_the_story(kind):
    campaign, move = staged(kind)
    campaign.play(GM, Retire(character=ADA, how=Retirement.LOST))
    with refused(Reason.NOT_IN_PLAY):
        campaign.play(PLAYER, move)
