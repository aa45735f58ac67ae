"""Long replies that can't be delivered: the reader stalls, or there is no room to hold them."""

import asyncio
import errno
import tempfile

import pytest

from table.live.stream import ABORT_KEY
from toughluck.server import replies
from toughluck.server.gateway import Gateway


@pytest.fixture
def fetch():
    """Ask for a reply of so many chunks. Gives what was sent, with None for a hang-up."""

    def fetch(chunks, reader_stalls=False):
        sent, made = [], []

        def site(environ, start_response):
            start_response("200 OK", [])
            yield from chunks
            made.append(True)

        async def receive():
            return {"type": "http.request"}

        async def send(message):
            sent.append(message)
            if reader_stalls:
                await asyncio.Event().wait()

        scope = {"type": "http", "http_version": "1.1", "method": "GET", "path": "/"}
        scope |= {
            "query_string": b"",
            "headers": [],
            "state": {ABORT_KEY: lambda: sent.append(None)},
        }
        asyncio.run(Gateway(site)(scope, receive, send))
        assert made, "The thread was not let go."
        return sent

    return fetch


def test_a_reader_that_stalls_is_hung_up_on(fetch, monkeypatch):
    monkeypatch.setattr(replies, "STALL_SECONDS", 0)
    assert fetch([bytes(replies.CHUNK)] * 30, reader_stalls=True)[1:] == [None]


def test_a_reply_with_no_room_is_refused_in_words_or_cut_off_but_never_ends_as_whole(
    fetch, monkeypatch
):
    def no_room(**_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", no_room)
    start, body, _ = fetch([bytes(replies.IN_MEMORY + 1)])
    assert (start["status"], b"disk is full" in body["body"]) == (507, True)

    sent = fetch([bytes(replies.CHUNK)] * 30)
    assert sent[-1] is None or sent[0]["status"] == 507
