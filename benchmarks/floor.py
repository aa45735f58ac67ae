"""The floor: a bare ASGI app that makes one durable SQLite commit and pushes 1 kB to each listener.

It runs on the same uvicorn as the product. Its one argument is a folder, and it prints its address.
"""

import asyncio
import socket
import sqlite3
import sys
from collections import defaultdict
from collections.abc import Awaitable, Callable, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import uvicorn

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

PUSHED = 1024


class Floor:
    def __init__(self, file: Path) -> None:
        self.database = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
        self.database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            "CREATE TABLE rolls (id INTEGER PRIMARY KEY, room TEXT, body BLOB)"
        )
        self.writer = ThreadPoolExecutor(1)
        self.rooms: defaultdict[str, list[asyncio.Queue[bytes]]] = defaultdict(list)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["method"] == "POST":
            number = await self.roll(scope["path"], (await receive())["body"])
            headers = [(b"entry", b"%d" % number)]
            await send({"type": "http.response.start", "status": 204, "headers": headers})
            await send({"type": "http.response.body"})
        else:
            await self.stream(scope["path"], send)

    async def roll(self, room: str, body: bytes) -> int:
        insert = "INSERT INTO rolls (room, body) VALUES (?, ?)"
        loop = asyncio.get_running_loop()
        row = await loop.run_in_executor(self.writer, self.database.execute, insert, (room, body))
        number = row.lastrowid or 0
        update = (b'{"cursor":%d}' % number).ljust(PUSHED)
        for outbox in self.rooms[room]:
            outbox.put_nowait(b"event: update\ndata: %s\n\n" % update)
        return number

    async def stream(self, room: str, send: Send) -> None:
        outbox: asyncio.Queue[bytes] = asyncio.Queue()
        outbox.put_nowait(b"event: update\ndata:\n\n")
        self.rooms[room].append(outbox)
        headers = [(b"content-type", b"text/event-stream")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        while True:
            await send(
                {"type": "http.response.body", "body": await outbox.get(), "more_body": True}
            )


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    app = Floor(Path(sys.argv[1]) / "floor.sqlite3")
    # The loop and the parser are the product's, whatever else is installed.
    config = uvicorn.Config(
        app,
        loop="asyncio",
        http="h11",
        log_level="warning",
        access_log=False,
        lifespan="off",
        ws="none",
    )
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/\nPress Ctrl-C to stop.", flush=True)
    uvicorn.Server(config).run([listener])
