"""Too many at once: clients after one luck point, streams for one seat, and readers that stall."""

import html
import re
import select
import sys
from itertools import count, islice

import pytest

from table.live import hub
from tests.support.servers.hurried import hurry
from tests.support.servers.race import race_for_the_last_point
from tests.support.servers.server import PATIENCE, ROOT, own_server
from toughluck.server.protocol import MOST_UNSENT

pytestmark = pytest.mark.slow

sees_resets = pytest.mark.skipif(sys.platform != "linux", reason="polls a socket as Linux does")
NOTE = 50_000


def waiting(folder, staged, *, for_a_stream, for_a_reply):
    waits = {
        "table.live.stream.SEND_SECONDS": for_a_stream,
        "toughluck.server.protocol.STALL_SECONDS": for_a_reply,
    }
    with own_server(folder, staged) as server:
        yield hurry(server, waits).start("--demo")
    assert server.errors == ""


@pytest.fixture(scope="module")
def patient(tmp_path_factory, staged):
    """It never runs out of time, so whoever it drops is dropped for another reason."""
    folder, ever = tmp_path_factory.mktemp("patient"), 10 * PATIENCE
    yield from waiting(folder, staged, for_a_stream=ever, for_a_reply=ever)


@pytest.fixture(scope="module")
def impatient(tmp_path_factory, staged):
    folder = tmp_path_factory.mktemp("impatient")
    yield from waiting(folder, staged, for_a_stream=0.5, for_a_reply=1.5)


def party_at(server, visit):
    links = (*server.links("GM .Lucky 6"), *server.links("Player.*Lucky 6"))
    return [visit(link) for link in links]


def is_reset(line, seconds):
    """Whether the server has closed the socket, which is found out without reading from it."""
    poll = select.poll()
    poll.register(line, select.POLLHUP)
    return bool(poll.poll(seconds * 1000))


def rewrites(gm):
    """Rewrite a long note at each step, and give the entry's number."""
    page = gm.http.get(gm.table.join("home/")).text
    text = html.unescape(
        re.search(r"<textarea[^>]*premise[^>]*>\n?(.*?)</textarea>", page, re.S)[1]
    )
    for draft in count():
        form = {"place": "paper.note.premise", "base": text}
        text = f"{draft} ".ljust(NOTE, "x")
        reply = gm.http.post(gm.table.join("words/"), data=form | {"text": text})
        yield reply.raise_for_status().json()["entry"]


def test_of_eight_clients_spending_the_last_luck_point_one_wins(patient, visit):
    gm, player, *_ = party_at(patient, visit)
    race_for_the_last_point(patient, gm, player)


def test_past_the_cap_a_seats_oldest_stream_is_told_to_wait_and_no_other_is_touched(patient, visit):
    _, player, other, _ = party_at(patient, visit)
    neighbour = other.listen()
    oldest, *rest = (player.listen(page="desk") for _ in range(hub.MOST_STREAMS + 1))
    assert "event: crowded" in oldest.rest()
    number = player.roll()
    for stream in (neighbour, *rest):
        stream.read_to(number)


@sees_resets
def test_a_reader_that_falls_far_behind_is_cut_off_while_the_rest_follow_on(patient, visit):
    gm, player, *_ = party_at(patient, visit)
    stalled, follower = gm.stall(gm.stream_url(page="home")), player.listen(page="home")
    for number in islice(rewrites(gm), 2 * hub.MOST_WAITING // NOTE):
        follower.read_to(number)
        if is_reset(stalled, 0):
            break
    assert is_reset(stalled, PATIENCE)
    assert gm.listen(page="home").cursor == number


@sees_resets
def test_a_reader_that_stalls_is_cut_off_though_little_waits_for_it(impatient, visit):
    gm, *_ = party_at(impatient, visit)
    stalled, own = gm.stall(gm.stream_url(page="home")), gm.listen(page="desk")
    for number in islice(rewrites(gm), 3 * MOST_UNSENT // NOTE):
        own.read_to(number)  # or two drafts might go out as one
    assert is_reset(stalled, PATIENCE)


@sees_resets
def test_a_download_that_stalls_is_cut_off_too(impatient, visit):
    _, player, *_ = party_at(impatient, visit)
    sheet = next((ROOT / "static" / "vendor").rglob("bootstrap.min.css"))
    assert sheet.stat().st_size > MOST_UNSENT
    url = player.url.join(f"/{sheet.relative_to(ROOT)}")
    assert is_reset(player.stall(url), PATIENCE)
