"""What each template is told."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from campaigns.models import Campaign, Seat
from characters.games import pages_for
from rules.audience import Actor, Visibility
from rules.game import Game
from rules.npcs import opponents
from rules.parts import Character, Roll
from rules.places import BOARD
from rules.registry import GAMES
from rules.requests import prompts, prompts_for
from rules.rolls import open_rolls
from rules.standing import in_play, playing_as, standing_of
from rules.story import EndAdventure, EndScene, preview
from rules.table import Table
from rules.waiting import waiting_for_gm

Context = dict[str, Any]


def _folder(game: Game) -> str:
    return f"games/{game.key}/"


def _naming(game: Game) -> Context:
    return {"key": game.key, "short": game.short, "folder": _folder(game)}


@dataclass(frozen=True)
class View:
    """A table as one viewer may see it."""

    campaign: Campaign
    table: Table
    viewer: Actor
    seats: Mapping[int, Seat]
    present: Collection[int]

    def basics(self) -> Context:
        return {"campaign_id": self.campaign.pk, "table": self.table, "gm": self.viewer.gm}

    def region(self, name: str, character: int | None) -> Context:
        who = None if character is None else self.table.character(character)
        return self.basics() | {"who": who} | self._for_region(name, who)

    def _for_region(self, name: str, who: Character | None) -> Context:
        table = self.table
        match name, who:
            case "masthead", _:
                return {"name": self.campaign.name, "session": self.campaign.session}
            case "waiting", _:
                return {"waiting": waiting_for_gm(table), "prompts": prompts(table)}
            case "endings", _:
                scene = table.scene.id
                return {
                    "scene_end": preview(table, EndScene(scene=scene), self.viewer),
                    "adventure_end": preview(table, EndAdventure(scene=scene), self.viewer),
                }
            case "trackers", _:
                return {"board": BOARD}
            case "seats", _:
                return {
                    "players": [self._player(seat) for seat in self.seats.values() if not seat.gm]
                }
            case "tools", _:
                return {
                    "games": [game | self._askable(game["key"]) for game in self._games()],
                    "procedures": [
                        (game, game.start_combat.key) for game in table.games if game.start_combat
                    ],
                    "opponents": opponents(table, None, fighting=False),
                    "visibilities": [each for each in Visibility if each is not Visibility.SELF],
                }
            case (("combat" | "order" | "scene" | "board"), _):
                return {"games": self._games()}
            case (("npcs" | "foes"), _):
                return {
                    "npcs": [self._character(npc) for npc in table.npcs],
                    "hidden": sum(npc.hidden for npc in table.npcs),
                    "folders": [_folder(game) for game in table.games if game.create_npc],
                }
            case "prompt", Character():
                own = prompts_for(table, who, self.viewer)
                return {
                    "prompts_by_game": {
                        game.key: [each for each in own if isinstance(each.throw, game.main_roll)]
                        for game, _ in table.sheets(who)
                    }
                }
            case "latest", Character():
                rolls = [self.roll(roll) for roll in open_rolls(table, who)]
                return {"standing": standing_of(table, who), "rolls": rolls}
            case _, Character():
                return self._character(who)
        return {}

    def roll(self, roll: Roll) -> Context:
        """One of a game that is switched off has no `folder`, and is drawn by its verdict."""
        game = GAMES[roll.game]
        context = {"roll": roll, "who": self.table.character(roll.character), "game": game}
        if game not in self.table.games:
            return context
        own = pages_for(game).roll_context(self.table, roll) if roll.verdict else {}
        return {**context, "folder": _folder(game), **own}

    def _games(self) -> list[Context]:
        return [
            {
                **_naming(game),
                "form": f"ask-{game.key}",
                "round": game.combat_round(self.table),
                **pages_for(game).table_context(self.table),
            }
            for game in self.table.games
        ]

    def _askable(self, game: str) -> Context:
        party = (who for who in self.table.characters if who.sheet_place(game) in self.table.parts)
        return {"askable": [who for who in party if in_play(self.table, who)]}

    def _player(self, seat: Seat) -> tuple[str, bool, Character | None]:
        return seat.name, seat.pk in self.present, playing_as(self.table, seat.pk)

    def _character(self, who: Character) -> Context:
        table, viewer = self.table, self.viewer
        panels = [
            {
                **_naming(game),
                "first": index == 0,
                "roller": f"roller-{game.key}",
                "asked": any(
                    (each.game, each.character) == (game.key, who.id) for each in table.requests
                ),
                "sheet": sheet,
                "place": who.sheet_place(game.key),
                **pages_for(game).sheet_context(table, who),
            }
            for index, (game, sheet) in enumerate(table.sheets(who))
        ]
        own = who.seat == viewer.seat
        return {
            "who": who,
            "panels": panels,
            "lacking": [] if who.retired else table.lacking(who),
            "standing": standing_of(table, who),
            "player": self.seats[who.seat].name if who.seat else "",
            "connected": viewer.gm and who.seat in self.present,
            "may_correct": viewer.gm or (own and table.house.players_correct),
            "may_make_another": own and playing_as(table, viewer.seat) is None,
            "others": [each for each in table.characters if each.seat == who.seat and each != who],
        }
