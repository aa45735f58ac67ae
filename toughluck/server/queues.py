"""The queues in which requests wait for one of Django's threads.

Each kind of request has threads of its own, so uploads can't hold up pages, nor pages a roll.
Within a queue the campaigns take turns, so a busy table makes only itself wait.
"""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.db import connection
from django.urls import is_valid_path

from campaigns.web.queue import QueueName, queue_of
from toughluck.server.uploads import RequestRejected

THREADS = 4
SLOW_THREADS = 4
MOVE_WAIT_SECONDS = 1.5
MOST_WAITING = 500  # for one campaign, in one queue
BUSY = "The server is too busy just now, and nothing was done. Try again in a moment."


class ClientDisconnected(Exception):
    """The client closed its connection while its request was still waiting."""


@dataclass
class FairQueue:
    """A round-robin queue in front of an executor.

    It admits `slots` requests at a time, and at most `slots_each` with the same key.

    Only the event loop may use it.
    """

    executor: Executor
    slots: int
    slots_each: int
    wait_seconds: float
    _running: Counter[Hashable] = field(default_factory=Counter)
    _waiting: dict[Hashable, deque[asyncio.Future[None]]] = field(default_factory=dict)

    @asynccontextmanager
    async def slot(
        self, key: Hashable, disconnect: Callable[[], Awaitable[object]] | None = None
    ) -> AsyncIterator[Executor]:
        """Wait for a slot. Raises `RequestRejected` if none comes in time.

        If `disconnect()` finishes first, the request is dropped with `ClientDisconnected`.
        """
        if len(self._waiting.get(key, ())) >= MOST_WAITING:
            raise _busy()
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(key, deque()).append(turn)
        self._admit()
        try:
            if not turn.done():
                await self._wait(turn, disconnect)
            yield self.executor
        finally:
            if turn.done():
                self._running -= Counter([key])
            else:
                self._waiting[key].remove(turn)
            # Move the key to the back of the rotation, or drop it if it has no waiters.
            if waiters := self._waiting.pop(key, None):
                self._waiting[key] = waiters
            self._admit()

    async def _wait(
        self, turn: asyncio.Future[None], disconnect: Callable[[], Awaitable[object]] | None
    ) -> None:
        gone = asyncio.ensure_future(disconnect() if disconnect else asyncio.Future())
        either: list[asyncio.Future[Any]] = [turn, gone]
        try:
            await asyncio.wait(
                either, timeout=self.wait_seconds, return_when=asyncio.FIRST_COMPLETED
            )
            if gone.done():
                raise ClientDisconnected
            if not turn.done():
                raise _busy()
        finally:
            gone.cancel()

    def _admit(self) -> None:
        while self._running.total() < self.slots:
            ready = (key for key in self._waiting if self._running[key] < self.slots_each)
            if (key := next(ready, None)) is None:
                return
            waiters = self._waiting.pop(key)
            waiters.popleft().set_result(None)
            self._running[key] += 1
            if waiters:
                self._waiting[key] = waiters


def _busy() -> RequestRejected:
    return RequestRejected(503, "The server is busy", BUSY, retry_after=1)


def make_queues() -> dict[QueueName, FairQueue]:
    """Return a queue for each `QueueName`, with new thread pools."""
    # SQLite allows one writer. On any database, a campaign's lock allows one move at a time.
    writers = 1 if connection.vendor == "sqlite" else 2
    moves = ThreadPoolExecutor(writers, "moves")
    ordinary = ThreadPoolExecutor(THREADS, "django")
    slow = ThreadPoolExecutor(SLOW_THREADS, "slow")
    return {
        QueueName.MOVE: FairQueue(moves, writers, slots_each=1, wait_seconds=MOVE_WAIT_SECONDS),
        # Waiting moves are not in the executor yet, so this runs after at most one of them.
        QueueName.URGENT: FairQueue(moves, 1, slots_each=1, wait_seconds=30),
        QueueName.ORDINARY: FairQueue(ordinary, THREADS, slots_each=THREADS - 1, wait_seconds=10),
        QueueName.SLOW: FairQueue(slow, SLOW_THREADS, slots_each=2, wait_seconds=60),
    }


def classify(path: str) -> tuple[QueueName, Hashable]:
    """Return a request's queue, and its key in that queue: the campaign id, or else the route."""
    # A proxy may have stripped the sub-path.
    route = is_valid_path(path) or is_valid_path(settings.SUB_PATH + path)
    if not route:
        return QueueName.ORDINARY, "static files"
    return queue_of(route.func), route.kwargs.get("campaign_id", route.route)
