"""Correcting tropes and trademarks, which costs and refunds nothing."""

from rules.karma.advancement import add_trademark, set_trope
from rules.karma.pool import demand_size
from rules.karma.sheet import place_of, sheet_of
from rules.karma.tables import NO_DIE, Trope, die_label
from rules.moves import CharacterMove, Right
from rules.parts import Character, Name
from rules.refusal import Reason, Refusal
from rules.turn import Turn


class SetTrope(CharacterMove, frozen=True, kw_only=True):
    """Give a trope any die, or with 0 `sides` no die."""

    key = "karma.set-trope"
    right = Right.CORRECTOR
    trope: Trope
    sides: int

    def play_for(self, turn: Turn, who: Character) -> None:
        now = sheet_of(turn.table, who).tropes.die(self.trope)
        _correct(turn, who, self.trope.label, now, self.sides)
        set_trope(turn, who, self.trope, self.sides)


class SetTrademark(CharacterMove, frozen=True, kw_only=True):
    """Give a trademark any die, or with 0 `sides` remove it."""

    key = "karma.set-trademark"
    right = Right.CORRECTOR
    trademark: str
    sides: int

    def play_for(self, turn: Turn, who: Character) -> None:
        trademark = sheet_of(turn.table, who).trademark(self.trademark)
        _correct(turn, who, trademark.name, trademark.sides, self.sides)
        place = place_of(who) / "trademarks" / trademark.id
        if self.sides == NO_DIE:
            turn.remove(place)
        else:
            turn.set(place / "sides", self.sides)


class GiveTrademark(CharacterMove, frozen=True, kw_only=True):
    key = "karma.give-trademark"
    right = Right.CORRECTOR
    name: Name
    sides: int

    def play_for(self, turn: Turn, who: Character) -> None:
        add_trademark(turn, who, self.name, self.sides)
        turn.say(f"is given a trademark, as a correction: {self.name} d{self.sides}", who)


def _correct(turn: Turn, who: Character, name: str, now: int, sides: int) -> None:
    """Check a corrected die, and log it."""
    if sides != NO_DIE:
        demand_size(sides)
    if sides == now:
        raise Refusal(Reason.NO_EFFECT, f"{name} is like that already.")
    turn.say(f"has {name} corrected from {die_label(now)} to {die_label(sides)}", who)
