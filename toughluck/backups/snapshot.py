"""A consistent read-only snapshot of the database that doesn't block writers."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from typing import IO

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from campaigns.snapshot import BEGIN
from toughluck.backups.archive import Table
from toughluck.backups.progress import Progress
from toughluck.database import schema

BATCH = 200


class Snapshot:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self._database = database
        self.vendor = database.vendor
        self.migrations = schema.applied(database)  # the first read starts the snapshot
        self.tables = schema.tables(database)

    def count(self, table: str) -> int:
        return self._number(f"SELECT count(*) FROM {self._database.ops.quote_name(table)}") or 0

    def write(self, table: str, out: IO[bytes], progress: Progress) -> Table:
        """Write each row as a JSON array on its own line, and return the table's manifest entry."""
        encoder, rows = msgspec.json.Encoder(), 0
        with self._database.chunked_cursor() as cursor:
            cursor.execute(f"SELECT * FROM {self._database.ops.quote_name(table)}")
            columns = [column[0] for column in cursor.description]
            while batch := cursor.fetchmany(BATCH):
                if self.vendor == "sqlite":  # SQLite returns naive datetimes that are in UTC
                    batch = [
                        [
                            cell.replace(tzinfo=UTC) if type(cell) is datetime else cell
                            for cell in row
                        ]
                        for row in batch
                    ]
                out.write(encoder.encode_lines(batch))
                rows += len(batch)
                progress.advance(len(batch))
        return Table(columns, rows, self._last_id(table))

    def _last_id(self, table: str) -> int | None:
        """Return the last id that the table issued.

        The journal still refers to deleted rows, so their ids must not be reused.
        """
        if self.vendor == "sqlite":
            return self._number("SELECT seq FROM sqlite_sequence WHERE name = %s", table)
        with self._database.cursor() as cursor:
            sequences = self._database.introspection.get_sequences(cursor, table)
        if not sequences:
            return None
        return self._number("SELECT pg_sequence_last_value(%s::regclass)", sequences[0]["name"])

    def _number(self, query: str, *arguments: str) -> int | None:
        with self._database.cursor() as cursor:
            cursor.execute(query, arguments)
            row = cursor.fetchone()
        return row[0] if row else None


@contextmanager
def snapshot() -> Iterator[Snapshot]:
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as database:
        with database.cursor() as cursor:
            cursor.execute(BEGIN[database.vendor])
        yield Snapshot(database)
