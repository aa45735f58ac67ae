"""The real server, posting to a mock that fails in every way."""

import os
import re
import time

import pytest

from tests.support.discord import HANG, PATIENCE, TOKEN, Reply, mock_discord
from tests.support.servers.server import Server

pytestmark = [pytest.mark.slow, pytest.mark.postgres]


@pytest.fixture
def discord(server):
    with mock_discord() as mock:
        server.environment["TOUGHLUCK_DISCORD"] = mock.base
        yield mock


def connect(gm, address):
    gm.http.post(gm.table.join("discord/connect/"), data={"address": address}).raise_for_status()


def arrived(discord):
    return [int(each) for each in re.findall(r"Public (\d+)", "\n".join(discord.lines))]


def test_every_public_roll_arrives_in_order_and_no_secret_does(discord, demo, visit):
    gm, player = visit(demo.links("GM")[0]), visit(demo.links("Player")[0])
    connect(gm, discord.address)
    rolled = []

    def play():
        for visibility in ("gm", "blind", "self"):
            rolled.append(len(rolled))
            player.roll(f"Public {rolled[-1]}")
            player.roll("MARKER", visibility=visibility)
        whisper = {"text": "MARKER", "to": player.seat}
        gm.http.post(gm.table.join("say/"), data=whisper).raise_for_status()
        gm.http.post(gm.table.join("npcs/"), data={"name": "MARKER"}).raise_for_status()

    def meet(*replies):
        discord.script.extend(replies)
        play()
        discord.wait_until(lambda: not discord.script)

    def catch_up():
        discord.wait_until(lambda: len(arrived(discord)) >= len(rolled))

    meet(Reply(429, {"retry_after": 0.5}), Reply(500))
    catch_up()
    meet(HANG)
    play()  # while the request hangs
    demo.kill()
    demo.start()
    catch_up()

    meet(Reply(404, {"code": 10015}))
    deadline = time.monotonic() + PATIENCE
    while "Stopped." not in gm.http.get(gm.table.join("discord/")).text:
        assert time.monotonic() < deadline
    tried = len(discord.requests)
    demo.kill()
    demo.start()
    play()
    connect(gm, f"{discord.base}5678/{TOKEN}")
    catch_up()

    assert arrived(discord) == rolled
    assert all("/5678/" in each.path for each in discord.requests[tried:])
    assert "MARKER" not in discord.everything
    assert TOKEN not in demo.errors + demo.output


@pytest.mark.skipif("DATABASE_URL" not in os.environ, reason="Only PostgreSQL has several workers.")
def test_with_several_processes_each_roll_arrives_once(discord, demo, visit, tmp_path):
    gm, player = visit(demo.links("GM")[0]), visit(demo.links("Player")[0])
    connect(gm, discord.address)
    (tmp_path / "second").mkdir()
    second = Server(tmp_path / "second", demo.environment).start("--workers", "2")
    try:
        discord.delay = 1.5  # so that every process finds the webhook due while one is sending
        for number in range(12):
            player.roll(f"Public {number}")
            if number % 3 == 2:
                discord.wait_until(lambda number=number: number in arrived(discord))
        # Before the stop, which may cut off the last post's answer and so have it sent again.
        assert arrived(discord) == [*range(12)]
    finally:
        second.stop()
    assert not second.errors
