"""A campaign's papers: each kind read once, when first wanted, and handed out by viewer."""

from functools import cached_property

from campaigns import safety
from campaigns.models import Boundary, Campaign, Handout, Note, Plan, Session
from rules.audience import Actor


class Shelf:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def note(self, topic: str, viewer: Actor) -> str:
        note = self._notes.get(topic)
        return note.text if note and note.audience.includes(viewer) else ""

    def handouts(self, viewer: Actor) -> list[Handout]:
        """Newest first: as the GM made them, or as they reached a player."""
        own = [handout for handout in self._handouts if handout.shown_to(viewer)]
        return own if viewer.gm else sorted(own, key=lambda each: -each.reached(viewer))

    def plans(self, viewer: Actor) -> list[Plan]:
        return self._plans if viewer.gm else []

    @cached_property
    def sessions(self) -> list[Session]:
        """Newest first."""
        return list(self._campaign.sessions.order_by("-number"))

    @cached_property
    def boundaries(self) -> dict[str, list[Boundary]]:
        return safety.boundaries_of(self._campaign)

    @cached_property
    def _notes(self) -> dict[str, Note]:
        return {note.topic: note for note in self._campaign.notes.all()}

    @cached_property
    def _handouts(self) -> list[Handout]:
        return list(self._campaign.handouts.prefetch_related("readers"))

    @cached_property
    def _plans(self) -> list[Plan]:
        return list(self._campaign.plans.select_related("entry"))
