"""Drawing regions and log entries from one reading of a campaign, each once for each audience."""

from collections.abc import Collection, Hashable
from dataclasses import replace
from functools import cache

from django import template
from django.db.models import QuerySet
from django.utils.safestring import SafeString
from msgspec import Struct, structs

from campaigns.models import Campaign, Entry, Seat
from campaigns.prepared import Prepared
from campaigns.talk import SAY
from rules.audience import ANY_PLAYER, Actor
from rules.parts import NOBODY, Roll
from rules.places import Kind, Place
from rules.table import Table
from rules.undo import within_reach
from table import contexts, drawings
from table.contexts.play import for_roll
from table.drawings import Sight, digest, digest_of_part
from table.screens import Page, Region
from table.shelf import Shelf
from table.store import Store
from table.view import Context, View

# Their templates follow rows to other rows, which no drawing could keep track of.
_DRAWN_ANEW = {page.value for page in Page if not page.has_log}


class Fragment(Struct, frozen=True):
    id: str
    html: str
    into: str = ""


@Prepared
def _seats(campaign: int) -> QuerySet[Seat]:
    return Seat.objects.filter(campaign=campaign)


def _rendered(name: str, context: Context) -> str:
    """Numbers here are never grouped or localised, which is slow to find out for each one."""
    engine = template.Engine.get_default()
    return engine.get_template(name).render(template.Context(context, use_l10n=False))


class Painter:
    """Templates get the table only as their viewer may see it, and never a database row of it."""

    def __init__(
        self, campaign: Campaign, present: Collection[int], table: Table | None = None
    ) -> None:
        self.campaign = campaign
        self.table = table = table or Store(campaign).table
        self.seats = {seat.pk: seat for seat in _seats(campaign.pk)}
        self._present = present
        self._shelf = Shelf(campaign)
        self._seen_by = cache(lambda viewer: Sight(table.seen_by(viewer)))
        self._regions: dict[Region, Fragment] = {}
        self._entries: dict[Hashable, Fragment] = {}
        # What any drawing may have read, apart from the table's parts.
        people = [(seat.pk, seat.name, seat.role, seat.removed) for seat in self.seats.values()]
        self._setting = digest((campaign.games, table.house, table.options, people))

    def region(self, region: Region) -> Fragment:
        if region not in self._regions:
            view = self.view(region.viewer)
            given = contexts.given_to(view, region)

            def draw(table: Table) -> str:
                context = contexts.for_region(replace(view, table=table, present=()), region, given)
                return _rendered(f"table/regions/{region.name}.html", context)

            if region.name in _DRAWN_ANEW:
                html = draw(view.table)
            else:
                inputs, sight = self._setting + digest(given), self._seen_by(region.viewer)
                html = drawings.regions.of((self.campaign.pk, region), inputs, sight, draw)
            self._regions[region] = Fragment(region.id, html, region.into)
        return self._regions[region]

    def entry(self, entry: Entry, viewer: Actor) -> Fragment:
        """Draw an entry that the viewer may see. Players who see as much share one drawing."""
        row = getattr(entry, "roll", None)
        lines = tuple(line for line in entry.lines if line.audience.includes(viewer))
        dice_seen = row is not None and row.audience.includes(viewer)
        key = (entry.number, viewer.gm, dice_seen, lines)
        if key not in self._entries:
            given = {"number": entry.number, "at": entry.at, "lines": lines}
            given["undone"] = entry.undone_by is not None
            given["typed"] = row.typed and dice_seen if row else entry.typed
            if row:
                html = self._card(entry, row.part.seen_by(viewer), viewer, given)
            else:
                html = self._line(entry, viewer if viewer.gm else ANY_PLAYER, given)
            self._entries[key] = Fragment(f"entry-{entry.number}", html, "log")
        return self._entries[key]

    def _line(self, entry: Entry, viewer: Actor, given: Context) -> str:
        given |= {
            "by_gm": bool(entry.seat_id and self.seats[entry.seat_id].gm),
            "secret": not entry.audience.includes(ANY_PLAYER),
            "can_undo": viewer.gm and self._can_undo(entry),
            **(self._talk(entry) if entry.kind == SAY else {}),
        }
        return self._piece("line", viewer, given)

    def _card(self, entry: Entry, roll: Roll, viewer: Actor, given: Context) -> str:
        """Unless it names a hidden NPC, the GM's is a player's with the rulings added."""
        named = {roll.character, *(line.character for line in given["lines"])} - {None, NOBODY}
        known = self._seen_by(ANY_PLAYER).table.parts
        hidden = any(Place(Kind.CHARACTER, each) not in known for each in named)
        sees = viewer if viewer.gm and hidden else ANY_PLAYER
        card = self._piece("card", sees, given, structs.replace(roll, open=False))
        playable = roll.free or roll.game in self.campaign.games
        if not viewer.gm or not playable or roll.practice or roll.void:
            return card
        given = {"number": entry.number, "can_undo": self._can_undo(entry)}
        rulings = self._piece("rulings", viewer, given, roll)
        return SafeString(f"{card.removesuffix('</article>')}{rulings}</article>")

    def _piece(self, name: str, viewer: Actor, given: Context, roll: Roll | None = None) -> str:
        def draw(table: Table) -> str:
            view = replace(self.view(viewer), table=table)
            of_the_roll = for_roll(view, roll) if roll else {}
            return _rendered(f"table/entry.html#{name}", view.basics() | given | of_the_roll)

        inputs = self._setting + digest(given) + digest_of_part(roll)
        key = (self.campaign.pk, viewer.gm, name, inputs)
        return drawings.entries.of(key, inputs, self._seen_by(viewer), draw)

    def _can_undo(self, entry: Entry) -> bool:
        return entry.undoable and entry.undone_by is None and within_reach(self.table, entry.scene)

    def _talk(self, entry: Entry) -> Context:
        assert entry.seat_id
        speaker, confidant = self.seats[entry.seat_id], entry.confidant_id
        to = "the GM" if confidant == speaker.pk else confidant and self.seats[confidant].name
        return {"speaker": speaker.name, "whispered_to": to}

    def view(self, viewer: Actor) -> View:
        table = self._seen_by(viewer).table
        return View(self.campaign, table, viewer, self.seats, self._present, self._shelf)
