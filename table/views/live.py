"""The event stream, and the log's earlier pages."""

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from campaigns.web import seat_holders
from campaigns.web.auth import seat_at
from campaigns.web.fields import LARGEST_ID
from campaigns.web.pages import page_version
from table.live.hub import Listener, Mode, dismissal_event, event, hub, update_event
from table.live.presence import just_acted
from table.live.stream import ABORT_KEY, LISTENER_KEY
from table.live.updates import Update, UpdateRequest, updates_for
from table.render import log
from table.render.entries import render_entries
from table.render.renderer import Renderer
from table.render.screens import LivePage
from table.render.sources import Sources
from table.views.screens import screen_for

POLL = event("again", 1000)


class StreamForm(forms.Form):
    page = forms.TypedChoiceField(
        choices=[(page.value, page.name) for page in LivePage], coerce=LivePage
    )
    character = forms.IntegerField(required=False, min_value=0, max_value=LARGEST_ID)
    session = forms.IntegerField(required=False, min_value=0, max_value=LARGEST_ID)
    cursor = forms.IntegerField(min_value=0, max_value=LARGEST_ID)
    mode = forms.TypedChoiceField(
        choices=[(mode.value, mode.name) for mode in Mode],
        coerce=Mode,
        required=False,
        empty_value=Mode.STREAM,
    )
    shown = forms.CharField(required=False, max_length=32)


class EarlierForm(forms.Form):
    before = forms.IntegerField(required=False, min_value=0, max_value=LARGEST_ID)


@require_GET
@never_cache
def stream(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id, exactly=True)
    form = StreamForm(request.GET)
    if not form.is_valid():
        raise BadRequest("A stream needs a page and a cursor.")
    page, character, session, cursor, mode, shown = form.cleaned_data.values()
    screen = screen_for(seat, page, character, session)
    holders = seat_holders.holders(request, seat)
    scope = request.META.get("asgi.scope", {})
    if LISTENER_KEY in scope:
        hang_up = scope.get("state", {}).get(ABORT_KEY, lambda: None)
        acted = seat.pk not in hub.present(campaign_id) and just_acted(seat)
        outdated = request.GET.get("version") != page_version()
        scope[LISTENER_KEY] = Listener(
            campaign_id, screen, cursor, seat.token, hang_up, acted, holders, mode, shown, outdated
        )
        return HttpResponse()
    # A plain WSGI server, such as `runserver`, can't hold a stream, so the page polls instead.
    ask = UpdateRequest(screen, cursor, seat.token, holders)
    answer = updates_for(campaign_id, [ask], present=())[ask]
    sent = update_event(answer) + POLL if isinstance(answer, Update) else dismissal_event(answer)
    return HttpResponse(sent, content_type="text/event-stream")


@require_GET
@never_cache
def earlier(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    form = EarlierForm(request.GET)
    if not form.is_valid():
        raise BadRequest("`before` is the number of an entry.")
    entries = log.page_of(seat.campaign, seat.actor, form.cleaned_data["before"])
    fragments = render_entries(Renderer(Sources(seat.campaign)), entries, seat.actor)
    return HttpResponse(each.html for each in fragments)
