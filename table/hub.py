"""The open streams of this process, and keeping each of them up to date.

Each campaign has a room with at most one pump running. A pump reads the database once for all
of the room's listeners, each from its own cursor, so joining, catching up and following live
are the same thing, and no update can overtake another.
"""

import asyncio
import logging
from collections import Counter
from concurrent.futures import Executor
from dataclasses import dataclass, field

import msgspec
from django.db import close_old_connections

from table.screens import Screen
from table.updates import Ask, Dismissal, Update, updates_for

logger = logging.getLogger(__name__)

# A seat counts as connected for this long after its stream ends, which bridges a reconnection.
LINGER_SECONDS = 3.0


def event(name: str, payload: object = None) -> bytes:
    # The hook turns the templates' SafeString into the plain str that msgspec knows.
    text = msgspec.json.encode(payload, enc_hook=str.__str__)
    return b"event: %s\ndata: %s\n\n" % (name.encode(), text)


PING = event("ping")
AGAIN = event("again")  # nothing is wrong, but the page must connect again


def farewell(dismissal: Dismissal) -> bytes:
    return event("goodbye", dismissal.why) if dismissal.why else event("elsewhere")


@dataclass(eq=False)
class Listener:
    """One stream. `None` in its outbox ends it."""

    campaign_id: int
    screen: Screen
    cursor: int
    token: str
    whole: bool = True
    outbox: asyncio.Queue[bytes | None] = field(default_factory=asyncio.Queue)
    _drawn: dict[str, int] = field(default_factory=dict)

    def ask(self) -> Ask:
        ask, self.whole = Ask(self.screen, self.cursor, self.whole, self.token), False
        return ask

    def deliver(self, update: Update) -> None:
        # Sending only what looks different saves work, and keeps a hidden move from showing
        # through which regions it had redrawn.
        regions = [each for each in update.regions if self._drawn.get(each.id) != hash(each.html)]
        if any(each.id == "roster" for each in regions):
            # The page drops the cards of those who left, so one who returns must be sent again.
            regions = [each for each in update.regions if each.into or each in regions]
        self._drawn |= {each.id: hash(each.html) for each in regions}
        if regions or update.cursor != self.cursor:
            self.cursor = update.cursor
            self.outbox.put_nowait(
                event("update", msgspec.structs.replace(update, regions=regions))
            )

    def end(self, last_words: bytes | None = None) -> None:
        if last_words:
            self.outbox.put_nowait(last_words)
        self.outbox.put_nowait(None)


@dataclass
class Room:
    listeners: set[Listener] = field(default_factory=set)
    streams_by_seat: Counter[int] = field(default_factory=Counter)
    present: frozenset[int] = frozenset()  # replaced whole, since other threads read it
    stale: bool = False
    pump: asyncio.Task[None] | None = None


class Hub:
    """`wake` and `present` may be called from any thread; the rest only on the event loop."""

    def __init__(self) -> None:
        self.pool: Executor | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._rooms: dict[int, Room] = {}
        self._closed = False

    def present(self, campaign_id: int) -> frozenset[int]:
        room = self._rooms.get(campaign_id)
        return room.present if room else frozenset()

    def wake(self, campaign_id: int, number: int) -> None:
        if self._loop and not self._closed and campaign_id in self._rooms:
            self._loop.call_soon_threadsafe(self._stir, campaign_id)

    def enter(self, listener: Listener) -> None:
        self._loop = asyncio.get_running_loop()
        self._rooms.setdefault(listener.campaign_id, Room()).listeners.add(listener)
        self._count(listener, +1)
        self._stir(listener.campaign_id)
        if self._closed:
            listener.end()

    def leave(self, listener: Listener) -> None:
        self._rooms[listener.campaign_id].listeners.discard(listener)
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self._count, listener, -1)

    def close(self) -> None:
        self._closed = True
        for room in self._rooms.values():
            for listener in room.listeners:
                listener.end()

    def _count(self, listener: Listener, streams: int) -> None:
        room = self._rooms[listener.campaign_id]
        room.streams_by_seat += Counter({listener.screen.viewer.seat: streams})
        if not room.streams_by_seat:
            del self._rooms[listener.campaign_id]
        elif room.present != set(room.streams_by_seat):
            room.present = frozenset(room.streams_by_seat)
            for each in room.listeners:
                each.whole |= each.screen.viewer.gm
            self._stir(listener.campaign_id)

    def _stir(self, campaign_id: int) -> None:
        if room := self._rooms.get(campaign_id):
            room.stale = True
            if room.pump is None or room.pump.done():
                room.pump = asyncio.create_task(self._pump(campaign_id, room))

    async def _pump(self, campaign_id: int, room: Room) -> None:
        loop = asyncio.get_running_loop()
        while room.stale and room.listeners:
            room.stale = False
            asks = {listener: listener.ask() for listener in room.listeners}
            try:
                updates = await loop.run_in_executor(
                    self.pool, _read, campaign_id, list(asks.values()), room.present
                )
            except Exception:
                logger.exception("Could not update the screens of campaign %s", campaign_id)
                for listener in asks:
                    listener.end()  # its page says so, and tries again from its own cursor
                continue
            for listener, ask in asks.items():
                if isinstance(answer := updates[ask], Update):
                    listener.deliver(answer)
                else:
                    listener.end(farewell(answer))


def _read(
    campaign_id: int, asks: list[Ask], present: frozenset[int]
) -> dict[Ask, Update | Dismissal]:
    close_old_connections()  # as Django does around a request, to replace a broken connection
    return updates_for(campaign_id, asks, present)


hub = Hub()
