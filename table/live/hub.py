"""The hub, which tracks this process's open streams and sends them updates.

Each campaign has a channel with at most one refresh task running. The task reads the database once
for all of the channel's listeners, each from its own cursor. Joining, catching up and following
live therefore share one code path, and updates stay in order.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from enum import StrEnum

import msgspec
from django.db import InterfaceError, OperationalError, close_old_connections

from campaigns.journal import NO_ENTRY
from table.live.presence import Presence
from table.live.updates import RELOAD_NOTICE, Dismissal, Update, UpdateRequest, updates_for
from table.render.screens import Screen

logger = logging.getLogger(__name__)

# Updates have their own thread pool, so they and requests never wait for each other's threads.
THREADS = 3
# The limit for one seat in one process. It is high because many phones may share a watch-only link.
MOST_STREAMS = 64
# A client with more than this many unsent bytes is disconnected, and catches up when it reconnects.
MOST_WAITING = 1024 * 1024


def event(name: str, payload: object = None) -> bytes:
    """Return one encoded server-sent event."""
    # The hook converts the templates' SafeString to a plain str, which msgspec can encode.
    text = msgspec.json.encode(payload, enc_hook=str.__str__)
    return b"event: %s\ndata: %s\n\n" % (name.encode(), text)


def update_event(update: Update) -> bytes:
    fragments = {
        name: [{"id": each.id, "html": each.html, "into": each.into} for each in fragments]
        for name, fragments in (("regions", update.regions), ("entries", update.entries))
    }
    return event("update", msgspec.structs.asdict(update) | fragments)


PING = event("ping")
AGAIN = event("again", 0)  # tells the page to reconnect after this many ms; it is not an error
CROWDED = event("crowded")  # a newer stream replaced this one, so the page waits to reconnect


def dismissal_event(dismissal: Dismissal) -> bytes:
    """Return the last event of a dismissed stream."""
    return event("goodbye", dismissal.why) if dismissal.why else event("elsewhere")


class Mode(StrEnum):
    """How long a listener's response lasts."""

    STREAM = "stream"  # for minutes
    POLL = "poll"  # until its first update, for a proxy that holds a response until it ends
    CHECK = "check"  # for one refresh, so that a hidden tab holds no connection


@dataclass(eq=False)
class Listener:
    """One open event stream or poll.

    `hang_up` closes its socket, discarding unsent data. `just_acted` means that the log already
    shows this seat to be present. `shown` is the digest of the last update that the page got.
    `outdated` means that the page was loaded before an upgrade or a change of address.
    """

    campaign_id: int
    screen: Screen
    cursor: int
    token: str
    hang_up: Callable[[], None] = lambda: None
    just_acted: bool = False
    holders: frozenset[str] = frozenset()
    mode: Mode = Mode.STREAM
    shown: str = ""
    outdated: bool = False
    ended: bool = False
    # An asyncio.Queue would take 3 kB more, for each stream.
    _outbox: list[bytes] = field(default_factory=list)
    _wakeup: asyncio.Future[None] | None = None
    _queued_bytes: int = 0
    _sent: dict[str, int] = field(default_factory=dict)  # a digest of each region, by its id
    _lists: dict[str, list[str]] = field(default_factory=dict)

    def ask(self) -> UpdateRequest:
        return UpdateRequest(self.screen, self.cursor, self.token, self.holders)

    def advance_to(self, update: Update) -> bytes | None:
        """Note that the page gets this update, and return the event with what differs, if any.

        So a hidden move sends no region. This may render, so call it on a thread of the pool.
        """
        first = not self._sent
        if first and update.digest == self.shown:
            self._remember(update)
        regions = [each for each in update.regions if self._sent.get(each.id) != each.digest]
        lists = {into: ids for into, ids in update.lists.items() if self._lists.get(into) != ids}
        # A stream always starts with an update, by which the page knows that no proxy holds it.
        opening = first and self.mode is Mode.STREAM
        if not (opening or regions or lists or update.cursor != self.cursor):
            return None
        self._remember(update)
        self.cursor = update.cursor
        if first and self.outdated:
            regions.insert(0, RELOAD_NOTICE)  # the page's scripts may fail on what follows
        return update_event(msgspec.structs.replace(update, regions=regions, lists=lists))

    def deliver(self, message: bytes | None) -> None:
        if message:
            self._enqueue(message)
        if self.mode is Mode.CHECK or (self.mode is Mode.POLL and message):
            self.end(AGAIN)

    def end(self, final_message: bytes | None = None) -> None:
        if final_message:
            self._enqueue(final_message)
        self.ended = True
        self._wake_reader()

    async def next_message(self) -> bytes | None:
        """Wait for the next message and return it, or return None when the stream has ended."""
        if not (self._outbox or self.ended):
            self._wakeup = asyncio.get_running_loop().create_future()
            await self._wakeup
        if not self._outbox:
            return None
        self._queued_bytes -= len(self._outbox[0])
        return self._outbox.pop(0)

    def _remember(self, update: Update) -> None:
        self._sent = {each.id: each.digest for each in update.regions}
        self._lists = update.lists

    def _wake_reader(self) -> None:
        if self._wakeup and not self._wakeup.done():
            self._wakeup.set_result(None)

    def _enqueue(self, message: bytes) -> None:
        if self.ended:
            return
        if self._queued_bytes > MOST_WAITING:
            self.end()
            self.hang_up()
        else:
            self._queued_bytes += len(message)
            self._outbox.append(message)
            self._wake_reader()


@dataclass
class Channel:
    """One campaign's listeners, and the task that refreshes them."""

    listeners: list[Listener] = field(default_factory=list)  # the oldest first
    announced: int = 0
    stale: bool = False
    task: asyncio.Task[None] | None = None


class Hub:
    """The registry of open streams.

    `present` and `wake` are thread-safe. Call the other methods only on the event loop.
    """

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(THREADS, "updates")
        self.presence = Presence(self._pool, self._schedule_refresh)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._channels: dict[int, Channel] = {}
        self._closed = False

    def present(self, campaign_id: int) -> frozenset[int]:
        """Return the seats that are present, in this process or in any other."""
        return self.presence.seats_at(campaign_id)

    def wake(self, campaign_id: int, number: int) -> None:
        """Schedule a refresh of a campaign's streams, because entry `number` was committed."""
        if self._loop and not self._closed and campaign_id in self._channels:
            self._loop.call_soon_threadsafe(self._wake, campaign_id, number)

    def refresh_all(self) -> None:
        """Refresh every channel, in case a notification was missed."""
        for campaign_id, channel in self._channels.items():
            channel.announced = 0
            self._schedule_refresh(campaign_id)

    def subscribe(self, listener: Listener) -> None:
        self._loop = asyncio.get_running_loop()
        channel = self._channels.setdefault(listener.campaign_id, Channel())
        channel.listeners.append(listener)
        seat = listener.screen.viewer.seat
        own = [each for each in channel.listeners if each.screen.viewer.seat == seat]
        # Close the oldest streams, so that dead connections can't lock their seat out.
        for oldest in [each for each in own if not each.ended][:-MOST_STREAMS]:
            oldest.end(CROWDED)
        self.presence.notice((listener.campaign_id, seat), at_once=listener.just_acted)
        self._schedule_refresh(listener.campaign_id)
        if self._closed:
            listener.end()

    def unsubscribe(self, listener: Listener) -> None:
        channel = self._channels[listener.campaign_id]
        channel.listeners.remove(listener)
        if not channel.listeners:
            del self._channels[listener.campaign_id]

    def close(self) -> None:
        self._closed = True
        for channel in self._channels.values():
            for listener in channel.listeners:
                listener.end()

    def _wake(self, campaign_id: int, number: int) -> None:
        # On PostgreSQL a process is notified twice of its own entries. Refresh only once.
        if (channel := self._channels.get(campaign_id)) and (
            number == NO_ENTRY or number > channel.announced
        ):
            channel.announced = max(number, channel.announced)
            self._schedule_refresh(campaign_id)

    def _schedule_refresh(self, campaign_id: int) -> None:
        if channel := self._channels.get(campaign_id):
            channel.stale = True
            if channel.task is None or channel.task.done():
                channel.task = asyncio.create_task(self._refresh(campaign_id, channel))

    async def _refresh(self, campaign_id: int, channel: Channel) -> None:
        loop = asyncio.get_running_loop()
        while channel.stale and (
            requests := {it: it.ask() for it in channel.listeners if not it.ended}
        ):
            channel.stale = False
            try:
                answers = await loop.run_in_executor(self._pool, self._read, campaign_id, requests)
            except Exception as error:
                logger.error(
                    "Could not update the screens of campaign %s: %s",
                    *(campaign_id, " ".join(str(error).split())),
                    exc_info=not isinstance(error, OperationalError | InterfaceError),
                )
                for listener in requests:
                    listener.end()  # the page shows an error and reconnects from its cursor
                continue
            for listener, answer in answers.items():
                if isinstance(answer, Dismissal):
                    listener.end(dismissal_event(answer))
                else:
                    listener.deliver(answer)

    def _read(
        self, campaign_id: int, requests: dict[Listener, UpdateRequest]
    ) -> dict[Listener, bytes | Dismissal | None]:
        close_old_connections()  # as Django does around a request, to replace a broken connection
        updates = updates_for(campaign_id, list(requests.values()), self.present(campaign_id))
        return {
            listener: listener.advance_to(it) if isinstance(it := updates[ask], Update) else it
            for listener, ask in requests.items()
        }


hub = Hub()
