"""Equipment: what a character starts with, acquires and loses."""

from collections.abc import Iterator

from rules.horror.record import Record, record_of
from rules.horror.sheet import Equipment, place_of, sheet_of
from rules.moves import CharacterMove, Right, RollMove
from rules.parts import Character, Name, Roll
from rules.refusal import Reason, Refusal
from rules.rolls import close
from rules.table import Table
from rules.turn import Turn
from rules.waiting import Choice, Waiting


def item_of(table: Table, who: Character, item: str) -> Equipment:
    for each in sheet_of(table, who).equipment:
        if each.id == item:
            return each
    raise Refusal(Reason.MISSING, f"{who.name} does not have that item.")


def _give(turn: Turn, who: Character, name: str, weapon: bool) -> None:
    turn.insert(place_of(who) / "equipment", Equipment(id=turn.new_id(), name=name, weapon=weapon))
    turn.say(f"now has {'a weapon' if weapon else 'an item'}: {name}", who)


class AddEquipment(CharacterMove, frozen=True, kw_only=True):
    """Add an item. A player adds only starting items; more come from a test or from the GM."""

    key = "horror.add-equipment"
    right = Right.OWNER
    name: Name
    weapon: bool = False

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet = sheet_of(turn.table, who)
        if sheet.items_to_name and not turn.actor.gm:
            turn.add(place_of(who) / "items_to_name", -1)
        elif not (turn.actor.gm or turn.table.house.players_correct):
            raise Refusal(Reason.LIMIT, "No starting items are left. Try an acquisition test.")
        _give(turn, who, self.name, self.weapon)


class DropEquipment(CharacterMove, frozen=True, kw_only=True):
    key = "horror.drop-equipment"
    right = Right.OWNER
    item: str

    def play_for(self, turn: Turn, who: Character) -> None:
        item = item_of(turn.table, who, self.item)
        turn.remove(place_of(who) / "equipment" / item.id)
        turn.say(f"no longer has: {item.name}", who)


class MarkWeapon(CharacterMove, frozen=True, kw_only=True):
    key = "horror.mark-weapon"
    right = Right.OWNER
    item: str
    weapon: bool

    def play_for(self, turn: Turn, who: Character) -> None:
        item = item_of(turn.table, who, self.item)
        if item.weapon == self.weapon:
            raise Refusal(Reason.NO_EFFECT, "It is marked so already.")
        turn.set(place_of(who) / "equipment" / item.id / "weapon", self.weapon)
        turn.say(f"{'now' if self.weapon else 'no longer'} counts {item.name} as a weapon", who)


class RuleOnItem(RollMove, frozen=True, kw_only=True):
    key = "horror.rule-on-item"
    granted: bool
    weapon: bool = False

    def follow(self, turn: Turn, who: Character, roll: Roll) -> None:
        record = record_of(roll)
        if not record.item_due:
            raise Refusal(Reason.OUTDATED, "That test is not waiting for an item.")
        turn.set(roll.place / "ruled", True)
        if self.granted:
            _give(turn, who, record.test.about, self.weapon)
        else:
            turn.say(f"does not get: {record.test.about}", who)
        close(turn, roll)


def waiting(table: Table) -> Iterator[Waiting]:
    for roll in table.rolls:
        if isinstance(roll, Record) and roll.item_due:
            yield Waiting(
                id=f"item-{roll.id}",
                title=f"{table.character(roll.character).name} wants: {roll.test.about}.",
                detail=f"The acquisition test came to {roll.total}: {roll.band}.",
                choices=(
                    Choice("Grant", RuleOnItem(roll=roll.id, granted=True)),
                    Choice("As a weapon", RuleOnItem(roll=roll.id, granted=True, weapon=True)),
                    Choice("Refuse", RuleOnItem(roll=roll.id, granted=False)),
                ),
            )
