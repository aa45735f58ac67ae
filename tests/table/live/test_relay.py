"""Two servers on one PostgreSQL database and one data folder."""

import os
import select
import signal
import socket
import socketserver
import subprocess
import sys
import threading
from contextlib import suppress
from urllib.parse import urlsplit

import pytest

from table.live.relay import NAME
from tests.support.servers.hurried import hurry
from tests.support.servers.server import PATIENCE, ROOT, Server
from tests.support.servers.wire import database_of

pytestmark = [
    pytest.mark.slow,
    pytest.mark.postgres,
    pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="needs PostgreSQL"),
]

# What a command might do, in a process that dies before it can tell anybody.
DYING = """
import os, sys, django
django.setup()
from django.db import transaction
from campaigns.services import talk
from campaigns.models import Seat
with transaction.atomic():
    transaction.on_commit(lambda: os._exit(0))
    talk.say(Seat.objects.get(pk=sys.argv[1]), text="Last words", to=None)
sys.exit(1)
"""


class Cable(socketserver.ThreadingTCPServer):
    """Carries connections to the database. A relay's can be made to lose all, and stay open."""

    daemon_threads = True

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), Strand)
        url = urlsplit(url)
        self.far_end = (url.hostname, url.port or 5432)
        near_end = f"{url.netloc.rpartition('@')[0]}@127.0.0.1:{self.server_address[1]}"
        self.url = url._replace(netloc=near_end, query="sslmode=disable").geturl()
        self.relays = []
        self.silenced = []


class Strand(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection(self.server.far_end) as database, suppress(OSError):
            other = {self.request: database, database: self.request}
            for end in other:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while sent := (end := select.select(other, [], [])[0][0]).recv(65536):
                if b"LISTEN" in sent:
                    self.server.relays.append(self)
                if self not in self.server.silenced:
                    other[end].sendall(sent)


@pytest.fixture(scope="module")
def cable(shared):
    with Cable(shared.environment["DATABASE_URL"]) as cable:
        threading.Thread(target=cable.serve_forever, daemon=True).start()
        yield cable
        cable.shutdown()


@pytest.fixture(scope="module")
def second(tmp_path_factory, shared, cable):
    server = Server(tmp_path_factory.mktemp("second"), {"DATABASE_URL": cable.url})
    server.data = shared.data
    try:
        waits = {"table.live.relay.BEAT_SECONDS": 0.2, "table.live.relay.SILENCE_SECONDS": 2}
        yield hurry(server, waits).start("--demo")
    finally:
        server.stop()
    assert "Traceback" not in server.errors, server.errors


@pytest.fixture
def following(shared, second, visit):
    """A player on the first server, and a stream on the second that has seen them roll."""
    player, stream = visit(shared.links("Player")[0]), visit(second.links("Player")[1]).listen()
    number = player.roll()
    assert stream.read_to(number) == [number]
    return player, stream


def test_a_roll_made_while_the_listening_connection_is_cut_is_seen_and_so_is_the_next(
    shared, second, following
):
    player, stream = following
    second.process.send_signal(signal.SIGSTOP)  # or it would be listening again before the roll
    try:
        with database_of(shared) as database:
            cut = database.execute(
                "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND application_name = %s",
                [NAME],
            )
            assert cut.fetchall()
        missed = player.roll()
    finally:
        second.process.send_signal(signal.SIGCONT)
    assert stream.read_to(missed)[-1] == missed
    assert stream.read_to(player.roll())[-2:] == [missed, missed + 1]


def test_a_listening_connection_that_goes_silent_is_replaced(cable, following):
    player, stream = following
    cable.silenced = list(cable.relays)
    missed = player.roll()
    assert stream.read_to(missed)[-1] == missed
    assert cable.relays != cable.silenced
    assert stream.read_to(player.roll())[-2:] == [missed, missed + 1]


def test_a_process_that_dies_just_after_its_commit_still_wakes_the_others(shared, visit):
    gm = visit(shared.links("GM")[0])
    stream = gm.listen(page="home")
    ours = {"TOUGHLUCK_DATA": str(shared.data), "DJANGO_SETTINGS_MODULE": "toughluck.settings"}
    command = [sys.executable, "-c", DYING, str(gm.seat)]
    subprocess.run(command, cwd=ROOT, env=shared.environment | ours, check=True, timeout=PATIENCE)
    stream.read_to(gm.cursor + 1)


def test_a_removal_and_a_deleted_campaign_end_streams_on_another_server(shared, second, visit):
    gm = visit(shared.links("GM .*Karma")[0])
    removed, other, _ = (visit(link) for link in second.links("Player.*Karma"))
    streams = removed.listen(), other.listen()
    gm.http.post(gm.table.join(f"seats/{removed.seat}/remove/")).raise_for_status()
    assert "has removed you" in streams[0].rest()
    with database_of(shared) as database:
        (name,) = database.execute(
            "SELECT name FROM campaigns_campaign WHERE demo = 'karma'"
        ).fetchone()
    gm.http.post(gm.table.join("delete/"), data={"name": name}).raise_for_status()
    assert "This campaign has been deleted." in streams[1].rest()
