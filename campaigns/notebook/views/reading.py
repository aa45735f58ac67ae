"""Reading the notebook."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.notebook import pages
from campaigns.notebook.rendering import render_field
from campaigns.web.auth import seat_at


@require_safe
@never_cache
def page(request: HttpRequest, campaign_id: int, page_id: int = 0) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    return HttpResponse(render_field(pages.page_for(seat, page_id), "text", seat.actor))
