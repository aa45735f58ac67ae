"""Signing out ends one browser's open streams, on the real server and on its neighbours."""

import os
import re

import pytest

from tests.support.cast import PASSWORD
from tests.support.servers.server import Server

pytestmark = pytest.mark.postgres


@pytest.fixture(scope="module")
def front(tmp_path_factory, shared):
    """The server that takes the sign-out: on PostgreSQL, another than the one with the streams."""
    if not os.environ.get("DATABASE_URL"):
        yield shared
        return
    server = Server(tmp_path_factory.mktemp("front"), shared.environment)
    server.data = shared.data
    try:
        yield server.start()
    finally:
        server.stop()


def post(visitor, url, **form):
    headers = {"X-CSRFToken": visitor.http.cookies["toughluck_csrf"]}
    return visitor.http.post(url, data=form, headers=headers).raise_for_status()


def assert_only_the_first_ends(streams, gm):
    said = int(post(gm, gm.table.join("say/"), text="The purser did it").headers["Entry"])
    rest = streams[0].rest()
    assert re.search("event: goodbye\ndata: .*has been signed out", rest)
    assert "The purser did it" not in rest
    assert streams[1].read_to(said)[-1] == said


def test_signing_out_ends_that_browsers_stream_and_not_the_accounts_other(shared, front, visit):
    link = shared.links("GM")[0]
    here, there = visit(link), visit(link)
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    post(here, here.table.join("account/"), username="keeper", **passwords)
    post(there, f"{shared.url}/sign-in/", username="keeper", password=PASSWORD)
    streams = here.listen(), there.listen()
    post(here, f"{front.url}/sign-out/")
    assert_only_the_first_ends(streams, there)


def test_forgetting_ends_that_browsers_stream_and_not_the_guests_other(shared, front, visit):
    link = shared.links("GM")[1]
    here, there = visit(link), visit(link)
    streams = here.listen(), there.listen()
    post(here, f"{front.url}{here.table.path}seat/forget/")
    assert_only_the_first_ends(streams, there)
