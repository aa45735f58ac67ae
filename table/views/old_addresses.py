"""The addresses of handouts, prepared scenes and notes, which now act on the notebook's pages.

An id in one is an old handout's or plan's, or else a page's. Pages are numbered above all of those.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import include, path, reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns import journal, pictures
from campaigns.forms import LineField, idempotency_key
from campaigns.migrations._pages import planned_person
from campaigns.models import Entry, Seat
from campaigns.notebook import editing, kinds, notes, pages, sharing
from campaigns.notebook.models import Page, Relation
from campaigns.rights import demand_gm
from campaigns.services.autosave import Shape, save_merged
from campaigns.web import queue
from campaigns.web.auth import as_seat, gm_seat_at, seat_at
from campaigns.web.fields import LARGEST_ID, MESSAGES, read_form, read_ids, read_text
from campaigns.web.responses import done
from rules.npcs import names_for
from rules.parts import LONGEST_NAME, MOST_ITEMS
from rules.refusal import Reason, Refusal
from table.play import staging
from table.play.store import load_table

FIELD = re.compile(
    r"paper\.(?:note\.(?!premise\Z)(?P<topic>[^.]*)"
    r"|(?P<kind>handout|plan)\.(?P<id>[0-9]{1,9})\.(?P<field>\w+))"
)
_KINDS = {"handout": (kinds.HANDOUT.key, kinds.CLUE.key), "plan": (kinds.SCENE.key,)}
_MISSING = {"handout": "There is no such handout.", "plan": "There is no such prepared scene."}


class TitleForm(forms.Form):
    title = LineField(max_length=LONGEST_NAME, error_messages=MESSAGES)
    clue = forms.BooleanField(required=False)


class NpcForm(forms.Form):
    name = LineField(max_length=LONGEST_NAME, error_messages=MESSAGES)
    notes = LineField(max_length=1000, required=False, error_messages=MESSAGES)


class PlayForm(forms.Form):
    scene = forms.IntegerField(min_value=0, max_value=LARGEST_ID)
    ending = forms.BooleanField(required=False)


def _page_id(seat: Seat, kind: str, number: int) -> int:
    """Return the page that an old address means. The caller must check who may read it."""
    old = notes.with_key(seat.campaign_id, f"{kind}-{number}")
    for found in (old, seat.campaign.pages.filter(id=number, kind__in=_KINDS[kind])):
        if page_id := found.values_list("pk", flat=True).first():
            return page_id
    raise Refusal(Reason.MISSING, _MISSING[kind])


@require_safe
def library(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat, url = seat_at(request, campaign_id), reverse("notebook", args=[campaign_id])
    if re.fullmatch("[0-9]{1,9}", first := request.GET.get("from", "")):
        with suppress(Refusal):
            url = pages.page_for(seat, _page_id(seat, "handout", int(first))).get_absolute_url()
    return redirect(as_seat(seat, url))


@require_safe
def prep(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm_seat_at(request, campaign_id)
    return redirect("notebook", campaign_id)


@require_POST
def add(request: HttpRequest, campaign_id: int, kind: kinds.Kind) -> HttpResponse:
    gm, sent = gm_seat_at(request, campaign_id), read_form(TitleForm(request.POST))
    kind = kinds.CLUE if kind is kinds.HANDOUT and sent["clue"] else kind
    pages.create(gm, kind, sent["title"], key=idempotency_key(request))
    return done()


def _on_a(kind: str, act: Callable[..., Entry | None]) -> Callable[..., HttpResponse]:
    """Return a view that calls `act` with the request, the GM and the page's id."""

    @require_POST
    def view(request: HttpRequest, campaign_id: int, number: int, **more: int) -> HttpResponse:
        gm = gm_seat_at(request, campaign_id)
        return done(act(request, gm, _page_id(gm, kind, number), **more))

    return view


def _show(request: HttpRequest, gm: Seat, page_id: int) -> None:
    seats = None if "everybody" in request.POST else read_ids(request.POST, "seats")
    sharing.show(gm, page_id, seats, idempotency_key(request))


def _take_back(request: HttpRequest, gm: Seat, page_id: int) -> None:
    """Take a handout back from these seats, and from all who have it only as everybody does."""
    if seats := set(read_ids(request.POST, "seats")):
        named = sharing.readers_of(pages.page_for(gm, page_id))
        seats |= {seat.pk for seat in gm.campaign.seats.all() if seat.pk not in named}
    sharing.take_back(gm, page_id, seats, idempotency_key(request))


def _set_picture(request: HttpRequest, gm: Seat, page_id: int) -> None:
    content = None if "remove" in request.POST else pictures.uploaded(request, pictures.PAGE_SIDE)
    with pictures.saving(gm.campaign_id, content) as name:
        pages.set_picture(gm, page_id, name)


def _delete(request: HttpRequest, gm: Seat, page_id: int) -> None:
    pages.put_in_bin(gm, page_id, idempotency_key(request))


def _add_npc(request: HttpRequest, gm: Seat, page_id: int) -> None:
    sent = read_form(NpcForm(request.POST))
    with journal.gm_action(gm, idempotency_key(request)) as action:
        scene, table = pages.owned_page(gm, page_id), load_table(action.campaign)
        if scene.relations.count() >= MOST_ITEMS:
            raise Refusal(Reason.LIMIT, f"A prepared scene holds {MOST_ITEMS} kinds of NPC.")
        names_for(table, sent["name"])  # refuses a bad name or count
        fields = staging.starting_fields(gm, table, request.POST.dict())
        columns, count = planned_person(sent["name"], sent["notes"], fields)
        person = pages.create_in(action, kinds.PERSON, **columns)
        scene.relations.create(target=person, role=Relation.Role.PRESENT, count=count)
        action.record_quietly("change-page")


def _drop_npc(request: HttpRequest, gm: Seat, page_id: int, npc: int) -> None:
    with journal.gm_action(gm, idempotency_key(request)) as action:
        scene = pages.owned_page(gm, page_id)
        old = scene.relations.filter(target__legacy_key=f"{scene.legacy_key}-npc-{npc}")
        (old if old.exists() else scene.relations.filter(target__id=npc)).delete()
        action.record_quietly("change-page")


def _play(request: HttpRequest, gm: Seat, page_id: int) -> Entry:
    sent = read_form(PlayForm(request.POST))
    return staging.play_scene(gm, page_id, key=idempotency_key(request), **sent)


def reword(seat: Seat, address: re.Match[str], sent: str, base: str) -> tuple[str, Entry]:
    """Save the field at an address that matches `FIELD`. Return the cleaned text and the entry."""
    if address["kind"] is None:
        text = read_text(Shape(), sent)
        return text, notes.write_plain(seat, address["topic"], text, base)
    demand_gm(seat)
    page_id = _page_id(seat, address["kind"], int(address["id"]))
    match address["kind"], address["field"]:
        case ("handout", "text") | ("plan", "notes"):
            field = "text" if address["kind"] == "handout" else "secret"
            text = read_text(editing.SHAPES[field], sent)
            return text, editing.write(seat, page_id, field, text, base)
        case _, "title":
            text = read_text(shape := Shape(LONGEST_NAME, lines=False, required=True), sent)
            return text, _save(seat, page_id, shape, text, base, str, pages.rename_in)
        case "plan", "traits":
            text = read_text(shape := Shape(2000), sent)
            tidied = ("\n".join(_traits_in(each)) for each in (text, base))
            return text, _save(
                seat, page_id, shape, next(tidied), next(tidied), _traits, _set_traits
            )
    raise Refusal(Reason.INVALID, "That is not a field of this table.")


def _save(
    gm: Seat,
    page_id: int,
    shape: Shape,
    text: str,
    base: str,
    read: Callable[[Page], str],
    store: Callable[[journal.Action, Page, str], None],
) -> Entry:
    return save_merged(
        gm,
        shape,
        text,
        base,
        lambda: read(pages.owned_page(gm, page_id)),
        lambda action, merged: store(action, pages.owned_page(gm, page_id), merged),
    )


def _traits_in(text: str) -> tuple[str, ...]:
    return tuple(
        dict.fromkeys(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    )


def _traits(page: Page) -> str:
    return "\n".join(page.stored_details.get("traits", ()))


def _set_traits(action: journal.Action, page: Page, text: str) -> None:
    traits = _traits_in(text)
    if len(traits) > MOST_ITEMS or any(len(each) > LONGEST_NAME for each in traits):
        raise Refusal(
            Reason.INVALID, f"Keep to {MOST_ITEMS} traits, of {LONGEST_NAME} characters each."
        )
    page.details = kinds.SceneDetails(traits=traits)
    pages.save(action, page)


_of_a_handout = [
    path("show/", _on_a("handout", _show), name="show-handout"),
    path("take-back/", _on_a("handout", _take_back), name="take-back-handout"),
    path("picture/", queue.slow(_on_a("handout", _set_picture)), name="set-handout-picture"),
    path("delete/", _on_a("handout", _delete), name="delete-handout"),
]

_of_a_plan = [
    path("npcs/", _on_a("plan", _add_npc), name="plan-npc"),
    path("npcs/<int:npc>/drop/", _on_a("plan", _drop_npc), name="drop-planned-npc"),
    path("play/", _on_a("plan", _play), name="play-plan"),
    path("delete/", _on_a("plan", _delete), name="delete-plan"),
]

urlpatterns: list[Any] = [
    path("handouts/", library, name="library"),
    path("handouts/new/", add, {"kind": kinds.HANDOUT}, name="add-handout"),
    path("handouts/<int:number>/", include(_of_a_handout)),
    path("prep/", prep, name="prep"),
    path("prep/new/", add, {"kind": kinds.SCENE}, name="add-plan"),
    path("prep/<int:number>/", include(_of_a_plan)),
]
