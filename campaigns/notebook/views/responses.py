"""Responding with a view of the notebook, as a whole page or as the fragment in a drawer."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.models import Seat
from campaigns.notebook import pages
from campaigns.notebook.models import Page
from campaigns.notebook.views import listing
from campaigns.web.auth import as_seat
from campaigns.web.middleware import from_a_script
from campaigns.web.pages import frame_context, render_page
from rules.refusal import Refusal


def page_or_404(seat: Seat, page_id: int) -> Page:
    try:
        return pages.page_for(seat, page_id)
    except Refusal as refusal:
        raise Http404 from refusal


def in_drawer(request: HttpRequest) -> bool:
    match = request.resolver_match
    return "Drawer" in request.headers or bool(match and match.url_name == "page-drawer")


def respond(request: HttpRequest, seat: Seat, name: str, context: dict[str, Any]) -> HttpResponse:
    """Render a template that extends notebook/columns.html. A script gets only the columns."""
    template, drawer, campaign = f"notebook/{name}.html", in_drawer(request), seat.campaign
    context |= {"gm": seat.gm, "drawer": drawer, "root": reverse("notebook", args=[campaign.pk])}
    if not drawer:
        context["sections"] = listing.sections(campaign.pk, seat.actor)
    if not (drawer or from_a_script(request)):
        context |= {"frame": "notebook/frame.html", "revision": campaign.revision}
        return render_page(request, seat, template, context)
    context |= frame_context(request, seat) | {"frame": "notebook/fragment.html"}
    response = render(request, template, context)
    # The campaign's row was read first, so the fragment is at least as new as these.
    response["Revision"], response["Entry"] = campaign.revision, campaign.last_entry
    return response


def go_to(request: HttpRequest, seat: Seat, route: str, *arguments: int) -> HttpResponse:
    """Send the browser to a view of the notebook. A script may open it in the drawer."""
    url = as_seat(seat, reverse(route, args=[seat.campaign_id, *arguments]))
    if from_a_script(request):
        return HttpResponse(status=204, headers={"Open": url})
    return redirect(url)
