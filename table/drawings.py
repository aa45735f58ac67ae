"""HTML that was drawn before, to be used again while all that went into it is the same.

Nothing is ever marked as outdated. A drawing is kept with what it was given and with each part of
the table that it looked at, and is used only if those are equal now, in this viewer's own table.
So it can't be stale, whichever process wrote last, and it holds nothing that the viewer lacks.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import Model

from rules.parts import Part
from rules.places import Place
from rules.table import Table

P = TypeVar("P", bound=Part)

MOST_KEPT = 6_000_000  # characters, counting each drawing's upkeep as well
UPKEEP = 2_000


class _Watched(Mapping[Place, Part]):
    """A table's parts, and what has been asked of them: by place, or by kind."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.asked: dict[Place | type[Part], object] = {}

    def __getitem__(self, place: Place) -> Part:
        self.asked[place] = self.table.parts.get(place)
        return self.table.parts[place]

    def __iter__(self) -> Iterator[Place]:
        self.every(Part)
        return iter(self.table.parts)

    def __len__(self) -> int:
        return len(self.every(Part))

    def every(self, kind: type[P]) -> list[P]:
        self.asked[kind] = self.table.every(kind)
        return self.table.every(kind)


class _WatchedTable(Table):
    def every(self, kind: type[P]) -> list[P]:
        return self.parts.every(kind) if isinstance(self.parts, _Watched) else super().every(kind)


@dataclass(frozen=True, slots=True)
class _Drawing:
    given: object
    asked: Mapping[Place | type[Part], object]
    html: str

    def fits(self, given: object, table: Table) -> bool:
        return self.given == given and all(
            then == (table.parts.get(key) if isinstance(key, Place) else table.every(key))
            for key, then in self.asked.items()
        )


class Drawings:
    """The least lately used give way."""

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, _Drawing] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def of(self, key: Hashable, given: object, table: Table, draw: Callable[[Table], str]) -> str:
        """`given` must hold, by value, all that `draw` reads besides the parts of its table."""
        with self._lock:
            if kept := self._kept.get(key):
                self._kept.move_to_end(key)
        if kept and kept.fits(given, table):
            return kept.html
        parts = _Watched(table)
        html = draw(_WatchedTable(table.games, table.house, table.options, parts))
        self._keep(key, _Drawing(given, parts.asked, html))
        return html

    def _keep(self, key: Hashable, drawing: _Drawing) -> None:
        with self._lock:
            if old := self._kept.pop(key, None):
                self._size -= len(old.html) + UPKEEP
            self._kept[key] = drawing
            self._size += len(drawing.html) + UPKEEP
            while self._size > MOST_KEPT:
                self._size -= len(self._kept.popitem(last=False)[1].html) + UPKEEP


def by_value(given: Any) -> Any:
    """Two rows are equal whenever their ids are, so each is replaced by its columns."""
    if isinstance(given, Model):
        return [getattr(given, field.attname) for field in given._meta.concrete_fields]
    if isinstance(given, dict):
        return {name: by_value(each) for name, each in given.items()}
    return [by_value(each) for each in given] if isinstance(given, list | tuple) else given


drawings = Drawings()
