"""The same cast at a table of Fortune, at one of Karma, and at one of all four games."""

from rules.fortune import starting
from rules.karma import hero
from rules.karma.sheet import DieKind
from rules.registry import GAMES
from tests.support.cast import Cast
from tests.support.horror import HorrorCast


class LuckCast(Cast):
    """What the GM and Ines do in either game, whether it is the main one or not."""

    def assign(self, nature="", **luck):
        return self.gm.do("fortune.assign", nature=nature, **luck)

    @property
    def level(self):
        return self.player.row.sheets["fortune"]["level"]

    def adjust(self, purse, amount, **more):
        return self.gm.do("karma.adjust", purse=purse, amount=amount, **more)

    def propose(self, words="a loose plank", wish="detail", price=None):
        self.player.do("karma.propose", wish=wish, words=words)
        proposal = self.player.row.sheets["karma"]["proposals"][-1]["id"]
        if price is not None:
            self.gm.do("karma.price", proposal=proposal, price=price)
        return proposal

    def detail(self, words="a loose plank"):
        self.player.do("karma.take", proposal=self.propose(words, price=0), price=0)
        return self.now.shared["karma"]["details"][-1]["id"]


class FortuneCast(LuckCast):
    """Everybody has neutral luck."""

    game = GAMES["fortune"]

    @staticmethod
    def creation(who, name, trait):
        return starting.Create(character=who)


class KarmaCast(LuckCast):
    """Everybody has a d6 as Luck Die, 3 Story Luck, and their trait as a d8."""

    game = GAMES["karma"]

    @staticmethod
    def creation(who, name, trait):
        return hero.Create(character=who, knacks=(hero.Knack(trait, DieKind.TROPE, 8),))


class MixedCast(LuckCast):
    """Lucky 6 is the main game."""

    beside = (HorrorCast, FortuneCast, KarmaCast)


def moves_in(element):
    posts = (each.attributes.get("hx-post", "") for each in element)
    return {url.partition("/moves/fortune.")[2].rstrip("/") for url in posts} - {""}
