"""Which screens a seat may have, and who may start a campaign."""

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.models import Seat
from campaigns.services.lifecycle import MAY_RUN_GAMES
from rules.parts import Character
from rules.table import Table
from table.render.screens import Page, Screen


def screen_for(
    seat: Seat,
    page: Page,
    character_id: int | None = None,
    session: int | None = None,
    table: Table | None = None,
) -> Screen:
    """With a `table` that has been read already, a sheet needs no query."""
    if page.gm_only and not seat.gm:
        raise PermissionDenied("Only the GM has that page.")
    if page is Page.LOBBY and seat.watcher:
        raise PermissionDenied("This seat only watches.")
    if page is Page.SESSION:
        number = get_object_or_404(seat.campaign.sessions, number=session).number
        return Screen(seat.actor, page, session=number)
    if page is Page.LIBRARY:  # its number is the id of the first handout that it shows
        return Screen(seat.actor, page, session=session)
    if page is not Page.SHEET:
        return Screen(seat.actor, page)
    if table is None:
        party = seat.campaign.characters.filter(npc=False).only("seat", "campaign")
        player = get_object_or_404(party, pk=character_id).seat_id
    elif who := next(
        (w for w in table.every(Character) if w.id == character_id and not w.npc), None
    ):
        player = who.seat
    else:
        raise Http404
    if not (seat.gm or player == seat.pk):
        raise PermissionDenied("Only its player and the GM can open a character's sheet.")
    return Screen(seat.actor, page, character_id)


def founder(request: HttpRequest) -> User:
    """The account that is signed in, if it may start a campaign."""
    assert isinstance(request.user, User)
    if not request.user.has_perm(MAY_RUN_GAMES):
        raise PermissionDenied("This account is for playing. The host can let it run games too.")
    return request.user
