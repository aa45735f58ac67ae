"""Which seats the GM sees as here, in this process and in the others.

Pause is anonymous, so presence must not show who has just picked up a phone. A seat therefore stays
here while its phone sleeps, and an arrival is shown late, and never around a pause.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import suppress
from datetime import timedelta

from django.db import Error, close_old_connections
from django.utils import timezone
from msgspec import Struct

from campaigns.models import Campaign, Entry, Seat
from rules.audience import Circle

# A campaign's id and a seat's.
Sitter = tuple[int, int]

# A process that dies says nothing, so whatever is not repeated within this many beats is dropped.
BEATS_REMEMBERED = 4

STAY_SECONDS = 30 * 60.0  # after a seat last opened a stream, as a page does every 5 minutes
ARRIVAL_SECONDS = 20.0
QUIET_AFTER_PAUSE = timedelta(minutes=10)
JUST_NOW = timedelta(minutes=1)


def just_acted(seat: Seat) -> bool:
    """Return whether the GM's log has a fresh entry by this seat, such as its joining."""
    recent = Entry.objects.filter(campaign=seat.campaign_id, at__gte=timezone.now() - JUST_NOW)
    return recent.filter(seat=seat, listed=True).exclude(circle=Circle.NOBODY).exists()


def paused_lately(campaign_id: int) -> bool:
    close_old_connections()
    recent = Entry.objects.filter(campaign=campaign_id, at__gte=timezone.now() - QUIET_AFTER_PAUSE)
    return (
        Campaign.objects.filter(pk=campaign_id, paused=True).exists()
        or recent.filter(kind="resume").exists()
    )


class Presence:
    """The seats that count as here. `seats_at` suits any thread, the rest only the event loop.

    `on_change` is called with a campaign's id. Queries run on `executor`.
    """

    def __init__(self, executor: Executor, on_change: Callable[[int], None]) -> None:
        self._executor, self._on_change = executor, on_change
        self._expiries: dict[int, dict[int, asyncio.TimerHandle]] = {}  # by campaign, then seat
        self._arriving: dict[Sitter, asyncio.Task[None]] = {}
        self._elsewhere: dict[int, frozenset[int]] = {}
        self._shown: dict[int, frozenset[int]] = {}

    def seats_at(self, campaign_id: int) -> frozenset[int]:
        return self._shown.get(campaign_id, frozenset())

    def local(self) -> set[Sitter]:
        """Return those who are here through this process."""
        return {(campaign, seat) for campaign, seats in self._expiries.items() for seat in seats}

    def notice(self, sitter: Sitter, *, at_once: bool) -> None:
        """Take note that a seat has opened a stream."""
        if at_once or sitter[1] in self.seats_at(sitter[0]):
            self._keep(*sitter)
        elif sitter not in self._arriving:
            self._arriving[sitter] = asyncio.create_task(self._arrive(*sitter))

    def see_elsewhere(self, seats_by_campaign: Mapping[int, frozenset[int]]) -> None:
        for campaign_id, seats in seats_by_campaign.items():
            self._elsewhere[campaign_id] = seats
            self._update(campaign_id)

    async def _arrive(self, campaign_id: int, seat: int) -> None:
        """Show an arrival after a delay. One that is held back is noticed at its next stream."""
        try:
            await asyncio.sleep(ARRIVAL_SECONDS)
            loop = asyncio.get_running_loop()
            with suppress(Error):
                if not await loop.run_in_executor(self._executor, paused_lately, campaign_id):
                    self._keep(campaign_id, seat)
        finally:
            del self._arriving[campaign_id, seat]

    def _keep(self, campaign_id: int, seat: int) -> None:
        expiries = self._expiries.setdefault(campaign_id, {})
        if seat in expiries:
            expiries[seat].cancel()
        loop = asyncio.get_running_loop()
        expiries[seat] = loop.call_later(STAY_SECONDS, self._expire, campaign_id, seat)
        self._update(campaign_id)

    def _expire(self, campaign_id: int, seat: int) -> None:
        del self._expiries[campaign_id][seat]
        self._update(campaign_id)

    def _update(self, campaign_id: int) -> None:
        before = self.seats_at(campaign_id)
        own, others = self._expiries.get(campaign_id, ()), self._elsewhere.get(campaign_id, ())
        self._shown[campaign_id] = now = frozenset({*own, *others})
        if not now:
            for kept in (self._expiries, self._elsewhere, self._shown):
                kept.pop(campaign_id, None)
        if now != before:
            self._on_change(campaign_id)


class Report(Struct, frozen=True, omit_defaults=True):
    """What one process tells the rest. One that is `new` wants to hear from them all at once."""

    sender: str
    here: list[Sitter] = []
    gone: list[Sitter] = []
    beat: bool = False
    new: bool = False


class Elsewhere:
    """Time passes in beats, so that no two machines' clocks need to agree."""

    def __init__(self) -> None:
        self._beat = 0
        # By campaign, the beat in which each sender last named each seat.
        self._named: defaultdict[int, dict[tuple[str, int], int]] = defaultdict(dict)

    def hear(self, report: Report) -> dict[int, frozenset[int]]:
        """Return who is now at each campaign that the report names."""
        for campaign, seat in report.here:
            self._named[campaign][report.sender, seat] = self._beat
        for campaign, seat in report.gone:
            self._named[campaign].pop((report.sender, seat), None)
        return self._seats_at({campaign for campaign, _ in (*report.here, *report.gone)})

    def age(self) -> dict[int, frozenset[int]]:
        """Let a beat pass. Return who is now at each campaign that has lost somebody."""
        self._beat += 1
        forgotten = [
            (campaign, who)
            for campaign, named in self._named.items()
            for who, beat in named.items()
            if self._beat - beat >= BEATS_REMEMBERED
        ]
        for campaign, who in forgotten:
            del self._named[campaign][who]
        return self._seats_at({campaign for campaign, _ in forgotten})

    def _seats_at(self, campaigns: set[int]) -> dict[int, frozenset[int]]:
        found = {each: frozenset(seat for _, seat in self._named[each]) for each in campaigns}
        for campaign, seats in found.items():
            if not seats:
                del self._named[campaign]
        return found
