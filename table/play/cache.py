"""A cache of each campaign's table, which is valid while the journal's last entry is the same.

Every write to a table adds an entry, so the cache can't be stale, whichever process wrote last.
Don't use it in an action that has already written rows, since its entry is still to come.
"""

import threading
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import msgspec
from cachetools import LRUCache

from campaigns.models import Campaign
from rules.moves import Outcome
from rules.parts import Roll
from rules.places import FIELDS, Kind, Place
from rules.table import Table
from table.play.store import load_table

MOST_BYTES = 16_000_000  # as stored; the objects take about four times that

# A change to any other part, or to the GM's fields, can change which rows are loaded, or how.
_SELF_CONTAINED = (Kind.ROLL, Kind.SHEET, Kind.SHARED)


class _Cached(NamedTuple):
    table: Table
    size: int


_tables: LRUCache[int, _Cached] = LRUCache(MOST_BYTES, lambda cached: cached.size)
_lock = threading.Lock()


def current_table(
    campaign: Campaign, rolls: Collection[int] = (), characters: Collection[int] = ()
) -> Table:
    """Return a campaign's table. It has an old roll or an NPC off stage only if asked for one."""
    with _lock:
        cached = _tables.get(campaign.pk)
    if cached and cached.table.last_entry == campaign.last_entry:
        table = cached.table
    else:
        table = _remember(campaign.pk, load_table(campaign, everyone=False))
    wanted = [Place(Kind.ROLL, each) for each in rolls]
    wanted += [Place(Kind.CHARACTER, each) for each in characters]
    if all(each in table.parts for each in wanted):
        return table
    return load_table(campaign, rolls, everyone=False, characters=characters)


def remember_outcome(campaign_id: int, before: Table, outcome: Outcome) -> None:
    """Cache the table after a committed move, if it is what loading the rows would now give."""
    table, changed = outcome.table, outcome.changed_parts
    with _lock:
        cached = _tables.get(campaign_id)
    if not cached or cached.table is not before:
        return
    if FIELDS not in changed and all(place.kind in _SELF_CONTAINED for place in changed):
        parts, scene = dict(table.parts), table.scene.id
        for roll in table.every(Roll):
            if roll.matters_until < scene:
                del parts[roll.place]
        _remember(campaign_id, replace(table, parts=parts))


def _remember(campaign_id: int, table: Table) -> Table:
    size = len(msgspec.msgpack.encode(list(table.parts.values())))
    with _lock:
        cached = _tables.get(campaign_id)
        if size <= MOST_BYTES and not (cached and cached.table.last_entry > table.last_entry):
            _tables[campaign_id] = _Cached(table, size)
    return table


def clear() -> None:
    with _lock:
        _tables.clear()
