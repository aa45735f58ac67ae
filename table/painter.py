"""Drawing regions and log entries from one reading of a campaign, each once for each audience."""

from collections.abc import Collection
from functools import cache
from typing import Any

from django.template.loader import render_to_string
from msgspec import Struct

from campaigns.models import Campaign, Entry
from characters.games import pages_for
from rules.audience import ANY_PLAYER, Actor
from rules.parts import Character, Roll
from rules.rolls import open_rolls
from rules.standing import playing_as, standing_of
from rules.story import EndAdventure, EndScene, preview
from rules.table import Table, roll_as_seen
from rules.undo import within_reach
from rules.waiting import waiting_for_gm
from table.screens import Region
from table.store import Store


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
        self._seen_by = cache(self.table.seen_by)
        self._regions: dict[Region, Fragment] = {}
        self._entries: dict[tuple[int, bool, bool], Fragment] = {}

    def region(self, region: Region) -> Fragment:
        if region not in self._regions:
            table = self._seen_by(region.viewer)
            context = self._context(table, region.viewer) | self._about(table, region)
            html = render_to_string(f"table/regions/{region.name}.html", context)
            self._regions[region] = Fragment(region.id, html, region.into)
        return self._regions[region]

    def entry(self, entry: Entry, viewer: Actor) -> Fragment:
        """Draw an entry that the viewer may see. All players who see its dice share one drawing."""
        row = getattr(entry, "roll", None)
        key = (entry.number, viewer.gm, row is not None and row.audience.includes(viewer))
        if key not in self._entries:
            table = self._seen_by(viewer if viewer.gm else ANY_PLAYER)
            roll = row and roll_as_seen(row.part, viewer)
            context = self._context(table, viewer) | {
                "number": entry.number,
                "at": entry.at,
                "author": self.seats[entry.seat_id].name if entry.seat_id else "",
                "by_gm": bool(entry.seat_id and self.seats[entry.seat_id].gm),
                "lines": entry.lines,
                "secret": not entry.audience.includes(ANY_PLAYER),
                "undone": entry.undone_by is not None,
                "can_undo": viewer.gm
                and entry.undoable
                and entry.undone_by is None
                and within_reach(table, entry.scene),
                **(_about_roll(table, roll) if roll else {}),
            }
            html = render_to_string("table/entry.html", context)
            self._entries[key] = Fragment(f"entry-{entry.number}", html, "log")
        return self._entries[key]

    def _context(self, table: Table, viewer: Actor) -> dict[str, Any]:
        return {"campaign_id": self.campaign.pk, "table": table, "gm": viewer.gm}

    def _about(self, table: Table, region: Region) -> dict[str, Any]:
        viewer = region.viewer
        if region.character is not None:
            who = table.character(region.character)
            if region.name == "latest":
                shared = self._context(table, viewer)
                rolls = [_about_roll(table, roll) for roll in open_rolls(table, who)]
                return {
                    "who": who,
                    "standing": standing_of(table, who),
                    "rolls": [render_to_string("table/latest.html", shared | r) for r in rolls],
                }
            return self._about_character(table, who, viewer)
        match region.name:
            case "masthead":
                return {"name": self.campaign.name, "session": self.campaign.session}
            case "waiting":
                return {"waiting": waiting_for_gm(table)}
            case "endings":
                return {
                    "scene_end": preview(table, EndScene(scene=table.scene.id), viewer),
                    "adventure_end": preview(table, EndAdventure(scene=table.scene.id), viewer),
                }
            case "seats":
                players = (seat for seat in self.seats.values() if not seat.gm)
                return {
                    "players": [
                        (seat.name, seat.pk in self._present, playing_as(table, seat.pk))
                        for seat in players
                    ]
                }
        return {}

    def _about_character(self, table: Table, who: Character, viewer: Actor) -> dict[str, Any]:
        panels = [
            {
                "folder": f"games/{game.key}/",
                "sheet": sheet,
                "place": who.sheet_place(game.key),
                **pages_for(game).sheet_context(table, who),
            }
            for game, sheet in table.sheets(who)
        ]
        own = who.seat == viewer.seat
        return {
            "who": who,
            "panels": panels,
            "standing": standing_of(table, who),
            "player": self.seats[who.seat].name if who.seat else "",
            "connected": viewer.gm and who.seat in self._present,
            "may_correct": viewer.gm or (own and table.house.players_correct),
            "may_make_another": own and playing_as(table, viewer.seat) is None,
            "others": [each for each in table.characters if each.seat == who.seat and each != who],
        }


def _about_roll(table: Table, roll: Roll) -> dict[str, Any]:
    game = table.game(roll.game)
    return {
        "roll": roll,
        "who": table.character(roll.character),
        "folder": f"games/{game.key}/",
        **(pages_for(game).roll_context(table, roll) if roll.verdict else {}),
    }
