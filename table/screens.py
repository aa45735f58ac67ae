"""The pages of a table, and the regions that each is made of."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto

from msgspec import Struct

from campaigns.models import Entry
from rules.audience import ANY_PLAYER, Actor
from rules.places import Kind
from rules.table import Table

TABLE_WIDE = (Kind.STORY, Kind.SCENE, Kind.SHARED)


class Page(StrEnum):
    DASHBOARD = auto()
    SHEET = auto()
    LOBBY = auto()  # where a player makes a character


class Screen(Struct, frozen=True):
    """Somebody looking at a page. Equal screens are sent the same HTML."""

    viewer: Actor
    page: Page
    character: int | None = None


class Region(Struct, frozen=True):
    """A template in `table/regions/`, drawn for a viewer.

    `into` is the list that it joins, for a region that a page may not have yet.
    """

    name: str
    viewer: Actor
    character: int | None = None
    into: str = ""

    @property
    def id(self) -> str:
        return f"{self.name}-{self.character}" if self.into else self.name


class Touched(Struct, frozen=True):
    """What some entries changed, apart from rolls."""

    everything: bool = False
    characters: frozenset[int] = frozenset()

    @property
    def anything(self) -> bool:
        return self.everything or bool(self.characters)

    @classmethod
    def by(cls, entries: Iterable[Entry]) -> "Touched":
        characters = set()
        for entry in entries:
            places = [change.place for change in entry.changes]
            if not places or any(place.kind in TABLE_WIDE for place in places):
                return EVERYTHING
            characters |= {place.character for place in places if place.character}
        return cls(characters=frozenset(characters))


EVERYTHING = Touched(everything=True)


def regions_of(screen: Screen, table: Table, touched: Touched = EVERYTHING) -> Iterator[Region]:
    """The regions of a screen that may look different now."""
    viewer = screen.viewer
    changed = [
        who.id for who in table.characters if touched.everything or who.id in touched.characters
    ]
    own = screen.character
    if screen.page is Page.DASHBOARD:
        yield from (Region(name, viewer) for name in ("waiting", "endings"))
        if touched.everything:
            yield from (Region(name, viewer) for name in ("masthead", "scene", "trackers"))
        if touched.anything:
            yield from (Region(name, viewer) for name in ("seats", "tools", "combat", "npcs"))
        if changed and any(game.entwined for game in table.games):
            changed = [who.id for who in table.characters]
        yield from (Region("card", viewer, who, into="party") for who in changed)
        return
    if screen.page is Page.SHEET:
        yield Region("latest", viewer, own)
        if touched.everything:
            yield Region("board", ANY_PLAYER)
        if touched.anything:
            yield from (Region(name, viewer, own) for name in ("heading", "sheet", "prompt"))
    if touched.anything:
        yield Region("order", viewer if own else ANY_PLAYER, own)
        yield Region("foes", ANY_PLAYER)
    yield from (Region("glance", ANY_PLAYER, who, into="party") for who in changed)
