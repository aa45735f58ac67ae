"""Buffers Django's response, so that a slow client doesn't hold the thread that produces it."""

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


class SpoolError(Exception):
    """A temporary file could not be written."""


@contextmanager
def spool() -> Iterator[IO[bytes]]:
    """Yield a temporary file that stays in memory while it is small."""
    file = SpooledTemporaryFile(max_size=IN_MEMORY)  # noqa: SIM115
    try:
        yield file
    finally:
        with suppress(OSError):  # closing retries a write that has already failed
            file.close()


def write_chunk(file: IO[bytes], chunk: bytes) -> None:
    try:
        file.write(chunk)
        file.flush()
    except OSError as error:
        raise SpoolError(f"no temporary file can be written ({error})") from error


class Reply:
    """A response that Django writes to a spool file, and the event loop sends from there.

    `make` runs on one of Django's threads and never waits for the event loop, because switching
    between the two is a large part of a short request's time.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self.begun = False
        self._spool = file
        self._lock = threading.Lock()
        self._start: Message = {}
        self._written = 0
        self._finished = False
        self._failure: SpoolError | None = None
        self._wakeup = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def make(self, django: Any, environ: Mapping[str, Any]) -> None:
        chunks = django(environ, self._begin)
        try:
            for chunk in chunks:
                self._append(chunk)
        finally:
            chunks.close()

    def _begin(self, status: str, headers: list[tuple[str, str]]) -> None:
        fields = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in headers
        ]
        self._start = {"type": "http.response.start", "status": int(status[:3]), "headers": fields}

    def _append(self, chunk: bytes) -> None:
        if self._failure:
            return
        with self._lock:
            self._spool.seek(self._written)
            try:
                write_chunk(self._spool, chunk)
            except SpoolError as failure:
                self._failure = failure
            self._written += len(chunk)
        if self._written > CHUNK:  # a shorter response is sent whole, or not at all
            self._loop.call_soon_threadsafe(self._wakeup.set)

    def finish(self) -> None:
        self._finished = True
        self._wakeup.set()

    async def send_to(self, send: Send, unless: Callable[[], object]) -> None:
        """Send the response as it is produced, unless `unless()` is true.

        Raises TimeoutError if the client stalls, and `SpoolError` if the response can't be
        buffered.
        """

        async def send_message(message: Message) -> None:
            if self._failure:
                raise self._failure
            self.begun = True
            async with asyncio.timeout(STALL_SECONDS):
                await send(message)

        await self._wakeup.wait()
        if unless():
            return
        await send_message(self._start)
        sent = 0
        while not self._failure and (sent < self._written or not self._finished):
            if sent == self._written:
                self._wakeup.clear()
                await self._wakeup.wait()
                continue
            with self._lock:
                self._spool.seek(sent)
                chunk = self._spool.read(CHUNK)
            sent += len(chunk)
            await send_message({"type": "http.response.body", "body": chunk, "more_body": True})
        await send_message({"type": "http.response.body"})
