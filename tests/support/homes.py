"""Data folders and databases for commands that run in this process, which is far quicker."""

import json
import os
import shutil
import zipfile
from datetime import UTC, datetime

import dj_database_url
from django.conf import settings
from django.db import connection, connections

from toughluck.config import data_dir

SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "OPTIONS": {"init_command": "PRAGMA journal_mode=WAL;", "transaction_mode": "IMMEDIATE"},
}


class Home:
    """A data folder, and the PostgreSQL database at `url` or else SQLite."""

    def __init__(self, data, url, toughluck):
        self.data, self.url, self._toughluck = data, url, toughluck

    def enter(self):
        database = SQLITE | {"NAME": self.data / "toughluck.sqlite3"}
        if self.url:
            database = dict(dj_database_url.parse(self.url))
        connection.close()
        connections.settings |= connections.configure_settings({"default": database})
        del connections["default"]
        settings.DATA_FOLDER = self.data
        os.environ["TOUGHLUCK_DATA"] = str(self.data)
        return self

    def run(self, line):
        self.enter()
        return self._toughluck(f"{line} --data {self.data}")

    def do(self, line):
        ended = self.run(line)
        assert ended.returncode == 0, ended.stderr
        return ended.stdout

    def complaint(self, line):
        """The one line with which it fails, after any that told of progress."""
        ended = self.run(line)
        assert (ended.returncode, ended.stdout) == (1, "")
        *progress, last = ended.stderr.splitlines()
        assert all(each.endswith(("%", "...")) for each in progress), ended.stderr
        assert last.startswith("toughluck: ")
        return last

    def sql(self, statement, *arguments):
        self.enter()
        with connection.cursor() as cursor:
            cursor.execute(statement, arguments or None)
            return cursor.fetchall() if cursor.description else None

    def add_picture(self, name, content=b"pixels"):
        path = self.data / data_dir.PICTURES / "1" / f"{name}.webp"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    def comes_from_the_future(self):
        self.sql(
            "INSERT INTO django_migrations (app, name, applied) VALUES (%s, %s, %s)",
            *("campaigns", "9999_not_yet", datetime.now(UTC).isoformat()),
        )

    def rows(self):
        """Read through today's models, which a backup knows nothing of."""
        from django.apps import apps

        self.enter()
        return {
            model._meta.db_table: list(model._base_manager.order_by("pk").values())
            for model in apps.get_models(include_auto_created=True)
        }

    def files(self):
        return {
            path.relative_to(self.data).as_posix(): path.read_bytes()
            for path in self.data.rglob("*")
            if path.is_file()
            and path.parent.name not in (data_dir.LOCKS, data_dir.BACKUPS)
            and not path.name.startswith(
                ("toughluck.sqlite3", data_dir.ADDRESS, data_dir.USES_POSTGRESQL)
            )
        }

    def shelved(self):
        return sorted(path.name for path in (self.data / data_dir.BACKUPS).glob("*"))

    def copy_of(self, server):
        shutil.copytree(server.data, self.data, ignore=shutil.ignore_patterns(data_dir.BACKUPS))
        return self


def members(file):
    with zipfile.ZipFile(file) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def manifest_in(file):
    return json.loads(members(file)["manifest.json"])


def rows_in(file, table):
    columns = manifest_in(file)["tables"][table]["columns"]
    lines = members(file)[f"tables/{table}.jsonl"].splitlines()
    return [dict(zip(columns, json.loads(line), strict=True)) for line in lines]


def rewrite(file, changes=(), **manifest):
    """Change or add members, or with None remove them, and change the manifest's fields."""
    content = members(file) | {"manifest.json": json.dumps(manifest_in(file) | manifest)}
    with zipfile.ZipFile(file, "w") as zipped:
        for name, text in (content | dict(changes)).items():
            if text is not None:
                zipped.writestr(name, text)
