"""Creating and editing a page, its pictures, its earlier versions and the bin."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec import structs
from msgspec.inspect import type_info

from campaigns import pictures
from campaigns.forms import idempotency_key
from campaigns.notebook import editing, kinds, notes, pages
from campaigns.notebook.models import Relation
from campaigns.notebook.rendering import render_field
from campaigns.notebook.views import presenting
from campaigns.notebook.views.forms import DetailsForm, GroupForm, KindForm, TitleForm, kinds_for
from campaigns.notebook.views.responses import go_to, page_or_404, respond
from campaigns.rights import demand_participant
from campaigns.views.sessions import today_of
from campaigns.web import queue
from campaigns.web.auth import gm_seat_at, seat_at
from campaigns.web.fields import read_form, read_value
from campaigns.web.responses import done
from rules.parts import LONGEST_NAME

FIELD_NAMES = {"text": "For its readers", "secret": "Only for the GM", "learned": "Learned in play"}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@ensure_csrf_cookie
def new(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    demand_participant(seat)
    if request.method != "POST":
        choices = kinds_for(seat)
        chosen = next((each for each in choices if each.key == request.GET.get("kind")), kinds.NOTE)
        title = request.GET.get("title", "")[:LONGEST_NAME]
        return respond(request, seat, "new", {"kinds": choices, "chosen": chosen, "title": title})
    kind = read_form(KindForm(request.POST))["kind"]
    title, details = read_form(TitleForm(request.POST))["title"], {}
    if kind is kinds.DIARY:
        details = {"date": (today_of(request) or timezone.localdate()).isoformat()}
    page = pages.create(seat, kind, title, key=idempotency_key(request), stored_details=details)
    return go_to(request, seat, "edit-page", page.pk)


@require_POST
def open_notes(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat, topic = seat_at(request, campaign_id), request.POST.get("topic", "")
    page = notes.notes_page(seat, f"seat-{seat.pk}" if topic == "private" else topic)
    return go_to(request, seat, "edit-page", page.pk)


@require_safe
@never_cache
@ensure_csrf_cookie
def edit(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    page = page_or_404(seat, page_id)
    fields = [field for field in kinds.TEXTS if editing.may_write(seat, page, field)]
    if not fields:
        raise PermissionDenied("That page is not yours to change.")
    context: dict[str, Any] = {
        "face": presenting.face_of(page, seat.actor),
        "private": page.private,
        "communal": page.communal,
        "texts": [
            {
                "field": field,
                "name": "Text" if page.by_players and field == "text" else FIELD_NAMES[field],
                "source": getattr(page, field),
                "html": render_field(page, field, seat.actor),
                "warnings": presenting.other_names_in(campaign_id, getattr(page, field))
                if seat.gm and field != "secret" and not page.private
                else [],
            }
            for field in fields
            if (field != "learned" or page.learned)
            and (field != "secret" or page.secret or not page.private)
        ],
    }
    if pages.owns(seat, page):
        context |= {"owns": True, "details": DetailsForm(page.details)}
    if seat.gm and not page.by_players:
        context["page"] = page
        context["kinds"] = [each for each in kinds_for(seat) if each is not kinds.DIARY]
    return respond(request, seat, "edit", context)


@require_POST
def rename(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    title = read_form(TitleForm(request.POST))["title"]
    return done(pages.rename(seat, page_id, title, idempotency_key(request)))


@require_POST
def set_kind(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    kind = read_form(KindForm(request.POST))["kind"]
    return done(pages.set_kind(gm, page_id, kind, idempotency_key(request)))


@require_POST
def set_details(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    old = pages.owned_page(seat, page_id).details
    details = structs.replace(old, **read_form(DetailsForm(old, request.POST)))
    return done(pages.set_details(seat, page_id, details, idempotency_key(request)))


@require_POST
def place_scene(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    group = read_form(GroupForm(request.POST))["group"]
    before = read_value(type_info(int | None), request.POST.get("before", ""))
    return done(pages.place_scene(gm, page_id, group, before, idempotency_key(request)))


@require_POST
def point(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    """Point a clue to a conclusion, or with `remove` stop it from pointing there."""
    gm = gm_seat_at(request, campaign_id)
    target = read_value(type_info(int), request.POST.get("conclusion", ""))
    role, count = Relation.Role.POINTS_TO, int("remove" not in request.POST)
    return done(pages.relate(gm, page_id, role, target, count, idempotency_key(request)))


@queue.slow
@require_POST
def set_picture(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    pages.owned_page(seat, page_id)  # before the work of decoding
    content = None if "remove" in request.POST else pictures.uploaded(request, pictures.PAGE_SIDE)
    with pictures.saving(campaign_id, content) as name:
        return done(pages.set_picture(seat, page_id, name))


@queue.slow
@require_POST
def attach_picture(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    """Store a picture for one of a page's texts, and return the Markdown that places it."""
    seat, field = seat_at(request, campaign_id), request.POST.get("field", "")
    editing.writable_page(seat, page_id, field if field in kinds.TEXTS else "text")
    with pictures.saving(campaign_id, pictures.uploaded(request, pictures.PAGE_SIDE)) as name:
        editing.attach(seat, page_id, field, name)
    return JsonResponse({"markdown": f"![[{name}.webp]]"})


@require_safe
@never_cache
@ensure_csrf_cookie
def versions(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    page = page_or_404(seat, page_id)
    kept = editing.versions_for(seat, page)
    wanted = read_value(type_info(int | None), request.GET.get("version", ""))
    rows = kept.values_list("pk", "field", "replaced", "replaced_by__name")
    context = {
        "face": {"id": page.pk, "title": page.title},
        "versions": [(pk, FIELD_NAMES[field], at, by) for pk, field, at, by in rows],
        "chosen": (kept.filter(pk=wanted) if wanted else kept).values("pk", "text").first(),
    }
    return respond(request, seat, "versions", context)


@require_POST
def restore_version(
    request: HttpRequest, campaign_id: int, page_id: int, version_id: int
) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    editing.restore_version(seat, page_id, version_id, idempotency_key(request))
    return go_to(request, seat, "page", page_id)


@require_POST
def put_in_bin(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    pages.put_in_bin(seat, page_id, idempotency_key(request))
    return go_to(request, seat, "notebook-bin")


@require_POST
def restore(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    pages.restore(seat, page_id, idempotency_key(request))
    return go_to(request, seat, "page", page_id)


@require_POST
def purge(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    return done(pages.purge(seat_at(request, campaign_id), page_id, idempotency_key(request)))
