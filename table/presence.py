"""Who is connected to the other processes, as far as they have said."""

from collections import defaultdict

from msgspec import Struct

# A campaign's id and a seat's.
Sitter = tuple[int, int]

# A process that dies says nothing, so whatever is not repeated within this many beats is dropped.
BEATS_REMEMBERED = 4


class Report(Struct, frozen=True, omit_defaults=True):
    """What one process tells the rest. One that is `new` wants to hear from them all at once."""

    sender: str
    here: list[Sitter] = []
    gone: list[Sitter] = []
    beat: bool = False
    new: bool = False


class Elsewhere:
    """Time passes in beats, so that no two machines' clocks need to agree."""

    def __init__(self) -> None:
        self._beat = 0
        # By campaign, the beat in which each sender last named each seat.
        self._named: defaultdict[int, dict[tuple[str, int], int]] = defaultdict(dict)

    def hear(self, report: Report) -> dict[int, frozenset[int]]:
        """Return who is now at each campaign that the report names."""
        for campaign, seat in report.here:
            self._named[campaign][report.sender, seat] = self._beat
        for campaign, seat in report.gone:
            self._named[campaign].pop((report.sender, seat), None)
        return self._seats_at({campaign for campaign, _ in (*report.here, *report.gone)})

    def age(self) -> dict[int, frozenset[int]]:
        """Let a beat pass. Return who is now at each campaign that has lost somebody."""
        self._beat += 1
        forgotten = [
            (campaign, who)
            for campaign, named in self._named.items()
            for who, beat in named.items()
            if self._beat - beat >= BEATS_REMEMBERED
        ]
        for campaign, who in forgotten:
            del self._named[campaign][who]
        return self._seats_at({campaign for campaign, _ in forgotten})

    def _seats_at(self, campaigns: set[int]) -> dict[int, frozenset[int]]:
        found = {each: frozenset(seat for _, seat in self._named[each]) for each in campaigns}
        for campaign, seats in found.items():
            if not seats:
                del self._named[campaign]
        return found
