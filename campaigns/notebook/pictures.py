"""Who may be served a picture of the notebook."""

from django.db.models import Q

from campaigns.models import Seat
from campaigns.notebook.models import Page


def may_see(seat: Seat, name: str) -> bool:
    """Return whether a picture is shown by a part of a page that the seat may read."""
    pages = Page.objects.filter(campaign=seat.campaign_id, attachments__name=name)
    if seat.gm:
        return (pages.visible_to(seat.actor) | pages.visible_to(seat.actor, binned=True)).exists()
    shown = Q(picture=name) | Q(text__contains=name) | Q(learned__contains=name)
    return pages.visible_to(seat.actor).filter(shown).exists()
