"""The ASGI layer between the network and Django's few threads.

A request is read whole before a thread takes it, and the thread never waits for its reply to be
read, so a slow phone never holds one and a request that is cut short never runs.
"""

import asyncio
from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi import WSGIMiddleware

from campaigns import pictures
from table.hub import hub
from table.stream import HAND_OFF, Message, Receive, Scope, Send, hold

THREADS = 6
LARGEST_BODY = 1024 * 1024
READ_SECONDS = 60
LARGEST_PICTURE = pictures.MOST_BYTES + LARGEST_BODY
PICTURE_SECONDS = 300
CHUNK = 256 * 1024


class TooLarge(Exception):
    pass


class Gateway:
    def __init__(self, django: Any) -> None:
        self.django: Any = WSGIMiddleware(django, workers=THREADS)
        hub.pool = self.django.executor

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.django(scope, receive, send)
            return None
        picture = scope["path"].endswith("/picture/")
        with SpooledTemporaryFile(max_size=LARGEST_BODY) as body:
            try:
                async with asyncio.timeout(PICTURE_SECONDS if picture else READ_SECONDS):
                    whole = await _read(receive, body, LARGEST_PICTURE if picture else LARGEST_BODY)
            except TooLarge:
                why = pictures.TOO_HEAVY if picture else "That is too much to send at once."
                return await _refuse(send, 413, why)
            except TimeoutError:
                return await _refuse(send, 408, "That took too long to arrive. Try again.")
            if not whole:
                return None
            scope = _with_length(scope, body.tell())
            await self._answer(scope, body, send)
        if scope[HAND_OFF]:
            await hold(scope[HAND_OFF], receive, send)
        return None

    async def _answer(self, scope: Scope, body: IO[bytes], send: Send) -> None:
        """Send Django's reply, unless it has handed a stream over."""
        length = body.tell()
        body.seek(0)

        async def replay() -> Message:
            chunk = body.read(CHUNK)
            return {"type": "http.request", "body": chunk, "more_body": body.tell() < length}

        with SpooledTemporaryFile(max_size=CHUNK * 4) as spool:
            reply = Reply(spool)
            sending = asyncio.create_task(reply.send_on(send, unless=lambda: scope[HAND_OFF]))
            try:
                await self.django(scope, replay, reply.take)
                reply.finish()
                await sending
            finally:
                sending.cancel()


class Reply:
    """Takes Django's reply as fast as it is made, and sends it on as fast as it is read."""

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self._start: Message = {}
        self._taken = 0
        self._whole = False
        self._news = asyncio.Event()

    async def take(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self._start = message
            return
        self._spool.seek(self._taken)
        self._taken += self._spool.write(message["body"])
        if self._taken > CHUNK:  # a shorter one goes out in one piece, or fails in one
            self._news.set()

    def finish(self) -> None:
        self._whole = True
        self._news.set()

    async def send_on(self, send: Send, unless: Callable[[], object]) -> None:
        await self._news.wait()
        if unless():
            return
        await send(self._start)
        sent = 0
        while sent < self._taken or not self._whole:
            if sent == self._taken:
                self._news.clear()
                await self._news.wait()
                continue
            self._spool.seek(sent)
            chunk = self._spool.read(CHUNK)
            sent += len(chunk)
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body"})


async def _read(receive: Receive, body: IO[bytes], most: int) -> bool:
    """Spool the whole body. False if the sender went away first."""
    while (message := await receive())["type"] == "http.request":
        body.write(message.get("body", b""))
        if body.tell() > most:
            raise TooLarge
        if not message.get("more_body"):
            return True
    return False


def _with_length(scope: Scope, length: int) -> Scope:
    """Django reads only as much as Content-Length promises, which a chunked request lacks."""
    framing = (b"content-length", b"transfer-encoding")
    headers = [header for header in scope["headers"] if header[0] not in framing]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % length)], HAND_OFF: None}


async def _refuse(send: Send, status: int, text: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})
