"""More requests than the server can take: who waits, who goes first, and who is turned away."""

import asyncio
import resource
import socket
from pathlib import Path

import pytest

from campaigns.web.queue import QueueName
from tests.support.servers.wire import database_of, numbers_in
from toughluck.server import queues
from toughluck.server.queues import BUSY, ClientDisconnected, FairQueue, classify
from toughluck.server.uploads import RequestRejected

pytestmark = pytest.mark.slow


def served(queue, keys, **options):
    """The order in which requests that all arrive at once are let in, and each one's outcome."""
    order = []

    async def request(key):
        async with queue.slot(key, **options):
            order.append(key)
            await asyncio.sleep(0)

    async def crowd():
        return await asyncio.gather(*map(request, keys), return_exceptions=True)

    outcomes = asyncio.run(crowd())
    return "".join(order), [type(each) for each in outcomes if each]


def test_campaigns_take_turns_however_many_requests_one_has_waiting():
    assert served(FairQueue(None, 1, 1, 60), "aaaabcb") == ("abcabaa", [])


def test_one_campaign_never_has_every_slot():
    assert served(FairQueue(None, 3, 2, 60), "aaab") == ("aaba", [])


def test_a_full_queue_turns_away_only_the_campaign_that_filled_it(monkeypatch):
    monkeypatch.setattr(queues, "MOST_WAITING", 2)
    queue = FairQueue(None, 1, 1, 60)
    assert served(queue, "aaaaab") == ("abaa", [RequestRejected, RequestRejected])
    assert served(queue, "aa") == ("aa", [])


def test_a_request_whose_sender_left_while_it_waited_is_dropped_and_frees_its_place():
    async def gone():
        pass

    queue = FairQueue(None, 1, 1, 60)
    assert served(queue, "aab", disconnect=gone) == ("a", [ClientDisconnected, ClientDisconnected])
    assert served(queue, "b") == ("b", [])


@pytest.mark.parametrize(
    ("path", "queue_name", "key"),
    [
        ("/campaigns/3/moves/lucky6.roll/", QueueName.MOVE, 3),
        ("/campaigns/3/pause/", QueueName.URGENT, 3),
        ("/campaigns/3/characters/5/picture/", QueueName.SLOW, 3),
        ("/campaigns/3/export.zip", QueueName.SLOW, 3),
        ("/campaigns/3/rolls/export.csv", QueueName.SLOW, 3),
        ("/campaigns/import/", QueueName.SLOW, "campaigns/import/"),
        ("/join/moves/", QueueName.ORDINARY, "join/<slug:token>/"),
        ("/static/moves/x.js", QueueName.ORDINARY, "static files"),
    ],
)
def test_a_request_is_queued_by_its_view_and_its_campaign(path, queue_name, key):
    assert classify(path) == (queue_name, key)


def status_of(connection):
    return connection.recv(4096).decode()


def hold_the_lock(database):
    database.execute("BEGIN")
    database.execute("UPDATE campaigns_campaign SET name = name")


def send_rolls(player, *questions):
    forms = [player.roll_form(each, key=each) for each in questions]
    return [player.begin_roll(len(form), form) for form in forms]


def test_a_roll_that_waits_too_long_gets_503_and_counts_once_when_sent_again(shared, visit):
    player = visit(shared.links("Player")[0])
    with database_of(shared) as database:
        hold_the_lock(database)
        (first,) = send_rolls(player, "first")
        player.log()  # by which time the first has its slot
        refused = player.post_roll(player.roll_form("second", key="second"))
        database.execute("ROLLBACK")
    assert (refused.status_code, refused.headers["Retry-After"], refused.text) == (503, "1", BUSY)
    assert status_of(first).startswith("HTTP/1.1 204")
    assert player.roll("second", key="second") == player.cursor + 2


def test_pause_goes_ahead_of_waiting_rolls_and_one_whose_sender_left_is_dropped(hurried, visit):
    server = hurried({"toughluck.server.queues.MOVE_WAIT_SECONDS": 60})
    player = visit(server.links("Player")[0])
    with database_of(server) as database:
        hold_the_lock(database)
        (first,) = send_rolls(player, "first")
        player.log()
        abandoned, *waiting = send_rolls(player, "abandoned", "one", "two", "three")
        pause = player.begin_post(player.table.join("pause/"), 0, b"")
        abandoned.shutdown(socket.SHUT_WR)
        assert abandoned.recv(1) == b""
        player.log()
        database.execute("ROLLBACK")
        assert {status_of(each)[9:12] for each in (first, pause, *waiting)} == {"204"}
        (paused,) = database.execute("SELECT number FROM campaigns_entry WHERE kind = 'pause'")
    log = player.log()
    assert "abandoned" not in log
    assert numbers_in(log)[0] == player.cursor + 5
    assert paused[0] <= player.cursor + 3  # on PostgreSQL, a second thread may be as quick


@pytest.mark.skipif(not Path("/proc/self/limits").exists(), reason="it needs Linux's prlimit")
def test_the_server_raises_its_limit_on_open_files(server):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
    try:
        server.start()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)[0] == min(hard, 65_536)
