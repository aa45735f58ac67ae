"""What templates are told of the game."""

from characters.games import pages_for
from rules.audience import Visibility
from rules.casting import may_take_another
from rules.game import Game
from rules.npcs import opponents
from rules.parts import Character, Roll
from rules.places import BOARD, FIELDS
from rules.registry import game_of
from rules.requests import prompts, prompts_for
from rules.rolls import open_rolls
from rules.standing import in_play, playing_as, standing_of
from rules.table import Table
from rules.waiting import waiting_for_gm
from table.view import Context, View


def of_the_moment(view: View, name: str, character: int | None) -> Context:
    """All that a region takes from the rolls and from who is present, which mostly stays equal."""
    table = view.table
    match name:
        case "waiting":
            return {"waiting": waiting_for_gm(table), "prompts": prompts(table)}
        case "seats":
            return {"present": sorted(view.present)}
        case "card" if character:
            return {"connected": table.character(character).seat in view.present}
        case "latest" if character:
            return {"open_rolls": open_rolls(table, table.character(character))}
    return {}


def context(view: View, name: str, who: Character | None, given: Context) -> Context:
    table, viewer = view.table, view.viewer
    match name, who:
        case "trackers", _:
            return {"board": BOARD}
        case "seats", _:
            return {
                "players": [
                    (seat.name, seat.pk in given["present"], playing_as(table, seat.pk))
                    for seat in view.players
                ]
            }
        case "tools", _:
            return {
                "games": [game | _askable(table, game["key"]) for game in _games(table)],
                "procedures": [(g, g.start_combat.key) for g in table.games if g.start_combat],
                "opponents": opponents(table, None, fighting=False),
                "visibilities": [each for each in Visibility if each is not Visibility.SELF],
            }
        case (("combat" | "order" | "scene" | "board"), _):
            return {"games": _games(table)}
        case (("npcs" | "foes"), _):
            return {
                "npcs": [for_character(view, npc) for npc in table.npcs],
                "hidden": sum(npc.hidden for npc in table.npcs),
                "folders": _npc_folders(table),
            }
        case "prep", _:
            return {"folders": _npc_folders(table), "fields_place": FIELDS}
        case "offers", _:
            return {
                "offers": [
                    for_character(view, each) for each in table.every(Character) if each.on_offer
                ],
                "own": playing_as(table, viewer.seat),
            }
        case "prompt", Character():
            own = prompts_for(table, who, viewer)
            return {
                "prompts_by_game": {
                    game.key: [each for each in own if isinstance(each.throw, game.main_roll)]
                    for game, _ in table.sheets(who)
                }
            }
        case "latest", Character():
            rolls = [for_roll(view, roll) for roll in given["open_rolls"]]
            return {"standing": standing_of(table, who), "rolls": rolls}
        case _, Character():
            return for_character(view, who)
    return {}


def _folder(game: Game) -> str:
    return f"games/{game.key}/"


def _npc_folders(table: Table) -> list[str]:
    return [_folder(game) for game in table.games if game.create_npc]


def _naming(game: Game) -> Context:
    return {"key": game.key, "short": game.short, "folder": _folder(game)}


def _games(table: Table) -> list[Context]:
    return [
        {
            **_naming(game),
            "form": f"ask-{game.key}",
            "round": game.combat_round(table),
            **pages_for(game).table_context(table),
        }
        for game in table.games
    ]


def _askable(table: Table, game: str) -> Context:
    party = (who for who in table.characters if who.sheet_place(game) in table.parts)
    return {"askable": [who for who in party if in_play(table, who)]}


def for_roll(view: View, roll: Roll) -> Context:
    """One of a game that is switched off has no `folder`, and is drawn by its verdict."""
    table, game = view.table, game_of(roll.game)
    common = {
        "roll": roll,
        "verdict": roll.verdict,
        "who": table.whose(roll),
        "game": game,
        "several_games": len(table.games) > 1,
    }
    if roll.free:
        return {**common, "folder": "table/free/"}
    if game not in table.games:
        return common
    own = pages_for(game).roll_context(table, roll) if common["verdict"] else {}
    return {**common, "folder": _folder(game), **own}


def for_character(view: View, who: Character) -> Context:
    table, viewer = view.table, view.viewer
    asked = {(each.character, each.game) for each in table.requests}
    panels = [
        {
            **_naming(game),
            "first": index == 0,
            "roller": f"roller-{game.key}",
            "asked": (who.id, game.key) in asked,
            "sheet": sheet,
            "place": who.sheet_place(game.key),
            **pages_for(game).sheet_context(table, who),
        }
        for index, (game, sheet) in enumerate(table.sheets(who))
    ]
    own = who.seat == viewer.seat
    others = [each for each in table.characters if who.seat and each.seat == who.seat]
    return {
        "who": who,
        "panels": panels,
        "lacking": [] if who.retired else table.lacking(who),
        "standing": standing_of(table, who),
        "player": view.seats[who.seat].name if who.seat else "",
        "may_correct": viewer.gm or (own and table.house.players_correct),
        "may_make_another": own and not viewer.gm and may_take_another(table, viewer.seat),
        "others": [
            {
                "who": each,
                "lost": standing_of(table, each).lost,
                "asked": any(character == each.id for character, _ in asked),
            }
            for each in others
            if each.id != who.id
        ],
    }
