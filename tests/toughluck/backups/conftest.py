"""Fixtures for backups, restores and a server's upkeep."""

import os
from contextlib import ExitStack
from itertools import count

import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import connection, connections

from tests.support.homes import Home
from tests.support.servers.server import own_database
from toughluck.backups import schedule
from toughluck.config import data_dir
from toughluck.server import serve


@pytest.fixture
def new_home(tmp_path, toughluck, settings, monkeypatch, django_db_blocker):
    """Makes a home that is empty, or a copy of what a stopped server holds, or a server's own."""
    numbers = count()

    def new_home(like=None, *, of=None, sqlite=False):
        if of:
            return Home(of.data, of.environment.get("DATABASE_URL"), toughluck).enter()
        database = {} if sqlite else stack.enter_context(own_database(like and like.environment))
        home = Home(tmp_path / f"home{next(numbers)}", database.get("DATABASE_URL"), toughluck)
        return (home.copy_of(like) if like else home).enter()

    # Each of these is put back afterwards.
    settings.DATA_FOLDER = tmp_path
    monkeypatch.setenv("TOUGHLUCK_DATA", str(tmp_path))
    monkeypatch.setitem(connections.settings, "default", connections.settings["default"])
    usual = connections["default"]
    del connections["default"]
    monkeypatch.setattr(serve, "set_up_django", data_dir.prepare)
    with django_db_blocker.unblock(), ExitStack() as stack:
        yield new_home
        schedule._process_locks.close()
        connection.close()
    connections["default"] = usual
    ContentType.objects.clear_cache()


@pytest.fixture
def home(new_home, staged):
    """The demos, and a picture."""
    home = new_home(staged)
    home.add_picture("first", os.urandom(2000))
    return home


@pytest.fixture
def file(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out" / "games.zip"


@pytest.fixture
def backup(home, file):
    home.do(f"backup {file}")
    return file
