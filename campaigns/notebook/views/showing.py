"""Giving a page readers, with a preview of what they will get, and taking it back."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST
from msgspec.inspect import type_info

from campaigns.forms import idempotency_key
from campaigns.notebook import editing, pages, revealing, sharing
from campaigns.notebook.index.words import plain_text
from campaigns.notebook.rendering import render_excerpt
from campaigns.notebook.views import presenting
from campaigns.notebook.views.responses import go_to, respond
from campaigns.web.auth import gm_seat_at, seat_at
from campaigns.web.fields import read_ids, read_value
from campaigns.web.responses import done
from rules.audience import ANY_PLAYER


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@ensure_csrf_cookie
def show(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    """Preview a page as the first of some `seats` would read it, or show it to them."""
    gm = gm_seat_at(request, campaign_id)
    if request.method == "POST":
        seats = None if "everybody" in request.POST else read_ids(request.POST, "seats")
        return done(sharing.show(gm, page_id, seats, idempotency_key(request)))
    page = pages.owned_page(gm, page_id)
    had, ticked = sharing.readers_of(page), read_ids(request.GET, "seats")
    players = [seat for seat in gm.campaign.seats.all() if seat.plays]
    others = [seat for seat in players if seat.pk not in had and None not in had]
    first = next((seat for seat in others if seat.pk in ticked), None)
    context = {
        "face": presenting.face_of(page, first.actor if first else ANY_PLAYER),
        "first": first and first.name,
        "public": None in had,
        "readers": [(seat.pk, seat.name) for seat in players if seat not in others],
        "others": [(seat.pk, seat.name, seat.pk in ticked) for seat in others],
        "warnings": presenting.other_names_in(campaign_id, page.text, page.learned),
    }
    return respond(request, gm, "show", context)


@require_POST
def take_back(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    gm, seats = gm_seat_at(request, campaign_id), read_ids(request.POST, "seats")
    return done(sharing.take_back(gm, page_id, seats, idempotency_key(request)))


@require_POST
def share(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    seat, shared = seat_at(request, campaign_id), "shared" in request.POST
    return done(sharing.share(seat, page_id, shared=shared, key=idempotency_key(request)))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@ensure_csrf_cookie
def reveal(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    """List the paragraphs of the GM's text and preview one of them, or reveal one."""
    gm = gm_seat_at(request, campaign_id)
    if request.method == "POST":
        source = request.POST.get("paragraph", "").replace("\r\n", "\n")
        at = read_value(type_info(int | None), request.POST.get("at", ""))
        revealing.reveal(gm, page_id, source, idempotency_key(request), at)
        return go_to(request, gm, "page", page_id)
    page = editing.writable_page(gm, page_id, "learned")
    paragraphs = revealing.paragraphs_of(page)
    at = read_value(type_info(int | None), request.GET.get("paragraph", "")) or 0
    chosen = paragraphs[at] if 0 <= at < len(paragraphs) else revealing.Paragraph("")
    context = {
        "face": {"id": page.pk, "title": page.title},
        "paragraphs": [(plain_text(each.source), each.is_revealed(page)) for each in paragraphs],
        "at": at,
        "chosen": chosen,
        "preview": render_excerpt(page, chosen.for_readers, ANY_PLAYER),
        "warnings": presenting.other_names_in(campaign_id, chosen.for_readers),
        "has_readers": bool(sharing.readers_of(page)),
    }
    return respond(request, gm, "reveal", context)
