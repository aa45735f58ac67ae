"""What a game must provide, and the moments at which it is asked to act."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import msgspec

from rules.changes import plain
from rules.parts import Part, Roll

if TYPE_CHECKING:
    from rules.command import Command
    from rules.moves import Move
    from rules.rolls import Throw
    from rules.standing import Cause
    from rules.table import Table
    from rules.turn import Turn
    from rules.waiting import Waiting

P = TypeVar("P", bound=Part)


class Game:
    key: ClassVar[str]
    title: ClassVar[str]
    pitch: ClassVar[str]
    options: ClassVar[type[msgspec.Struct]]
    sheet: ClassVar[type[Part]]
    roll: ClassVar[type[Roll]]
    main_roll: ClassVar[type[Throw]]
    moves: ClassVar[tuple[type[Move], ...]]
    command: ClassVar[Command]

    def causes(self, sheet: Part) -> Iterable[Cause]:
        """Whatever on this sheet keeps its character from play."""
        return ()

    def waiting(self, table: Table) -> Iterable[Waiting]:
        """Whatever needs a ruling from the GM."""
        return ()

    def roll_revealed(self, turn: Turn, roll: Roll) -> None:
        """Work out what depends on a blind roll's result."""

    def scene_ends(self, turn: Turn) -> None:
        pass

    def adventure_ends(self, turn: Turn) -> None:
        pass

    def upgrade(self, kind: type[Part], stored: dict[str, Any]) -> dict[str, Any]:
        """Turn a sheet or a roll of another version into one of the current version."""
        raise ValueError(f"{self.title} can't read version {stored['version']} of {kind.__name__}.")

    def read(self, kind: type[P], stored: dict[str, Any]) -> P:
        current = stored if stored["version"] == kind.version else self.upgrade(kind, stored)
        return msgspec.convert(current, kind)


def stored(part: Part) -> dict[str, Any]:
    """A sheet or a roll as versioned JSON, which `Game.read` reads back."""
    return {"version": part.version, **plain(part)}
