"""Addresses for everything on the table that can change."""

from enum import StrEnum, auto
from typing import Self

from msgspec import Struct


class Kind(StrEnum):
    STORY = auto()
    SCENE = auto()
    SHARED = auto()
    CHARACTER = auto()
    SHEET = auto()
    ROLL = auto()


class Place(Struct, frozen=True, array_like=True):
    """The address of a part, with a path of field names and item ids to a value inside it."""

    kind: Kind
    id: int = 0
    game: str = ""
    path: tuple[str, ...] = ()

    def __truediv__(self, step: str) -> "Place":
        return Place(self.kind, self.id, self.game, (*self.path, step))

    def __str__(self) -> str:
        return ".".join((self.kind, str(self.id), self.game, *self.path))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Parse the output of `str(place)`, or raise ValueError."""
        kind, number, game, *path = text.split(".")
        return cls(Kind(kind), int(number), game, tuple(path))

    @property
    def root(self) -> "Place":
        return Place(self.kind, self.id, self.game)

    @property
    def parent(self) -> "Place":
        return Place(self.kind, self.id, self.game, self.path[:-1])

    @property
    def character(self) -> int | None:
        return self.id if self.kind in (Kind.CHARACTER, Kind.SHEET) else None

    def overlaps(self, other: "Place") -> bool:
        """Whether the two are the same place, or one is inside the other."""
        depth = min(len(self.path), len(other.path))
        return self.root == other.root and self.path[:depth] == other.path[:depth]


STORY = Place(Kind.STORY)
AGENDA = Place(Kind.SHARED)
# These use the `game` field as a key, so no game can be called "trackers" or "fields".
BOARD = Place(Kind.SHARED, game="trackers")
FIELDS = Place(Kind.SHARED, game="fields")
