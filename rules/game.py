"""What a game must provide, and the moments at which it is asked to act."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import msgspec

from rules.board import Board
from rules.changes import plain
from rules.parts import Agenda, Character, Fields, Part, Roll
from rules.places import AGENDA, BOARD, FIELDS, Kind, Place

if TYPE_CHECKING:
    from rules.command import Command
    from rules.moves import CharacterMove, Move
    from rules.rolls import Throw
    from rules.standing import Cause
    from rules.table import Table
    from rules.turn import Turn
    from rules.waiting import Waiting

P = TypeVar("P", bound=Part)

# What the table keeps whatever its games.
COMMON_PARTS: Mapping[Place, type[Part]] = {AGENDA: Agenda, BOARD: Board, FIELDS: Fields}


class Game:
    key: ClassVar[str]
    title: ClassVar[str]
    short: ClassVar[str]  # its name on a tab
    pitch: ClassVar[str]
    options: ClassVar[type[msgspec.Struct]]
    sheet: ClassVar[type[Part]]
    npc_sheet: ClassVar[type[Part]] = Part
    shared: ClassVar[type[Part]] = Part  # what the game keeps for the whole table
    roll: ClassVar[type[Roll]]
    create_npc: ClassVar[type[CharacterMove] | None] = None  # without one, NPCs get no sheet
    start_combat: ClassVar[type[Move] | None] = None  # without one, it has no combat
    simultaneous: ClassVar[bool] = False  # whether its rounds hold back every game's consequences
    entwined: ClassVar[bool] = False  # whether one character's sheet bears on another's rolls
    main_roll: ClassVar[type[Throw]]
    moves: ClassVar[tuple[type[Move], ...]]
    command: ClassVar[Command | None] = None
    kinds: ClassVar[tuple[str, ...]] = ()  # of roll, for the history's filter
    outcomes: ClassVar[tuple[str, ...]] = ()  # that its verdicts name, worst first
    gauges: ClassVar[Mapping[str, str]] = {}  # what to chart over time: a label by field

    @property
    def place(self) -> Place:
        return Place(Kind.SHARED, game=self.key)

    def sheet_for(self, who: Character) -> type[Part]:
        return self.npc_sheet if who.npc else self.sheet

    def reading(self, sheet: Part, gauge: str) -> int:
        value: int = getattr(sheet, gauge)
        return value

    def causes(self, sheet: Part) -> Iterable[Cause]:
        """Whatever on this sheet keeps its character from play."""
        return ()

    def combat_round(self, table: Table) -> int:
        """The round that is being fought by this game's procedure, or 0."""
        return 0

    def waiting(self, table: Table) -> Iterable[Waiting]:
        """Whatever needs a ruling from the GM."""
        return ()

    def before_roll(self, table: Table, who: Character) -> None:
        """Refuse, if this character's player may not make another roll yet, in any game."""

    def roll_revealed(self, turn: Turn, roll: Roll) -> None:
        """Work out what depends on a blind roll's result."""

    def roll_closes(self, turn: Turn, roll: Roll) -> None:
        """Do what was waiting for the roll to be final."""

    def round_ends(self, turn: Turn) -> None:
        """Land what a `simultaneous` round of any game has held back."""

    def combat_ends(self, turn: Turn) -> None:
        """Called as a scene ends, before any game's `scene_ends`, fight or no fight."""

    def scene_ends(self, turn: Turn) -> None:
        pass

    def adventure_ends(self, turn: Turn) -> None:
        pass

    def session_ends(self, turn: Turn) -> None:
        pass

    def upgrade(self, kind: type[Part], stored: dict[str, Any]) -> dict[str, Any]:
        """Turn a sheet or a roll of another version into one of the current version."""
        raise ValueError(f"{self.title} can't read version {stored['version']} of {kind.__name__}.")

    def read(self, kind: type[P], stored: dict[str, Any]) -> P:
        return msgspec.convert(self.current(kind, stored), kind)

    def current(self, kind: type[Part], stored: dict[str, Any]) -> dict[str, Any]:
        return stored if stored["version"] == kind.version else self.upgrade(kind, stored)


def shared_parts(games: Iterable[Game], kept: Mapping[str, Any]) -> dict[Place, Part]:
    """The table-wide parts, from what is kept by game key. One that never changed is not kept."""
    parts: dict[Place, Part] = {
        place: msgspec.convert(kept.get(place.game, {}), kind)
        for place, kind in COMMON_PARTS.items()
    }
    for game in games:
        known = game.key in kept
        parts[game.place] = game.read(game.shared, kept[game.key]) if known else game.shared()
    return parts


def stored(part: Part) -> dict[str, Any]:
    """A part as versioned JSON, which `Game.read` reads back."""
    return {"version": part.version, **plain(part)}
