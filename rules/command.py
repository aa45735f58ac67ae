"""What a game offers the command line, where there is no table."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Mapping

from msgspec import Struct

from rules.dice import Dice, Die
from rules.rolls import Chance


class Report(Struct, frozen=True):
    """A roll for people (`text`) and for programs (`fields`)."""

    text: str
    fields: Mapping[str, object]


def faces_shown(dice: Iterable[Die]) -> str:
    """The faces, with the kept ones in brackets."""
    return " ".join(f"[{die.face}]" if die.kept else str(die.face) for die in dice)


class Command:
    def add_flags(self, parser: ArgumentParser) -> None:
        raise NotImplementedError

    def roll(self, flags: Namespace, dice: Dice) -> Report:
        raise NotImplementedError

    def odds(self, flags: Namespace) -> Mapping[int, Chance]:
        """The chance of each result."""
        raise NotImplementedError
