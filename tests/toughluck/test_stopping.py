"""Stopping the server, gently or not."""

import signal
import time

import pytest

from tests.toughluck.wire import database_of, get, numbers_in

# Far above the real figure, yet below every wait that a server could be caught in: 20 seconds
# for SQLite's lock, a minute for an upload, some minutes for a stream.
GENEROUS_SECONDS = 10


def stop_promptly(server, how):
    began = time.monotonic()
    server.stop(how)
    assert time.monotonic() - began < GENEROUS_SECONDS
    assert server.process.returncode in (0, -signal.SIGTERM)
    assert server.errors == ""


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_a_signal_ends_the_open_streams_cleanly_and_then_the_server(demo, visit, how):
    visitors = [visit(link) for link in (*demo.links("GM"), *demo.links("Player"))]
    streams = [visitor.listen() for visitor in visitors for _ in range(3)]
    stop_promptly(demo, how)
    for stream in streams:
        stream.read_to_end()  # raises if the reply was cut off instead of being finished


def test_ctrl_c_waits_neither_for_a_stalled_upload_nor_for_a_locked_database(demo, visit):
    player = visit(demo.links("Player")[0])
    form = player.roll_form()
    with database_of(demo) as database:
        database.execute("BEGIN")
        database.execute("UPDATE campaigns_campaign SET name = name")
        player.begin_roll(len(form), form[:5])
        player.begin_roll(len(form), form)
        get(f"{demo.url}/healthz")  # once this is answered, the two before it have been read
        stop_promptly(demo, signal.SIGINT)


def test_an_acknowledged_roll_survives_kill_9_and_its_retry_counts_once(demo, visit):
    player = visit(demo.links("Player")[0])
    demo.will_roll(6)
    number = player.roll("Does the hatch hold?", key="one-tap")

    demo.kill()
    demo.start()

    *_, entry = player.listen().first["entries"]
    assert numbers_in(entry["html"]) == [number]
    assert "Does the hatch hold?" in entry["html"]
    assert "Yes, and" in entry["html"]
    assert player.roll("Does the hatch hold?", key="one-tap") == number
    assert player.roll() == number + 1
