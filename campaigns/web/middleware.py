"""Turning a refused, repeated or throttled action into its reply."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from campaigns.journal import Repeat
from campaigns.web.throttle import Throttled
from rules.refusal import Reason, Refusal

_STATUS = {Reason.FORBIDDEN: 403, Reason.MISSING: 404, Reason.INVALID: 422}


def problem(text: str, status: int) -> HttpResponse:
    """Return a plain-text error, which the page shows beside the control that was used."""
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")


def from_a_script(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers or "Seat" in request.headers


def error_page(
    request: HttpRequest, status: int, title: str, sentence: str, retry_after: int = 0
) -> HttpResponse:
    """Return an error page for a navigation, or else plain text. It makes no queries."""
    if from_a_script(request) or "text/html" not in request.headers.get("Accept", ""):
        response = problem(sentence, status)
    else:
        resend = retry_after and request.method == "POST"
        context = {"title": title, "sentence": sentence, "resend": resend}
        response = HttpResponse(render_to_string("error.html", context), status=status)
    if retry_after:
        response["Retry-After"] = retry_after
    return response


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Repeat):
            return HttpResponse(status=204, headers={"Entry": error.entry.number, "Repeat": "true"})
        if isinstance(error, Refusal):
            return problem(str(error), _STATUS.get(error.reason, 409))
        if isinstance(error, Throttled):
            return error_page(request, 429, "Not so fast", str(error), error.seconds)
        if isinstance(error, PermissionDenied) and getattr(request, "htmx", False):
            return problem(str(error), 403)
        return None
