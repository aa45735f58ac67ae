"""Telling a browser that it can discard the draft of a full-page form."""

from django.conf import settings
from django.http import HttpResponse

from campaigns.forms import OnceForm

COOKIE = "toughluck_accepted"


def accepted(form: OnceForm, response: HttpResponse) -> HttpResponse:
    """The response, with a cookie that names the form's one-time key for `drafts.js` to read.

    A page cannot see the answer to a form that it submits, so the next page discards the draft.
    """
    response.set_cookie(
        COOKIE,
        form.cleaned_data["key"],
        path=settings.SESSION_COOKIE_PATH,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response
