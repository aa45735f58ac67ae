"""What a game offers the command line, where there is no table."""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping

from msgspec import Struct

from rules.dice import Dice
from rules.rolls import Chance


class Report(Struct, frozen=True):
    """A roll for people (`text`) and for programs (`fields`)."""

    text: str
    fields: Mapping[str, object]


class Command:
    def add_flags(self, parser: ArgumentParser) -> None:
        raise NotImplementedError

    def roll(self, flags: Namespace, dice: Dice) -> Report:
        raise NotImplementedError

    def odds(self, flags: Namespace) -> Mapping[int, Chance]:
        """The chance of each result."""
        raise NotImplementedError
