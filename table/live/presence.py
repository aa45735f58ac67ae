"""Presence: which seats the GM sees as connected, across all processes.

Pause is anonymous, so presence must not reveal who has just picked up a phone. A seat therefore
stays present while its phone sleeps, and an arrival is shown after a delay, and never during or
soon after a pause.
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
SeatKey = tuple[int, int]

# A dead process can't report departures, so a seat expires unless it is reported again within this
# many heartbeats.
BEATS_REMEMBERED = 4

STAY_SECONDS = 30 * 60.0  # since the seat last opened a stream; pages do so every 5 minutes
ARRIVAL_SECONDS = 20.0
QUIET_AFTER_PAUSE = timedelta(minutes=10)
JUST_NOW = timedelta(minutes=1)


def just_acted(seat: Seat) -> bool:
    """Return whether the GM's log has a fresh entry by this seat, such as its joining."""
    recent = Entry.objects.filter(campaign=seat.campaign_id, at__gte=timezone.now() - JUST_NOW)
    return recent.filter(seat=seat, listed=True).exclude(circle=Circle.NOBODY).exists()


def recently_paused(campaign_id: int) -> bool:
    """Return whether the campaign is paused, or was resumed within `QUIET_AFTER_PAUSE`."""
    close_old_connections()
    recent = Entry.objects.filter(campaign=campaign_id, at__gte=timezone.now() - QUIET_AFTER_PAUSE)
    return (
        Campaign.objects.filter(pk=campaign_id, paused=True).exists()
        or recent.filter(kind="resume").exists()
    )


class Presence:
    """The seats that are present in each campaign.

    `seats_at` is thread-safe. Call the other methods only on the event loop. `on_change` is called
    with a campaign's id, and queries run on `executor`.
    """

    def __init__(self, executor: Executor, on_change: Callable[[int], None]) -> None:
        self._executor, self._on_change = executor, on_change
        self._expiries: dict[int, dict[int, asyncio.TimerHandle]] = {}  # by campaign, then seat
        self._arriving: dict[SeatKey, asyncio.Task[None]] = {}
        self._remote: dict[int, frozenset[int]] = {}
        self._shown: dict[int, frozenset[int]] = {}

    def seats_at(self, campaign_id: int) -> frozenset[int]:
        return self._shown.get(campaign_id, frozenset())

    def local(self) -> set[SeatKey]:
        """Return the seats that are present through this process."""
        return {(campaign, seat) for campaign, seats in self._expiries.items() for seat in seats}

    def notice(self, seat_key: SeatKey, *, at_once: bool) -> None:
        """Record that a seat has opened a stream."""
        if at_once or seat_key[1] in self.seats_at(seat_key[0]):
            self._mark_present(*seat_key)
        elif seat_key not in self._arriving:
            self._arriving[seat_key] = asyncio.create_task(self._show_after_delay(*seat_key))

    def set_remote(self, seats_by_campaign: Mapping[int, frozenset[int]]) -> None:
        for campaign_id, seats in seats_by_campaign.items():
            self._remote[campaign_id] = seats
            self._update(campaign_id)

    async def _show_after_delay(self, campaign_id: int, seat: int) -> None:
        """Show an arrival after a delay. Near a pause, it waits for the seat's next stream."""
        try:
            await asyncio.sleep(ARRIVAL_SECONDS)
            loop = asyncio.get_running_loop()
            with suppress(Error):
                if not await loop.run_in_executor(self._executor, recently_paused, campaign_id):
                    self._mark_present(campaign_id, seat)
        finally:
            del self._arriving[campaign_id, seat]

    def _mark_present(self, campaign_id: int, seat: int) -> None:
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
        own, others = self._expiries.get(campaign_id, ()), self._remote.get(campaign_id, ())
        self._shown[campaign_id] = now = frozenset({*own, *others})
        if not now:
            for kept in (self._expiries, self._remote, self._shown):
                kept.pop(campaign_id, None)
        if now != before:
            self._on_change(campaign_id)


class Report(Struct, frozen=True, omit_defaults=True):
    """A presence message from one process to the others.

    `beat` marks a heartbeat, and `new` asks every other process for its full list at once.
    """

    sender: str
    here: list[SeatKey] = []
    gone: list[SeatKey] = []
    beat: bool = False
    new: bool = False


class RemotePresence:
    """The seats that other processes have reported as present.

    Time is counted in heartbeats, so the machines' clocks need not agree.
    """

    def __init__(self) -> None:
        self._beat = 0
        # By campaign, the heartbeat at which each sender last reported each seat.
        self._last_seen: defaultdict[int, dict[tuple[str, int], int]] = defaultdict(dict)

    def hear(self, report: Report) -> dict[int, frozenset[int]]:
        """Apply a report, and return the present seats of each campaign that it names."""
        for campaign, seat in report.here:
            self._last_seen[campaign][report.sender, seat] = self._beat
        for campaign, seat in report.gone:
            self._last_seen[campaign].pop((report.sender, seat), None)
        return self._seats_at({campaign for campaign, _ in (*report.here, *report.gone)})

    def age(self) -> dict[int, frozenset[int]]:
        """Count a heartbeat, and return the present seats of each campaign where one expired."""
        self._beat += 1
        expired = [
            (campaign, who)
            for campaign, last_seen in self._last_seen.items()
            for who, beat in last_seen.items()
            if self._beat - beat >= BEATS_REMEMBERED
        ]
        for campaign, who in expired:
            del self._last_seen[campaign][who]
        return self._seats_at({campaign for campaign, _ in expired})

    def _seats_at(self, campaigns: set[int]) -> dict[int, frozenset[int]]:
        found = {each: frozenset(seat for _, seat in self._last_seen[each]) for each in campaigns}
        for campaign, seats in found.items():
            if not seats:
                del self._last_seen[campaign]
        return found
