"""Horror on the command line."""

from argparse import ArgumentParser, Namespace

from rules.command import Command, Report, faces_shown
from rules.dice import Dice
from rules.horror.reading import SIDES, Band, Odds
from rules.rolls import Chance


def _odds(flags: Namespace) -> Odds:
    return Odds(bonus=flags.score + flags.modifier, helped=flags.helped, shaken=flags.episode)


class HorrorCommand(Command):
    def add_flags(self, parser: ArgumentParser) -> None:
        parser.add_argument("--score", type=int, default=0, metavar="N", help="the attribute")
        parser.add_argument("--modifier", type=int, default=0, metavar="N", help="all modifiers")
        parser.add_argument("--helped", action="store_true", help="keep the higher of two dice")
        parser.add_argument("--episode", action="store_true", help="keep the lower of two dice")

    def roll(self, flags: Namespace, dice: Dice) -> Report:
        odds = _odds(flags)
        thrown = tuple(dice(SIDES) for _ in range(odds.dice))
        total = odds.total(thrown)
        band = Band.of(total)
        text = (
            f"{band.capitalize()} ({total})\nDice: {faces_shown(odds.read(thrown))} {odds.bonus:+}"
        )
        return Report(text, {"result": total, "outcome": band.value})

    def odds(self, flags: Namespace) -> dict[int, Chance]:
        return _odds(flags).by_total()
