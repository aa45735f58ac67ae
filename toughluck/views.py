"""The health check, and the pages for requests that fail."""

import sys

from django.core.exceptions import DisallowedHost
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from toughluck.middleware import outages, public_url


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM campaigns_campaign LIMIT 1")
    except Error:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django reports a session that could not be saved as a bad request.
    if outage := outages.response_for(request, exception):
        return outage
    context = {"unknown_host": isinstance(exception, DisallowedHost)}
    return HttpResponse(render_to_string("400.html", context), status=400)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Render the CSRF failure page. If the origin is wrong, explain the proxy settings instead."""
    sender = request.headers.get("Origin", "")
    if sender.startswith("http") and sender != public_url.origin_of(request):
        return public_url.explain(request, "form", 403, sender=sender)
    return HttpResponse(render_to_string("403_csrf.html"), status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    """Render the 500 page, or the outage page for an outage outside a view (saving a session)."""
    outage = outages.response_for(request, sys.exception())
    return outage or HttpResponse(render_to_string("500.html"), status=500)
