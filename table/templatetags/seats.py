"""Template filters about the seats that a browser holds."""

from django import template
from django.http import HttpRequest

from campaigns.web.seat_holders import seats_of_login

register = template.Library()


@register.filter
def login_seat_ids(request: HttpRequest) -> str:
    """Return the ids of the seats that signing out gives up, with spaces between."""
    return " ".join(str(seat.pk) for seat in seats_of_login(request))
