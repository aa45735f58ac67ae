"""The GM's changes to an open roll."""

from typing import Annotated

from msgspec import Meta, structs

from rules.karma.buying import work_out_again
from rules.karma.pool import DISCORD_SIDES, Needed, Target
from rules.karma.record import CLEANING, Record, record_of
from rules.moves import RollMove
from rules.parts import Character, Roll
from rules.refusal import Reason, Refusal
from rules.rolls import demand_open
from rules.turn import Turn


class _Ruling(RollMove, frozen=True, kw_only=True):
    def follow(self, turn: Turn, who: Character, roll: Roll) -> None:
        demand_open(roll)
        before = record_of(roll)
        what = self.rule(turn, before)
        after = turn.table.part(roll.place, Record)
        if after == before:
            raise Refusal(Reason.NO_EFFECT, "The roll is like that already.")
        same = after.gist == before.gist
        turn.say(f"has {what}: {'still' if same else f'{before.gist} →'} {after.gist}", who)
        work_out_again(turn, who, before)

    def rule(self, turn: Turn, record: Record) -> str:
        """Change the roll, and return a description of the change for the log."""
        raise NotImplementedError


class Amend(_Ruling, frozen=True, kw_only=True):
    """Change the target or the successes needed. Omitted fields stay as they are."""

    key = "karma.amend"
    target: Target | None = None
    needed: Needed | None = None

    def rule(self, turn: Turn, record: Record) -> str:
        target, needed = self.target or record.target, self.needed or record.needed
        turn.set(record.place / "target", target)
        turn.set(record.place / "needed", needed)
        return f"a roll amended to target {target}, {needed} needed"


class SetDiscord(_Ruling, frozen=True, kw_only=True):
    key = "karma.set-discord"
    discord: bool

    def rule(self, turn: Turn, record: Record) -> str:
        if self.discord and record.discord_face is None:
            turn.settle(record.place / "discord_face", turn.dice(DISCORD_SIDES, "the Discord Die"))
        turn.set(record.place / "discord", self.discord)
        return f"the Discord Die {'added to' if self.discord else 'taken from'} a roll"


class RuleOnDie(_Ruling, frozen=True, kw_only=True):
    key = "karma.rule-on-die"
    die: str
    eliminated: bool

    def rule(self, turn: Turn, record: Record) -> str:
        die = next((each for each in record.pool if each.id == self.die), None)
        if die is None:
            raise Refusal(Reason.MISSING, "That die is not in the roll.")
        if record.eliminated(die) != self.eliminated:
            # If the dice alone give the requested state, clear the ruling instead of storing it.
            unruled = record.eliminated(structs.replace(die, ruled_out=None))
            ruling = None if unruled == self.eliminated else self.eliminated
            turn.set(record.place / "pool" / die.id / "ruled_out", ruling)
        return f"a {die.face} {'eliminated' if self.eliminated else 'restored'}"


class RuleOnSuccesses(_Ruling, frozen=True, kw_only=True):
    """Set a roll's number of successes. With no number, the dice are counted again."""

    key = "karma.rule-on-successes"
    successes: Annotated[int, Meta(ge=0, le=99)] | None = None

    def rule(self, turn: Turn, record: Record) -> str:
        turn.set(record.place / "ruled_successes", self.successes)
        if self.successes is None:
            return "a roll counted from its dice"
        return f"a roll's successes ruled to be {self.successes}"


class RuleOnCost(_Ruling, frozen=True, kw_only=True):
    key = "karma.rule-on-cost"
    costly: bool

    def rule(self, turn: Turn, record: Record) -> str:
        if not record.success:
            raise Refusal(Reason.NO_EFFECT, "Only a success is costly or clean.")
        if self.costly and record.purchased(*CLEANING):
            raise Refusal(Reason.IN_THE_WAY, "A clean success was paid for. Undo that first.")
        by_the_dice = record.count.costly(record.needed, any_one=record.any_one)
        turn.set(record.place / "ruled_costly", None if self.costly == by_the_dice else self.costly)
        return f"a roll ruled {'costly' if self.costly else 'clean'}"
