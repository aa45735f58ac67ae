"""Wounds and Sanity, worked out from the list of what was lost and healed.

Experience depends on what was lost and on whether a gauge ever stood at zero. Healing must not
change either, and undoing a loss must change both, which replaying a list gets right by itself.
"""

from collections.abc import Iterable
from enum import StrEnum, auto

from msgspec import Struct

MOST_MARKS = 1000


class Track(StrEnum):
    WOUNDS = auto()
    SANITY = auto()

    def counted(self, points: int) -> str:
        return f"{points} {'Wound' if self is Track.WOUNDS and points == 1 else self.capitalize()}"


class Mark(Struct, frozen=True, kw_only=True):
    """A loss, below zero, or a healing. `ruled` once the GM has said whether it killed."""

    id: str
    track: Track
    amount: int
    ruled: bool = False


class Gauge(Struct, frozen=True):
    """`emptied_by` is the mark that last took it to zero, if any did."""

    track: Track
    most: int
    left: int
    lost: int
    emptied_by: str | None


def gauge(track: Track, most: int, marks: Iterable[Mark]) -> Gauge:
    left, lost, emptied_by = most, 0, None
    for mark in marks:
        if mark.track is track:
            after = max(0, min(most, left + mark.amount))
            lost += max(0, left - after)
            if left and not after:
                emptied_by = mark.id
            left = after
    return Gauge(track, most, left, lost, emptied_by)
