"""HTML that was drawn before, to be used again while all that went into it is the same.

Nothing is ever marked as outdated. A drawing is kept with a digest of what it was given and of each
part of the table that it looked at, and is used only if that is the same now, in this viewer's own
table. So it can't be stale, whichever process wrote last, and holds nothing that the viewer lacks.
"""

import threading
import zlib
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar

import msgspec
from django.db.models import Model
from django.utils.safestring import SafeString

from rules.parts import Part
from rules.places import Place
from rules.table import Table

P = TypeVar("P", bound=Part)

# What can be asked of a table: the part at a place, or every part of a kind.
Question = Place | type[Part]

UPKEEP = 600  # about the bytes that keeping a drawing takes, besides its HTML
WORTH_PACKING = 2500  # characters; what every roll draws is shorter


def digest(given: object) -> bytes:
    return _hashed(repr(_by_value(given)).encode())


def digest_of_part(part: Part | list[Part] | None) -> bytes:
    return _hashed(msgspec.msgpack.encode(part))


def _hashed(content: bytes) -> bytes:
    return blake2b(content, digest_size=16).digest()


def _by_value(given: Any) -> Any:
    if isinstance(given, Model):
        return [getattr(given, field.attname) for field in given._meta.concrete_fields]
    if isinstance(given, dict):
        return {name: _by_value(each) for name, each in given.items()}
    return [_by_value(each) for each in given] if isinstance(given, list | tuple) else given


class Sight:
    """A table as one viewer may see it, whose answers are each digested once."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._answers: dict[Question, bytes] = {}

    def digest(self, given: bytes, asked: Iterable[Question]) -> bytes:
        return _hashed(b"".join([given, *map(self._answer, asked)]))

    def _answer(self, question: Question) -> bytes:
        if question not in self._answers:
            table = self.table
            found = (
                table.parts.get(question) if isinstance(question, Place) else table.every(question)
            )
            self._answers[question] = digest_of_part(found)
        return self._answers[question]


class _Watched(Mapping[Place, Part]):
    """A table's parts, and what has been asked of them."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.asked: set[Question] = set()

    def __getitem__(self, place: Place) -> Part:
        self.asked.add(place)
        return self.table.parts[place]

    def __iter__(self) -> Iterator[Place]:
        self.asked |= {Part, *self.table.parts}
        return iter(self.table.parts)

    def __len__(self) -> int:
        return len(self.every(Part))

    def every(self, kind: type[P]) -> list[P]:
        self.asked.add(kind)
        return self.table.every(kind)


class _WatchedTable(Table):
    def every(self, kind: type[P]) -> list[P]:
        return self.parts.every(kind) if isinstance(self.parts, _Watched) else super().every(kind)


def _packed(html: str) -> tuple[bytes, bool]:
    """The bytes to keep, and whether they are compressed."""
    if len(html) < WORTH_PACKING:
        return html.encode(), False
    # With zlib's usual tables, clearing them takes longer than packing a sheet.
    packer = zlib.compressobj(level=1, wbits=12, memLevel=4)
    return packer.compress(html.encode()) + packer.flush(), True


class _Drawing(NamedTuple):
    asked: tuple[Question, ...]
    digest: bytes
    packed: bytes
    compressed: bool

    @property
    def html(self) -> SafeString:
        content = zlib.decompress(self.packed) if self.compressed else self.packed
        return SafeString(content.decode())

    @property
    def size(self) -> int:
        return len(self.packed) + UPKEEP + 100 * len(self.asked)


class Drawings:
    """Beyond `most_bytes`, the least lately used give way."""

    def __init__(self, most_bytes: int) -> None:
        self._kept: OrderedDict[Hashable, _Drawing] = OrderedDict()
        self._room = most_bytes
        self._lock = threading.Lock()

    def of(self, key: Hashable, given: bytes, sight: Sight, draw: Callable[[Table], str]) -> str:
        """`given` is the digest of all that `draw` reads besides the parts of its table."""
        with self._lock:
            if kept := self._kept.get(key):
                self._kept.move_to_end(key)
        if kept and kept.digest == sight.digest(given, kept.asked):
            return kept.html
        table, parts = sight.table, _Watched(sight.table)
        html = draw(_WatchedTable(table.games, table.house, table.options, parts))
        asked = tuple(parts.asked)
        self._keep(key, _Drawing(asked, sight.digest(given, asked), *_packed(html)))
        return html

    def _keep(self, key: Hashable, drawing: _Drawing) -> None:
        with self._lock:
            if old := self._kept.pop(key, None):
                self._room += old.size
            self._kept[key] = drawing
            self._room -= drawing.size
            while self._room < 0:
                self._room += self._kept.popitem(last=False)[1].size


# Apart, so that the cards of a few long logs don't push out the regions of every open page.
regions = Drawings(most_bytes=32_000_000)
entries = Drawings(most_bytes=4_000_000)
