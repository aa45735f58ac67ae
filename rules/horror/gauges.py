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
    """A loss (negative) or a healing. `ruled` is set once the GM has said whether it killed.

    `most` is the gauge's size at the time, so that a changed attribute doesn't rewrite the past.
    """

    id: str
    track: Track
    amount: int
    most: int
    ruled: bool = False


class Gauge(Struct, frozen=True):
    """The state of Wounds or Sanity. `emptied_by` is the id of the last mark to take it to zero."""

    track: Track
    most: int
    left: int
    lost: int
    emptied_by: str | None


def gauge(track: Track, most: int, marks: Iterable[Mark]) -> Gauge:
    down, lost, emptied_by = 0, 0, None
    for mark in marks:
        if mark.track is track:
            before = min(down, mark.most)
            down = max(0, min(mark.most, before - mark.amount))
            lost += max(0, down - before)
            if before < down == mark.most:
                emptied_by = mark.id
    return Gauge(track, most, max(0, most - down), lost, emptied_by)
