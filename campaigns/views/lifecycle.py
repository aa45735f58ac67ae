"""Archiving and deleting a campaign."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.forms import idempotency_key
from campaigns.services import lifecycle
from campaigns.web import queue
from campaigns.web.auth import gm_seat_at
from campaigns.web.responses import done


@require_POST
def archive(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm, archived = gm_seat_at(request, campaign_id), "archived" in request.POST
    lifecycle.archive(gm, archived=archived, key=idempotency_key(request))
    return HttpResponseClientRedirect(reverse("front")) if archived else done()


@queue.slow
@require_POST
def delete(request: HttpRequest, campaign_id: int) -> HttpResponse:
    lifecycle.delete(gm_seat_at(request, campaign_id), request.POST.get("name", ""))
    return HttpResponseClientRedirect(reverse("front"))
