"""A table, as one viewer may see it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from campaigns.models import Campaign, Seat
from rules.audience import Actor
from rules.table import Table
from table.shelf import Shelf

Context = dict[str, Any]


@dataclass(frozen=True)
class View:
    campaign: Campaign
    table: Table
    viewer: Actor
    seats: Mapping[int, Seat]
    present: Collection[int]
    shelf: Shelf

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.plays]

    def basics(self) -> Context:
        return {
            "campaign_id": self.campaign.pk,
            "table": self.table,
            "seat_id": self.viewer.seat,
            "gm": self.viewer.gm,
            # For links, in a browser that holds several seats at this table.
            "as_seat": ""
            if self.viewer.gm or not self.viewer.seat
            else f"?seat={self.viewer.seat}",
        }
