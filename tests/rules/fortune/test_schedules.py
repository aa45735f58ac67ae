"""Cyclical and Transitional luck, which change as scenes and sessions end."""

import pytest

from rules.fortune.natures import Nature
from rules.fortune.sheet import GAME, Options, Origin, Pace
from rules.fortune.tuning import Flip, Link, SetCycle, SetTarget, StepOn
from rules.parts import Retirement
from rules.refusal import Reason
from rules.standing import Retire
from tests.support.rules.cast import ADA, BEN, GM, PLAYER, refused
from tests.support.rules.fortune.cast import NO_TRIPLE, FortuneCampaign

STEP = StepOn(character=ADA)


def levels_through(campaign, scenes):
    levels = []
    for _ in range(scenes):
        campaign.end_scene()
        levels.append(campaign.level())
    return levels


@pytest.mark.parametrize("origin", [Origin.ROLLED, Origin.ASSIGNED])
def test_w5_cyclical_luck_goes_round_its_list_a_step_each_scene(campaign, origin):
    campaign.come_by(Nature.CYCLICAL, origin)
    assert levels_through(campaign, 9) == [1, 2, 1, 0, -1, -2, -1, 0, 1]


def test_a_cycle_that_is_assigned_at_one_of_its_levels_goes_on_from_there(campaign):
    campaign.assign(Nature.CYCLICAL, level=-2)
    assert levels_through(campaign, 2) == [-1, 0]


@pytest.mark.parametrize("pace", Pace)
@pytest.mark.parametrize(
    ("ending", "steps"),
    [("end_scene", Pace.SCENE), ("end_adventure", Pace.SCENE), ("end_session", Pace.SESSION)],
)
def test_w5_a_cycle_steps_at_its_own_pace_and_always_by_hand(campaign, pace, ending, steps):
    campaign.assign(Nature.CYCLICAL)
    campaign.play(PLAYER, SetCycle(character=ADA, levels="1 2 3", pace=pace))
    getattr(campaign, ending)()
    assert campaign.level() == (2 if pace is steps else 1)
    campaign.play(GM, STEP)
    assert campaign.level() == (3 if pace is steps else 2)


def test_a_new_list_starts_from_its_first_level_and_a_new_pace_keeps_the_place(campaign):
    campaign.assign(Nature.CYCLICAL, level=-2)
    campaign.play(GM, SetCycle(character=ADA, levels="+3, −1 \N{EN DASH}4"))
    assert [campaign.level(), *levels_through(campaign, 1)] == [3, -1]
    campaign.play(GM, SetCycle(character=ADA, levels="3 -1 -4", pace=Pace.SESSION))
    campaign.end_session()
    assert (campaign.level(), len(campaign.waiting)) == (-4, 1)


@pytest.mark.parametrize("levels", ["", "1", "0 " * 41, "0 5", "0 1.5", "0 --1", "new moon"])
def test_a_cycle_is_two_to_forty_levels(campaign, levels):
    campaign.assign(Nature.CYCLICAL)
    with refused(Reason.INVALID, "levels"):
        campaign.play(PLAYER, SetCycle(character=ADA, levels=levels))


def test_a_retired_characters_cycle_stands_still(campaign):
    campaign.assign(Nature.CYCLICAL)
    campaign.play(GM, Retire(character=ADA, how=Retirement.ASIDE))
    assert levels_through(campaign, 1) == [0]


@pytest.mark.parametrize(
    ("rolled", "target", "levels", "after_a_triple"),
    [(False, -2, [0, -1, -2, -2], -2), (True, 3, [2, 3, 3, 3], 2)],
)
def test_w5_transitional_luck_moves_a_level_a_scene_and_is_then_plain(
    campaign, rolled, target, levels, after_a_triple
):
    campaign.assign(Nature.TRANSITIONAL, level=1, rolled=rolled)
    campaign.play(PLAYER, SetTarget(character=ADA, target=target))
    campaign.end_session()
    assert levels_through(campaign, 4) == levels
    assert campaign.sheet().nature is None
    assert campaign.levels_after((2, 2, 2)) == [after_a_triple]


def test_w5_transitional_luck_can_move_by_hand_alone(campaign):
    campaign.assign(Nature.TRANSITIONAL)
    campaign.play(PLAYER, SetTarget(character=ADA, target=2, by_hand=True))
    assert levels_through(campaign, 1) == [0]
    campaign.play(GM, STEP)
    assert (campaign.level(), campaign.sheet().nature) == (1, Nature.TRANSITIONAL)
    campaign.set_level(2)
    assert campaign.sheet().nature is None


def test_transitional_luck_stands_still_and_waits_for_the_gm_until_it_has_a_target(campaign):
    campaign.assign(Nature.TRANSITIONAL)
    with refused(Reason.NO_EFFECT, "Set a target"):
        campaign.play(GM, STEP)
    with refused(Reason.INVALID, "already"):
        campaign.play(GM, SetTarget(character=ADA, target=0))
    assert levels_through(campaign, 1) == [0]
    campaign.choose("−3")
    assert (campaign.waiting, levels_through(campaign, 1)) == ([], [-1])


@pytest.mark.parametrize(
    ("nature", "first", "second"),
    [
        (Nature.CYCLICAL, *(SetCycle(character=ADA, levels=each) for each in ("0 1", "0 2"))),
        (Nature.TRANSITIONAL, *(SetTarget(character=ADA, target=each) for each in (1, 2))),
        (Nature.CONNECTED, Link(character=ADA, other=BEN), Link(character=ADA)),
    ],
)
def test_c3_a_player_sets_a_nature_up_once_and_after_that_it_is_a_correction(nature, first, second):
    strict, lenient = FortuneCampaign(), FortuneCampaign(players_correct=True)
    for campaign in (strict, lenient):
        campaign.assign(nature)
        campaign.play(PLAYER, first)
    with refused(Reason.FORBIDDEN, "only the GM corrects"):
        strict.play(PLAYER, second)
    with refused(Reason.NO_EFFECT, "like that already"):
        lenient.play(PLAYER, first)
    lenient.play(PLAYER, second)
    assert lenient.sheet() != strict.sheet()


@pytest.mark.parametrize(
    "move",
    [
        STEP,
        SetCycle(character=ADA, levels="0 1"),
        SetTarget(character=ADA, target=2),
        Link(character=ADA, other=BEN),
        Flip(character=ADA, level=1),
    ],
    ids=lambda move: move.key,
)
def test_a_natures_control_does_nothing_to_other_luck(campaign, move):
    campaign.assign(Nature.STABLE, level=1)
    with refused(Reason.OUTDATED, "luck is not"):
        campaign.play(GM, move)


@pytest.mark.parametrize(
    ("start", "target", "levels"), [(+3, +1, [2, 1, 1]), (-3, -1, [-2, -1, -1])]
)
def test_w5_transitional_luck_can_head_back_toward_neutral(campaign, start, target, levels):
    campaign.assign(Nature.TRANSITIONAL, level=start)
    campaign.play(GM, SetTarget(character=ADA, target=target))
    for level in levels:
        campaign.end_scene()
        assert campaign.level() == level
    assert campaign.sheet().nature is None


def test_w5_cyclical_luck_assigned_off_its_cycle_steps_onto_it(campaign):
    campaign.assign(Nature.CYCLICAL, level=+3)
    campaign.end_scene()
    assert campaign.level() == +1


def test_w5_cyclical_luck_goes_on_from_the_level_that_it_was_assigned(campaign):
    campaign.assign(Nature.CYCLICAL, level=-2)
    campaign.end_scene()
    assert campaign.level() == -1


def test_w1_a_critical_level_lasts_if_fading_is_switched_off_before_the_scene_ends():
    campaign = FortuneCampaign(criticals_fade=True)
    campaign.set_level(+4)
    campaign.roll(*NO_TRIPLE)
    for criticals_fade in (False, True):
        campaign.options = {GAME: Options(criticals_fade=criticals_fade)}
        campaign.end_scene()
        assert campaign.level() == +4
