"""Text fields and counters that the GM adds to every sheet, for house rules."""

from typing import Annotated

from msgspec import Meta

from rules.moves import CharacterMove, Move, Right
from rules.parts import COUNTER_CEILING, Character, Field, Name
from rules.places import FIELDS
from rules.refusal import Reason, Refusal
from rules.trackers import Step
from rules.turn import Turn

MOST_FIELDS = 12


class AddField(Move, frozen=True, kw_only=True):
    """Add a field to every sheet.

    It can't be undone. Use `RemoveField`, whose undo restores everything typed into the field.
    """

    key = "add-field"
    undoable = False
    name: Name
    counter: bool = False
    start: Annotated[int, Meta(ge=0, le=COUNTER_CEILING)] = 0
    most: Annotated[int, Meta(ge=1, le=COUNTER_CEILING)] = COUNTER_CEILING

    def play(self, turn: Turn) -> None:
        if any(each.name.casefold() == self.name.casefold() for each in turn.table.fields):
            raise Refusal(Reason.INVALID, f"The sheets have a field called “{self.name}” already.")
        if self.counter and self.start > self.most:
            raise Refusal(Reason.INVALID, f"It can't start above its most, which is {self.most}.")
        field = Field(
            id=turn.new_id(), name=self.name, counter=self.counter, start=self.start, most=self.most
        )
        turn.insert(FIELDS / "fields", field, most=MOST_FIELDS)
        turn.say(f"Every sheet gains a {'counter' if self.counter else 'field'}: {self.name}")


class RemoveField(Move, frozen=True, kw_only=True):
    """Remove a field from every sheet. Its values stay stored, so an undo brings them back."""

    key = "remove-field"
    field: str

    def play(self, turn: Turn) -> None:
        gone = turn.remove(FIELDS / "fields" / self.field)
        turn.say(f"Every sheet loses a field: {gone['name']}")


class CountField(CharacterMove, frozen=True, kw_only=True):
    """Step a house-rule counter.

    No rule changes one, so its player does, and the step is logged.
    """

    key = "count-field"
    right = Right.OWNER
    field: str
    step: Step

    def play_for(self, turn: Turn, who: Character) -> None:
        extra = who.extra(self.field)
        if not (
            extra.field.counter and turn.add(who.place / "extras" / extra.id / "count", self.step)
        ):
            raise Refusal(Reason.NO_EFFECT, f"{extra.field.name} stays at {extra.count}.")
        turn.audience = who.confidants
        turn.say(f"has {extra.field.name} go from {extra.count} to {extra.count + self.step}", who)
