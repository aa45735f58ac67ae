"""Whether a player has yet to see what happened in the last session."""

from datetime import timedelta

from django.utils import timezone

from campaigns.models import Seat, Session
from campaigns.services.sessions import PUBLISH

LONG_AWAY = timedelta(hours=8)  # after this, a visit is no longer part of the same evening


def unread_session(seat: Seat) -> Session | None:
    """Return the last session, if it is news to this player and no other is under way.

    It is news once its evening is over, and when its recap is published.
    """
    campaign = seat.campaign
    if not seat.plays or campaign.session_id or campaign.archived:
        return None
    last = campaign.sessions.order_by("-number").first()
    if last is None or last.ended is None:
        return None
    if last.ended > seat.caught_up:
        return last if last.published or is_long_over(last) else None
    since = campaign.entries.filter(kind=PUBLISH, at__gt=seat.caught_up)
    announced = (line.session for entry in since for line in entry.lines)
    return last if last.published and last.number in announced else None


def is_long_over(session: Session) -> bool:
    return session.ended is not None and timezone.now() - session.ended > LONG_AWAY


def mark_read(seat: Seat, number: int | None = None) -> None:
    """Note that a player has read about the session with this number, or else the last.

    No screen shows this, so it has no journal entry.
    """
    unread = unread_session(seat)
    if unread and number in (None, unread.number):
        Seat.objects.filter(pk=seat.pk).update(caught_up=timezone.now())
