"""A ready campaign for each game, each from the module named after the game's key."""

from importlib import import_module
from importlib.util import find_spec

from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.urls import reverse

from campaigns.models import Campaign
from rules.registry import GAMES


def demo_links() -> list[tuple[str, str]]:
    """Add the demos that are missing; return a label and a path for each of their first seats."""
    links = []
    for game in GAMES.values():
        if not find_spec(f"{__name__}.{game.key}"):
            continue
        scenario = import_module(f"{__name__}.{game.key}")
        with transaction.atomic():
            # Servers that start together have no campaign to lock yet, so they queue on this row.
            ContentType.objects.select_for_update().get(app_label="campaigns", model="campaign")
            campaign = Campaign.objects.filter(demo=game.key).first() or scenario.stage()
        # Whoever joined by invitation afterwards keeps their link to themselves.
        for seat in campaign.seats.all()[: 1 + len(scenario.CAST)]:
            if seat.removed or seat.user_id:
                continue
            label = f"GM ({game.title})" if seat.gm else f"{seat.name} ({game.title})"
            links.append((label, reverse("take-seat", args=[seat.token])))
    return links
