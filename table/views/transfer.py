"""Exporting and importing a character or a whole campaign, and importing an adventure."""

import re
from collections.abc import Iterator

import msgspec
from django import forms
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.forms import OnceForm
from campaigns.journal import Repeat
from campaigns.web import queue
from campaigns.web.auth import as_seat, founding_account, gm_seat_at, seat_at
from campaigns.web.pages import render_page
from campaigns.web.responses import as_download, to_sheet
from characters.access import character_for
from rules.refusal import Refusal
from table.render.screens import LivePage
from table.transfer import character, character_export, character_file, schema
from table.transfer.adventure import reading, starting
from table.transfer.archive import exporting as archive_export
from table.transfer.archive import importing as archive_import
from table.transfer.progress import Reporter, forget_import, progress_of, remember_import
from table.views.screens import screen_for


class FileForm(OnceForm):
    file = forms.FileField(
        label="The file",
        error_messages={"required": "Choose a file first.", "empty": "That file is empty."},
    )

    def __init__(self, request: HttpRequest, accept: str, most_bytes: int) -> None:
        sent = request.method == "POST"
        super().__init__(request.POST if sent else None, request.FILES if sent else None)
        self.fields["file"].widget.attrs |= {"accept": accept, "data-most": most_bytes}


@queue.slow
@require_safe
@never_cache
def export_character(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    character_for(seat, character_id)
    name, content = character_export.export(seat.campaign, character_id)
    return HttpResponse(content, "application/json", headers=as_download(name, ".json"))


@queue.slow
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@ensure_csrf_cookie
def import_character(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    screen_for(seat, LivePage.LOBBY)
    form = FileForm(request, ".json,application/json", character_file.MOST_BYTES)
    if form.is_valid():
        file, key = form.cleaned_data["file"], form.cleaned_data["key"]
        try:
            made = character.import_character(
                seat, file.name, file.read(character_file.MOST_BYTES + 1), key
            )
        except Repeat:
            return redirect(as_seat(seat, seat.campaign.get_absolute_url()))
        except Refusal as refusal:
            form.add_error(None, f"Nothing was imported. {refusal}")
        else:
            return to_sheet(seat, made.pk)
    context = {"form": form, "layout": "campaigns/page.html"}
    return render_page(request, seat, "table/import.html", context, 422 if form.is_bound else 200)


@queue.slow
@require_safe
@never_cache
def export_campaign(request: HttpRequest, campaign_id: int) -> StreamingHttpResponse:
    gm = gm_seat_at(request, campaign_id)
    reporter = Reporter(_progress_token(request))
    with reporter.reporting_errors():
        reporter.report("Checking the campaign's size")
        archive_export.demand_importable(gm)

    def content() -> Iterator[bytes]:
        with reporter.reporting_errors():
            yield from archive_export.archive_for(gm, reporter)
        reporter.finish()

    headers = as_download(gm.campaign.name, ".toughluck.zip")
    return StreamingHttpResponse(content(), content_type="application/zip", headers=headers)


@queue.slow
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    user = founding_account(request)
    form = FileForm(request, ".zip,application/zip", schema.MOST_BYTES)
    if form.is_valid():
        file, key = form.cleaned_data["file"], form.cleaned_data["key"]
        reporter = Reporter(token := _progress_token(request))
        remember_import(user.pk, token)
        try:
            with reporter.reporting_errors():
                url = _import_zip(user, file, key, reporter)
        except Refusal as refusal:
            form.add_error(None, f"Nothing was imported. {refusal}")
        else:
            forget_import(user.pk)
            reporter.finish(url)
            return redirect(url)
    context = {"form": form, "layout": "base.html"}
    return render(request, "table/import.html", context, status=422 if form.is_bound else 200)


def _import_zip(user: User, upload: "UploadedFile[bytes]", key: str, reporter: Reporter) -> str:
    """Import an archive or an adventure, and return the address of the page to open next."""
    name, file = upload.name or "", upload.file
    assert file is not None
    reporter.report("Reading the file")
    if reading.is_in_zip(file):
        reporter.report("Setting up the adventure")
        return starting.start_uploaded(user, name, file, key).campaign.get_absolute_url()
    seat = archive_import.import_archive(user, name, file, key, reporter)
    return reverse("seating", args=[seat.campaign_id]) + "?imported"


@require_safe
@never_cache
def report_progress(request: HttpRequest) -> JsonResponse:
    """Return an export's or an import's progress. Only its user's pages have the token."""
    return JsonResponse(msgspec.to_builtins(progress_of(_progress_token(request))))


def _progress_token(request: HttpRequest) -> str:
    token = request.GET.get("progress", "")
    return token if re.fullmatch("[0-9a-f]{32}", token) else ""
