"""Undoing what was done to a tracker, when more has been done to it since."""

import pytest

from rules.board import Shape
from rules.refusal import Reason
from rules.trackers import RemoveTracker
from tests.support.rules.cast import GM, PLAYER, refused
from tests.support.rules.trackers import add, hide, move, reading, reshape


def test_c7_a_step_is_undone_by_the_difference_even_below_zero(campaign):
    tide = add(campaign, low=-3, high=3)
    first = move(campaign, tide)
    move(campaign, tide, -1)
    assert campaign.log(campaign.undo(first))[1:] == ["It gives back 1 step"]
    assert reading(campaign, tide) == "−1 (−3 to 3)"


def test_c7_an_undone_step_stops_at_the_trackers_bottom_and_says_so(campaign):
    alarm = add(campaign)
    first = move(campaign, alarm)
    reshape(campaign, alarm, low=1)
    assert campaign.log(campaign.undo(first))[1:] == [
        "It is short of 1 step, so that much is not undone"
    ]
    assert reading(campaign, alarm) == "1 (1 to 6)"


def test_undoing_an_open_step_tells_nothing_of_where_a_tracker_has_gone_in_hiding(campaign):
    alarm = add(campaign)
    first = move(campaign, alarm)
    hide(campaign, alarm)
    told, at_the_bottom = [], campaign.fork()
    move(at_the_bottom, alarm, -1)
    for each in (campaign, at_the_bottom):
        each.undo(first)
        told.append(each.read_by(PLAYER))
    assert told[0] == told[1]


def test_a_removed_tracker_comes_back_in_its_place_and_as_it_stood(campaign):
    _, middle, _ = (add(campaign, name, value=2, locked=True) for name in ("A", "B", "C"))
    before = campaign.table.trackers
    campaign.undo(campaign.play(GM, RemoveTracker(tracker=middle)))
    assert campaign.table.trackers == before


def test_c7_a_trackers_making_is_not_undone_from_under_a_later_step(campaign):
    alarm, made = add(campaign), campaign.latest
    step = move(campaign, alarm)
    with refused(Reason.IN_THE_WAY, f"Entry {step} is in the way"):
        campaign.undo(made)
    campaign.undo(step)
    campaign.undo(made)
    assert campaign.table.trackers == ()


def test_c7_undoing_a_step_of_a_removed_tracker_names_the_removal(campaign):
    alarm = add(campaign)
    step = move(campaign, alarm)
    removal = campaign.play(GM, RemoveTracker(tracker=alarm))
    with refused(Reason.IN_THE_WAY, f"Entry {removal} is in the way"):
        campaign.undo(step)


def test_c7_a_range_is_not_narrowed_again_past_a_later_step(campaign):
    alarm, tide = add(campaign, value=6), add(campaign, "Tide")
    widening = reshape(campaign, alarm, high=8)
    step = move(campaign, alarm)
    move(campaign, tide)
    with refused(Reason.IN_THE_WAY, f"outside its range. Entry {step} is in the way"):
        campaign.undo(widening)


@pytest.mark.parametrize(
    ("first", "second", "saying"),
    [
        ({"shape": Shape.BAR}, {"high": 100}, "too many steps"),
        ({"low": -3}, {"high": 0}, "no steps"),
    ],
)
def test_c7_an_undo_never_leaves_a_tracker_that_cannot_be_drawn(campaign, first, second, saying):
    alarm = add(campaign)
    earlier, later = reshape(campaign, alarm, **first), reshape(campaign, alarm, **second)
    with refused(Reason.IN_THE_WAY, f"{saying}. Entry {later} is in the way"):
        campaign.undo(earlier)
