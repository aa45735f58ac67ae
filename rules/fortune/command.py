"""Fortune on the command line, as rolled luck with no nature."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from rules.command import Command, Report, faces_shown, sides_from, whole_number
from rules.dice import Dice, signed
from rules.fortune.chances import by_total
from rules.fortune.hundred import SIZES, DiceSet
from rules.fortune.levels import CRITICAL, Cast, how_read, moved
from rules.fortune.record import DIFFICULTY
from rules.fortune.winds import Wind
from rules.rolls import Chance


def _sides(text: str) -> tuple[int, ...]:
    sides = sides_from(SIZES)(text)
    if len(sides) not in (1, 3, 5):
        raise ArgumentTypeError(f"give three dice (or one, or five), not {len(sides)}")
    return sides


class FortuneCommand(Command):
    def add_flags(self, parser: ArgumentParser) -> None:
        level, number = whole_number(-CRITICAL, CRITICAL), whole_number(-99, 99)
        for flag, kind, default, metavar, about in (
            ("--level", level, 0, "N", "the level of luck, from -4 to 4 (default: 0)"),
            ("--sides", _sides, DiceSet.PLAIN.sides, "SIDES", "the dice (default: 10,10,10)"),
            ("--modifier", number, 0, "N", "added to the result"),
            ("--difficulty", number, DIFFICULTY, "N", "the result to meet (default: 6)"),
        ):
            parser.add_argument(flag, type=kind, default=default, metavar=metavar, help=about)

    def roll(self, flags: Namespace, dice: Dice) -> Report:
        cast = Cast(flags.level, flags.sides, tuple(map(dice, flags.sides)))
        total = None if cast.result is None else cast.result + flags.modifier
        success = cast.level > 0 if total is None else total >= flags.difficulty
        outcome = "success" if success else "failure"
        after = moved(cast.level, cast.triple) if cast.triple else cast.level
        lines = [
            outcome.capitalize() + ("" if total is None else f" ({total})"),
            f"Dice: {faces_shown(cast.dice)}, {how_read(cast.level)}",
        ]
        if cast.triple:
            lines.append(f"A triple: the level is now {signed(after)}")
        # A terminal that is not UTF-8 has no minus sign.
        text = "\n".join(lines).replace("−", "-")
        return Report(text, {"result": total, "outcome": outcome, "level_after": after})

    def odds(self, flags: Namespace) -> dict[int | str, Chance]:
        wind = Wind(level=flags.level, sides=flags.sides)
        return by_total([wind], flags.modifier, flags.difficulty)
