"""The GM's choice of which of this machine's addresses goes into links."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.web.auth import gm_seat_at
from campaigns.web.links import choose_origin
from campaigns.web.responses import done


@require_POST
def choose(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm_seat_at(request, campaign_id)
    choose_origin(request.POST.get("origin", ""))
    return done()
