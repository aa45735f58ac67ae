"""Who may open a character's sheet."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from campaigns.models import Seat
from characters.models import Character


def character_for(seat: Seat, character_id: int | None) -> Character:
    """Return a player's character, if this seat is that player's or a GM's."""
    character = get_object_or_404(seat.campaign.characters, pk=character_id, npc=False)
    if not (seat.gm or character.seat_id == seat.pk):
        raise PermissionDenied("Only its player and the GM can open a character's sheet.")
    return character
