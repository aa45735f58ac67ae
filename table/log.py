"""Reading the journal for the log."""

from collections.abc import Collection

from django.db.models import QuerySet

from campaigns.models import Campaign, Entry
from campaigns.prepared import Prepared
from campaigns.secrecy import GuardedQuerySet
from rules.audience import Actor

PAGE = 30
FEW = 8  # up to this many entries by number have a prepared query, one for each count
_NOT_DRAWN = ("words", *(f"roll__{c}" for c in ("words", "traits", "stored_odds", "stored_falls")))


def entries_of(campaign: Campaign) -> GuardedQuerySet[Entry]:
    """Newest first, and none newer than this reading of the campaign."""
    return _up_to(campaign.pk, campaign.last_entry)


def _up_to(campaign: int, last: int) -> GuardedQuerySet[Entry]:
    entries = Entry.objects.filter(campaign=campaign, number__lte=last)
    return entries.select_related("roll").defer(*_NOT_DRAWN).order_by("-number")


def page_of(campaign: Campaign, viewer: Actor, before: int | None = None) -> list[Entry]:
    last = campaign.last_entry if before is None else min(campaign.last_entry, before - 1)
    return _page(campaign.pk, last, viewer.seat, viewer.gm)


def since(campaign: Campaign, cursor: int) -> list[Entry]:
    return _since(campaign.pk, campaign.last_entry, cursor) if cursor < campaign.last_entry else []


def numbered(campaign: Campaign, numbers: Collection[int]) -> list[Entry]:
    if len(numbers) > FEW:
        return list(entries_of(campaign).filter(number__in=numbers))
    return _numbered(campaign.pk, campaign.last_entry, tuple(numbers)) if numbers else []


@Prepared
def _page(campaign: int, last: int, seat: int, gm: bool) -> QuerySet[Entry]:
    return _up_to(campaign, last).visible_to(Actor(seat, gm)).filter(listed=True)[:PAGE]


@Prepared
def _since(campaign: int, last: int, cursor: int) -> QuerySet[Entry]:
    return _up_to(campaign, last).filter(number__gt=cursor)


@Prepared
def _numbered(campaign: int, last: int, numbers: tuple[int, ...]) -> QuerySet[Entry]:
    return _up_to(campaign, last).filter(number__in=numbers)
