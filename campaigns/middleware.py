"""Turning a refused or repeated action into its reply."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from campaigns.journal import Repeat
from rules.refusal import Reason, Refusal

_STATUS = {Reason.FORBIDDEN: 403, Reason.MISSING: 404, Reason.INVALID: 422}


def problem(text: str, status: int) -> HttpResponse:
    """Plain text, which the page shows beside the control that was used."""
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Repeat):
            return HttpResponse(status=204, headers={"Entry": error.entry.number, "Repeat": "true"})
        if isinstance(error, Refusal):
            return problem(str(error), _STATUS.get(error.reason, 409))
        if isinstance(error, PermissionDenied) and getattr(request, "htmx", False):
            return problem(str(error), 403)
        return None
