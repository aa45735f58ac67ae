"""A pool on the command line."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import defaultdict
from fractions import Fraction

from rules.command import Command, Report, sides_from, whole_number
from rules.dice import Dice, Die
from rules.karma import pool
from rules.karma.pool import DISCORD_SIDES, HERO_SIDES, MOST_DICE, SIZES, TARGET, TARGETS
from rules.rolls import Chance


def _sides(text: str) -> tuple[int, ...]:
    sides = sides_from(SIZES)(text)
    if len(sides) > MOST_DICE:
        raise ArgumentTypeError(f"a pool holds {MOST_DICE} dice, not {len(sides)}")
    return sides


def _shown(die: Die) -> str:
    return f"x{die.face}" if die.struck else f"[{die.face}]" if die.kept else str(die.face)


class KarmaCommand(Command):
    def add_flags(self, parser: ArgumentParser) -> None:
        target, needed = whole_number(min(TARGETS), max(TARGETS)), whole_number(1, MOST_DICE)
        for flag, kind, default, metavar, about in (
            ("--sides", _sides, (HERO_SIDES,), "SIDES", "the pool, such as 6,6,8 (default: 6)"),
            ("--target", target, TARGET, "N", "the face that succeeds: 4, 5 or 6 (default: 5)"),
            ("--needed", needed, 1, "N", "the successes needed (default: 1)"),
        ):
            parser.add_argument(flag, type=kind, default=default, metavar=metavar, help=about)
        parser.add_argument("--discord", action="store_true", help="throw a Discord Die last")

    def roll(self, flags: Namespace, dice: Dice) -> Report:
        faces = [dice(sides) for sides in flags.sides]
        discord = dice(DISCORD_SIDES) if flags.discord else None
        thrown = [
            pool.read(face, sides, flags.target, eliminated=face == discord)
            for face, sides in zip(faces, flags.sides, strict=True)
        ]
        count = pool.count(thrown)
        costly = count.costly(flags.needed, any_one=False)
        outcome = "success" if count.successes >= flags.needed else "failure"
        lines = [
            f"{'Costly success' if costly else outcome.capitalize()} ({count.successes})",
            f"Dice: {' '.join(map(_shown, thrown))}",
        ]
        if discord:
            lines.append(f"Discord Die: {discord}")
        fields = {"result": count.successes, "outcome": outcome, "costly": costly}
        return Report("\n".join(lines), fields)

    def odds(self, flags: Namespace) -> dict[int, Chance]:
        chances: defaultdict[int, Fraction] = defaultdict(Fraction)
        for count, chance in pool.odds(flags.sides, flags.target, flags.discord).items():
            chances[count.successes] += chance
        return {
            n: Chance("Success" if n >= flags.needed else "Failure", chances[n], n >= flags.needed)
            for n in sorted(chances)
        }
