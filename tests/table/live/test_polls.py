"""Long polls, and the short checks of a hidden tab."""

import json
import re

import pytest

from tests.support.servers.wire import numbers_in

AGAIN = "event: again\ndata: 0\n\n"


@pytest.fixture
def players(shared, visit):
    return [visit(link) for link in shared.links("Player.*Lucky 6")[:2]]


def address(visitor, mode, last):
    return visitor.stream_url(mode=mode, cursor=last["cursor"], shown=last["digest"])


def update_in(text):
    assert text.endswith(AGAIN)
    (data,) = re.findall(r"^event: update\ndata: (.*)$", text, re.MULTILINE)
    return json.loads(data)


def first_poll(visitor):
    return update_in(visitor.http.get(visitor.stream_url(mode="poll")).text)


def test_a_poll_waits_for_the_next_update_and_ends_with_it(players):
    reader, roller = players
    with reader.http.stream("GET", address(reader, "poll", first_poll(reader))) as reply:
        number = roller.roll()
        update = update_in(reply.read().decode())
    assert numbers_in(update["entries"][0]["html"]) == [number] == [update["cursor"]]


def test_rolls_between_polls_arrive_once_and_in_order(players):
    reader, roller = players
    last = first_poll(reader)
    numbers = [roller.roll() for _ in range(3)]
    update = update_in(reader.http.get(address(reader, "poll", last)).text)
    assert numbers_in("".join(each["html"] for each in update["entries"])) == numbers


@pytest.mark.parametrize("mode", ["poll", "check"])
def test_a_secret_roll_moves_the_cursor_and_shows_nothing_else(players, mode):
    reader, roller = players
    last = first_poll(reader)
    number = roller.roll("Is the purser lying?", visibility="gm")
    update = update_in(reader.http.get(address(reader, mode, last)).text)
    assert update == last | {"cursor": number, "regions": [], "lists": {}, "entries": []}


def test_a_check_ends_at_once_when_there_is_nothing_new(players):
    reader = players[0]
    assert reader.http.get(address(reader, "check", first_poll(reader))).text == AGAIN


def test_a_quiet_poll_ends_by_itself(hurried, visit):
    server = hurried({"table.live.stream.POLL_SECONDS": 1})
    reader = visit(server.links("Player")[0])
    last = reader.listen().first
    assert reader.http.get(address(reader, "poll", last)).text == AGAIN


def test_a_digest_is_still_good_in_another_process(demo, visit):
    reader = visit(demo.links("Player")[0])
    last = first_poll(reader)
    demo.stop()
    demo.start()
    assert reader.http.get(address(reader, "check", last)).text == AGAIN


def test_an_unknown_mode_is_refused(players):
    assert players[0].http.get(players[0].stream_url(mode="often")).status_code == 400


def test_a_renewed_stream_opens_with_an_update_but_no_region_that_the_page_shows(players):
    last = first_poll(reader := players[0])
    with reader.http.stream("GET", address(reader, "stream", last)) as reply:
        data = next(line for line in reply.iter_lines() if line.startswith("data: "))
    assert json.loads(data.removeprefix("data: ")) == last | {"regions": [], "lists": {}}


def test_a_page_from_another_version_of_the_server_is_first_told_to_reload(players):
    usual = first_poll(reader := players[0])["regions"]
    old = reader.stream_url(mode="poll").copy_remove_param("version")
    notice, *others = update_in(reader.http.get(old).text)["regions"]
    assert (notice["into"], "Reload" in notice["html"], others) == ("toasts", True, usual)
