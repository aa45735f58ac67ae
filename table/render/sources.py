"""One reading of a campaign, from which regions take their inputs."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from campaigns.models import Campaign
from rules.audience import Actor
from rules.parts import Part
from rules.places import Place
from rules.requests import Prompt, prompts
from rules.table import Table
from rules.waiting import Waiting, waiting_for_gm
from table.play.cache import current_table
from table.render.documents import current_documents, load_documents
from table.render.outline import Outline, outline_of, seen_by


class TableInput(NamedTuple):
    """A region's part of the table: the outline, with some parts in full, as a viewer sees it."""

    outline: Outline
    details: Mapping[Place, Part]
    viewer: Actor

    def build(self) -> Table:
        table = seen_by(self.outline, self.viewer)
        details = replace(table, parts=self.details).seen_by(self.viewer).parts
        return replace(table, parts={**table.parts, **details})


class Sources:
    """Everything that regions can read of a campaign.

    With a `table` of its own it uses no cache of rows. That is the only safe way for a campaign
    whose writes are not all committed.
    """

    def __init__(
        self, campaign: Campaign, present: Collection[int] = (), table: Table | None = None
    ) -> None:
        self.campaign, self.present = campaign, present
        self.cached = table is None
        self.table = table or current_table(campaign)
        self.documents = load_documents(campaign) if table else current_documents(campaign)
        self.seats = self.documents.seats
        self._details: dict[int, dict[Place, Part]] = {}

    @cached_property
    def seat_names(self) -> dict[int, str]:
        return {seat.pk: seat.name for seat in self.seats.values()}

    @cached_property
    def outline(self) -> Outline:
        return outline_of(self.campaign.pk, self.table)

    def details_of(self, character: int) -> Mapping[Place, Part]:
        """Return a character's own part and sheets. Regions share the result, which they keep."""
        if character not in self._details:
            places = self.outline.places[character]
            self._details[character] = {place: self.table.parts[place] for place in places}
        return self._details[character]

    def details_of_all(self, characters: Iterable[int]) -> dict[Place, Part]:
        return {place: part for each in characters for place, part in self.details_of(each).items()}

    def dismissed_npcs(self, characters: Collection[int]) -> dict[Place, Part]:
        """Return those of these characters that the table was loaded without."""
        missing = [each for each in characters if each not in self.outline.places]
        rows = self.campaign.characters.filter(pk__in=missing) if missing else ()
        return {who.place: who for who in (row.as_character() for row in rows)}

    @cached_property
    def rulings(self) -> dict[str, Waiting]:
        """What waits for the GM, by its id."""
        return {item.id: item for item in waiting_for_gm(self._gms_table)}

    @cached_property
    def prompts(self) -> list[Prompt]:
        return prompts(self._gms_table)

    @cached_property
    def _gms_table(self) -> Table:
        return self.table.seen_by(Actor(0, gm=True))
