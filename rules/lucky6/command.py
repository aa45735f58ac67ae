"""Lucky 6 on the command line."""

from argparse import ArgumentParser, Namespace

from rules.command import Command, Report, faces_shown, whole_number
from rules.dice import Dice
from rules.lucky6.pool import MOST_FACTORS, SIDES, Pool, Scale, chances
from rules.rolls import Chance


class Lucky6Command(Command):
    def add_flags(self, parser: ArgumentParser) -> None:
        factors = whole_number(0, MOST_FACTORS)
        for flag, which in (("--advantages", "lowest"), ("--disadvantages", "highest")):
            about = f"throw N more dice and drop the N {which}"
            parser.add_argument(flag, type=factors, default=0, metavar="N", help=about)
        parser.add_argument("--spend-luck", action="store_true", help="raise every die by 1")

    def roll(self, flags: Namespace, dice: Dice) -> Report:
        thrown = tuple(dice(SIDES) for _ in range(1 + flags.advantages + flags.disadvantages))
        pool = Pool(thrown, flags.advantages, int(flags.spend_luck))
        outcome = Scale.YES_NO.outcome(pool.result)
        faces = faces_shown(pool.dice)
        lines = [
            f"{outcome} ({pool.result})",
            f"Dice{' after luck' if pool.spent else ''}: {faces}",
        ]
        if pool.dropped_ones:
            lines.append(f"Complications on offer: {pool.dropped_ones}")
        fields = {"result": pool.result, "outcome": outcome, "complications": pool.dropped_ones}
        return Report("\n".join(lines), fields)

    def odds(self, flags: Namespace) -> dict[int, Chance]:
        return chances(flags.advantages, flags.disadvantages, Scale.YES_NO, int(flags.spend_luck))
