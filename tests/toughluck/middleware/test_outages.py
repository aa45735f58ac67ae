"""A full disk, a lost database and a bug: what is said, what is kept and what is logged."""

import errno
import logging
import os
import resource
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.urls import reverse

from campaigns.views import joining
from tests.support.cast import PASSWORD, nothing_written
from tests.support.servers.wire import numbers_in

pytestmark = pytest.mark.postgres

ON_POSTGRES = bool(os.environ.get("DATABASE_URL"))
PAGE = {"Accept": "text/html"}


@contextmanager
def no_file_can_grow(server):
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, before[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def no_database(server):
    if not ON_POSTGRES:
        file = server.data / "toughluck.sqlite3"
        aside = file.rename(server.data / "aside")
        yield
        aside.rename(file)
        return
    name = urlsplit(server.environment["DATABASE_URL"]).path[1:]
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute(
            "SELECT pg_terminate_backend(pid, 20000) FROM pg_stat_activity WHERE datname = %s",
            [name],
        )
        yield
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux limits another process.")
def test_a_running_server_says_what_is_wrong_and_recovers_by_itself(demo, visit):
    player = visit(demo.links("Player")[0])
    first, form = player.roll(), player.roll_form("Is there room?", key="one-and-the-same-key")

    with no_file_can_grow(demo):
        replies = [player.http.post(player.url.join("picture/"), content=bytes(2_000_000))]
        replies += [] if ON_POSTGRES else [player.post_roll(form)]
        for reply in replies:
            assert (reply.status_code, reply.text[:26]) == (507, "The server's disk is full,")
        assert numbers_in(player.log())[0] == first

    with no_database(demo):
        reply, page = player.post_roll(form), player.http.get(player.url, headers=PAGE)
        assert reply.status_code == page.status_code == 503
        assert reply.text.startswith("The server can't reach its database.")
        assert "<h1>The database is not answering</h1>" in page.text
        assert player.http.get(f"{demo.url}/healthz").status_code == 503

    assert player.post_roll(form).headers["Entry"] == str(first + 1)
    assert numbers_in(player.log())[:2] == [first + 1, first]


@pytest.mark.skipif(ON_POSTGRES, reason="Only SQLite can be given a size.")
@pytest.mark.django_db(transaction=True)
def test_a_database_that_fills_up_in_the_middle_of_an_action_keeps_none_of_it(cast):
    notes = cast.player.field("description")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")  # which it raises to the present size
        try:
            with nothing_written():
                assert cast.player.reword(notes, "fog " * 4000).status_code == 507
        finally:
            cursor.execute("PRAGMA max_page_count = 1000000")
    assert cast.player.reword(notes, "fog " * 4000).status_code == 200


def test_a_disk_that_fills_after_the_view_gets_the_same_page(cast, client, monkeypatch):
    def save(self, must_create=False, save=SessionStore.save):
        if not must_create:
            raise OSError(errno.ENOSPC, "No space left on device")
        save(self, must_create)

    monkeypatch.setattr(SessionStore, "save", save)
    client.raise_request_exception = False
    typed = {"username": "greta", "password": PASSWORD}
    page = client.post(reverse("sign-in"), typed, headers=PAGE)
    assert (page.status_code, "Reloading this page sends" in page.text) == (507, True)


def test_a_bug_at_a_tokens_address_is_logged_without_the_token(cast, client, monkeypatch, caplog):
    token = cast.player.seat.token

    def fail(*_):
        raise ValueError(f"Key (token)=(A{token[1:]}) already exists.")

    monkeypatch.setattr(joining, "_enter_seat", fail)
    client.raise_request_exception = False
    page = client.get(reverse("take-seat", args=[token]))

    assert (page.status_code, "Something broke" in page.text) == (500, True)
    terminal = next(each for each in logging.root.handlers if each.name == "terminal")
    printed = "".join(map(terminal.format, caplog.records))
    assert "Internal Server Error: /seat/[token]/\nTraceback" in printed
    assert token[1:] not in printed
