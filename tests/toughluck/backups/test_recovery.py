"""A used data folder whose database is lost, damaged or on a full disk."""

import gc
import os
import re
import shlex
import sqlite3
from contextlib import closing

import pytest
from django.db import Error, connection

from tests.support.homes import Home, rewrite, rows_in
from toughluck.backups import schedule
from toughluck.cli import main
from toughluck.config import data_dir
from toughluck.errors import CommandError
from toughluck.server import serve

pytestmark = [pytest.mark.slow, pytest.mark.postgres]

on_postgresql = pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="needs PostgreSQL")
on_sqlite = pytest.mark.skipif(bool(os.environ.get("DATABASE_URL")), reason="needs SQLite")


def refusal(home):
    """Why a server won't start on this data, or None if it starts."""
    home.enter()
    data_dir.prepare(home.data)
    try:
        schedule.migrate()
        serve._mark_as_used("http://127.0.0.1:8000")
    except CommandError as trouble:
        return str(trouble)
    except Error as error:
        return str(serve.unusable_database(error))
    finally:
        schedule._process_locks.close()
        connection.close()
    return None


def printed_command(said, verb):
    words = shlex.split(re.search(rf"`([^`]*toughluck {verb} [^`]*)`", said)[1])
    return words[words.index(verb) :]


def campaigns_of(home):
    return home.sql("SELECT count(*) FROM campaigns_campaign")[0][0]


@pytest.fixture
def used(home):
    """A home with today's backup, in a folder whose name a shell needs quoted."""
    connection.close()
    home.data = home.data.rename(home.data.with_name("Mara's games"))
    home.enter()
    schedule.back_up_if_due()
    return home


def leave_a_log(file):
    """Commit a change that stays in the log, as after a crash, and return the log's bytes."""
    log, before = file.with_name(f"{file.name}-wal"), file.read_bytes()
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute("UPDATE campaigns_campaign SET name = 'Only in the log'")
        content = log.read_bytes()
    file.write_bytes(before)
    log.write_bytes(content)
    return content


def spoil_a_page_of_rolls(file):
    with closing(sqlite3.connect(file.resolve().as_uri() + "?immutable=1", uri=True)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'rolls_roll'"
        (page,) = database.execute(query).fetchone()
    with file.open("r+b") as content:
        content.seek((page - 1) * 4096)
        content.write(b"\xff" * 4096)


@on_sqlite
@pytest.mark.parametrize(
    ("mishap", "fault"),
    [
        (lambda file: file.write_bytes(b""), "is empty"),
        (lambda file: file.unlink(), "is missing"),
        (spoil_a_page_of_rolls, "is damaged"),
    ],
    ids=["truncated", "deleted", "damaged"],
)
def test_a_lost_database_is_refused_and_the_printed_command_restores_it(used, mishap, fault):
    file = used.data / data_dir.SQLITE
    log = leave_a_log(file)
    mishap(file)

    said = refusal(used)
    assert fault in said
    assert "To start afresh" in said
    assert refusal(used) == said
    assert main(printed_command(said, "restore")) == 0

    assert refusal(used) is None
    assert ("The Night Ferry",) in used.sql("SELECT name FROM campaigns_campaign")
    assert used.sql("PRAGMA integrity_check") == [("ok",)]
    if fault != "is damaged":  # then the log is all that is left of the evening
        assert [path.read_bytes() for path in used.data.glob("backups/*/*-wal")] == [log]


@on_sqlite
def test_damage_that_sqlite_cannot_even_describe_in_text_is_called_damage(used):
    file = used.data / data_dir.SQLITE
    file.write_bytes(file.read_bytes().replace(b"CREATE TABLE", b"CREATE \xff\xfeBLE"))
    assert "is damaged" in refusal(used)


@on_sqlite
def test_the_backup_that_is_named_is_the_latest_that_would_restore_something(used):
    (daily,) = (used.data / "backups").iterdir()
    for name, year, changes in (
        ("mine.zip", 2100, {}),
        ("torn.zip", 2101, {"secret-key": None}),
        ("zebra.zip", 2001, {}),
    ):
        daily.with_name(name).write_bytes(daily.read_bytes())
        rewrite(daily.with_name(name), changes, taken=f"{year}-01-01T00:00:00Z")
    daily.with_name("words.zip").write_text("my novel")
    (used.data / data_dir.SQLITE).unlink()
    assert printed_command(refusal(used), "restore")[1] == str(daily.with_name("mine.zip"))


@on_sqlite
def test_without_a_backup_it_is_still_refused_and_so_are_the_hosts_commands(home, file):
    connection.close()
    (home.data / data_dir.SQLITE).write_bytes(b"")
    for said in (refusal(home), home.complaint(f"backup {file}"), home.complaint("invite-gm")):
        assert "There is no usable backup" in said
    assert not (home.data / data_dir.SQLITE).stat().st_size


@on_sqlite
def test_a_first_start_that_was_cut_short_starts_and_so_does_a_server_with_no_games(new_home):
    home = new_home()
    data_dir.prepare(home.data)
    (home.data / data_dir.SQLITE).touch()
    assert refusal(home) is None
    assert refusal(home) is None


@on_postgresql
@pytest.mark.parametrize("marked", [True, False], ids=["this release", "an earlier release"])
def test_a_forgotten_database_url_is_refused(used, toughluck, marked):
    if not marked:
        (used.data / data_dir.USES_POSTGRESQL).unlink()
    said = refusal(Home(used.data, None, toughluck))
    assert "was last used with PostgreSQL. Set DATABASE_URL" in said
    assert "daily-" in printed_command(said, "restore")[1]
    assert not (used.data / data_dir.SQLITE).exists()
    assert refusal(used) is None


@on_postgresql
def test_an_empty_postgresql_database_is_refused_and_the_printed_command_fills_it(used, new_home):
    emptied = new_home()
    emptied.data = used.data
    said = refusal(emptied)
    assert "in DATABASE_URL is empty, but a server has used" in said
    assert main(printed_command(said, "restore")) == 0
    assert (refusal(emptied), campaigns_of(emptied)) == (None, 4)


@on_postgresql
def test_games_on_sqlite_are_moved_to_postgresql_by_the_printed_commands(backup, new_home):
    old, new = new_home(sqlite=True), new_home()
    old.do(f"restore {backup}")
    new.data = old.data
    said = refusal(new)
    assert "are in toughluck.sqlite3. Unset DATABASE_URL" in said
    old.enter()
    assert main(printed_command(said, "backup")) == 0
    new.enter()
    assert main(printed_command(said, "restore")) == 0
    assert (refusal(new), campaigns_of(new)) == (None, 4)
    assert "last used with PostgreSQL" in refusal(old)


@on_postgresql
def test_a_folder_that_was_only_tried_out_on_sqlite_may_go_on_with_postgresql(new_home):
    tried, new = new_home(sqlite=True), new_home()
    new.data = tried.data
    assert (refusal(tried), refusal(new)) == (None, None)


@on_sqlite
def test_a_backup_is_taken_from_a_disk_with_no_room_for_sqlites_index(home, file, monkeypatch):
    """Mounting a small disk takes privileges, so a link keeps the index from being made."""
    connection.close()
    leave_a_log(home.data / data_dir.SQLITE)
    (home.data / f"{data_dir.SQLITE}-shm").symlink_to("nowhere")
    assert "unable to open" in home.complaint("invite-gm")
    gc.collect()  # which closes the connection that Django failed to open
    monkeypatch.setattr(data_dir, "tempfile", None)  # it must not try to write a key
    home.do(f"backup {file}")
    assert {row["name"] for row in rows_in(file, "campaigns_campaign")} == {"Only in the log"}
    assert list(file.parent.iterdir()) == [file]
