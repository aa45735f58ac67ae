"""The ASGI layer between the network and Django's few threads.

A request is read whole before a thread takes it, and its reply is written out after the thread
has let go, so a slow phone never holds one and a request that is cut short never runs.
"""

import asyncio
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
        start: Message = {}
        with SpooledTemporaryFile(max_size=CHUNK * 4) as reply:

            async def replay() -> Message:
                chunk = body.read(CHUNK)
                return {"type": "http.request", "body": chunk, "more_body": body.tell() < length}

            async def spool(message: Message) -> None:
                if message["type"] == "http.response.start":
                    start.update(message)
                else:
                    reply.write(message["body"])

            await self.django(scope, replay, spool)
            if not scope[HAND_OFF]:
                await send(start)
                reply.seek(0)
                while chunk := reply.read(CHUNK):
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
