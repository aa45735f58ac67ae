"""Drawing regions and log entries from one reading of a campaign, each once for each audience."""

from collections.abc import Collection, Hashable
from functools import cache

from django.template.loader import render_to_string
from msgspec import Struct

from campaigns.models import Campaign, Entry
from campaigns.talk import SAY
from rules.audience import ANY_PLAYER, Actor
from rules.undo import within_reach
from table import contexts
from table.contexts.play import for_roll
from table.screens import Region
from table.shelf import Shelf
from table.store import Store
from table.view import Context, View


class Fragment(Struct, frozen=True):
    id: str
    html: str
    into: str = ""


class Painter:
    """Templates get the table only as their viewer may see it, and never a database row of it."""

    def __init__(self, campaign: Campaign, present: Collection[int]) -> None:
        self.campaign = campaign
        self.table = Store(campaign).table
        self.seats = {seat.pk: seat for seat in campaign.seats.all()}
        self._present = present
        self._shelf = Shelf(campaign)
        self._seen_by = cache(self.table.seen_by)
        self._regions: dict[Region, Fragment] = {}
        self._entries: dict[Hashable, Fragment] = {}

    def region(self, region: Region) -> Fragment:
        if region not in self._regions:
            context = contexts.for_region(self.view(region.viewer), region)
            html = render_to_string(f"table/regions/{region.name}.html", context)
            self._regions[region] = Fragment(region.id, html, region.into)
        return self._regions[region]

    def entry(self, entry: Entry, viewer: Actor) -> Fragment:
        """Draw an entry that the viewer may see. Players who see as much share one drawing."""
        row = getattr(entry, "roll", None)
        lines = tuple(line for line in entry.lines if line.audience.includes(viewer))
        key = (entry.number, viewer.gm, row is not None and row.audience.includes(viewer), lines)
        if key not in self._entries:
            view = self.view(viewer if viewer.gm else ANY_PLAYER)
            roll = row and row.part.seen_by(viewer)
            context = view.basics() | {
                "number": entry.number,
                "at": entry.at,
                "by_gm": bool(entry.seat_id and self.seats[entry.seat_id].gm),
                "lines": lines,
                "secret": not entry.audience.includes(ANY_PLAYER),
                "typed": row.typed and row.audience.includes(viewer) if row else entry.typed,
                "undone": entry.undone_by is not None,
                "can_undo": viewer.gm
                and entry.undoable
                and entry.undone_by is None
                and within_reach(view.table, entry.scene),
                **(for_roll(view, roll) if roll else {}),
                **(self._talk(entry) if entry.kind == SAY else {}),
            }
            html = render_to_string("table/entry.html", context)
            self._entries[key] = Fragment(f"entry-{entry.number}", html, "log")
        return self._entries[key]

    def _talk(self, entry: Entry) -> Context:
        assert entry.seat_id
        speaker, confidant = self.seats[entry.seat_id], entry.confidant_id
        to = "the GM" if confidant == speaker.pk else confidant and self.seats[confidant].name
        return {"speaker": speaker.name, "whispered_to": to}

    def view(self, viewer: Actor) -> View:
        table = self._seen_by(viewer)
        return View(self.campaign, table, viewer, self.seats, self._present, self._shelf)
