"""Runs uvicorn in one process, which is either the whole server or one of its workers."""

import asyncio
import os
import socket
import sys
import threading
from collections.abc import Callable

import uvicorn
from django.db import connection

from rolls.discord.dispatcher import dispatcher
from table.live.hub import hub
from toughluck.asgi import application
from toughluck.database import checkpoint, schema
from toughluck.server import memory
from toughluck.server.protocol import Connection

GRACE_SECONDS = 1.0
# Longer than a proxy keeps an idle connection: Caddy's two minutes are the most. If we closed one
# just as the proxy sent a request on it, the player would get a 502.
KEEP_ALIVE_SECONDS = 130
# A request releases the GIL at every query and send. While another thread computes, it waits this
# long to get the GIL back each time. Python's default is 5 ms.
SWITCH_SECONDS = 0.0005
OPEN_FILES = 10_240 if sys.platform == "darwin" else 65_536  # macOS may refuse more
RELEASE_TICKS = 100  # uvicorn ticks ten times a second


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, announce: Callable[[], None]) -> None:
        super().__init__(config)
        self._announce = announce
        self._relay: asyncio.Task[None] | None = None

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # At this point Ctrl-C is handled, and no connection has been accepted yet.
        self._announce()
        dispatcher.start()
        if connection.vendor == "postgresql":
            from table.live.relay import Relay

            self._relay = asyncio.create_task(Relay(hub).run())
        await super().startup(sockets)

    async def on_tick(self, counter: int) -> bool:
        if self._relay and self._relay.done():
            self._relay.result()  # crash and be restarted, rather than serve without notifications
        if counter % RELEASE_TICKS == 0:
            memory.release_unused()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Force an exit after a grace period. uvicorn's own timeout prints a traceback for each
        # stalled upload, and can't stop a thread that waits for the database. Nothing is lost,
        # because every acknowledged write is committed.
        exit_timer = threading.Timer(GRACE_SECONDS, _exit_now)
        exit_timer.daemon = True
        exit_timer.start()
        hub.close()  # uvicorn waits for replies to end, and a stream never would
        if self._relay:
            self._relay.cancel()
        await super().shutdown(sockets)
        checkpoint.before_exit(schema.sqlite_file())


def _exit_now() -> None:
    try:
        checkpoint.before_exit(schema.sqlite_file())
    finally:
        os._exit(0)


def run_server(listener: socket.socket, announce: Callable[[], None] = lambda: None) -> None:
    """Serve until a signal. `announce` is called just before the first request is taken."""
    config = uvicorn.Config(
        application,
        http=Connection,
        # Windows' default loop stops listening after one failed accept (cpython issue 93821), and
        # psycopg can't wait on it.
        loop="asyncio:SelectorEventLoop",
        log_level="warning",
        access_log=False,  # paths hold tokens
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
    )
    memory.tune()
    _raise_open_file_limit()
    sys.setswitchinterval(SWITCH_SECONDS)
    Server(config, announce).run([listener])


def _raise_open_file_limit() -> None:
    """Raise the soft limit, often 256 or 1,024, since every open page holds a socket."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
