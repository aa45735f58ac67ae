"""Stopping the server, gently or not."""

import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tests.support.servers.server import PATIENCE, ROOT
from tests.support.servers.wire import database_of, get, numbers_in

pytestmark = pytest.mark.slow

# Far above the real figure, yet below every wait that a server could be caught in: 20 seconds
# for SQLite's lock, a minute for an upload, some minutes for a stream.
GENEROUS_SECONDS = 10


def stop_promptly(server, how):
    began = time.monotonic()
    server.stop(how)
    assert time.monotonic() - began < GENEROUS_SECONDS
    assert server.process.returncode in (0, -signal.SIGTERM)
    assert server.errors == ""


def in_a_copy(file, query):
    """Ask a copy of the database file alone, without the log that lies beside it."""
    with closing(sqlite3.connect(shutil.copy(file, file.with_name("copy")))) as database:
        return database.execute(query).fetchall()


def assert_the_file_alone_has(server, question):
    if "DATABASE_URL" not in server.environment:
        assert question in str(
            in_a_copy(server.data / "toughluck.sqlite3", "SELECT * FROM rolls_roll")
        )


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_a_signal_ends_the_open_streams_cleanly_and_then_the_server(demo, visit, how):
    visitors = [visit(link) for link in (*demo.links("GM"), *demo.links("Player"))]
    streams = [visitor.listen() for visitor in visitors for _ in range(3)]
    visit(demo.links("Player")[0]).roll("Is it all there?")
    stop_promptly(demo, how)
    assert_the_file_alone_has(demo, "Is it all there?")
    for stream in streams:
        stream.read_to_end()  # raises if the reply was cut off instead of being finished


def test_ctrl_c_waits_neither_for_a_stalled_upload_nor_for_a_locked_database(demo, visit):
    player = visit(demo.links("Player")[0])
    player.roll("Is it all there?")
    form = player.roll_form()
    with database_of(demo) as database:
        database.execute("BEGIN")
        database.execute("UPDATE campaigns_campaign SET name = name")
        player.begin_roll(len(form), form[:5])
        player.begin_roll(len(form), form)
        get(f"{demo.url}/healthz")  # once this is answered, the two before it have been read
        stop_promptly(demo, signal.SIGINT)
        assert_the_file_alone_has(demo, "Is it all there?")


STOP_WHILE_READING = """
import os, pathlib, sqlite3, sys
from toughluck.database import checkpoint
writer, reader = (sqlite3.connect(sys.argv[1], isolation_level=None) for _ in range(2))
writer.executescript("PRAGMA journal_mode=WAL; CREATE TABLE rolls (face)")
reader.executescript("BEGIN; SELECT * FROM rolls")
writer.execute("INSERT INTO rolls VALUES (6)")
checkpoint.before_exit(pathlib.Path(sys.argv[1]))
os._exit(0)
"""


def test_an_export_that_is_still_reading_does_not_keep_later_rolls_out_of_the_file(tmp_path):
    file = tmp_path / "games.sqlite3"
    command = [sys.executable, "-c", STOP_WHILE_READING, file]
    subprocess.run(command, cwd=ROOT, timeout=PATIENCE, check=True)
    assert in_a_copy(file, "SELECT face FROM rolls") == [(6,)]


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
