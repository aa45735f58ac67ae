"""The GM's moves on trackers."""

from rules.trackers import (
    AddTracker,
    HideTracker,
    MoveTracker,
    ReshapeTracker,
    tracker_at,
)
from tests.support.rules.cast import GM


def add(campaign, name="Alarm", **arguments):
    campaign.play(GM, AddTracker(name=name, **arguments))
    return campaign.table.trackers[-1].id


def move(campaign, tracker, step=1):
    return campaign.play(GM, MoveTracker(tracker=tracker, step=step))


def reshape(campaign, tracker, **arguments):
    return campaign.play(GM, ReshapeTracker(tracker=tracker, **arguments))


def hide(campaign, tracker, *, hidden=True):
    return campaign.play(GM, HideTracker(tracker=tracker, hidden=hidden))


def reading(campaign, tracker):
    return tracker_at(campaign.table, tracker).reading
