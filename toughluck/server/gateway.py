"""The ASGI application, which buffers requests and responses around Django's thread pools.

A request is read in full before a thread takes it, and the thread never waits for the client to
read the response. A slow client therefore holds no thread, and a truncated request never runs.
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
from table.live.stream import ABORT_KEY, LISTENER_KEY, Receive, Scope, Send, hold
from toughluck.middleware import outages
from toughluck.server import queues, replies, uploads
from toughluck.server.uploads import RequestRejected

SILENCE_SECONDS = 60.0
LINGER_SECONDS = 10.0


class Gateway:
    def __init__(self, django: Any) -> None:
        self._django = django
        self._queues = queues.make_queues()
        self._upload_slots = uploads.UploadSlots()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (listener := await self._serve(scope, receive, send)):
            await hold(listener, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> Listener | None:
        """Handle a request, and return the listener if the view opened a stream.

        The caller serves the stream, so that this method's locals are freed first.
        """
        with ExitStack() as stack:
            body = stack.enter_context(replies.spool())
            try:
                if not await self._read(scope, receive, body, stack):
                    return None
            except Exception as error:
                stack.close()
                await _refuse(_error_response(scope, error), send, drain=receive)
                return None
            scope = _with_length(scope, body.tell())
            await self._answer(scope, body, receive, send)
        listener: Listener | None = scope[LISTENER_KEY]
        return listener

    async def _read(
        self, scope: Scope, receive: Receive, body: IO[bytes], stack: ExitStack
    ) -> bool:
        """Spool the whole request body. Return False if the client disconnected first."""
        limit, loop = uploads.upload_limit_for(scope["path"]), asyncio.get_running_loop()
        deadline, has_slot = loop.time() + limit.seconds, False

        async def admit(length: int) -> None:
            nonlocal has_slot
            limit.check_size(length)
            if length > uploads.SMALL_BODY and not has_slot:
                sender = None
                if limit.sender:
                    head, (_, key) = _request_without_body(scope), queues.classify(scope["path"])
                    async with self._queues[QueueName.ORDINARY].slot(key) as executor:
                        sender = await loop.run_in_executor(executor, limit.authenticate, head)
                stack.enter_context(self._upload_slots.place(limit, sender))
                has_slot = True

        await admit(int(dict(scope["headers"]).get(b"content-length", 0)))
        while True:
            async with asyncio.timeout_at(min(deadline, loop.time() + SILENCE_SECONDS)):
                message = await receive()
            if message["type"] != "http.request":
                return False
            chunk = message.get("body", b"")
            await admit(body.tell() + len(chunk))  # a chunked request declares no length
            replies.write_chunk(body, chunk)
            if not message.get("more_body"):
                return True

    async def _answer(self, scope: Scope, body: IO[bytes], receive: Receive, send: Send) -> None:
        """Run Django and send its response, unless the view opened a stream."""
        body.seek(0)
        queue_name, key = queues.classify(scope["path"])
        # After the body, `receive` returns only on a disconnect. A Pause still runs after one.
        slot = self._queues[queue_name].slot(
            key, None if queue_name is QueueName.URGENT else receive
        )
        loop, environ = asyncio.get_running_loop(), _environ(scope, body)
        with replies.spool() as spool:
            reply = replies.Reply(spool)
            sending = asyncio.create_task(reply.send_to(send, unless=lambda: scope[LISTENER_KEY]))
            try:
                async with slot as executor:
                    await loop.run_in_executor(executor, self._run, queue_name, reply, environ)
                reply.finish()
                await sending
            except queues.ClientDisconnected:
                pass
            except Exception as error:
                sending.cancel()
                refusal = _error_response(scope, error)
                await (_abort(scope, receive) if reply.begun else _refuse(refusal, send))
            finally:
                sending.cancel()

    def _run(self, queue_name: QueueName, reply: replies.Reply, environ: Any) -> None:
        try:
            reply.make(self._django, environ)
        finally:
            if queue_name is QueueName.SLOW:  # these mostly idle threads need not keep a connection
                connections.close_all()


def _with_length(scope: Scope, length: int) -> Scope:
    """Return the scope with a true Content-Length, which Django needs and chunked requests lack."""
    framing = (b"content-length", b"transfer-encoding")
    headers = [header for header in scope["headers"] if header[0] not in framing]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % length)], LISTENER_KEY: None}


def _environ(scope: Any, body: Any) -> Any:
    """Return the WSGI environ. a2wsgi is typed for its own body class, but any file works."""
    return build_environ(scope, body)


def _request_without_body(scope: Scope) -> HttpRequest:
    return WSGIRequest(_environ(scope, io.BytesIO()))


def _error_response(scope: Scope, error: Exception) -> HttpResponse:
    """Return the error page for an expected failure. Raise any other error again."""
    request = _request_without_body(scope)
    match error:
        case RequestRejected():
            return error_page(request, error.status, error.title, str(error), error.retry_after)
        case TimeoutError():
            return error_page(request, 408, "Too slow", "That took too long to arrive. Try again.")
        case replies.SpoolError():
            return outages.Outage.FULL_DISK.response(request, error)
    if reply := outages.response_for(request, error):
        return reply
    raise error


async def _refuse(reply: HttpResponse, send: Send, drain: Receive | None = None) -> None:
    fields = {**reply.headers, "Content-Length": str(len(reply.content)), "Connection": "close"}
    headers = [(name.lower().encode(), value.encode()) for name, value in fields.items()]
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            await send(
                {"type": "http.response.start", "status": reply.status_code, "headers": headers}
            )
            await send({"type": "http.response.body", "body": reply.content, "more_body": True})
            # Read the rest of the upload: closing now would reset the connection and lose the
            # response.
            while drain and (await drain()).get("more_body"):
                pass
    await send({"type": "http.response.body"})


async def _abort(scope: Scope, receive: Receive) -> None:
    """Abort the connection at once, so that a partial response can't look complete."""
    if hang_up := scope.get("state", {}).get(ABORT_KEY):
        hang_up()
        await receive()  # wait for the disconnect, or uvicorn logs an unfinished response
