"""Importing and exporting the notebook as Markdown files."""

from django.http import Http404, HttpRequest, HttpResponse


def import_notebook(request: HttpRequest, campaign_id: int) -> HttpResponse:
    raise Http404


def export_notebook(request: HttpRequest, campaign_id: int) -> HttpResponse:
    raise Http404
