"""A campaign's papers: each kind read once, when first wanted, and handed out by viewer."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from campaigns import safety
from campaigns.models import Boundary, Campaign, Handout, Note, Plan, Session
from campaigns.prepared import Prepared
from rules.audience import Actor


class Shelf:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._texts: dict[int, str] = {}

    def note(self, topic: str, viewer: Actor) -> str:
        note = self._notes.get(topic)
        return note.text if note and note.audience.includes(viewer) else ""

    def handouts(self, viewer: Actor) -> list[Handout]:
        """Newest first: as the GM made them, or as they reached a player."""
        own = [
            handout for handout in self._handouts if handout.shown_to(viewer, self.readers(handout))
        ]
        return own if viewer.gm else sorted(own, key=lambda each: -each.reached(viewer))

    def texts_of(self, handouts: Iterable[Handout]) -> dict[int, str]:
        """Return the texts of these handouts by id. `handouts` leaves them unread."""
        ids = [each.pk for each in handouts]
        if unread := tuple(pk for pk in ids if pk not in self._texts):
            self._texts |= {each.pk: each.text for each in _texts(unread)}
        return {pk: self._texts.get(pk, "") for pk in ids}

    def readers(self, handout: Handout) -> list[int]:
        return self._readers[handout.pk]

    def plans(self, viewer: Actor) -> list[Plan]:
        return self._plans if viewer.gm else []

    @cached_property
    def sessions(self) -> list[Session]:
        """Newest first."""
        return _sessions(self._campaign.pk)

    @cached_property
    def boundaries(self) -> dict[str, list[Boundary]]:
        return safety.boundaries_of(self._campaign)

    @cached_property
    def _notes(self) -> dict[str, Note]:
        return {note.topic: note for note in _notes(self._campaign.pk)}

    @cached_property
    def _handouts(self) -> list[Handout]:
        return _handouts(self._campaign.pk)

    @cached_property
    def _readers(self) -> defaultdict[int, list[int]]:
        readers = defaultdict(list)
        for row in _readers(self._campaign.pk):
            readers[row.handout_id].append(row.seat_id)
        return readers

    @cached_property
    def _plans(self) -> list[Plan]:
        return _plans(self._campaign.pk)


@Prepared
def _sessions(campaign: int) -> QuerySet[Session]:
    return Session.objects.filter(campaign=campaign).order_by("-number")


@Prepared
def _notes(campaign: int) -> QuerySet[Note]:
    return Note.objects.filter(campaign=campaign)


@Prepared
def _handouts(campaign: int) -> QuerySet[Handout]:
    return Handout.objects.filter(campaign=campaign).defer("text")


@Prepared
def _texts(ids: tuple[int, ...]) -> QuerySet[Handout]:
    return Handout.objects.filter(pk__in=ids).only("text")


@Prepared
def _readers(campaign: int) -> QuerySet[Any]:
    return Handout.readers.through.objects.filter(handout__campaign=campaign).order_by("seat_id")


@Prepared
def _plans(campaign: int) -> QuerySet[Plan]:
    return Plan.objects.filter(campaign=campaign).select_related("entry")
