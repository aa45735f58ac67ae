"""Which screens a seat may have."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from campaigns.models import Seat
from characters.access import character_for
from table.render.screens import LivePage, Screen


def screen_for(
    seat: Seat,
    page: LivePage,
    character_id: int | None = None,
    session: int | None = None,
) -> Screen:
    """Return the screen that a seat asks for, if it may have it."""
    if page.gm_only and not seat.gm:
        raise PermissionDenied("Only the GM has that page.")
    if page is LivePage.LOBBY and seat.watcher:
        raise PermissionDenied("This seat only watches.")
    if page is LivePage.SESSION:
        number = get_object_or_404(seat.campaign.sessions, number=session).number
        return Screen(seat.actor, page, session=number)
    if page is not LivePage.SHEET:
        return Screen(seat.actor, page)
    return Screen(seat.actor, page, character_for(seat, character_id).pk)
