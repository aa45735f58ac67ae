"""Rendering the entries of the log."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from campaigns.models import Entry
from campaigns.services.talk import SAY
from rules.audience import ANY_PLAYER, Actor
from rules.parts import Part, Roll
from rules.places import Kind, Place
from rules.table import Table
from rules.undo import within_reach
from table.play.random_tables import ROLLED
from table.render import cache
from table.render.cache import Fragment
from table.render.games import for_roll
from table.render.page_links import LogLinks
from table.render.regions.region import Context, Target
from table.render.renderer import Renderer
from table.render.sources import TableInput

ANY_GM = Actor(0, gm=True)


def render_entries(renderer: Renderer, entries: Sequence[Entry], viewer: Actor) -> list[Fragment]:
    """Return the fragments of entries that the viewer may see."""
    named = {line.character for entry in entries for line in entry.lines if line.character}
    dismissed = renderer.sources.dismissed_npcs(named)
    links = LogLinks(renderer.sources, entries, viewer)
    return [_Entry(renderer, entry, viewer, dismissed, links).render() for entry in entries]


def _roll_context(table: Table, roll: Roll, **others: Any) -> Context:
    return for_roll(table, roll) | others


class _Entry:
    """One entry for one viewer. Viewers who see as much of it share its fragments."""

    def __init__(
        self,
        renderer: Renderer,
        entry: Entry,
        viewer: Actor,
        dismissed: dict[Place, Part],
        links: LogLinks,
    ) -> None:
        self.renderer, self.sources, self.entry = renderer, renderer.sources, entry
        self.viewer, self.role = viewer, ANY_GM if viewer.gm else ANY_PLAYER
        lines = [line for line in entry.lines if line.audience.includes(viewer)]
        self.lines = tuple((line, links.of_line(line)) for line in lines)
        self.said = links.talk(lines[0].text) if lines and entry.kind == SAY else ""
        self.named = [Place(Kind.CHARACTER, line.character) for line in lines if line.character]
        self.dismissed = {place: dismissed[place] for place in self.named if place in dismissed}

    def render(self) -> Fragment:
        entry, row = self.entry, getattr(self.entry, "roll", None)
        inputs = {"at": entry.at, "lines": self.lines, "undone": entry.undone_by is not None}
        if row is None:
            return self._fragment("line", self.role, inputs | self._about_the_line())
        roll = row.part.seen_by(self.viewer)
        inputs["typed"] = row.typed and row.audience.includes(self.viewer)
        # The GM shares the players' rendering of a card, unless it names a hidden NPC.
        known = self._table(ANY_PLAYER).build().parts if self.named else {}
        reader = ANY_PLAYER if all(place in known for place in self.named) else self.role
        card = self._fragment("card", reader, inputs, structs.replace(roll, open=False))
        playable = roll.free or roll.game in self.sources.campaign.games
        may_rule = self.viewer.gm and playable and not (roll.practice or roll.void)
        inputs = {"card": card, "undone": inputs["undone"], "may_rule": may_rule}
        if may_rule:
            return self._fragment("roll", ANY_GM, inputs | {"can_undo": self._can_undo()}, roll)
        return self._fragment("roll", ANY_PLAYER, inputs, structs.replace(roll, open=False))

    def _fragment(
        self, partial: str, reader: Actor, inputs: Context, roll: Roll | None = None
    ) -> Fragment:
        number = self.entry.number
        inputs = inputs | {"number": number, "table": self._table(reader)}
        return self.renderer.fragment(
            cache.entries,
            f"table/entry.html#{partial}",
            Target(reader, (number, self.lines, self.said, roll and roll.verdict is None)),
            inputs | {"roll": roll} if roll else inputs,
            _roll_context if roll else None,
            f"entry-{number}",
            "log",
        )

    def _table(self, reader: Actor) -> TableInput:
        return TableInput(self.sources.outline, self.dismissed, reader)

    def _about_the_line(self) -> Context:
        entry, seats = self.entry, self.sources.seats
        seat = seats.get(entry.seat_id or 0)
        about: Context = {
            "typed": entry.typed,
            "by_gm": bool(seat and seat.gm),
            "secret": not entry.audience.includes(ANY_PLAYER),
            "can_undo": self.viewer.gm and self._can_undo(),
        }
        if entry.kind == ROLLED and self.viewer.gm and about["by_gm"] and about["secret"]:
            about["table_result"] = entry.lines[-1].text
        if seat and entry.kind == SAY:
            listener = entry.confidant_id
            to = "the GM" if listener == seat.pk else listener and seats[listener].name
            about |= {"speaker": seat.name, "whispered_to": to, "said": self.said}
        return about

    def _can_undo(self) -> bool:
        entry = self.entry
        in_reach = within_reach(self.sources.table, entry.scene)
        return entry.undoable and entry.undone_by is None and in_reach
