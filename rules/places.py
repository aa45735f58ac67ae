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
    """A part of the table, and a path into it of field names and item ids."""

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
        """Read what `str` wrote, or raise ValueError."""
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
# No game can have one of these keys.
BOARD = Place(Kind.SHARED, game="trackers")
FIELDS = Place(Kind.SHARED, game="fields")
