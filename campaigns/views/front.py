"""The front page, which lists the browser's campaigns."""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.web.auth import seats_held


@require_safe
@never_cache
def front_page(request: HttpRequest) -> HttpResponse:
    seats = list(seats_held(request).order_by("-campaign", "pk").prefetch_related("characters"))
    gm_tables = [seat.campaign_id for seat in seats if seat.gm]
    rows = [
        (seat, "" if seat.gm and gm_tables.count(seat.campaign_id) == 1 else f"?seat={seat.pk}")
        for seat in seats
    ]
    context = {
        "tables": [row for row in rows if not row[0].campaign.archived],
        "archived": [row for row in rows if row[0].campaign.archived],
        "unclaimed": not User.objects.filter(is_superuser=True).exists(),
    }
    return render(request, "campaigns/front.html", context)
