"""Fixtures for tests of any layer."""

import gc

import pytest

from table.render.renderer import Renderer
from tests.cast import Cast
from tests.checked_rendering import checked_fragment, clear_caches
from tests.server import own_server
from tests.table.horror import HorrorCast
from tests.table.luck import FortuneCast, KarmaCast, MixedCast

CASTS = {each.game.key: each for each in (Cast, HorrorCast, FortuneCast, KarmaCast)}
CASTS["mixed"] = MixedCast


def pytest_collection_finish():
    """By default, nearly a tenth of a run goes on searching what was imported for garbage."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def checked_caches(monkeypatch):
    """Start with empty caches, and compare all that they give with a fresh rendering."""
    clear_caches()
    monkeypatch.setattr(Renderer, "fragment", checked_fragment)


@pytest.fixture(scope="session")
def staged(tmp_path_factory):
    """The demos, staged once: migrating and staging take longer than most tests that use them."""
    with own_server(tmp_path_factory.mktemp("staged")) as server:
        server.start("--demo").stop()
        yield server


@pytest.fixture
def server(request, tmp_path):
    """A server that is not started yet. It is empty, unless the test asks for `demo`."""
    like = request.getfixturevalue("staged") if "demo" in request.fixturenames else None
    with own_server(tmp_path, like) as server:
        yield server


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
