"""The ASGI layer between the network and Django's few threads.

A request is read whole before a thread takes it, and the thread never waits for its reply to be
read, so a slow phone never holds one and a request that is cut short never runs.
"""

import asyncio
import io
from contextlib import ExitStack, suppress
from typing import IO, Any

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIRequest
from django.db import connections
from django.http import HttpRequest, HttpResponse

from campaigns.web.middleware import error_page
from campaigns.web.queue import QueueName
from table.live.hub import Listener
from table.live.stream import HAND_OFF, HANG_UP, Receive, Scope, Send, hold
from toughluck.middleware import outages
from toughluck.server import queues, replies, uploads
from toughluck.server.uploads import TurnedAway

SILENCE_SECONDS = 60.0
LINGER_SECONDS = 10.0


class Gateway:
    def __init__(self, django: Any) -> None:
        self._django = django
        self._queues = queues.make_queues()
        self._arrivals = uploads.Arrivals()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (listener := await self._serve(scope, receive, send)):
            await hold(listener, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> Listener | None:
        """Apart from holding a stream, which would keep all of this in memory meanwhile."""
        with ExitStack() as held:
            body = held.enter_context(replies.spool())
            try:
                if not await self._read(scope, receive, body, held):
                    return None
            except Exception as error:
                held.close()
                await _refuse(_reply_to(scope, error), send, still_coming=receive)
                return None
            scope = _with_length(scope, body.tell())
            await self._answer(scope, body, receive, send)
        listener: Listener | None = scope[HAND_OFF]
        return listener

    async def _read(self, scope: Scope, receive: Receive, body: IO[bytes], held: ExitStack) -> bool:
        """Spool the whole body. False if the sender went away first."""
        allowance, loop = uploads.allowance_for(scope["path"]), asyncio.get_running_loop()
        deadline, placed = loop.time() + allowance.seconds, False

        async def admit(length: int) -> None:
            nonlocal placed
            allowance.demand_room_for(length)
            if length > uploads.SMALL_BODY and not placed:
                sender = None
                if allowance.sender:
                    head, (_, key) = _head_of(scope), queues.classify(scope["path"])
                    async with self._queues[QueueName.ORDINARY].slot(key) as executor:
                        sender = await loop.run_in_executor(executor, allowance.sender_of, head)
                held.enter_context(self._arrivals.place(allowance, sender))
                placed = True

        await admit(int(dict(scope["headers"]).get(b"content-length", 0)))
        while True:
            async with asyncio.timeout_at(min(deadline, loop.time() + SILENCE_SECONDS)):
                message = await receive()
            if message["type"] != "http.request":
                return False
            chunk = message.get("body", b"")
            await admit(body.tell() + len(chunk))  # a chunked request promises no length
            replies.keep(body, chunk)
            if not message.get("more_body"):
                return True

    async def _answer(self, scope: Scope, body: IO[bytes], receive: Receive, send: Send) -> None:
        """Send Django's reply, unless it has handed a stream over."""
        body.seek(0)
        queue_name, key = queues.classify(scope["path"])
        # After the body, `receive` returns only on a disconnection. A Pause counts even then.
        slot = self._queues[queue_name].slot(
            key, None if queue_name is QueueName.URGENT else receive
        )
        loop, environ = asyncio.get_running_loop(), _environ(scope, body)
        with replies.spool() as spool:
            reply = replies.Reply(spool)
            sending = asyncio.create_task(reply.send_on(send, unless=lambda: scope[HAND_OFF]))
            try:
                async with slot as executor:
                    await loop.run_in_executor(executor, self._run, queue_name, reply, environ)
                reply.finish()
                await sending
            except queues.SenderGone:
                pass
            except Exception as error:
                sending.cancel()
                refusal = _reply_to(scope, error)
                await (_cut_off(scope, receive) if reply.begun else _refuse(refusal, send))
            finally:
                sending.cancel()

    def _run(self, queue_name: QueueName, reply: replies.Reply, environ: Any) -> None:
        try:
            reply.make(self._django, environ)
        finally:
            if (
                queue_name is QueueName.SLOW
            ):  # these threads are mostly idle, and need not hold a connection
                connections.close_all()


def _with_length(scope: Scope, length: int) -> Scope:
    """Django reads only as much as Content-Length promises, which a chunked request lacks."""
    framing = (b"content-length", b"transfer-encoding")
    headers = [header for header in scope["headers"] if header[0] not in framing]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % length)], HAND_OFF: None}


def _environ(scope: Any, body: Any) -> Any:
    """a2wsgi's types name its own reader of a body, but any file will do."""
    return build_environ(scope, body)


def _head_of(scope: Scope) -> HttpRequest:
    """The request without its body."""
    return WSGIRequest(_environ(scope, io.BytesIO()))


def _reply_to(scope: Scope, error: Exception) -> HttpResponse:
    """Our words for what went wrong. A bug is raised again."""
    request = _head_of(scope)
    match error:
        case TurnedAway():
            return error_page(request, error.status, error.title, str(error), error.retry_after)
        case TimeoutError():
            return error_page(request, 408, "Too slow", "That took too long to arrive. Try again.")
        case replies.NoRoom():
            return outages.Outage.FULL_DISK.told(request, error)
    if reply := outages.reply_to(request, error):
        return reply
    raise error


async def _refuse(reply: HttpResponse, send: Send, still_coming: Receive | None = None) -> None:
    fields = {**reply.headers, "Content-Length": str(len(reply.content)), "Connection": "close"}
    headers = [(name.lower().encode(), value.encode()) for name, value in fields.items()]
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            await send(
                {"type": "http.response.start", "status": reply.status_code, "headers": headers}
            )
            await send({"type": "http.response.body", "body": reply.content, "more_body": True})
            # Closing on a sender in mid-upload resets the connection, and the reply is lost.
            while still_coming and (await still_coming()).get("more_body"):
                pass
    await send({"type": "http.response.body"})


async def _cut_off(scope: Scope, receive: Receive) -> None:
    """End a reply so that it can't pass for whole, without waiting for a stalled reader to read."""
    if hang_up := scope.get("state", {}).get(HANG_UP):
        hang_up()
        await receive()  # the disconnection, without which uvicorn would log an unfinished reply
