"""The base classes of moves, who may make them, and `play`, which runs one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from rules.audience import Actor, Audience
from rules.changes import Change
from rules.cup import Cup, Fall
from rules.dice import Dice
from rules.ids import CharacterId
from rules.names import demand_distinct_names
from rules.parts import Character, Roll
from rules.places import Kind, Place
from rules.refusal import Reason, Refusal
from rules.table import Table
from rules.turn import Line, Turn

if TYPE_CHECKING:
    from rules.rolls import Chance


class Right(Enum):
    """Who besides the GM may make a move."""

    GM = auto()
    OWNER = auto()
    CORRECTOR = auto()  # the owner, where the house lets players correct their own numbers

    def demand(self, table: Table, actor: Actor, who: Character) -> None:
        if actor.gm:
            return
        if who.seat != actor.seat:
            raise Refusal(Reason.FORBIDDEN, f"{who.name} is not your character.")
        if self is Right.CORRECTOR and not table.house.players_correct:
            raise Refusal(Reason.FORBIDDEN, "At this table, only the GM corrects a sheet.")


class Move(Struct, frozen=True, kw_only=True):
    """One action by a player or the GM. Its fields are its arguments."""

    key: ClassVar[str]
    right: ClassVar[Right] = Right.GM
    undoable: ClassVar[bool] = True

    @classmethod
    def admit(cls, actor: Actor) -> None:
        """Refuse an actor who could never make this move, whatever its arguments."""
        if cls.right is Right.GM and not actor.gm:
            raise Refusal(Reason.FORBIDDEN, "Only the GM can do that.")

    @property
    def rolls_needed(self) -> set[int]:
        """The ids of the rolls that must be loaded for this move, however old they are."""
        return set()

    @property
    def counts(self) -> bool:
        """Whether this move changes the game. Text edits and practice rolls don't."""
        return True

    def play(self, turn: Turn) -> None:
        raise NotImplementedError


class CharacterMove(Move, frozen=True, kw_only=True):
    """A move for one character. It checks the actor's right, then calls `play_for`."""

    character: CharacterId

    def play(self, turn: Turn) -> None:
        who = turn.table.character(self.character, turn.actor)
        self.right.demand(turn.table, turn.actor, who)
        turn.audience = who.audience
        self.play_for(turn, who)

    def play_for(self, turn: Turn, who: Character) -> None:
        raise NotImplementedError


class RollMove(Move, frozen=True, kw_only=True):
    """A move that acts on an earlier roll. It is as secret as the roll, and is undone with it."""

    roll: int

    @property
    def rolls_needed(self) -> set[int]:
        return {self.roll}

    def play(self, turn: Turn) -> None:
        roll = turn.table.parts.get(Place(Kind.ROLL, self.roll))
        if not isinstance(roll, Roll) or not roll.witnesses.includes(turn.actor):
            raise Refusal(Reason.MISSING, "There is no such roll at this table.")
        who = turn.table.whose(roll)
        self.right.demand(turn.table, turn.actor, who)
        if roll.practice:
            raise Refusal(Reason.NO_EFFECT, "That was a practice roll, which changes nothing.")
        if roll.void:
            raise Refusal(Reason.ROLL_CLOSED, "That roll no longer counts.")
        if roll.blind:
            turn.dice.cover()
        turn.about, turn.audience = roll.id, roll.audience
        self.follow(turn, who, roll)

    def follow(self, turn: Turn, who: Character, roll: Roll) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Outcome:
    """The table after a move, and what the journal stores about the move.

    Each of the `falls` is paired with the id of its roll, if any. For a new roll, `odds` computes
    the chance that each outcome had.
    """

    table: Table
    changes: tuple[Change, ...]
    lines: tuple[Line, ...]
    audience: Audience
    about: int | None
    undone: tuple[int, ...]
    falls: tuple[tuple[int | None, Fall], ...]
    odds: Callable[[], tuple["Chance", ...]] = field(compare=False)

    @property
    def changed_parts(self) -> set[Place]:
        return {change.place.root for change in self.changes}


def play(
    table: Table, move: Move, actor: Actor, dice: Dice, typed: Sequence[str] | None = None
) -> Outcome:
    """Make a move, or raise `Refusal`. The table that was given stays as it is.

    `typed` asks for real dice, and holds the faces that have been read off them so far.
    """
    move.admit(actor)
    if typed and table.house.app_dice_only:
        raise Refusal(Reason.FORBIDDEN, "At this table, the app throws every die.")
    turn = Turn(table, actor, Cup(dice, None if table.house.app_dice_only else typed))
    move.play(turn)
    turn.dice.demand_empty()
    demand_distinct_names(table, turn)
    for flaw in turn.flaws().values():
        raise Refusal(Reason.INVALID, f"That can't be done: {flaw}.")
    return Outcome(
        table=replace(turn.table, last_entry=turn.number),
        changes=tuple(turn.changes),
        lines=tuple(turn.lines),
        audience=turn.audience,
        about=turn.about,
        undone=tuple(turn.undone),
        falls=tuple((roll or turn.about, fall) for roll, fall in turn.dice.falls),
        odds=turn.odds,
    )
