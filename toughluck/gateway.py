"""The ASGI layer between the network and Django's few threads.

A request is read whole before a thread takes it, and its reply is written out after the thread
has let go, so a slow phone never holds one and a request that is cut short never runs.
"""

import asyncio
from tempfile import SpooledTemporaryFile
from typing import Any

from a2wsgi import WSGIMiddleware

from table.hub import hub
from table.stream import HAND_OFF, Message, Receive, Scope, Send, hold

THREADS = 6
LARGEST_BODY = 1024 * 1024
READ_SECONDS = 60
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
            return
        try:
            async with asyncio.timeout(READ_SECONDS):
                body = await _read_body(receive)
        except TooLarge:
            await _refuse(send, 413, "That is too much to send at once.")
        except TimeoutError:
            await _refuse(send, 408, "That took too long to arrive. Try again.")
        else:
            if body is not None:
                await self._answer(_with_length(scope, len(body)), body, receive, send)

    async def _answer(self, scope: Scope, body: bytes, receive: Receive, send: Send) -> None:
        start: Message = {}
        with SpooledTemporaryFile(max_size=CHUNK * 4) as reply:

            async def replay() -> Message:
                return {"type": "http.request", "body": body}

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
                return
        await hold(scope[HAND_OFF], receive, send)


async def _read_body(receive: Receive) -> bytes | None:
    """The whole body, or None if the sender went away first."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > LARGEST_BODY:
            raise TooLarge
        if not message.get("more_body"):
            return bytes(body)
    return None


def _with_length(scope: Scope, length: int) -> Scope:
    """Django reads only as much as Content-Length promises, which a chunked request lacks."""
    framing = (b"content-length", b"transfer-encoding")
    headers = [header for header in scope["headers"] if header[0] not in framing]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % length)], HAND_OFF: None}


async def _refuse(send: Send, status: int, text: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})
