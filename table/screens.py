"""The pages of a table, and the regions that each is made of."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto

from msgspec import Struct

from campaigns.models import Entry
from campaigns.talk import SAY
from rules.audience import ANY_PLAYER, Actor
from rules.places import Kind
from rules.table import Table

TABLE_WIDE = (Kind.STORY, Kind.SCENE, Kind.SHARED)


class Page(StrEnum):
    DASHBOARD = auto()
    SHEET = auto()
    LOBBY = auto()  # where a player makes or claims a character
    FINISHING = auto()  # the lobby, for a character who lacks a game's sheet
    WATCH = auto()

    # These have no log. Each is one region of its own name, except the last, which has none.
    HOME = auto()
    LIBRARY = auto()  # every handout
    SAFETY = auto()
    SESSION = auto()
    PREP = auto()
    SEATING = auto()
    DESK = auto()

    @property
    def has_log(self) -> bool:
        return self in (Page.DASHBOARD, Page.SHEET, Page.LOBBY, Page.FINISHING, Page.WATCH)

    @property
    def gm_only(self) -> bool:
        return self in (Page.DASHBOARD, Page.PREP, Page.SEATING)


class Screen(Struct, frozen=True):
    """Somebody looking at a page. Equal screens are sent the same HTML.

    `session` is a session's number, or on the library the id of its first handout.
    """

    viewer: Actor
    page: Page
    character: int | None = None
    session: int | None = None


class Region(Struct, frozen=True):
    """A template in `table/regions/`, drawn for a viewer.

    `into` is the list that it joins, for a region that a page may not have yet.
    """

    name: str
    viewer: Actor
    character: int | None = None
    into: str = ""
    session: int | None = None

    @property
    def id(self) -> str:
        return f"{self.name}-{self.character}" if self.into else self.name


class Touched(Struct, frozen=True):
    """What some entries changed, apart from rolls; and, where it is known, whose rolls."""

    everything: bool = False
    characters: frozenset[int] = frozenset()
    rollers: frozenset[int | None] | None = None

    @property
    def anything(self) -> bool:
        return self.everything or bool(self.characters)

    @classmethod
    def by(cls, entries: Iterable[Entry]) -> "Touched":
        characters = set()
        for entry in entries:
            places = [change.place for change in entry.changes]
            if entry.kind == SAY:
                continue
            if not places or any(place.kind in TABLE_WIDE for place in places):
                return EVERYTHING
            characters |= {place.character for place in places if place.character}
        return cls(characters=frozenset(characters))


EVERYTHING = Touched(everything=True)


def regions_of(screen: Screen, table: Table, touched: Touched = EVERYTHING) -> Iterator[Region]:
    """The regions of a screen that may look different now."""
    viewer, page = screen.viewer, screen.page
    if touched.everything:
        yield Region("notice", viewer if viewer.gm else ANY_PLAYER)
    if not page.has_log:
        if touched.anything and page is not Page.DESK:
            yield Region(page, viewer, session=screen.session)
        return
    if touched.everything:
        own = ("handouts",) if page is Page.WATCH else ("handouts", "notes", "whisper")
        yield from (Region(name, viewer) for name in own)
    if touched.everything and page is not Page.WATCH:
        yield Region("realdice", ANY_PLAYER)
    if touched.anything:
        yield Region("roster", ANY_PLAYER)
    yield from (_dashboard if page is Page.DASHBOARD else _players_page)(screen, table, touched)


def _changed(table: Table, touched: Touched) -> list[int]:
    return [w.id for w in table.characters if touched.everything or w.id in touched.characters]


def _dashboard(screen: Screen, table: Table, touched: Touched) -> Iterator[Region]:
    viewer, changed = screen.viewer, _changed(table, touched)
    yield Region("waiting", viewer)
    if touched.everything:
        yield from (Region(name, viewer) for name in ("masthead", "scene", "trackers"))
    if touched.anything:
        yield from (Region(name, viewer) for name in ("seats", "tools", "combat", "npcs"))
    if changed and any(game.entwined for game in table.games):
        changed = [who.id for who in table.characters]
    yield from (Region("card", viewer, who, into="party") for who in changed)


def _players_page(screen: Screen, table: Table, touched: Touched) -> Iterator[Region]:
    viewer, own = screen.viewer, screen.character
    if screen.page is Page.SHEET:
        if touched.anything or touched.rollers is None or own in touched.rollers:
            yield Region("latest", viewer, own)
        if touched.anything:
            yield from (Region(name, viewer, own) for name in ("heading", "sheet", "prompt"))
    if screen.page is Page.LOBBY and touched.anything:
        yield Region("offers", viewer)
    if touched.everything and screen.page in (Page.SHEET, Page.WATCH):
        yield Region("board", ANY_PLAYER)
    if touched.everything and screen.page is Page.WATCH:
        yield Region("stage", ANY_PLAYER)
    if touched.anything:
        yield Region("order", viewer if own else ANY_PLAYER, own)
        yield Region("foes", ANY_PLAYER)
    yield from (Region("glance", ANY_PLAYER, who, into="party") for who in _changed(table, touched))
