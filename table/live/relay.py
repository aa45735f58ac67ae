"""The relay, which shares commits and presence between processes by PostgreSQL's LISTEN/NOTIFY."""

import asyncio
import logging
import secrets
import socket
import time
from contextlib import suppress
from typing import Any

import msgspec
import psycopg
from django.db import connection

from campaigns import journal
from table.live.hub import Hub
from table.live.presence import RemotePresence, Report, SeatKey

logger = logging.getLogger(__name__)

NAME = "toughluck relay"  # in pg_stat_activity
PRESENCE = "toughluck_presence"
BEAT_SECONDS = 2.0
SILENCE_SECONDS = 10.0
POLL_SECONDS = 0.1  # the delay in reporting an arrival; incoming messages never wait
RETRY_SECONDS = (0.0, 0.5, 1.0, 2.0, 5.0)
SEATS_PER_REPORT = 180  # with the longest ids, this fits in a NOTIFY's 8,000 bytes

AsyncConnection = psycopg.AsyncConnection[Any]


class Relay:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._name = secrets.token_hex(8)
        self._remote = RemotePresence()
        self._reported: set[SeatKey] = set()
        self._full_report_due = False
        self._failures = 0
        self._watchdog: asyncio.TimerHandle | None = None
        self._options = {"connect_timeout": 5, **connection.get_connection_params()}
        self._options["application_name"] = NAME
        del self._options["cursor_factory"]  # Django's cursor class is not asynchronous

    async def run(self) -> None:
        """Listen until cancelled, reconnecting after each failure."""
        while True:
            try:
                await self._listen()
            except (psycopg.Error, OSError) as error:
                if self._failures == 1:  # don't log a single failure that one retry fixes
                    logger.warning(
                        "Can't listen to PostgreSQL, so what happens on other workers shows late. "
                        "Trying again. LISTEN needs a direct connection or a session pool. (%s)",
                        " ".join(str(error).split()),
                    )
            await asyncio.sleep(RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS) - 1)])
            self._failures += 1
            if self._failures > 2:  # fall back to polling, since the pages still look live
                self._hub.refresh_all()
                self._hub.presence.set_remote(self._remote.age())

    async def _listen(self) -> None:
        conn = await psycopg.AsyncConnection.connect(autocommit=True, **self._options)
        try:
            self._reset_watchdog(conn)
            await conn.execute(f"LISTEN {journal.CHANNEL}; LISTEN {PRESENCE}")
            self._hub.refresh_all()  # after LISTEN, or an entry in between would be missed
            await self._publish(conn, Report(self._name, new=True))
            next_beat = 0.0
            while True:
                if beat := time.monotonic() >= next_beat:
                    next_beat = time.monotonic() + BEAT_SECONDS
                await self._report(conn, beat=beat)
                async for notification in conn.notifies(timeout=POLL_SECONDS):
                    with suppress(ValueError, msgspec.DecodeError):  # ignore malformed payloads
                        self._handle(conn, notification)
        finally:
            if self._watchdog:
                self._watchdog.cancel()
            await conn.close()

    def _handle(self, conn: AsyncConnection, notification: psycopg.Notify) -> None:
        if notification.channel == journal.CHANNEL:
            campaign_id, number = map(int, notification.payload.split())
            self._hub.wake(campaign_id, number)
            return
        report = msgspec.json.decode(notification.payload, type=Report)
        if report.sender != self._name:
            self._full_report_due |= report.new
            self._hub.presence.set_remote(self._remote.hear(report))
        elif report.beat:
            # Notifications are ordered, so all that was sent before our own heartbeat has arrived.
            self._failures = 0
            self._reset_watchdog(conn)
            self._hub.presence.set_remote(self._remote.age())

    async def _report(self, conn: AsyncConnection, *, beat: bool) -> None:
        """Publish arrivals and departures; on a heartbeat or on request, every present seat."""
        here = self._hub.presence.local()
        new = list(here if beat or self._full_report_due else here - self._reported)
        gone = list(self._reported - here)
        self._reported, self._full_report_due = here, False
        for start in range(0, len(new), SEATS_PER_REPORT):
            await self._publish(conn, Report(self._name, here=new[start:][:SEATS_PER_REPORT]))
        for start in range(0, len(gone), SEATS_PER_REPORT):
            await self._publish(conn, Report(self._name, gone=gone[start:][:SEATS_PER_REPORT]))
        if beat:
            await self._publish(conn, Report(self._name, beat=True))

    async def _publish(self, conn: AsyncConnection, report: Report) -> None:
        payload = msgspec.json.encode(report).decode()
        await conn.execute("SELECT pg_notify(%s, %s)", [PRESENCE, payload])

    def _reset_watchdog(self, conn: AsyncConnection) -> None:
        """Restart the timer that drops the connection if our own heartbeats stop coming back."""
        if self._watchdog:
            self._watchdog.cancel()
        self._watchdog = asyncio.get_running_loop().call_later(
            SILENCE_SECONDS, _shut_down_socket, conn
        )


def _shut_down_socket(conn: AsyncConnection) -> None:
    """Make pending calls on the connection fail.

    Cancelling them would not do, because psycopg then waits for the server to confirm.
    """
    with suppress(psycopg.Error, OSError), socket.socket(fileno=socket.dup(conn.fileno())) as end:
        end.shutdown(socket.SHUT_RDWR)
