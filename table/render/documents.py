"""Loading and caching all of a campaign but its table and log: seats, notes, sessions and so on.

They are plain values. Django compares model instances by id, so they won't do as a region's inputs.
"""

import datetime
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec
from cachetools import LRUCache
from msgspec import Struct

from campaigns.models import Campaign, Handout, PlannedNpc
from campaigns.services import claims, safety
from campaigns.web import access
from campaigns.web.pages import SeatInfo
from rules.audience import ANY_PLAYER, Actor, Audience
from table.render.stage import Stage, load_stage

HANDOUTS_AT_HAND = 5  # the newest that a player has beside the sheet
MOST_BYTES = 32_000_000


class ClaimInfo(NamedTuple):
    id: int
    name: str
    code: int
    contested: bool
    expires: datetime.datetime


class HandoutInfo(Struct, frozen=True):
    id: int
    title: str
    picture: str
    kind: str
    public: bool
    readers: list[int]
    showings: dict[str, int]

    def shown_to(self, viewer: Actor) -> bool:
        """The same rule as `Handout.objects.visible_to`."""
        return viewer.gm or self.public or viewer.seat in self.readers

    def reached(self, viewer: Actor) -> int:
        """Return the last entry before this reader had it, which says nothing of any other."""
        return self.showings.get(str(viewer.seat), self.showings.get("all", 0))


def visible_handouts(handouts: list[HandoutInfo], viewer: Actor) -> list[HandoutInfo]:
    """Return a viewer's handouts, newest first: as the GM made them, or as a player got them."""
    own = [handout for handout in handouts if handout.shown_to(viewer)]
    return own if viewer.gm else sorted(own, key=lambda each: -each.reached(viewer))


def handout_texts(handouts: Iterable[HandoutInfo]) -> dict[int, str]:
    rows = Handout.objects.filter(pk__in={each.id for each in handouts})
    return dict(rows.values_list("pk", "text"))


class PlanInfo(Struct, frozen=True):
    pk: int
    title: str
    traits: str
    notes: str
    npcs: tuple[PlannedNpc, ...]
    played: bool
    scene: int


class SessionInfo(Struct, frozen=True):
    pk: int
    number: int
    title: str
    heading: str
    date: datetime.date
    ended: bool
    published: bool


class Documents(Struct, frozen=True):
    """Handouts and sessions are newest first. Lines and veils are each an id and a text."""

    seats: dict[int, SeatInfo]
    tokens: dict[int, str]
    signed_out: set[tuple[int, str]]
    claims: list[ClaimInfo]
    notes: dict[str, tuple[Audience, str]]
    handouts: list[HandoutInfo]
    texts_at_hand: dict[int, str]
    plans: list[PlanInfo]
    stage: Stage
    sessions: list[SessionInfo]
    boundaries: dict[str, list[dict[str, Any]]]

    def note(self, topic: str, viewer: Actor) -> str:
        note = self.notes.get(topic)
        return note[1] if note and note[0].includes(viewer) else ""


class _Cached(NamedTuple):
    revision: int
    documents: Documents
    size: int


_cache: LRUCache[int, _Cached] = LRUCache(MOST_BYTES, lambda cached: min(MOST_BYTES, cached.size))
_lock = threading.Lock()


def current_documents(campaign: Campaign) -> Documents:
    """Return a campaign's documents, from the cache if its `revision` is still the same."""
    with _lock:
        cached = _cache.get(campaign.pk)
    if cached is None or cached.revision != campaign.revision:
        documents = load_documents(campaign)
        cached = _Cached(campaign.revision, documents, len(msgspec.msgpack.encode(documents)))
        with _lock:
            _cache[campaign.pk] = cached
    return cached.documents


def load_documents(campaign: Campaign) -> Documents:
    readers = defaultdict(list)
    links = Handout.readers.through.objects.filter(handout__campaign=campaign).order_by("seat_id")
    for handout, seat in links.values_list("handout", "seat"):
        readers[handout].append(seat)
    handouts = [
        HandoutInfo(h.pk, h.title, h.picture, h.kind, h.public, readers[h.pk], h.showings)
        for h in campaign.handouts.defer("text")
    ]
    seats = {ANY_PLAYER.seat, *(seat for each in readers.values() for seat in each)}
    at_hand = (visible_handouts(handouts, Actor(seat))[:HANDOUTS_AT_HAND] for seat in seats)
    rows, waiting = list(campaign.seats.all()), claims.waiting(campaign.pk)
    asks = Counter(claim.seat_id for claim in waiting)
    return Documents(
        seats={seat.pk: SeatInfo.of(seat) for seat in rows},
        tokens={seat.pk: seat.token for seat in rows},
        signed_out=access.signed_out(campaign.pk),
        claims=[
            ClaimInfo(c.pk, c.seat.name, c.code, asks[c.seat_id] > 1, c.expires) for c in waiting
        ],
        notes={note.topic: (note.audience, note.text) for note in campaign.notes.all()},
        handouts=handouts,
        texts_at_hand=handout_texts(each for own in at_hand for each in own),
        plans=[
            PlanInfo(p.pk, p.title, p.traits, p.notes, p.npcs, p.played, p.scene)
            for p in campaign.plans.select_related("entry")
        ],
        stage=load_stage(campaign),
        sessions=[
            SessionInfo(s.pk, s.number, s.title, s.heading, s.date, bool(s.ended), s.published)
            for s in campaign.sessions.order_by("-number")
        ],
        boundaries={
            kind: [{"pk": each.pk, "text": each.text} for each in found]
            for kind, found in safety.boundaries_of(campaign).items()
        },
    )


def clear() -> None:
    with _lock:
        _cache.clear()
