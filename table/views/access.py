"""Which screens a seat may have."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from campaigns.models import Seat
from table.screens import Page, Screen


def screen_for(
    seat: Seat, page: Page, character_id: int | None = None, session: int | None = None
) -> Screen:
    if page.gm_only and not seat.gm:
        raise PermissionDenied("Only the GM has that page.")
    if page is Page.LOBBY and seat.watcher:
        raise PermissionDenied("This seat only watches.")
    if page is Page.SESSION:
        number = get_object_or_404(seat.campaign.sessions, number=session).number
        return Screen(seat.actor, page, session=number)
    if page is not Page.SHEET:
        return Screen(seat.actor, page)
    party = seat.campaign.characters.filter(npc=False).only("seat", "campaign")
    character = get_object_or_404(party, pk=character_id)
    if not (seat.gm or character.seat_id == seat.pk):
        raise PermissionDenied("Only its player and the GM can open a character's sheet.")
    return Screen(seat.actor, page, character.pk)
