"""Whether a character can act, and the GM's moves that change this."""

from enum import IntEnum

from msgspec import Struct

from rules.moves import CharacterMove
from rules.parts import Character, Retirement
from rules.refusal import Reason, Refusal
from rules.table import Table
from rules.turn import Turn


class Standing(IntEnum):
    IN_PLAY = 0
    INCAPACITATED = 1
    OUT = 2
    RETIRED = 3

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


class Cause(Struct, frozen=True):
    """A character's standing, with the reason for it."""

    standing: Standing = Standing.IN_PLAY
    why: str = ""

    @property
    def lost(self) -> bool:
        """Whether the player needs another character to go on with this adventure."""
        return self.standing >= Standing.OUT


def standing_of(table: Table, who: Character) -> Cause:
    """Return the most severe reason why a character can't act, from any game that is on."""
    if who.retired:
        return Cause(Standing.RETIRED, who.retired.label)
    causes = (cause for game, sheet in table.sheets(who) for cause in game.causes(sheet))
    return max(causes, key=lambda cause: cause.standing, default=Cause())


def in_play(table: Table, who: Character) -> bool:
    return standing_of(table, who).standing is Standing.IN_PLAY


def on_hand(table: Table) -> list[Character]:
    """The players' characters who are in the scene and can act."""
    return [who for who in table.characters if in_play(table, who) and not who.absent]


def demand_in_play(turn: Turn, who: Character) -> None:
    cause = standing_of(turn.table, who)
    if cause.standing is not Standing.IN_PLAY and not turn.actor.gm:
        raise Refusal(
            Reason.NOT_IN_PLAY, f"{who.name} is {cause.standing.label} ({cause.why}) and can't act."
        )


def playing_as(table: Table, seat: int) -> Character | None:
    """Return a seat's newest character that is not lost. Without one, the seat may make another."""
    own = [who for who in table.characters if who.seat == seat and not standing_of(table, who).lost]
    return max(own, key=lambda who: who.id, default=None)


class MarkAbsent(CharacterMove, frozen=True, kw_only=True):
    key = "mark-absent"
    absent: bool

    def play_for(self, turn: Turn, who: Character) -> None:
        where = "absent from the scene" if self.absent else "back in the scene"
        if who.absent == self.absent:
            raise Refusal(Reason.NO_EFFECT, f"{who.name} is already {where}.")
        turn.set(who.place / "absent", self.absent)
        turn.say(f"is {where}", who)


class Retire(CharacterMove, frozen=True, kw_only=True):
    key = "retire"
    how: Retirement

    def play_for(self, turn: Turn, who: Character) -> None:
        if who.retired is self.how:
            raise Refusal(Reason.NO_EFFECT, f"{who.name} is already {self.how.label}.")
        turn.set(who.place / "retired", self.how)
        turn.recount(f"is {self.how.label}", who)


class Recall(CharacterMove, frozen=True, kw_only=True):
    key = "recall"

    def play_for(self, turn: Turn, who: Character) -> None:
        if not who.retired:
            raise Refusal(Reason.NO_EFFECT, f"{who.name} is not retired.")
        turn.set(who.place / "retired", None)
        turn.recount(f"is no longer {who.retired.label}", who)
