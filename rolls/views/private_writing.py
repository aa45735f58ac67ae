"""Downloading what only one seat can read."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.web.auth import seat_at
from campaigns.web.responses import as_download
from campaigns.web.time_zone import zone_of
from rolls import private_writing


@require_safe
@never_cache
def download(request: HttpRequest, campaign_id: int) -> StreamingHttpResponse:
    seat = seat_at(request, campaign_id)
    if seat.watcher:
        raise PermissionDenied("This seat only watches, so it has no private writing.")
    return StreamingHttpResponse(
        private_writing.as_markdown(seat, zone_of(request)),
        content_type="text/markdown; charset=utf-8",
        headers=as_download(f"{seat.campaign.name} {seat.name}", "-private.md"),
    )
