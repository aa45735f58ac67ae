"""Loads a backup into an empty database at the backup's schema, then migrates it."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import DataError, IntegrityError, ProgrammingError

from toughluck.backups import archive
from toughluck.backups.archive import Backup
from toughluck.backups.progress import Progress
from toughluck.database import schema
from toughluck.errors import CommandError, reason

# JSON has no type for these, so a backup holds them as text.
TEXT_ENCODED_FIELDS = (
    *(models.DateField, models.TimeField),
    *(models.BinaryField, models.DecimalField, models.UUIDField),
)


def load(backup: Backup, progress: Progress) -> None:
    from campaigns.notebook.index import indexing

    progress.begin("Making the tables")
    tables = _make_tables(backup, progress)
    progress.begin("Loading the database", backup.manifest.rows)
    with transaction.atomic():
        for model in tables:
            _fill(model, backup, progress)
        progress.begin("Checking the database")
        connection.check_constraints()
        _reset_sequences(tables, backup)
    progress.begin("Upgrading the database")
    call_command(_Migrate(), interactive=False, verbosity=0, skip_checks=True)
    indexing.reindex_all_pending()


def _check_pending_constraints(action: str, *details: object, **more: object) -> None:
    """Run deferred constraint checks after each migration.

    A restore is one transaction, and PostgreSQL won't alter a table that has checks pending.
    """
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


class _Migrate(migrate.Command):
    def migration_progress_callback(self, action: str, *details: Any, **more: Any) -> None:
        _check_pending_constraints(action)


def _make_tables(backup: Backup, progress: Progress) -> list[type[models.Model]]:
    """Run the migrations that the backup had, and return the models as they were then."""

    def after_each_step(action: str, *details: object) -> None:
        _check_pending_constraints(action)
        progress.advance(0)

    executor = MigrationExecutor(connection, after_each_step)
    had = set(backup.manifest.migrations)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    plan = [step for step in everything if (step[0].app_label, step[0].name) in had]
    graph = executor.loader.graph
    if any(set(graph.forwards_plan(node)) - had for node in had if node in graph):
        raise archive.damaged(backup.path, "its list of migrations has gaps")
    state = executor.migrate(None, plan)
    made = schema.tables(connection)
    then = state.apps.get_models(include_auto_created=True)
    return [model for model in then if model._meta.db_table in made and not model._meta.proxy]


def _fill(model: type[models.Model], backup: Backup, progress: Progress) -> None:
    name, quote = model._meta.db_table, connection.ops.quote_name
    fields = {field.column: field for field in model._meta.local_concrete_fields}
    table = backup.manifest.tables.get(name)
    if table is None or sorted(table.columns) != sorted(map(str, fields)):
        raise archive.damaged(backup.path, f"{name} is not as its migrations make it")
    readers = {
        place: _reader_for(fields[column])
        for place, column in enumerate(table.columns)
        if isinstance(fields[column], TEXT_ENCODED_FIELDS)
    }
    rows = _rows(backup, name, readers, progress)
    target = f"{quote(name)} ({', '.join(map(quote, table.columns))})"
    try:
        with connection.cursor() as cursor, connection.wrap_database_errors:
            cursor.execute(f"DELETE FROM {quote(name)}")  # whatever a migration has put there
            if connection.vendor == "postgresql":
                with cursor.cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
            else:
                # Bypass Django's cursor, which would keep every row in memory.
                marks = ", ".join("?" * len(fields))
                connection.connection.executemany(f"INSERT INTO {target} VALUES ({marks})", rows)
    except (DataError, IntegrityError, ProgrammingError, OverflowError) as error:
        raise CommandError(
            f"The database would not take the rows of {name} ({reason(error)}). "
            "Change that row where the backup was taken and take another, or use an earlier one."
        ) from error


def _reader_for(field: "models.Field[Any, Any]") -> Callable[[object], object]:
    database = connections[DEFAULT_DB_ALIAS]  # `connection` would look it up for every value
    return lambda text: field.get_db_prep_save(field.to_python(text), database)


def _rows(
    backup: Backup,
    table: str,
    readers: dict[int, Callable[[object], object]],
    progress: Progress,
) -> Iterator[list[object]]:
    decoder = msgspec.json.Decoder(list[bool | int | float | str | None])
    with backup.zip.open(archive.member_for(table)) as lines:
        for number, line in enumerate(lines, start=1):
            try:
                row: list[object] = list(decoder.decode(line))
                for place, read in readers.items():
                    row[place] = read(row[place])
            except (
                msgspec.DecodeError,
                IndexError,
                TypeError,
                ValueError,
                ValidationError,
            ) as error:
                raise archive.damaged(
                    backup.path, f"row {number} of {table} can't be read"
                ) from error
            yield row
            progress.advance()


def _reset_sequences(tables: list[type[models.Model]], backup: Backup) -> None:
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
        for model in tables:
            name, key = model._meta.db_table, model._meta.pk
            last = backup.manifest.tables[name].last_id
            if not (last and isinstance(key, models.AutoField)):
                continue
            last = max(last, model._base_manager.aggregate(last=models.Max("pk"))["last"] or 0)
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, last])
            else:
                numbering = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
                cursor.execute(numbering, [name, key.column, last])
