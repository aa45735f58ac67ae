"""The backup file format, and how to open and validate a backup. See docs/backups.md."""

import lzma
import re
import stat
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec

from toughluck.backups.progress import Progress
from toughluck.config.data_dir import PICTURES, SECRET_KEY
from toughluck.errors import CommandError, reason

FORMAT = "toughluck-backup"
VERSION = 1
MANIFEST = "manifest.json"
LARGEST_MANIFEST = 4 * 1024 * 1024
CHUNK = 256 * 1024

# No path segment can be all dots or contain a separator, so a name can't escape the folder.
_PICTURE = re.compile(rf"{PICTURES}(/\w[\w.-]*)+", re.ASCII)
# What zipfile raises for corrupt data, some of which it mistakes for encryption or a newer format.
_CORRUPTION_ERRORS = (
    BadZipFile,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    lzma.LZMAError,
    zlib.error,
)


class ManifestHeader(msgspec.Struct):
    """The part of the manifest that is the same in every version."""

    format: str
    version: int


class Table(msgspec.Struct):
    columns: list[str]
    rows: int
    last_id: int | None


class Manifest(ManifestHeader):
    release: str
    taken: datetime
    database: str
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]
    pictures: int

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def member_for(table: str) -> str:
    return f"tables/{table}.jsonl"


def new_member(name: str, *, compressed: bool = True) -> ZipInfo:
    member = ZipInfo(name, time.gmtime()[:6])
    member.compress_type = ZIP_DEFLATED if compressed else ZIP_STORED
    member.external_attr = (
        stat.S_IFREG | 0o600
    ) << 16  # keeps the files private when unzipped by hand
    return member


def is_picture(name: str) -> bool:
    return bool(_PICTURE.fullmatch(name))


@dataclass(frozen=True)
class Backup:
    path: Path
    zip: ZipFile
    manifest: Manifest

    @property
    def pictures(self) -> list[str]:
        return [name for name in self.zip.namelist() if is_picture(name)]

    def check(self, progress: Progress) -> None:
        """Read every member, and check the contents against the manifest."""
        members = [each for each in self.zip.infolist() if not each.filename.endswith("/")]
        names = {member.filename for member in members}
        rows = {member_for(name): table.rows for name, table in self.manifest.tables.items()}
        needed = {MANIFEST, SECRET_KEY, *rows}
        if strays := names - needed - set(self.pictures):
            raise damaged(self.path, f"{min(strays)!r} does not belong in it")
        if missing := needed - names:
            raise damaged(self.path, f"{min(missing)!r} is missing")
        if len(members) != len(names) or len(self.pictures) != self.manifest.pictures:
            raise damaged(self.path, "it holds more or fewer files than it should")
        progress.begin("Checking the backup", sum(member.file_size for member in members))
        try:
            for member in members:
                lines = 0
                with self.zip.open(member) as content:  # which compares the checksum at the end
                    while chunk := content.read(CHUNK):
                        lines += chunk.count(b"\n")
                        progress.advance(len(chunk))
                if lines != rows.get(member.filename, lines):
                    raise damaged(self.path, f"{member.filename!r} has the wrong number of rows")
        except _CORRUPTION_ERRORS as error:
            raise damaged(self.path, reason(error)) from error


@contextmanager
def opened(path: Path) -> Iterator[Backup]:
    try:
        if path.exists() and not path.is_file():
            raise _not_a_backup(path)
        file = path.open("rb")
    except OSError as error:
        raise CommandError(f"Can't read {path}: {reason(error)}. Check the name.") from error
    with file:
        try:
            zipped = ZipFile(file)
            manifest = _manifest(path, zipped)
        except _CORRUPTION_ERRORS as error:
            file.seek(0)
            if file.read(2) != b"PK":
                raise _not_a_backup(path) from error
            why = "it is cut short" if "not a zip file" in str(error) else reason(error)
            raise damaged(path, why) from error
        yield Backup(path, zipped, manifest)


def manifest_of(path: Path) -> Manifest | None:
    try:
        with opened(path) as backup:
            return backup.manifest
    except CommandError:
        return None


def _manifest(path: Path, zipped: ZipFile) -> Manifest:
    try:
        with zipped.open(MANIFEST) as member:
            text = member.read(LARGEST_MANIFEST)
        label = msgspec.json.decode(text, type=ManifestHeader)
    except (KeyError, msgspec.DecodeError) as error:
        raise _not_a_backup(path) from error
    if label.format != FORMAT:
        raise _not_a_backup(path)
    if label.version > VERSION:
        raise too_new(path, f"its format is version {label.version}")
    try:
        return msgspec.json.decode(text, type=Manifest)
    except msgspec.DecodeError as error:
        raise damaged(path, f"in its manifest: {reason(error)}") from error


def _not_a_backup(path: Path) -> CommandError:
    return CommandError(f"{path} is not a backup. Name a file that `toughluck backup` made.")


def damaged(path: Path, why: str) -> CommandError:
    return CommandError(f"{path} is damaged ({why}). Copy it again, or use another backup.")


def too_new(path: Path, why: str) -> CommandError:
    return CommandError(
        f"{path} is from a newer Tough Luck ({why}). Upgrade, and restore it again."
    )
