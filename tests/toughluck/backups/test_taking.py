"""`toughluck backup`: one moment of everything, in a file that is whole or not there."""

import errno
import io
import os
import signal
import stat
from itertools import count

import pytest
from django.apps import apps
from django.db import transaction

from campaigns.models import Campaign
from characters.models import Character
from tests.support.homes import manifest_in, members, rows_in
from toughluck.backups import pictures
from toughluck.backups.progress import Progress
from toughluck.backups.snapshot import Snapshot

pytestmark = pytest.mark.slow


def before_each(monkeypatch, owner, name, deed):
    real = getattr(owner, name)

    def preceded(*arguments):
        deed()
        return real(*arguments)

    monkeypatch.setattr(owner, name, preceded)


def portray(home, name):
    """Replace a portrait in the order that the server does."""
    old = Character.objects.get(pk=1).portrait
    home.add_picture(name, name.encode())
    Character.objects.filter(pk=1).update(portrait=name)
    (home.data / "pictures" / "1" / f"{old}.webp").unlink(missing_ok=True)


def portrait_in(file):
    (name,) = {row["portrait"] for row in rows_in(file, "characters_character")} - {""}
    return name


def test_a_backup_is_private_and_says_what_it_holds(home, file):
    umask = os.umask(0)
    try:
        said = home.do(f"backup {file}")
    finally:
        os.umask(umask)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert f"1 picture and the secret key from {home.data}" in said
    assert home.files().items() <= members(file).items()
    manifest = manifest_in(file)
    assert (manifest["format"], manifest["version"]) == ("toughluck-backup", 1)
    assert ["campaigns", "0001_initial"] in manifest["migrations"]
    assert manifest["tables"].keys() == home.rows().keys()
    assert rows_in(file, "campaigns_entry")[0]["at"].endswith("Z")


def test_every_column_is_of_a_kind_that_a_backup_can_carry():
    plain = "Auto|BigAuto|BigInteger|Boolean|Char|Float|Integer|JSON|Slug|Text|GenericIPAddress"
    small = "PositiveBigInteger|PositiveInteger|PositiveSmallInteger|SmallInteger|OneToOne"
    spelled_out = "Binary|Date|DateTime|Decimal|Time|UUID"
    kinds = {f"{kind}Field" for kind in f"{plain}|{small}|{spelled_out}".split("|")}
    for model in apps.get_models():
        for field in model._meta.concrete_fields:
            assert field.get_internal_type() in {*kinds, "ForeignKey"}, field


def test_writes_go_on_during_a_backup_and_none_of_them_is_in_it(home, file, monkeypatch):
    def write():
        with transaction.atomic():
            Campaign.objects.update(name="Renamed")

    before_each(monkeypatch, Snapshot, "write", write)
    home.do(f"backup {file}")
    assert {campaign.name for campaign in Campaign.objects.all()} == {"Renamed"}
    assert "Renamed" not in {row["name"] for row in rows_in(file, "campaigns_campaign")}


@pytest.mark.parametrize(
    "moment",
    [(pictures, "snapshot"), (pictures.PictureCopier, "_copy"), (Snapshot, "write")],
    ids=str,
)
def test_a_picture_that_is_replaced_meanwhile_is_there_for_the_row_that_names_it(
    home, file, monkeypatch, moment
):
    names = iter(["second", "third", "fourth"])
    portray(home, "first")
    before_each(monkeypatch, *moment, lambda: (name := next(names, "")) and portray(home, name))
    home.do(f"backup {file}")
    name = portrait_in(file)
    pictures = {key: value for key, value in members(file).items() if key.startswith("pictures/")}
    assert pictures == {f"pictures/1/{name}.webp": name.encode()}


def test_pictures_that_never_hold_still_do_not_stop_a_backup(home, file, monkeypatch):
    numbers = count()
    before_each(monkeypatch, pictures, "snapshot", lambda: portray(home, f"take{next(numbers)}"))
    home.do(f"backup {file}")
    assert f"pictures/1/{portrait_in(file)}.webp" in members(file)


def test_a_picture_that_was_half_written_is_copied_again(home, file, monkeypatch):
    path = home.add_picture("slow", b"half")
    before_each(monkeypatch, pictures, "snapshot", lambda: path.write_bytes(b"half and half"))
    home.do(f"backup {file}")
    assert members(file)["pictures/1/slow.webp"] == b"half and half"
    assert manifest_in(file)["pictures"] == 2


def test_it_replaces_an_earlier_backup_and_nothing_else(home, backup):
    home.add_picture("second")
    home.do(f"backup {backup}")
    assert manifest_in(backup)["pictures"] == 2

    backup.write_text("my novel")
    assert "exists and is not a backup" in home.complaint(f"backup {backup}")
    assert backup.read_text() == "my novel"
    assert "is a folder" in home.complaint(f"backup {backup.parent}")
    assert "No such file" in home.complaint(f"backup {backup.parent}/typo/games.zip")
    for own in ("secret-key", "toughluck.sqlite3-wal", "pictures/1/games.zip"):
        assert "the server's own files" in home.complaint(f"backup {home.data / own}")


def fill_the_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize(
    ("mishap", "status", "said"),
    [
        (fill_the_disk, 1, "No space left on device"),
        (lambda: signal.default_int_handler(signal.SIGINT, None), 130, "Stopped before"),
        (lambda: signal.raise_signal(signal.SIGTERM), 130, "Stopped before"),
    ],
    ids=["full disk", "Ctrl-C", "SIGTERM"],
)
def test_a_backup_that_is_cut_short_leaves_only_the_earlier_one(
    home, backup, monkeypatch, mishap, status, said
):
    earlier = backup.read_bytes()
    before_each(monkeypatch, Snapshot, "write", mishap)
    ended = home.run(f"backup {backup}")
    assert (ended.returncode, ended.stdout) == (status, "")
    assert said in ended.stderr
    assert [path.read_bytes() for path in backup.parent.iterdir()] == [earlier]


def test_a_folder_or_a_database_that_no_server_has_used_is_not_backed_up(new_home, file):
    home = new_home()
    assert f"No server has used {home.data}" in home.complaint(f"backup {file}")
    assert not home.data.exists()
    home.data.mkdir()
    (home.data / "secret-key").write_text("left by a server on another database")
    assert "the same --data and DATABASE_URL" in home.complaint(f"backup {file}")
    assert not file.exists()
    assert not (home.data / "toughluck.sqlite3").exists()


@pytest.mark.parametrize(
    ("terminal", "said"),
    [(False, "Copying: 50%\n"), (True, "Copying: 50%\rCopying: 75%\rChecking... \r")],
)
def test_only_long_work_shows_its_progress(terminal, said):
    out, now = io.StringIO(), 0
    out.isatty = lambda: terminal
    progress = Progress(out, lambda: now)
    progress.begin("Copying", 4)
    progress.advance()
    assert not out.getvalue()
    now = 1
    progress.advance()
    now = 2
    progress.advance()
    now = 3
    progress.begin("Checking")
    assert out.getvalue() == said
