"""This process's line to the others on PostgreSQL: what they commit, and who is connected there."""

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
from table.live.presence import Elsewhere, Report, Sitter

logger = logging.getLogger(__name__)

NAME = "toughluck relay"  # in pg_stat_activity
PRESENCE = "toughluck_presence"
BEAT_SECONDS = 2.0
SILENCE_SECONDS = 10.0
TURN_SECONDS = 0.1  # how long an arrival waits to be reported; what is heard never waits
RETRY_SECONDS = (0.0, 0.5, 1.0, 2.0, 5.0)
SITTERS_IN_A_REPORT = 180  # of the longest ids, what fits in a notification's 8,000 bytes

Line = psycopg.AsyncConnection[Any]


class Relay:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._name = secrets.token_hex(8)
        self._elsewhere = Elsewhere()
        self._told: set[Sitter] = set()
        self._asked = False
        self._failures = 0
        self._watchdog: asyncio.TimerHandle | None = None
        self._options = {"connect_timeout": 5, **connection.get_connection_params()}
        self._options["application_name"] = NAME
        del self._options["cursor_factory"]  # Django's, which is not asynchronous

    async def run(self) -> None:
        """Listen until cancelled, on one connection after another."""
        while True:
            try:
                await self._listen()
            except (psycopg.Error, OSError) as error:
                if self._failures == 1:  # one cut that is mended at once is nobody's concern
                    logger.warning(
                        "Can't listen to PostgreSQL, so what happens on other workers shows late. "
                        "Trying again. LISTEN needs a direct connection or a session pool. (%s)",
                        " ".join(str(error).split()),
                    )
            await asyncio.sleep(RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS) - 1)])
            self._failures += 1
            if self._failures > 2:  # late is better than never, on a screen that looks live
                self._hub.sweep()
                self._hub.presence.see_elsewhere(self._elsewhere.age())

    async def _listen(self) -> None:
        line = await psycopg.AsyncConnection.connect(autocommit=True, **self._options)
        try:
            self._expect_an_echo(line)
            await line.execute(f"LISTEN {journal.CHANNEL}; LISTEN {PRESENCE}")
            self._hub.sweep()  # only now, or an entry could fall between the two
            await self._say(line, Report(self._name, new=True))
            next_beat = 0.0
            while True:
                if beat := time.monotonic() >= next_beat:
                    next_beat = time.monotonic() + BEAT_SECONDS
                await self._report(line, beat=beat)
                async for notice in line.notifies(timeout=TURN_SECONDS):
                    with suppress(ValueError, msgspec.DecodeError):  # anybody may send anything
                        self._hear(line, notice)
        finally:
            if self._watchdog:
                self._watchdog.cancel()
            await line.close()

    def _hear(self, line: Line, notice: psycopg.Notify) -> None:
        if notice.channel == journal.CHANNEL:
            campaign_id, number = map(int, notice.payload.split())
            self._hub.wake(campaign_id, number)
            return
        report = msgspec.json.decode(notice.payload, type=Report)
        if report.sender != self._name:
            self._asked |= report.new
            self._hub.presence.see_elsewhere(self._elsewhere.hear(report))
        elif report.beat:
            # Notifications keep their order, so all that the others said before this has come.
            self._failures = 0
            self._expect_an_echo(line)
            self._hub.presence.see_elsewhere(self._elsewhere.age())

    async def _report(self, line: Line, *, beat: bool) -> None:
        """Tell who has come and gone; and on a beat or when asked, everybody who is here."""
        here = self._hub.presence.local()
        come = list(here if beat or self._asked else here - self._told)
        gone = list(self._told - here)
        self._told, self._asked = here, False
        for start in range(0, len(come), SITTERS_IN_A_REPORT):
            await self._say(line, Report(self._name, here=come[start:][:SITTERS_IN_A_REPORT]))
        for start in range(0, len(gone), SITTERS_IN_A_REPORT):
            await self._say(line, Report(self._name, gone=gone[start:][:SITTERS_IN_A_REPORT]))
        if beat:
            await self._say(line, Report(self._name, beat=True))

    async def _say(self, line: Line, report: Report) -> None:
        payload = msgspec.json.encode(report).decode()
        await line.execute("SELECT pg_notify(%s, %s)", [PRESENCE, payload])

    def _expect_an_echo(self, line: Line) -> None:
        """A process hears its own beats, and if they stop, it is missing the rest too."""
        if self._watchdog:
            self._watchdog.cancel()
        self._watchdog = asyncio.get_running_loop().call_later(SILENCE_SECONDS, _cut, line)


def _cut(line: Line) -> None:
    """Fail whatever waits on the line. Cancelled, psycopg would wait for the server to agree."""
    with suppress(psycopg.Error, OSError), socket.socket(fileno=socket.dup(line.fileno())) as end:
        end.shutdown(socket.SHUT_RDWR)
