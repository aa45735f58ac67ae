"""Fixtures for tests of the command and of the running process."""

import subprocess

import pytest

from tests.server import own_server
from tests.toughluck.hurried import hurry
from tests.toughluck.wire import Visitor
from toughluck.cli import main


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
def toughluck(capsys):
    def toughluck(line):
        try:
            status = main(line.split())
        except SystemExit as ended:
            status = ended.code
        return subprocess.CompletedProcess(line, status, *capsys.readouterr())

    return toughluck
