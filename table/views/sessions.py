"""Starting and ending a session."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.forms import idempotency_key
from campaigns.services import sessions
from campaigns.views.sessions import today_of
from campaigns.web import queue
from campaigns.web.auth import gm_seat_at
from campaigns.web.responses import done
from table.live.hub import hub
from table.play import occasions


@require_POST
def start(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    sessions.start(gm, idempotency_key(request), today_of(request), hub.present(campaign_id))
    return done()


@queue.slow
@require_POST
def end(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    return done(occasions.end_session(gm, idempotency_key(request), hub.present(campaign_id)))
