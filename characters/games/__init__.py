"""Each game's side of the web pages, in a module named after its key."""

from importlib import import_module

from characters.games.pages import GamePages
from rules.game import Game


def pages_for(game: Game) -> GamePages:
    pages: GamePages = import_module(f"{__name__}.{game.key}").PAGES
    return pages
