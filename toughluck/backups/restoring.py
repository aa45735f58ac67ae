"""Replaces the contents of the data folder and the database with a backup."""

import shutil
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, Error, connection, transaction

from toughluck.backups import archive, loading, pictures, retention, taking
from toughluck.backups.archive import Backup
from toughluck.backups.progress import Progress
from toughluck.backups.swap import Swap
from toughluck.config import data_dir
from toughluck.database import recovery, schema
from toughluck.errors import CommandError, reason


def restore(backup: Backup, progress: Progress, *, force: bool) -> Path | None:
    """Restore a backup, and return the path where the replaced data was saved, if any.

    The caller must have checked the backup and must hold the exclusive lock.
    """
    if unknown := schema.first_unknown(backup.manifest.migrations):
        raise archive.too_new(backup.path, f"it has the migration {unknown}")
    data = settings.DATA_FOLDER
    try:
        kept = None
        if existing := _existing_data():
            if not force:
                raise CommandError(
                    f"{existing}. Restore somewhere new, "
                    "or add --force to replace it; a backup of it is kept."
                )
            kept = _back_up_existing(progress)
        with Swap(_replaced(), data / data_dir.HALF_RESTORED) as swap:
            _unpack(backup, progress)
            if file := schema.sqlite_file():
                with schema.using_sqlite_file(Swap.staging_path(file)):  # migrations write to it
                    loading.load(backup, progress)
                swap.move_in()
            else:
                with transaction.atomic():
                    _drop_tables()
                    loading.load(backup, progress)
                    swap.move_in()
        recovery.record_database()
    except (OSError, Error) as error:
        raise CommandError(
            f"The restore failed ({reason(error)}). Check that {data} and the database "
            "are yours to write to and have room, or use another backup."
        ) from error
    return kept


def _replaced() -> list[Path]:
    paths = [settings.DATA_FOLDER / name for name in (data_dir.SECRET_KEY, data_dir.PICTURES)]
    if file := schema.sqlite_file():
        paths += [Path(f"{file.resolve()}{end}") for end in ("", "-wal", "-shm", "-journal")]
    return paths


def _existing_data() -> str:
    """Return a description of the data that a restore would replace, or an empty string."""
    data, database = settings.DATA_FOLDER, connection.settings_dict["NAME"]
    try:
        if exists := schema.exists():
            schema.refuse_foreign_database()
        if schema.holds_anything():
            return f"The database {database} already holds data"
    except DatabaseError:
        if not schema.sqlite_file():
            raise
        return f"The database {database} can't be read, but may hold data"
    # A folder that was served with another database holds that database's secret key.
    served = (data / data_dir.ADDRESS).exists() or (data / data_dir.USES_POSTGRESQL).exists()
    if pictures.files_in(data) or (served and not exists):
        return f"{data} already holds a server's data"
    return ""


def _back_up_existing(progress: Progress) -> Path:
    file = schema.sqlite_file()
    if file is None:
        try:
            return retention.keep_before_restore(progress)
        except taking.Unreadable as error:
            why = reason(error.__cause__ or error)
            raise CommandError(
                f"The database in DATABASE_URL can't be read ({why}), "
                "so no backup of it can be kept. Restore into a new, empty one."
            ) from error
    progress.begin("Checking what is there")
    if _is_intact():
        return retention.keep_before_restore(progress)
    connection.close()
    return retention.copy_raw_files(_replaced())


def _is_intact() -> bool:
    try:
        return schema.exists() and not schema.first_damage()
    except DatabaseError:
        return False


def _unpack(backup: Backup, progress: Progress) -> None:
    data, pictures = settings.DATA_FOLDER, backup.pictures
    staged_pictures = Swap.staging_path(data / data_dir.PICTURES)
    places = {
        name: staged_pictures / Path(name).relative_to(data_dir.PICTURES) for name in pictures
    }
    places[data_dir.SECRET_KEY] = Swap.staging_path(data / data_dir.SECRET_KEY)
    progress.begin("Unpacking pictures", len(places))
    staged_pictures.mkdir(mode=0o700)
    for name, path in places.items():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with backup.zip.open(name) as content, path.open("xb") as out:
            shutil.copyfileobj(content, out)
        data_dir.flush(path)
        progress.advance()
    for parent in {staged_pictures, *(path.parent for path in places.values())}:
        data_dir.flush(parent)


def _drop_tables() -> None:
    names = map(connection.ops.quote_name, [*schema.tables(connection), schema.MIGRATIONS_TABLE])
    with connection.cursor() as cursor:
        # Without CASCADE, so that a view of the host's own stops the restore and is not lost.
        cursor.execute(f"DROP TABLE IF EXISTS {', '.join(names)}")
