"""Inspects a database's tables and migrations, without using the current models."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from django.apps import apps
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader

from toughluck.errors import CommandError

Migration = tuple[str, str]  # an app's label, and the migration's name

MIGRATIONS_TABLE = "django_migrations"
# Migrations fill these tables, so their rows are not user data.
BOOKKEEPING = {"auth_permission", "django_content_type"}


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


@contextmanager
def using_sqlite_file(file: Path) -> Iterator[None]:
    """Point the default database at another file temporarily."""
    connection.close()
    name = connection.settings_dict["NAME"]
    connection.settings_dict["NAME"] = file
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = name


def exists() -> bool:
    file = sqlite_file()
    # Connecting would create a missing file, and delete the write-ahead log of an empty one.
    if file and not (file.exists() and file.stat().st_size):
        return False
    with _damage_as_database_error():
        return bool(tables(connection))


def first_damage() -> str:
    """Return SQLite's description of the first corruption in its file, or an empty string."""
    with _damage_as_database_error(), connection.cursor() as cursor:
        cursor.execute("PRAGMA quick_check(1)")
        (verdict,) = cursor.fetchone()
    return "" if verdict == "ok" else str(verdict).splitlines()[-1]


@contextmanager
def _damage_as_database_error() -> Iterator[None]:
    """Raise DatabaseError if the driver can't decode an error that quotes corrupt bytes."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise DatabaseError("malformed database schema") from error


def applied(database: BaseDatabaseWrapper) -> list[Migration]:
    if MIGRATIONS_TABLE not in database.introspection.table_names():
        return []
    with database.cursor() as cursor:
        cursor.execute(f"SELECT DISTINCT app, name FROM {MIGRATIONS_TABLE}")
        return sorted(cursor.fetchall())


def tables(database: BaseDatabaseWrapper) -> list[str]:
    """Return our tables from any release, except the migrations table. Other tables are ignored."""
    labels = {app for app, _ in applied(database)} | {app.label for app in apps.get_app_configs()}
    prefixes = tuple(f"{label}_" for label in (*labels, "django"))
    names = database.introspection.table_names()
    return [name for name in names if name.startswith(prefixes) and name != MIGRATIONS_TABLE]


def holds_anything() -> bool:
    if not exists():
        return False
    with connection.cursor() as cursor:
        for table in set(tables(connection)) - BOOKKEEPING:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchall():
                return True
    return False


@cache
def known() -> frozenset[Migration]:
    return frozenset(MigrationLoader(None).disk_migrations)


def first_unknown(migrations: Iterable[Migration]) -> str:
    return ".".join(min(set(migrations) - known(), default=()))


def is_behind() -> bool:
    return not known() <= set(applied(connection))


def refuse_foreign_database() -> None:
    migrations = applied(connection)
    if (unknown := first_unknown(migrations)) and "campaigns" not in dict(migrations):
        raise CommandError(
            f"The database {connection.settings_dict['NAME']} is another program's (it has the "
            f"migration {unknown}). Name one for Tough Luck alone in DATABASE_URL, or unset that."
        )


def refuse_newer() -> None:
    refuse_foreign_database()
    if unknown := first_unknown(applied(connection)):
        raise CommandError(
            f"The database was last used by a newer Tough Luck (it has the migration {unknown}). "
            "Install that release again, or restore the backup from before the upgrade."
        )
