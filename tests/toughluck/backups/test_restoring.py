"""`toughluck restore`: all of a backup or none of it, and never at the cost of what is there."""

import errno
import os
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.contrib.auth.models import Permission, User
from django.db import connection

from campaigns.models import Campaign
from campaigns.notebook.index import indexing
from campaigns.notebook.models import Page
from tests.support.homes import manifest_in, members, rewrite, rows_in
from toughluck.backups import loading
from toughluck.config import data_dir
from toughluck.database import locks

pytestmark = [pytest.mark.slow, pytest.mark.postgres]

AWKWARD = "Tabs\t, \\N, \\, 'quotes', \"more\",\r\nlines\u2028, %s and 🎲"


def shrink(backup, rows):
    """Leave it only Django's sessions, whose one table is quick to make."""
    table = {"columns": ["session_key", "session_data", "expire_date"], "last_id": None}
    changes = dict.fromkeys(name for name in members(backup) if name.startswith("tables/"))
    changes["tables/django_session.jsonl"] = "".join(f"{row}\n" for row in rows)
    tables = {"django_session": table | {"rows": len(rows)}}
    rewrite(backup, changes, migrations=[["sessions", "0001_initial"]], tables=tables)


@pytest.fixture
def small(backup, monkeypatch):
    """A backup that restores in no time, because it is spared being brought up to date."""
    shrink(backup, ['["key", "words", "2030-01-01T00:00:00Z"]'])
    rewrite(backup, {"secret-key": "another key", "pictures/1/first.webp": "another picture"})
    monkeypatch.setattr(loading, "call_command", lambda *arguments, **options: None)
    monkeypatch.setattr(indexing, "reindex_all_pending", lambda: None)
    return backup


def test_every_row_and_file_comes_back_and_on_postgresql_by_way_of_sqlite(home, new_home, file):
    user = User.objects.create(username="mara", last_login=datetime(2030, 1, 1, tzinfo=UTC))
    Permission.objects.filter(codename="add_group").delete()
    kind = Permission.objects.get(codename="view_group").content_type
    user.user_permissions.create(codename="add_group", name="Numbered anew", content_type=kind)
    Page.objects.create(
        campaign_id=1, title="null", text=AWKWARD, stored_details={AWKWARD: [1.5]}, indexed=True
    )
    Campaign.objects.filter(pk=1).update(next_session="2031-02-03")
    deleted = Page.objects.create(campaign_id=1, title="Gone").pk
    Page.objects.filter(pk=deleted).delete()
    rows, files = home.rows(), home.files()

    for following in [new_home(sqlite=True), *([new_home()] if home.url else [])]:
        home.do(f"backup {file}")
        home = following
        assert "kept" not in home.do(f"restore {file}")
        assert home.rows() == rows
        assert home.files() == files
    assert Page.objects.create(campaign_id=1, title="Next").pk == deleted + 1


def test_data_is_replaced_only_by_force_and_is_kept_first(home, small):
    home.comes_from_the_future()  # as when a host goes back to an earlier release
    home.sql("CREATE TABLE shopping (item text)")
    files = home.files()
    assert "add --force" in home.complaint(f"restore {small}")
    assert (home.files(), home.shelved()) == (files, [])

    said = home.do(f"restore {small} --force")

    assert home.sql("SELECT session_key FROM django_session") == [("key",)]
    assert "campaigns_campaign" not in connection.introspection.table_names()
    assert ("shopping" in connection.introspection.table_names()) == bool(home.url)
    assert home.files() == {
        "secret-key": b"another key",
        "pictures/1/first.webp": b"another picture",
    }
    kept = Path(said.split("is kept in ")[1].strip())
    assert files.items() <= members(kept).items()
    assert len(rows_in(kept, "campaigns_campaign")) == 4


def test_an_empty_folder_needs_no_force_but_one_with_pictures_or_another_database_does(
    new_home, small
):
    home = new_home()
    picture = home.add_picture("mine")
    assert "already holds a server's data" in home.complaint(f"restore {small}")
    picture.unlink()
    (home.data / data_dir.ADDRESS).touch()
    assert "already holds a server's data" in home.complaint(f"restore {small}")
    (home.data / data_dir.ADDRESS).unlink()
    home.do(f"restore {small}")


def test_a_corrupt_database_is_replaced_by_force_and_kept_as_it_was(new_home, small):
    home = new_home(sqlite=True)
    home.add_picture("mine")
    (home.data / "toughluck.sqlite3").write_bytes(b"not a database" * 500)
    assert "add --force" in home.complaint(f"restore {small}")
    kept = Path(home.do(f"restore {small} --force").split("is kept in ")[1].strip())
    assert home.sql("SELECT session_key FROM django_session") == [("key",)]
    assert (kept / "toughluck.sqlite3").read_bytes() == b"not a database" * 500
    assert (kept / "pictures/1/mine.webp").exists()


def test_another_programs_database_is_not_replaced_even_by_force(home, small):
    home.sql("UPDATE django_migrations SET app = 'shop' WHERE app = 'campaigns'")
    assert "is another program's" in home.complaint(f"restore {small} --force")


def test_a_bad_file_is_refused_in_one_line_and_makes_no_folder(new_home, backup):
    good, home = backup.read_bytes(), new_home()
    middle = good.index(members(backup)["pictures/1/first.webp"]) + 1000
    migrations = manifest_in(backup)["migrations"]

    def another_zip():
        with zipfile.ZipFile(backup, "w") as zipped:
            zipped.writestr("manifest.json", '{"format": "toughluck-campaign", "version": 1}')

    for spoil, said in (
        (backup.unlink, "No such file"),
        (lambda: backup.write_bytes(b""), "is not a backup"),
        (lambda: backup.write_text("my novel"), "is not a backup"),
        (another_zip, "is not a backup"),
        (lambda: backup.write_bytes(good[: len(good) // 2]), "cut short"),
        (lambda: backup.write_bytes(good[:middle] + b"oops" + good[middle + 4 :]), "Bad CRC"),
        (lambda: rewrite(backup, version=2, tables="changed"), "from a newer Tough Luck"),
        (lambda: rewrite(backup, migrations=[*migrations, ["rolls", "9999"]]), "rolls.9999"),
        (lambda: rewrite(backup, migrations=[["auth", "0001_initial"]]), "has gaps"),
        (lambda: rewrite(backup, tables=[]), "in its manifest"),
        (lambda: rewrite(backup, {"secret-key": None}), "'secret-key' is missing"),
        (lambda: rewrite(backup, {"pictures/1/first.webp": None}), "fewer files"),
        (lambda: rewrite(backup, {"tables/rolls_roll.jsonl": ""}), "wrong number of rows"),
        (lambda: rewrite(backup, {"pictures/../../stray": "x"}), "does not belong"),
        (lambda: rewrite(backup, {"pictures/..\\stray": "x"}), "does not belong"),
        (lambda: rewrite(backup, {f"{backup.parent}/stray": "x"}), "does not belong"),
    ):
        backup.write_bytes(good)
        spoil()
        assert said in home.complaint(f"restore {backup}")
        assert not home.data.exists()
    assert not list(home.data.parent.rglob("stray"))


def test_rows_that_cannot_be_loaded_change_nothing(home, backup):
    before = home.rows(), home.files()
    row = '["key", "words", "2030-01-01T00:00:00Z"]'
    for rows, said in (
        ([row, row], "would not take the rows of django_session"),
        ([row, '["other", "words", "teatime"]'], "row 2 of django_session can't be read"),
    ):
        shrink(backup, rows)
        assert said in home.complaint(f"restore {backup} --force")
        assert (home.rows(), home.files()) == before


def test_a_failure_at_any_move_puts_everything_back(home, small, monkeypatch):
    before, rename = (home.rows(), home.files()), Path.rename
    for failing in (".new-secret-key", ".new-pictures" if home.url else ".new-toughluck.sqlite3"):

        def unless_it_fails(path, target, failing=failing):
            if path.name == failing:
                assert (home.data / data_dir.HALF_RESTORED).exists()
                raise OSError(errno.EIO, os.strerror(errno.EIO))
            return rename(path, target)

        monkeypatch.setattr(Path, "rename", unless_it_fails)
        assert "The restore failed" in home.complaint(f"restore {small} --force")
        assert (home.rows(), home.files()) == before


def test_ctrl_c_changes_nothing(home, small, monkeypatch):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    before = home.rows(), home.files()
    monkeypatch.setattr(loading, "call_command", interrupt)
    assert home.run(f"restore {small} --force").returncode == 130
    assert (home.rows(), home.files()) == before


def test_what_a_power_cut_left_half_restored_is_refused_until_it_is_restored_again(home, small):
    (home.data / data_dir.HALF_RESTORED).touch()
    (home.data / "pictures").rename(home.data / ".old-pictures")
    (home.data / ".new-secret-key").touch()
    assert "was cut short. Run it again" in home.complaint("invite-gm")
    home.do(f"restore {small} --force")
    assert home.files().keys() == {"secret-key", "pictures/1/first.webp"}


def test_nothing_else_gets_at_the_data_during_a_restore(home, file):
    with locks.held(locks.Lock.USE):
        assert "is being restored" in home.complaint(f"backup {file}")
