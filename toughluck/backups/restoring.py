"""Putting a backup in the place of whatever the data folder and the database hold."""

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
    """Return where what it replaced is kept. The backup is checked, and nobody uses the data."""
    if unknown := schema.first_unknown(backup.manifest.migrations):
        raise archive.too_new(backup.path, f"it has the migration {unknown}")
    data = settings.DATA_FOLDER
    try:
        kept = None
        if occupant := _occupant():
            if not force:
                raise CommandError(
                    f"{occupant}. Restore somewhere new, "
                    "or add --force to replace it; a backup of it is kept."
                )
            kept = _keep(progress)
        with Swap(_replaced(), data / data_dir.HALF_RESTORED) as swap:
            _unpack(backup, progress)
            if file := schema.sqlite_file():
                with schema.using_sqlite_file(Swap.draft_of(file)):  # migrations write to it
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


def _occupant() -> str:
    """Words for the data that is in the way, if any is."""
    data, database = settings.DATA_FOLDER, connection.settings_dict["NAME"]
    try:
        if exists := schema.exists():
            schema.refuse_another_programs()
        if schema.holds_anything():
            return f"The database {database} already holds data"
    except DatabaseError:
        if not schema.sqlite_file():
            raise
        return f"The database {database} can't be read, but may hold data"
    # A folder that was served without this database has the secret key of another.
    served = (data / data_dir.ADDRESS).exists() or (data / data_dir.USES_POSTGRESQL).exists()
    if pictures.files_in(data) or (served and not exists):
        return f"{data} already holds a server's data"
    return ""


def _keep(progress: Progress) -> Path:
    file = schema.sqlite_file()
    if file is None:
        try:
            return retention.keep_before_restore(progress)
        except taking.Unreadable as trouble:
            why = reason(trouble.__cause__ or trouble)
            raise CommandError(
                f"The database in DATABASE_URL can't be read ({why}), "
                "so no backup of it can be kept. Restore into a new, empty one."
            ) from trouble
    progress.begin("Checking what is there")
    if _is_sound():
        return retention.keep_before_restore(progress)
    connection.close()
    return retention.keep_as_they_are(_replaced())


def _is_sound() -> bool:
    try:
        return schema.exists() and not schema.first_damage()
    except DatabaseError:
        return False


def _unpack(backup: Backup, progress: Progress) -> None:
    data, pictures = settings.DATA_FOLDER, backup.pictures
    album_draft = Swap.draft_of(data / data_dir.PICTURES)
    places = {name: album_draft / Path(name).relative_to(data_dir.PICTURES) for name in pictures}
    places[data_dir.SECRET_KEY] = Swap.draft_of(data / data_dir.SECRET_KEY)
    progress.begin("Unpacking pictures", len(places))
    album_draft.mkdir(mode=0o700)
    for name, path in places.items():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with backup.zip.open(name) as content, path.open("xb") as out:
            shutil.copyfileobj(content, out)
        data_dir.flush(path)
        progress.advance()
    for parent in {album_draft, *(path.parent for path in places.values())}:
        data_dir.flush(parent)


def _drop_tables() -> None:
    names = map(connection.ops.quote_name, [*schema.tables(connection), schema.MIGRATIONS_TABLE])
    with connection.cursor() as cursor:
        # Without CASCADE, so that a view of the host's own stops the restore and is not lost.
        cursor.execute(f"DROP TABLE IF EXISTS {', '.join(names)}")
