"""A read-only transaction that sees one snapshot of the database and blocks no writer."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error, connection

# Django's own transactions would take SQLite's write lock, and on PostgreSQL see later commits.
BEGIN = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


@contextmanager
def read_snapshot() -> Iterator[None]:
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(BEGIN[connection.vendor])
    try:
        yield
    finally:
        with suppress(Error), connection.cursor() as cursor:  # a lost connection has let go
            cursor.execute("ROLLBACK")
