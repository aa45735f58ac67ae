"""The roll history, its statistics and its exports, which share one filter."""

import re
from contextlib import suppress
from datetime import tzinfo
from typing import Any
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from msgspec.inspect import type_info

from campaigns.models import Seat
from campaigns.web import queue
from campaigns.web.auth import as_seat, seat_at
from rolls import charts, export, statistics
from rolls.filters import BY_RESULT, RollFilter
from rolls.history import PAGE, Historian
from rules.refusal import Reason, Refusal
from table import statistics_context
from table.forms import read_value
from table.views.showing import as_download, show_desk

ZONE_COOKIE = "toughluck_zone"
_ZONE_NAME = re.compile(r"[A-Z][\w+-]*(/[A-Z][\w+-]*){0,2}", re.ASCII)


def zone_of(request: HttpRequest) -> tzinfo:
    """The browser's, as any page of a table has left it."""
    name = request.COOKIES.get(ZONE_COOKIE, "")
    # ZoneInfo takes a name for a path or a package, and fails in as many ways as those can.
    if _ZONE_NAME.fullmatch(name):
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(name)
    return ZoneInfo("UTC")


def _asked(request: HttpRequest, campaign_id: int) -> tuple[Seat, RollFilter]:
    seat = seat_at(request, campaign_id)
    return seat, RollFilter(request.GET, seat.campaign, seat.actor, zone_of(request))


def _query(seat: Seat, chosen: dict[str, Any]) -> str:
    return urlencode(chosen if seat.gm else chosen | {"seat": seat.pk})


def _show(
    request: HttpRequest, seat: Seat, asked: RollFilter, view: str, context: dict[str, Any]
) -> HttpResponse:
    chosen = asked.chosen
    context |= {
        "view": view,
        "form": asked.form,
        "zone": asked.zone,
        "by_result": chosen.keys() & set(BY_RESULT),
        "query": _query(seat, chosen),
        "whose": asked.names.get(int(chosen.get("character", 0))),
        "narrowed": [
            (words, _query(seat, {key: each for key, each in chosen.items() if key != name}))
            for name, words in asked.in_words().items()
        ],
    }
    with timezone.override(asked.zone):
        status = 200 if asked.is_valid() else 422
        return show_desk(request, seat, f"rolls/{view}.html", context, status)


@require_safe
@never_cache
@ensure_csrf_cookie
def history(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat, asked = _asked(request, campaign_id)
    before = None
    with suppress(Refusal):  # a mangled link opens at the newest
        before = read_value(type_info(int | None), request.GET.get("before", ""))
    # One more than a page, whose headings end this one: so the next page needs none to start with.
    accounts = Historian(seat.campaign, seat.actor).newest(asked.rolls, PAGE + 1, before)
    continued = bool(getattr(request, "htmx", False))
    rows = [
        {
            "account": each,
            "new_session": each.session != last.session if last else not continued,
            "new_scene": (each.session, each.scene) != (last.session, last.scene)
            if last
            else not continued,
        }
        for last, each in zip([None, *accounts], accounts, strict=False)
    ]
    context = {
        "rows": rows,
        "page": PAGE,
        "before": before is not None,
        "mixed": len(seat.campaign.options) > 1,
        "older": _query(seat, asked.chosen | {"before": accounts[PAGE - 1].roll.id})
        if accounts[PAGE:]
        else "",
    }
    if not continued:
        return _show(request, seat, asked, "history", context)
    context |= {"campaign_id": campaign_id, "as_seat": as_seat(seat, ""), "seat": seat}
    with timezone.override(asked.zone):
        return render(request, "rolls/history.html#rows", context)


@queue.slow
@require_safe
@never_cache
@ensure_csrf_cookie
def statistics_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat, asked = _asked(request, campaign_id)
    context = statistics_context.context(asked) if asked.is_valid() else {}
    return _show(request, seat, asked, "statistics", context)


@queue.slow
@require_safe
@never_cache
@ensure_csrf_cookie
def fairness(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat, asked = _asked(request, campaign_id)
    throws = statistics.throws(asked.whatever_the_result)
    context = {"throws": throws, "dice": [charts.faces(trial) for trial in throws.trials]}
    return _show(request, seat, asked, "fairness", context)


@queue.slow
@require_safe
@never_cache
def download(request: HttpRequest, campaign_id: int, kind: str) -> StreamingHttpResponse:
    seat, asked = _asked(request, campaign_id)
    if not asked.is_valid():
        name, errors = next(iter(asked.errors.items()))
        raise Refusal(Reason.INVALID, f"{asked.form[name].label}: {errors[0]}")
    campaign = seat.campaign
    batches = Historian(campaign, seat.actor).oldest_first(asked.rolls)
    if kind == "csv":
        content, media = export.as_csv(batches, asked.zone), "text/csv; charset=utf-8"
    else:
        content, media = export.as_json(batches, campaign.name, asked.zone), "application/json"
    headers = as_download(campaign.name, f"-rolls.{kind}")
    return StreamingHttpResponse(content, content_type=media, headers=headers)
