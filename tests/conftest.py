"""Which tests a run includes, and fixtures for tests of any layer."""

import gc

import pytest

from table.render.renderer import Renderer
from tests.support.cast import Cast
from tests.support.checked_rendering import checked_fragment, clear_caches
from tests.support.horror import HorrorCast
from tests.support.luck import FortuneCast, KarmaCast, MixedCast
from tests.support.servers.hurried import hurry
from tests.support.servers.server import own_server
from tests.support.servers.wire import Visitor

CASTS = {each.game.key: each for each in (Cast, HorrorCast, FortuneCast, KarmaCast)}
CASTS["mixed"] = MixedCast


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the tests that are marked slow")


def is_quick_run(config):
    """Return whether slow tests are left out. They aren't if a path, -k or -m chooses the tests."""
    chosen = config.args_source is pytest.Config.ArgsSource.ARGS
    return not (chosen or config.option.all or config.option.keyword or config.option.markexpr)


def pytest_itemcollected(item):
    if "chromium" in item.fixturenames and not item.get_closest_marker("journey"):
        item.add_marker("slow")
    database = item.get_closest_marker("django_db")
    if database and database.kwargs.get("transaction"):  # it tests commits or locks
        item.add_marker("postgres")


def pytest_collection_modifyitems(config, items):
    if is_quick_run(config):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_terminal_summary(terminalreporter, config):
    if is_quick_run(config):
        terminalreporter.line("Slow tests were left out. `./run test --all` includes them.")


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


@pytest.fixture(scope="module")
def shared(tmp_path_factory, staged):
    """A demo for the tests of a module that neither stop it nor mind what the others rolled."""
    with own_server(tmp_path_factory.mktemp("shared"), staged) as server:
        server.environment.pop("PYTHONUNBUFFERED", None)  # the banner must flush itself
        try:
            yield server.start("--demo")
        finally:
            server.stop()
    assert not server.errors


@pytest.fixture
def hurried(tmp_path, staged):
    """Start a demo in which some constants, named by their dotted paths, have other values."""
    with own_server(tmp_path, staged) as server:
        yield lambda constants: hurry(server, constants).start("--demo")


@pytest.fixture
def visit():
    visitors = []

    def visit(link):
        visitors.append(Visitor(link))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.leave()


@pytest.fixture
def game():
    """What the cast plays. A module overrides this, or a test takes it as a parameter."""
    return "lucky6"


@pytest.fixture
def cast(db, game, monkeypatch, settings):
    settings.WHITENOISE_AUTOREFRESH = True  # or every test client starts by listing static files
    return CASTS[game](monkeypatch)
