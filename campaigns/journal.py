"""The one path for writes: lock the campaign, check the key, append an entry, announce it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from django.db import transaction

from campaigns.models import Campaign, Entry, Seat
from rules.audience import EVERYONE, Audience
from rules.changes import plain
from rules.turn import Line

# Called after the commit, with the campaign's id and the entry's number.
Subscriber = Callable[[int, int], None]

_subscribers: list[Subscriber] = []


def subscribe(subscriber: Subscriber) -> None:
    _subscribers.append(subscriber)


class Repeat(Exception):
    """The key was used before, so this action has already been taken."""

    def __init__(self, entry: Entry) -> None:
        super().__init__(f"Already done, as entry {entry.number}.")
        self.entry = entry


@dataclass
class Action:
    """`campaign` is locked and fresh; changes made to it are saved with the entry."""

    campaign: Campaign
    seat: Seat | None
    key: str

    def __post_init__(self) -> None:
        self._scene = self.campaign.scene

    def record(
        self,
        kind: str,
        lines: Iterable[Line],
        audience: Audience = EVERYONE,
        **columns: object,
    ) -> Entry:
        campaign = self.campaign
        campaign.last_entry += 1
        campaign.save()
        stored_lines = plain(list(lines))
        entry = Entry(
            campaign=campaign,
            number=campaign.last_entry,
            key=self.key,
            kind=kind,
            seat=self.seat,
            scene=self._scene,
            session_id=campaign.session_id,
            stored_lines=stored_lines,
            listed=bool(stored_lines) or columns.get("about") is not None,
            **columns,
        )
        entry.audience = audience
        entry.save()
        for subscriber in _subscribers:
            transaction.on_commit(partial(subscriber, campaign.pk, entry.number))
        return entry


@contextmanager
def action(campaign_id: int, seat: Seat | None, key: str = "") -> Iterator[Action]:
    """Everything written inside commits together, after every earlier action on the campaign."""
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update().get(pk=campaign_id)
        # The exclusion repeats the index's condition, without which SQLite would not use it.
        if key and (earlier := list(campaign.entries.exclude(key="").filter(key=key))):
            raise Repeat(earlier[0])
        yield Action(campaign, seat, key)
