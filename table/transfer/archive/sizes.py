"""The limits on a whole archive and on its journal, which export and import both check."""

from collections.abc import Iterable, Iterator

from rolls.models import Roll
from table.transfer import schema
from table.transfer.validation import InvalidFile


def demand_archive_fits(packed: int, unpacked: int, members: int) -> None:
    if packed > schema.MOST_BYTES:
        raise InvalidFile(f"an archive is at most {schema.MOST_BYTES >> 30} GiB")
    if members > schema.MOST_MEMBERS:
        raise InvalidFile(f"an archive holds at most {schema.MOST_MEMBERS:,} files")
    if unpacked > schema.MOST_UNPACKED:
        raise InvalidFile(f"an archive unpacks to at most {schema.MOST_UNPACKED >> 30} GiB")


def demand_member_fits(name: str, unpacked: int) -> None:
    if unpacked > schema.LARGEST_MEMBER:
        most = schema.LARGEST_MEMBER >> 30
        raise InvalidFile(f"one file of an archive unpacks to at most {most} GiB", name[:80])


def within_a_member(name: str, chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yield the chunks, and raise as soon as they are too long for one file of an archive."""
    length = 0
    for chunk in chunks:
        length += len(chunk)
        demand_member_fits(name, length)
        yield chunk


def is_unsettled(roll: Roll | None, scene: int) -> bool:
    return roll is not None and roll.matters_until >= scene


class HeavyEntries:
    """A size limit on the entries that a page may load at once: large ones and unsettled rolls."""

    def __init__(self) -> None:
        self._bytes = 0

    def count(self, length: int, *, unsettled: bool) -> None:
        if unsettled or length > schema.LARGE_ENTRY:
            self._bytes += max(length, schema.MOST_HELD_BYTES // schema.MOST_UNSETTLED_ROLLS)
        if self._bytes > schema.MOST_HELD_BYTES:
            raise InvalidFile(
                f"a journal can have {schema.MOST_UNSETTLED_ROLLS:,} unsettled rolls, and "
                f"{schema.MOST_HELD_BYTES >> 20} MiB of those and of entries over "
                f"{schema.LARGE_ENTRY >> 10} KiB"
            )
