"""The open streams of this process, and keeping each of them up to date.

Each campaign has a room with at most one pump running. A pump reads the database once for all
of the room's listeners, each from its own cursor, so joining, catching up and following live
are the same thing, and no update can overtake another.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import msgspec
from django.db import InterfaceError, OperationalError, close_old_connections

from campaigns.journal import NO_ENTRY
from table.live.presence import Presence
from table.live.updates import Ask, Dismissal, Update, updates_for
from table.render.screens import Screen

logger = logging.getLogger(__name__)

# Updates have threads of their own, so they wait behind no request, and no move waits for them.
THREADS = 3
# For one seat in one process. A watch-only seat's link may be open on a whole room's phones.
MOST_STREAMS = 64
# A reader that has this many bytes waiting when more comes is dropped, and catches up later.
MOST_WAITING = 1024 * 1024


def event(name: str, payload: object = None) -> bytes:
    # The hook turns the templates' SafeString into the plain str that msgspec knows.
    text = msgspec.json.encode(payload, enc_hook=str.__str__)
    return b"event: %s\ndata: %s\n\n" % (name.encode(), text)


def update_event(update: Update) -> bytes:
    fragments = {
        name: [{"id": each.id, "html": each.html, "into": each.into} for each in fragments]
        for name, fragments in (("regions", update.regions), ("entries", update.entries))
    }
    return event("update", msgspec.structs.asdict(update) | fragments)


PING = event("ping")
AGAIN = event("again", 0)  # nothing is wrong, but the page must connect again, after so many ms
CROWDED = event("crowded")  # a newer stream has this one's place, so the page must wait a while


def farewell(dismissal: Dismissal) -> bytes:
    return event("goodbye", dismissal.why) if dismissal.why else event("elsewhere")


@dataclass(eq=False)
class Listener:
    """One stream. `hang_up` closes its socket, whatever is still unread.

    `just_acted` says that the log already shows its seat to be here.
    """

    campaign_id: int
    screen: Screen
    cursor: int
    token: str
    hang_up: Callable[[], None] = lambda: None
    just_acted: bool = False
    holders: frozenset[str] = frozenset()
    ended: bool = False
    # An asyncio.Queue would take 3 kB more, for each stream.
    _outbox: list[bytes] = field(default_factory=list)
    _news: asyncio.Future[None] | None = None
    _waiting: int = 0
    _sent: dict[str, int] = field(default_factory=dict)  # a digest of each region, by its id
    _lists: dict[str, list[str]] = field(default_factory=dict)

    def ask(self) -> Ask:
        return Ask(self.screen, self.cursor, self.token, self.holders)

    def deliver(self, update: Update) -> None:
        """Send only what differs from the last update, so a hidden move shows in none of it."""
        regions = [each for each in update.regions if self._sent.get(each.id) != each.digest]
        lists = {into: ids for into, ids in update.lists.items() if self._lists.get(into) != ids}
        if regions or lists or update.cursor != self.cursor:
            self._sent = {each.id: each.digest for each in update.regions}
            self.cursor, self._lists = update.cursor, update.lists
            self._post(update_event(msgspec.structs.replace(update, regions=regions, lists=lists)))

    def end(self, last_words: bytes | None = None) -> None:
        if last_words:
            self._post(last_words)
        self.ended = True
        self._tell()

    async def next_message(self) -> bytes | None:
        """None is the end."""
        if not (self._outbox or self.ended):
            self._news = asyncio.get_running_loop().create_future()
            await self._news
        if not self._outbox:
            return None
        self._waiting -= len(self._outbox[0])
        return self._outbox.pop(0)

    def _tell(self) -> None:
        if self._news and not self._news.done():
            self._news.set_result(None)

    def _post(self, message: bytes) -> None:
        if self.ended:
            return
        if self._waiting > MOST_WAITING:
            self.end()
            self.hang_up()
        else:
            self._waiting += len(message)
            self._outbox.append(message)
            self._tell()


@dataclass
class Room:
    listeners: list[Listener] = field(default_factory=list)  # the oldest first
    announced: int = 0
    stale: bool = False
    pump: asyncio.Task[None] | None = None


class Hub:
    """`present` and `wake` suit any thread; the rest only the event loop."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(THREADS, "updates")
        self.presence = Presence(self._pool, self._stir)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._rooms: dict[int, Room] = {}
        self._closed = False

    def present(self, campaign_id: int) -> frozenset[int]:
        """Return the seats that count as here, in this process or in any other."""
        return self.presence.seats_at(campaign_id)

    def wake(self, campaign_id: int, number: int) -> None:
        if self._loop and not self._closed and campaign_id in self._rooms:
            self._loop.call_soon_threadsafe(self._wake, campaign_id, number)

    def sweep(self) -> None:
        """Look at every room's journal, because something may have gone unannounced."""
        for campaign_id, room in self._rooms.items():
            room.announced = 0
            self._stir(campaign_id)

    def enter(self, listener: Listener) -> None:
        self._loop = asyncio.get_running_loop()
        room = self._rooms.setdefault(listener.campaign_id, Room())
        room.listeners.append(listener)
        seat = listener.screen.viewer.seat
        own = [each for each in room.listeners if each.screen.viewer.seat == seat]
        # The oldest gives way, so streams whose readers vanished can't lock their seat out.
        for oldest in [each for each in own if not each.ended][:-MOST_STREAMS]:
            oldest.end(CROWDED)
        self.presence.notice((listener.campaign_id, seat), at_once=listener.just_acted)
        self._stir(listener.campaign_id)
        if self._closed:
            listener.end()

    def leave(self, listener: Listener) -> None:
        room = self._rooms[listener.campaign_id]
        room.listeners.remove(listener)
        if not room.listeners:
            del self._rooms[listener.campaign_id]

    def close(self) -> None:
        self._closed = True
        for room in self._rooms.values():
            for listener in room.listeners:
                listener.end()

    def _wake(self, campaign_id: int, number: int) -> None:
        # On PostgreSQL a process hears of its own entries twice, and need read them only once.
        if (room := self._rooms.get(campaign_id)) and (
            number == NO_ENTRY or number > room.announced
        ):
            room.announced = max(number, room.announced)
            self._stir(campaign_id)

    def _stir(self, campaign_id: int) -> None:
        if room := self._rooms.get(campaign_id):
            room.stale = True
            if room.pump is None or room.pump.done():
                room.pump = asyncio.create_task(self._pump(campaign_id, room))

    async def _pump(self, campaign_id: int, room: Room) -> None:
        loop = asyncio.get_running_loop()
        while room.stale and (asks := {it: it.ask() for it in room.listeners if not it.ended}):
            room.stale = False
            try:
                updates = await loop.run_in_executor(
                    self._pool, self._read, campaign_id, list(asks.values())
                )
            except Exception as error:
                logger.error(
                    "Could not update the screens of campaign %s: %s",
                    *(campaign_id, " ".join(str(error).split())),
                    exc_info=not isinstance(error, OperationalError | InterfaceError),
                )
                for listener in asks:
                    listener.end()  # its page says so, and tries again from its own cursor
                continue
            for listener, ask in asks.items():
                if isinstance(answer := updates[ask], Update):
                    listener.deliver(answer)
                else:
                    listener.end(farewell(answer))

    def _read(self, campaign_id: int, asks: list[Ask]) -> dict[Ask, Update | Dismissal]:
        close_old_connections()  # as Django does around a request, to replace a broken connection
        return updates_for(campaign_id, asks, self.present(campaign_id))


hub = Hub()
