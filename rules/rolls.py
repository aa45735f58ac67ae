"""The life of a roll in any game: thrown, open, closed, and perhaps revealed."""

from fractions import Fraction
from typing import Any

from msgspec import Struct

from rules.audience import Audience, Visibility
from rules.moves import CharacterMove, Right, RollMove
from rules.parts import Character, Question, Roll
from rules.refusal import Reason, Refusal
from rules.standing import demand_in_play
from rules.table import Table
from rules.turn import Turn


class Chance(Struct, frozen=True):
    outcome: str
    odds: Fraction
    success: bool


class Forecast(Struct, frozen=True):
    """What a throw would use ("4 dice"), what its success is called, and how it could come out."""

    dice: str
    goal: str
    chances: tuple[Chance, ...]

    @property
    def success(self) -> Fraction:
        return sum((chance.odds for chance in self.chances if chance.success), Fraction())

    @property
    def likeliest(self) -> Fraction:
        return max(chance.odds for chance in self.chances)


class Throw(CharacterMove, frozen=True, kw_only=True):
    """A move that makes a roll. A game supplies `forecast`, `throw` and `land`."""

    right = Right.OWNER
    question: Question = ""
    visibility: Visibility = Visibility.EVERYONE

    @property
    def counts(self) -> bool:
        return self.visibility is not Visibility.SELF

    def forecast(self, table: Table, who: Character) -> Forecast:
        raise NotImplementedError

    def throw(self, turn: Turn, who: Character, **common: Any) -> Roll:
        """Throw the dice and record them, beside the fields that all rolls have."""
        raise NotImplementedError

    def land(self, turn: Turn, who: Character, roll: Roll) -> None:
        """Do what the roll causes. For a blind roll, nothing that depends on the dice."""

    def play_for(self, turn: Turn, who: Character) -> None:
        if self.counts:
            demand_in_play(turn, who)
        for earlier in turn.table.rolls:
            if earlier.character == who.id and self._replaces(earlier, turn.actor.seat):
                close(turn, earlier)
        roll = self.throw(
            turn,
            who,
            id=turn.number,
            character=who.id,
            roller=turn.actor.seat,
            by_gm=turn.actor.gm,
            scene=turn.table.scene.id,
            question=self.question,
            visibility=self.visibility,
        )
        turn.begin(roll.place, roll)
        turn.about, turn.audience = roll.id, roll.witnesses
        if self.counts:
            self.land(turn, who, roll)

    def _replaces(self, earlier: Roll, seat: int) -> bool:
        return self.counts or (earlier.practice and earlier.roller == seat)


def close(turn: Turn, roll: Roll) -> None:
    if roll.open:
        turn.settle(roll.place / "open", False)


def demand_open(roll: Roll) -> None:
    if not roll.open:
        raise Refusal(Reason.ROLL_CLOSED, "That roll is closed, so its result stands.")


def open_rolls(table: Table, who: Character) -> list[Roll]:
    """A character's open roll, then any practice since, which doesn't close it."""
    return [roll for roll in table.rolls if roll.character == who.id and roll.open]


def waiting_blind(table: Table) -> list[Roll]:
    return [roll for roll in table.rolls if roll.blind and roll.secret]


class CloseRoll(RollMove, frozen=True, kw_only=True):
    key = "close-roll"
    undoable = False

    def follow(self, turn: Turn, who: Character, roll: Roll) -> None:
        demand_open(roll)
        close(turn, roll)
        turn.say("keeps the result: the roll is closed", who)


class RevealRoll(RollMove, frozen=True, kw_only=True):
    key = "reveal-roll"
    undoable = False

    def follow(self, turn: Turn, who: Character, roll: Roll) -> None:
        if not roll.secret:
            raise Refusal(Reason.NO_EFFECT, "Everyone can already see that roll.")
        turn.settle(roll.place / "revealed", True)
        turn.audience = Audience()
        asked = f" (“{roll.question}”)" if roll.question else ""
        outcome = f": {roll.verdict.outcome}" if roll.verdict else ""
        turn.say(f"has a secret roll revealed{asked}{outcome}", who)
        if roll.blind:
            turn.table.game(roll.game).roll_revealed(turn, roll)


class DiscardRoll(RollMove, frozen=True, kw_only=True):
    key = "discard-roll"

    def follow(self, turn: Turn, who: Character, roll: Roll) -> None:
        if not (roll.blind and roll.secret):
            raise Refusal(Reason.INVALID, "Only a blind roll that is still secret is discarded.")
        close(turn, roll)
        turn.set(roll.place / "discarded", True)
        turn.audience = roll.witnesses
        turn.say("has a blind roll discarded", who)
