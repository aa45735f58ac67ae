"""HTTP with next to no work on this side, since the client shares the server's cores."""

import asyncio
import gzip
import re
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from time import perf_counter

PATIENCE = 60.0
_IDLE = 3.0  # by default, uvicorn closes a connection after five seconds of silence
_DIGEST = re.compile(rb'"digest":"(-?\d+)"')
_CURSOR = re.compile(rb'data: \{"cursor":(\d+)')


@dataclass
class Reply:
    status: int
    headers: list[tuple[str, str]]
    sent: bytes
    on_the_wire: int

    def header(self, name: str) -> str:
        return next((value for key, value in self.headers if key == name), "")

    @property
    def body(self) -> bytes:
        return (
            gzip.decompress(self.sent) if self.header("content-encoding") == "gzip" else self.sent
        )


class Refused(RuntimeError):
    def __init__(self, request: bytes, reply: Reply) -> None:
        super().__init__(f"{request.split(b' HTTP')[0]!r}: {reply.status} {reply.body[:200]!r}")
        self.status = reply.status


@dataclass
class Browser:
    """One person's cookies, and a connection that is kept open while it is in use."""

    port: int
    cookies: dict[str, str] = field(default_factory=dict)
    _link: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
    _used: float = 0.0

    def head(self, method: str, path: str, headers: Mapping[str, object]) -> bytes:
        fields = {
            "Host": f"127.0.0.1:{self.port}",
            "Accept-Encoding": "gzip",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            **headers,
        }
        lines = (f"{name}: {value}\r\n" for name, value in fields.items())
        return f"{method} {path} HTTP/1.1\r\n{''.join(lines)}\r\n".encode()

    async def get(self, path: str) -> Reply:
        """Redirects are followed."""
        reply = await self._ask(self.head("GET", path, {}))
        return await self.get(reply.header("location")) if reply.status == 302 else reply

    async def post(self, path: str, body: bytes, headers: Mapping[str, object]) -> Reply:
        form = {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": len(body)}
        return await self._ask(self.head("POST", path, {**form, **headers}) + body)

    async def _ask(self, request: bytes) -> Reply:
        if self._link is None or perf_counter() - self._used > _IDLE:
            self.close()
            self._link = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._link
        self._link = None  # a second request meanwhile opens another, as a browser's would
        writer.write(request)
        async with asyncio.timeout(PATIENCE):
            reply = await _read(reader)
        self.close()
        self._link, self._used = (reader, writer), perf_counter()
        for name, value in reply.headers:
            if name == "set-cookie":
                cookie, _, content = value.partition(";")[0].partition("=")
                self.cookies[cookie] = content
        if reply.status >= 400:
            self.close()  # the server closes it after some refusals
            raise Refused(request, reply)
        return reply

    def close(self) -> None:
        if self._link:
            self._link[1].close()
            self._link = None


async def _read(reader: asyncio.StreamReader) -> Reply:
    head = await reader.readuntil(b"\r\n\r\n")
    status, *lines = head.decode("latin-1").strip().split("\r\n")
    headers = [(name.lower(), value) for name, _, value in (x.partition(": ") for x in lines)]
    reply = Reply(int(status.split()[1]), headers, b"", len(head))
    if reply.header("transfer-encoding") == "chunked":
        while size := int(await reader.readline(), 16):
            reply.sent += (await reader.readexactly(size + 2))[:-2]
        await reader.readline()
    else:
        reply.sent = await reader.readexactly(int(reply.header("content-length") or 0))
    reply.on_the_wire += len(reply.sent)
    return reply


class Stream(asyncio.Protocol):
    """An event stream, which says when an event that holds some awaited words has come whole.

    When the server ends it, it connects again with its cursor and digest, as a page does.
    """

    def __init__(self, browser: Browser, path: str) -> None:
        self._browser, self._path = browser, path
        self._unfinished = self._cursor = self._last_update = b""
        self._awaited: dict[bytes, asyncio.Future[float]] = {}
        self._awaited_entries: dict[int, asyncio.Future[float]] = {}
        self._reached: deque[tuple[int, float]] = deque(maxlen=8)
        self.received = 0
        self._transport: asyncio.Transport | None = None
        self._again = False
        self._reconnecting: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, browser: Browser, path: str) -> "Stream":
        stream = cls(browser, path)
        first = stream.arrival(b"event: update")
        await stream._connect()
        await asyncio.wait_for(first, PATIENCE)
        return stream

    async def _connect(self) -> None:
        loop, port = asyncio.get_running_loop(), self._browser.port
        self._transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        path = re.sub(r"(?<=cursor=)\d+", lambda was: self._cursor.decode() or was[0], self._path)
        if shown := _DIGEST.search(self._last_update):
            path += f"&shown={shown[1].decode()}"
        self._transport.write(self._browser.head("GET", path, {"Accept": "text/event-stream"}))

    def arrival(self, words: bytes) -> asyncio.Future[float]:
        self._awaited[words] = asyncio.get_running_loop().create_future()
        return self._awaited[words]

    def reaching(self, entry: int) -> asyncio.Future[float]:
        """Return the time at which the stream has this entry, which may have passed."""
        self._awaited_entries[entry] = future = asyncio.get_running_loop().create_future()
        self._settle()
        return future

    def _settle(self) -> None:
        for entry in list(self._awaited_entries):
            if times := [at for cursor, at in self._reached if cursor >= entry]:
                self._awaited_entries.pop(entry).set_result(times[0])

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        whole, _, self._unfinished = (self._unfinished + data).rpartition(b"\n\n")
        for words in [each for each in self._awaited if each in whole]:
            if not (arrival := self._awaited.pop(words)).done():
                arrival.set_result(perf_counter())
        if cursors := _CURSOR.findall(whole):
            self._cursor, self._last_update = cursors[-1], whole[-200:]
            self._reached.append((int(self._cursor), perf_counter()))
            self._settle()
        self._again |= b"event: again" in whole

    def connection_lost(self, exc: Exception | None) -> None:
        if self._again:
            self._again, self._unfinished = False, b""
            self._reconnecting = asyncio.create_task(self._connect())

    def close(self) -> None:
        self._again = False
        if self._reconnecting:
            self._reconnecting.cancel()
        if self._transport:
            self._transport.close()
