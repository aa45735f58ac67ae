"""A whole campaign as one viewer may see it, for pages that are rendered once."""

from dataclasses import dataclass

from campaigns.models import Seat
from rules.audience import Actor
from rules.table import Table
from table.play.store import load_table
from table.render.regions.region import Context
from table.render.renderer import base_context
from table.render.sources import Sources


@dataclass(frozen=True)
class View:
    sources: Sources
    table: Table
    viewer: Actor

    @classmethod
    def of(cls, seat: Seat) -> "View":
        sources = Sources(seat.campaign, table=load_table(seat.campaign))
        return cls(sources, sources.table.seen_by(seat.actor), seat.actor)

    def basics(self) -> Context:
        return base_context(self.sources.campaign.pk, self.viewer) | {"table": self.table}
