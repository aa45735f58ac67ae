"""Reading the notebook: its lists, a page, and the titles that complete a link."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from msgspec.inspect import type_info

from campaigns.models import Seat
from campaigns.notebook import clues, editing, kinds, pages, recaps, sharing
from campaigns.notebook.index import links
from campaigns.notebook.models import Page, PageQuerySet, Relation
from campaigns.notebook.rendering import render_field, render_text
from campaigns.notebook.views import listing, presenting
from campaigns.notebook.views.responses import in_drawer, page_or_404, respond
from campaigns.web.auth import seat_at
from campaigns.web.fields import read_value
from rules.parts import LONGEST_NAME

MOST_MENTIONS = 30
MOST_CONCLUSIONS = 8


@require_safe
@never_cache
@ensure_csrf_cookie
def front(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    context: dict[str, Any] = {"newest": listing.at_hand(campaign_id, seat.actor)}
    if seat.gm:
        context["conclusions"] = _progress(_conclusions(seat))
    return respond(request, seat, "front", context)


@require_safe
@never_cache
@ensure_csrf_cookie
def section(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    if key not in listing.SECTIONS:
        raise Http404
    start = _start(request)
    whole = listing.whole_section(campaign_id, seat.actor, key, start)
    context = {"whole": whole, **_paging(start, more=whole.more)}
    if seat.gm and whole.kind is kinds.SCENE:
        context["scenes"] = _with_steps(whole.pages)
        context["groups"] = sorted({each.group for each in whole.pages} - {""})
    return respond(request, seat, "section", context)


def _with_steps(scenes: list[listing.Listed]) -> list[dict[str, Any]]:
    """Return each scene with the group, and the scene before which, that a step takes it to.

    A step past the end of its group takes it into the neighbouring group.
    """
    rows = []
    for at, scene in enumerate(scenes):
        row: dict[str, Any] = {"scene": scene}
        if at:
            above = scenes[at - 1]
            row["up"] = (above.group, above.id if above.group == scene.group else "")
        if later := scenes[at + 1 : at + 3]:
            passed = later[1:] if later[0].group == scene.group else later
            row["down"] = (later[0].group, passed[0].id if passed else "")
        rows.append(row)
    return rows


@require_safe
@never_cache
@ensure_csrf_cookie
def binned(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat, start = seat_at(request, campaign_id), _start(request)
    found = seat.campaign.pages.visible_to(seat.actor, binned=True).order_by("-binned")
    rows = listing.listed(found[start : start + listing.IN_A_WHOLE_SECTION + 1], seat.actor)
    context = _paging(start, more=len(rows) > listing.IN_A_WHOLE_SECTION)
    return respond(request, seat, "bin", context | {"binned": rows[: listing.IN_A_WHOLE_SECTION]})


def _start(request: HttpRequest) -> int:
    return read_value(type_info(int | None), request.GET.get("from", "")) or 0


def _paging(start: int, *, more: bool) -> dict[str, Any]:
    step = listing.IN_A_WHOLE_SECTION
    return {"earlier": str(max(0, start - step)) if start else "", "later": more and start + step}


@require_safe
@never_cache
@ensure_csrf_cookie
def page(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    page, viewer = page_or_404(seat, page_id), seat.actor
    mentions = links.mentioning(page, viewer).order_by("title")[: MOST_MENTIONS + 1]
    mentioned = listing.listed(mentions, viewer)
    context = {
        "face": presenting.face_of(page, viewer),
        "readers": _readers_in_words(seat, page),
        "met": presenting.first_appearance(page, viewer),
        "author": page.author and page.author.name,
        "mine": page.author_id == seat.pk,
        "private": page.private,
        "owns": pages.owns(seat, page),
        "edits": seat.gm or editing.may_write(seat, page, "text"),
        "mentions": mentioned[:MOST_MENTIONS],
        "recaps": [(each.heading, each.number) for each in recaps.mentioning(page, viewer)],
        "more_mentions": len(mentioned) > MOST_MENTIONS,
        **_comments(seat, page),
    }
    if seat.gm:
        context |= _for_the_gm(seat, page, drawer=in_drawer(request))
    return respond(request, seat, "page", context)


def _readers_in_words(seat: Seat, page: Page) -> str:
    """Return who may read a page. A player is not told who else has it."""
    if page.private:
        return "private"
    readers = sharing.readers_of(page)
    if None in readers:
        return "shared with the table" if page.by_players else "known to everybody"
    if not seat.gm:
        return "shown to you"
    names = [each.name for each in seat.campaign.seats.filter(removed=False) if each.pk in readers]
    return f"known to {', '.join(names)}" if names else ""


def _comments(seat: Seat, page: Page) -> dict[str, Any]:
    rows = list(page.comments.visible_to(seat.actor).select_related("seat").order_by("pk"))
    own = {each.private: each.text for each in rows if each.seat_id == seat.pk}
    writes = seat.plays and not editing.may_write(seat, page, "text")
    return {
        "comments": [
            (each.seat.name, render_text(page.campaign_id, each.text, seat.actor))
            for each in rows
            if not each.private
        ],
        "own_comments": writes and {"private": own.get(True, ""), "party": own.get(False, "")},
    }


def _for_the_gm(gm: Seat, page: Page, *, drawer: bool) -> dict[str, Any]:
    context: dict[str, Any] = {
        "page": page,
        "secret": render_field(page, "secret", gm.actor),
        "other_names": links.other_names(page),
        "traits": getattr(page.details, "traits", ()),
        "reveals": editing.may_write(gm, page, "learned"),
    }
    if page.declared is kinds.CONCLUSION:
        context["progress"] = clues.progress_of([page])[0]
    elif page.declared is kinds.CLUE:
        targets = page.relations.filter(role=Relation.Role.POINTS_TO).values("target")
        context["points_to"] = _progress(_conclusions(gm).filter(pk__in=targets), MOST_MENTIONS)
        others = _conclusions(gm).exclude(pk__in=targets).values_list("pk", "title")
        context["other_conclusions"] = others[: listing.IN_A_WHOLE_SECTION]
    elif not drawer:
        context["conclusions"] = _progress(_conclusions(gm))
    return context


def _conclusions(gm: Seat) -> PageQuerySet:
    found = gm.campaign.pages.visible_to(gm.actor).filter(kind=kinds.CONCLUSION.key)
    return found.order_by("-updated")


def _progress(conclusions: PageQuerySet, most: int = MOST_CONCLUSIONS) -> list[clues.Progress]:
    return clues.progress_of(list(conclusions.without_texts()[:most]))


@require_safe
@never_cache
def complete(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    typed = request.GET.get("q", "").replace("\0", "")[:LONGEST_NAME]
    found = [
        {"id": page.pk, "title": page.title, "kind": page.declared.label}
        for page in links.complete(seat, typed)
    ]
    return JsonResponse({"pages": found})
