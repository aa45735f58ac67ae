"""The members of an uploaded zip, within limits that are checked before anything is unpacked."""

import io
import zlib
from collections.abc import Iterator
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from table.transfer import schema, sizes
from table.transfer.json_stream import CHUNK
from table.transfer.validation import InvalidFile

_ZIP_ERRORS = (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error)


class _ShortReads(io.RawIOBase):
    """A file that refuses a long read. `ZipFile` reads and parses its whole directory at once."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0, /) -> int:
        return self._file.seek(offset, whence)

    def read(self, size: int = -1, /) -> bytes:
        if size > schema.LARGEST_DIRECTORY:
            raise InvalidFile(f"an archive holds at most {schema.MOST_MEMBERS:,} files")
        return self._file.read(size)


class Members:
    """The files of an uploaded archive. It may have been zipped again inside a folder."""

    def __init__(self, file: IO[bytes]) -> None:
        size = file.seek(0, 2)
        sizes.demand_archive_fits(size, 0, 0)
        try:
            self._zip = ZipFile(_ShortReads(file))
        except (*_ZIP_ERRORS, OSError) as error:
            file.seek(0)
            if file.read(2) == b"PK":
                raise InvalidFile("the zip is damaged or cut short") from error
            raise InvalidFile(
                "this is not a zip. A character's file is imported where characters are made"
            ) from error
        members = self._zip.infolist()
        sizes.demand_archive_fits(size, sum(each.file_size for each in members), len(members))
        named = {each.filename.replace("\\", "/"): each for each in members}
        tops = [name for name in named if name.rpartition("/")[2] == schema.MANIFEST]
        if not tops and "secret-key" in named:
            raise InvalidFile("this is a whole server's backup, which `toughluck restore` opens")
        if not tops:
            raise InvalidFile(f"it has no {schema.MANIFEST}, so it is not a campaign's archive")
        folder = min(tops, key=len).removesuffix(schema.MANIFEST)
        self._members = {
            name.removeprefix(folder): each
            for name, each in named.items()
            if name.startswith(folder)
        }
        for name, each in self._members.items():
            sizes.demand_member_fits(name, each.file_size)

    def journal(self) -> list[str]:
        parts = filter(None, map(schema.JOURNAL_PART.fullmatch, self._members))
        return [part[0] for part in sorted(parts, key=lambda part: int(part[1]))]

    def start_of(self, name: str, length: int) -> bytes:
        """Return a member, or a little more than `length` of one that is longer."""
        content = bytearray()
        for chunk in self.chunks(name):
            content += chunk
            if len(content) > length:
                break
        return bytes(content)

    def chunks(self, name: str) -> Iterator[bytes]:
        member = self._members.get(name)
        if member is None:
            raise InvalidFile("the archive lacks this file")
        # These are the only compression methods for which Python bounds the size of a read.
        if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InvalidFile("it has a password, or an unusual packing. Zip it again plainly")
        try:
            with self._zip.open(member) as file:
                while chunk := file.read(CHUNK):
                    yield chunk
        except (*_ZIP_ERRORS, OSError) as error:
            raise InvalidFile("the zip is damaged here") from error
