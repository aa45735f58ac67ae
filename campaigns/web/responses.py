"""The responses that many views give."""

import re
import unicodedata

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header

from campaigns.forms import OnceForm
from campaigns.models import Entry, Seat
from campaigns.web.auth import as_seat

COOKIE = "toughluck_accepted"


def accepted(form: OnceForm, response: HttpResponse) -> HttpResponse:
    """Add a cookie with the form's idempotency key to the response, for `drafts.js` to read.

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


LONGEST_FILE_STEM = 230  # in bytes; with its ending, a file's name may have 255


def done(entry: Entry | None = None) -> HttpResponse:
    """Return an empty 204 response. The changes reach the page through its event stream."""
    return HttpResponse(status=204, headers={"Entry": entry.number} if entry else {})


def as_download(name: str, ending: str) -> dict[str, str]:
    """Return the Content-Disposition header for a download, with a portable file name."""
    filename = (_file_stem(name) or "toughluck") + ending
    return {"Content-Disposition": content_disposition_header(True, filename) or ""}


def _file_stem(name: str) -> str:
    """Return a name's words in lower case, joined by hyphens.

    Django's `slugify` drops combining marks, which are the vowels of many scripts.
    """
    kept = ""
    for each in unicodedata.normalize("NFC", name).lower():
        accent = unicodedata.category(each).startswith("M") and kept[-1:] not in ("", "-")
        if each.isspace():
            kept += "-"
        elif each.isalnum() or each in "-_" or (accent and not "\ufe00" <= each <= "\ufe0f"):
            kept += each
    stem = re.sub("-+", "-", kept).encode()[:LONGEST_FILE_STEM].decode(errors="ignore")
    return stem.strip("-_")


def to_sheet(seat: Seat, character_id: int) -> HttpResponse:
    return redirect(as_seat(seat, reverse("sheet", args=[seat.campaign_id, character_id])))
