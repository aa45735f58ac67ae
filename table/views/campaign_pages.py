"""The campaign's pages away from the log, its search, and the rules reference."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from campaigns.notebook.views.responses import in_drawer
from campaigns.services import catching_up
from campaigns.web import queue
from campaigns.web.auth import as_seat, seat_at
from campaigns.web.links import invitation_link
from campaigns.web.pages import frame_context, render_page
from table.find import find
from table.play.cache import current_table
from table.render.reference import reference_context
from table.render.renderer import base_context
from table.render.screens import LivePage
from table.render.view import View
from table.search import MOST_FROM_THE_LOG, MOST_HITS, search
from table.views.screens import screen_for, show, sources_for

LONGEST_QUERY = 200


@require_safe
@never_cache
@ensure_csrf_cookie
def page(
    request: HttpRequest, campaign_id: int, page: LivePage, number: int | None = None
) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    screen = screen_for(seat, page, session=number)
    context = (
        {"invitation": invitation_link(request, seat.campaign)} if page is LivePage.SEATING else {}
    )
    if request.method == "GET" and page in (LivePage.HOME, LivePage.SESSION):
        catching_up.mark_read(seat, number)
    return show(request, seat, sources_for(seat), screen, context)


@require_safe
@never_cache
@ensure_csrf_cookie
def since(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Show a player what happened last time. During a session it leads to the table."""
    seat = seat_at(request, campaign_id)
    if seat.campaign.session_id or not seat.plays:
        return redirect(as_seat(seat, seat.campaign.get_absolute_url()))
    if request.method == "GET":
        catching_up.mark_read(seat)
    return show(request, seat, sources_for(seat), screen_for(seat, LivePage.SINCE), {})


@queue.slow
@require_safe
@never_cache
@ensure_csrf_cookie
def search_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    query, start = _query(request), request.GET.get("start", "")
    results = search(View.of(seat), query, int(start) if re.fullmatch("[0-9]{1,5}", start) else 0)
    context = {"query": query, "most": MOST_FROM_THE_LOG, "most_hits": MOST_HITS}
    context |= results._asdict()
    return render_page(request, seat, "table/search.html", context)


@require_safe
@never_cache
@ensure_csrf_cookie
def rules(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    context = reference_context(current_table(seat.campaign).seen_by(seat.actor))
    if not in_drawer(request):
        return render_page(request, seat, "table/rules.html", context)
    response = render(request, "table/reference.html", context | frame_context(request, seat))
    response["Revision"] = seat.campaign.revision
    return response


@require_safe
@never_cache
def find_box(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat, query = seat_at(request, campaign_id), _query(request)
    context = base_context(campaign_id, seat.actor) | find(seat, query)._asdict()
    context |= {"query": query, "watcher": seat.watcher}
    return render(request, "table/frame/found.html", context)


def _query(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\0", "").strip()[:LONGEST_QUERY]
