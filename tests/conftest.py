"""Fixtures for tests of any layer."""

import gc

import pytest

from tests.cast import Cast
from tests.server import Server, own_database
from tests.table.horror import HorrorCast
from tests.table.luck import FortuneCast, KarmaCast, MixedCast

CASTS = {each.game.key: each for each in (Cast, HorrorCast, FortuneCast, KarmaCast)}
CASTS["mixed"] = MixedCast


def pytest_collection_finish():
    """By default, nearly a tenth of a run goes on searching what was imported for garbage."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def server(tmp_path):
    """A server that is not started yet. It must end without having logged a traceback."""
    with own_database() as environment:
        server = Server(tmp_path, environment)
        yield server
        server.stop()
    assert not server.process or "Traceback" not in server.errors, server.errors


@pytest.fixture
def demo(server):
    return server.start("--demo")


@pytest.fixture
def game():
    """What the cast plays. A module overrides this, or a test takes it as a parameter."""
    return "lucky6"


@pytest.fixture
def cast(db, game, monkeypatch, settings):
    settings.WHITENOISE_AUTOREFRESH = True  # or every test client starts by listing static files
    return CASTS[game](monkeypatch)
