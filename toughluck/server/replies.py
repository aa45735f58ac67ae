"""Sending Django's reply on at the reader's pace, without holding the thread that makes it."""

import asyncio
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from table.live.stream import Message, Send

CHUNK = 256 * 1024
IN_MEMORY = 1024 * 1024
STALL_SECONDS = 60.0  # for one chunk


class NoRoom(Exception):
    """A temporary file could not be written."""


@contextmanager
def spool() -> Iterator[IO[bytes]]:
    file = SpooledTemporaryFile(max_size=IN_MEMORY)  # noqa: SIM115
    try:
        yield file
    finally:
        with suppress(OSError):  # closing tries a write that has failed once more
            file.close()


def keep(file: IO[bytes], chunk: bytes) -> None:
    try:
        file.write(chunk)
        file.flush()
    except OSError as error:
        raise NoRoom(f"no temporary file can be written ({error})") from error


class Reply:
    """Takes Django's reply as fast as it is made, and sends it on as fast as it is read.

    `make` runs on one of Django's threads, and never waits for the event loop: handing over
    between the two is a large part of a short request.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self.begun = False
        self._spool = file
        self._spooling = threading.Lock()
        self._start: Message = {}
        self._taken = 0
        self._whole = False
        self._failure: NoRoom | None = None
        self._news = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def make(self, django: Any, environ: Mapping[str, Any]) -> None:
        chunks = django(environ, self._begin)
        try:
            for chunk in chunks:
                self._take(chunk)
        finally:
            chunks.close()

    def _begin(self, status: str, headers: list[tuple[str, str]]) -> None:
        fields = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in headers
        ]
        self._start = {"type": "http.response.start", "status": int(status[:3]), "headers": fields}

    def _take(self, chunk: bytes) -> None:
        if self._failure:
            return
        with self._spooling:
            self._spool.seek(self._taken)
            try:
                keep(self._spool, chunk)
            except NoRoom as failure:
                self._failure = failure
            self._taken += len(chunk)
        if self._taken > CHUNK:  # a shorter one goes out in one piece, or fails in one
            self._loop.call_soon_threadsafe(self._news.set)

    def finish(self) -> None:
        self._whole = True
        self._news.set()

    async def send_on(self, send: Send, unless: Callable[[], object]) -> None:
        """Raises TimeoutError for a reader that stalls, and NoRoom if the reply can't be held."""

        async def say(message: Message) -> None:
            if self._failure:
                raise self._failure
            self.begun = True
            async with asyncio.timeout(STALL_SECONDS):
                await send(message)

        await self._news.wait()
        if unless():
            return
        await say(self._start)
        sent = 0
        while not self._failure and (sent < self._taken or not self._whole):
            if sent == self._taken:
                self._news.clear()
                await self._news.wait()
                continue
            with self._spooling:
                self._spool.seek(sent)
                chunk = self._spool.read(CHUNK)
            sent += len(chunk)
            await say({"type": "http.response.body", "body": chunk, "more_body": True})
        await say({"type": "http.response.body"})
