"""`serve --workers 2`: one port, one banner, and one table whichever worker answers."""

import json
import os
import select
import signal
import sys
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import pytest

from tests.support.servers.race import race_for_the_last_point
from tests.support.servers.server import PATIENCE, own_server
from tests.support.servers.wire import database_of, get, seats_in

LAN = "192.168.1.23"

pytestmark = [
    pytest.mark.slow,
    pytest.mark.postgres,
    pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="workers need PostgreSQL"),
    pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc"),
]


@contextmanager
def two_workers(folder, staged):
    """They believe that they are on a LAN, and listen only on loopback."""
    with own_server(folder, staged) as server:
        server.module = "tests.support.servers.pretend"
        server.environment["PRETENDED_ADAPTERS"] = json.dumps({"wlan0": LAN})
        try:
            server.start("--demo", "--lan", "--workers", "2")
            server.url = server.url.replace(LAN, "127.0.0.1")
            server.output = server.output.replace(LAN, "127.0.0.1")
            yield server
        finally:
            server.stop()


@pytest.fixture(scope="module")
def club(tmp_path_factory, staged):
    """Its end is the test of a gentle stop, which saves starting three more processes."""
    with two_workers(tmp_path_factory.mktemp("club"), staged) as server:
        yield server
        with all_ending(workers_of(server)):
            server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(PATIENCE) == 0


def workers_of(server):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # a process that ended meanwhile
            state, parent = stat.read_text().rpartition(")")[2].split()[:2]
            if int(parent) == server.process.pid and state != "Z":
                found.append(int(stat.parent.name))
    return found


@contextmanager
def without(worker):
    """Whoever connects meanwhile gets the other worker."""
    os.kill(worker, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(worker, signal.SIGCONT)


@contextmanager
def all_ending(workers):
    handles = [os.pidfd_open(worker) for worker in workers]
    assert len(handles) == 2
    yield
    for handle in handles:
        assert select.select([handle], [], [], PATIENCE)[0]
        os.close(handle)


def wait_for(dashboard, player, state):
    update = dashboard.first
    while seats_in(update).get(player) != state:
        update = dashboard.first = dashboard.next_update()


def test_each_worker_has_the_settings_that_were_chosen_at_the_start(club, visit):
    for worker in workers_of(club):
        with without(worker):
            assert get(f"{club.url}/healthz", headers={"Host": LAN}).status_code == 200
            gm = visit(club.links("GM")[0])
            assert f"http://{LAN}:{club.port}/join/" in gm.http.get(gm.table).text


def test_a_roll_made_on_one_worker_is_seen_once_on_both(club, visit):
    first, second = workers_of(club)
    with without(second):
        streams = [visit(club.links("GM")[0]).listen()]
    with without(first):
        streams.append(visit(club.links("GM")[0]).listen())
        player = visit(club.links("Player")[0])
    numbers = [player.roll(), player.roll()]
    assert [stream.read_to(numbers[-1]) for stream in streams] == [numbers, numbers]


def test_of_eight_clients_on_two_workers_spending_the_last_luck_point_one_wins(club, visit):
    gm, player = visit(club.links("GM")[0]), visit(club.links("Player")[0])
    race_for_the_last_point(club, gm, player, [partial(without, each) for each in workers_of(club)])


def test_a_player_on_another_worker_is_present_until_it_dies_and_it_is_replaced(club, visit):
    survivor, doomed = workers_of(club)
    with without(survivor):
        player = visit(club.links("Player.*Horror")[1])
        player.http.post(player.table.join("say/"), data={"text": "Evening"}).raise_for_status()
        stream = player.listen()
    with without(doomed):
        gm = visit(club.links("GM .*Horror")[0])
        dashboard = gm.listen()
    wait_for(dashboard, "Player 2", "here")

    with without(doomed):
        gm = visit(club.links("GM .*Horror")[0])
        for step in ("end", "start"):
            gm.http.post(gm.table.join(f"session/{step}/")).raise_for_status()
    with database_of(club) as database:
        came = database.execute(
            "SELECT seat_id FROM campaigns_session_attendance "
            "WHERE session_id = (SELECT max(id) FROM campaigns_session)"
        )
        assert {seat for (seat,) in came} - {gm.seat} == {player.seat}

    os.kill(doomed, signal.SIGKILL)
    wait_for(dashboard, "Player 2", "away")
    stream.reply.close()
    with without(survivor):
        stream = visit(club.links("Player.*Horror")[1]).listen()
    wait_for(dashboard, "Player 2", "here")
    assert f"Worker {doomed} ended with status -9." in club.errors


def test_the_workers_end_their_streams_and_leave_when_their_parent_is_killed(
    tmp_path, staged, visit
):
    with two_workers(tmp_path, staged) as server:
        stream = visit(server.links("GM")[0]).listen()
        with all_ending(workers_of(server)):
            server.process.kill()
        stream.read_to_end()
        assert server.process.stdout.read() == ""  # no worker has a banner of its own
        assert server.errors == ""
