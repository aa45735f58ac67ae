"""uvicorn's HTTP protocol, extended to disconnect a client that has stopped reading.

uvicorn closes a socket only after all that was written has been read, which may be never.
"""

import asyncio
import socket
import struct
from contextlib import suppress

from uvicorn.protocols.http.h11_impl import H11Protocol

from table.live.stream import ABORT_KEY

STALL_SECONDS = 60.0
# By default the kernel buffers megabytes for a client, which hides that it has stalled.
MOST_UNSENT = 128 * 1024


class Connection(H11Protocol):
    _stall: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.app_state = {**self.app_state, ABORT_KEY: self.hang_up}
        transport.set_write_buffer_limits(0)  # so that even a few stuck bytes are noticed
        if option := getattr(socket, "TCP_NOTSENT_LOWAT", None):
            self._set(socket.IPPROTO_TCP, option, MOST_UNSENT)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_watching()
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._watch()

    def resume_writing(self) -> None:
        self._stop_watching()
        super().resume_writing()

    def hang_up(self) -> None:
        """Abort the connection, and make the kernel discard its unsent data."""
        self._set(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.transport.abort()

    def _watch(self, unsent_before: int | None = None) -> None:
        unsent = self.transport.get_write_buffer_size()
        if unsent == unsent_before:
            self.hang_up()
        else:
            self._stall = self.loop.call_later(STALL_SECONDS, self._watch, unsent)

    def _stop_watching(self) -> None:
        if self._stall:
            self._stall.cancel()

    def _set(self, level: int, option: int, value: int | bytes) -> None:
        with suppress(OSError):  # it is closed already, or this system lacks the option
            self.transport.get_extra_info("socket").setsockopt(level, option, value)
