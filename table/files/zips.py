"""The members of an uploaded zip, within limits that are checked before anything is unpacked."""

import zlib
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from table.files import layout
from table.files.reading import Wrong

_DAMAGE = (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error)


class Members:
    """It may have been unpacked and zipped again, which often adds a folder around it all."""

    def __init__(self, file: IO[bytes]) -> None:
        size = file.seek(0, 2)
        if size > layout.MOST_BYTES:
            raise Wrong(f"an archive is at most {layout.MOST_BYTES >> 30} GiB")
        try:
            self._zip = ZipFile(file)
        except (*_DAMAGE, OSError) as error:
            file.seek(0)
            if file.read(2) == b"PK":
                raise Wrong("the zip is damaged or cut short") from error
            raise Wrong(
                "this is not a zip. A character's file is imported where characters are made"
            ) from error
        members = self._zip.infolist()
        if len(members) > layout.MOST_MEMBERS:
            raise Wrong(f"an archive holds at most {layout.MOST_MEMBERS:,} files")
        if sum(each.file_size for each in members) > layout.MOST_UNPACKED:
            raise Wrong(f"an archive unpacks to at most {layout.MOST_UNPACKED >> 30} GiB")
        named = {each.filename.replace("\\", "/"): each for each in members}
        tops = [name for name in named if name.rpartition("/")[2] == layout.MANIFEST]
        if not tops and "secret-key" in named:
            raise Wrong("this is a whole server's backup, which `toughluck restore` opens")
        if not tops:
            raise Wrong(f"it has no {layout.MANIFEST}, so it is not a campaign's archive")
        folder = min(tops, key=len).removesuffix(layout.MANIFEST)
        self._members = {
            name.removeprefix(folder): each
            for name, each in named.items()
            if name.startswith(folder)
        }
        for name, each in self._members.items():
            if each.file_size > layout.LARGEST_MEMBER:
                most = layout.LARGEST_MEMBER >> 20
                raise Wrong(f"one file of an archive unpacks to at most {most} MiB", name[:80])

    def journal(self) -> list[str]:
        parts = filter(None, map(layout.JOURNAL_PART.fullmatch, self._members))
        return [part[0] for part in sorted(parts, key=lambda part: int(part[1]))]

    def read(self, name: str) -> bytes:
        member = self._members.get(name)
        if member is None:
            raise Wrong("the archive lacks this file")
        # Only of these does Python unpack no more than it is asked for.
        if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Wrong("it has a password, or an unusual packing. Zip it again plainly")
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)
        except (*_DAMAGE, OSError) as error:
            raise Wrong("the zip is damaged here") from error
