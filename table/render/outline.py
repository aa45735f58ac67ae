"""A table's outline, on which most regions depend instead of the whole table."""

import threading
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cachetools import LRUCache
from msgspec import structs

from characters.games import pages_for
from rules.audience import Actor
from rules.board import Board
from rules.parts import Agenda, Character, Part
from rules.places import AGENDA, BOARD, Kind, Place
from rules.table import Table


class Outline:
    """A table without the details that only one character's own regions show, and without rolls.

    A roll, a point of luck or an edited note leaves it as it is. Equal outlines are one object,
    and compare by identity. `places` has those of each character's own part and sheets.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self.party = [who.id for who in table.characters if not who.retired]
        self.places: dict[int, list[Place]] = {}
        for place in table.parts:
            if place.character:
                self.places.setdefault(place.character, []).append(place)


@lru_cache(maxsize=200)  # every viewer of every table would take 20 kB a table
def seen_by(outline: Outline, viewer: Actor) -> Table:
    return outline.table.seen_by(viewer)


class _Known(NamedTuple):
    """An outline, and the latest table that it was taken from."""

    table: Table
    outline: Outline


_known: LRUCache[int, _Known] = LRUCache(1000)
_lock = threading.Lock()


def outline_of(campaign_id: int, table: Table) -> Outline:
    """Return a table's outline. Only the parts that differ from last time are outlined again."""
    with _lock:
        known = _known.get(campaign_id)
    same_games = known and known.table.games == table.games
    before, outlined = (
        (known.table.parts, known.outline.table.parts) if known and same_games else ({}, {})
    )
    parts = {
        place: outlined[place] if before.get(place) is part else _outlined(table, place, part)
        for place, part in table.parts.items()
        if place.kind is not Kind.ROLL
    }
    bare = replace(table, parts=parts, last_entry=0)
    outline = known.outline if known and known.outline.table == bare else Outline(bare)
    with _lock:
        _known[campaign_id] = _Known(table, outline)
    return outline


def _outlined(table: Table, place: Place, part: Part) -> Part:
    if isinstance(part, Character):
        description = part.description if part.npc else ""  # the list of NPCs shows it
        # The form for a request offers the counters' names.
        counters = tuple(
            structs.replace(each, count=0) for each in part.extras if each.field.counter
        )
        return structs.replace(part, description=description, notes="", extras=counters, saved=())
    if place.kind is Kind.SHEET:
        return pages_for(table.game(place.game)).outline(part)
    if place == BOARD and not any(pages_for(game).reads_trackers for game in table.games):
        return Board()
    return Agenda() if place == AGENDA else part
