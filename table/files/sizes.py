"""The limits on a whole archive and on its journal, which export and import both check."""

from rolls.models import Roll
from table.files import layout
from table.files.reading import Wrong


def demand_archive_fits(packed: int, unpacked: int, members: int) -> None:
    if packed > layout.MOST_BYTES:
        raise Wrong(f"an archive is at most {layout.MOST_BYTES >> 30} GiB")
    if members > layout.MOST_MEMBERS:
        raise Wrong(f"an archive holds at most {layout.MOST_MEMBERS:,} files")
    if unpacked > layout.MOST_UNPACKED:
        raise Wrong(f"an archive unpacks to at most {layout.MOST_UNPACKED >> 30} GiB")


def demand_member_fits(name: str, unpacked: int) -> None:
    if unpacked > layout.LARGEST_MEMBER:
        most = layout.LARGEST_MEMBER >> 30
        raise Wrong(f"one file of an archive unpacks to at most {most} GiB", name[:80])


def is_unsettled(roll: Roll | None, scene: int) -> bool:
    return roll is not None and roll.matters_until >= scene


class HeavyEntries:
    """Adds up the entries that a page may hold all at once: huge ones, and unsettled rolls."""

    def __init__(self) -> None:
        self._bytes = 0

    def count(self, length: int, *, unsettled: bool) -> None:
        if unsettled or length > layout.LARGE_ENTRY:
            self._bytes += max(length, layout.MOST_HELD_BYTES // layout.MOST_UNSETTLED_ROLLS)
        if self._bytes > layout.MOST_HELD_BYTES:
            raise Wrong(
                f"a journal can have {layout.MOST_UNSETTLED_ROLLS:,} unsettled rolls, and "
                f"{layout.MOST_HELD_BYTES >> 20} MiB of those and of entries over "
                f"{layout.LARGE_ENTRY >> 10} KiB"
            )
