"""Changing an open test: the player's re-roll, and the GM's amendments."""

from collections.abc import Iterator

from rules.horror.consequences import could_reroll, loss_of, victim_of, work_out
from rules.horror.reading import SIDES
from rules.horror.record import Modifier, Purpose, Record, record_of
from rules.horror.rolling import Stakes, on_offer, weapons_of
from rules.horror.sheet import Bearing, place_of, sheet_of
from rules.moves import Right, RollMove
from rules.parts import Character, Roll
from rules.refusal import Reason, Refusal
from rules.rolls import CloseRoll, demand_open
from rules.table import Table
from rules.turn import Turn
from rules.waiting import Choice, Waiting

UNNAMED_WEAPON = "a fitting weapon"


def _result(record: Record) -> str:
    return str(record.total) if record.test.purpose is Purpose.INITIATIVE else record.outcome


def _retell(turn: Turn, who: Character, before: Record, what: str) -> None:
    after = turn.table.part(before.place, Record)
    old, new = _result(before), _result(after)
    turn.say(f"{what}: {f'still {new}' if old == new else f'{old} → {new}'}", who)
    work_out(turn, before)


def _equipment(record: Record) -> Modifier | None:
    return next((each for each in record.test.modifiers if each.id is Bearing.EQUIPMENT), None)


class Reroll(RollMove, frozen=True, kw_only=True):
    key = "horror.reroll"
    right = Right.OWNER

    def follow(self, turn: Turn, who: Character, roll: Roll) -> None:
        if roll.blind:
            raise Refusal(Reason.INVALID, "A blind roll can't be re-rolled.")
        demand_open(roll)
        record = record_of(roll)
        if record.rerolled:
            raise Refusal(Reason.LIMIT, "That test was re-rolled already, and the result stands.")
        if not sheet_of(turn.table, who).rerolls:
            raise Refusal(Reason.CANNOT_PAY, "No re-rolls left.")
        if not could_reroll(turn.table, record):
            raise Refusal(
                Reason.INVALID, "Only a test can be re-rolled, and initiative is not one."
            )
        turn.add(place_of(who) / "rerolls", -1)
        turn.set(roll.place / "rerolled", record.thrown)
        turn.set(
            roll.place / "thrown", turn.dice.handful([SIDES] * record.test.odds.dice, "the re-roll")
        )
        _retell(turn, who, record, "spends a re-roll")


class _Amend(RollMove, frozen=True, kw_only=True):
    def follow(self, turn: Turn, who: Character, roll: Roll) -> None:
        demand_open(roll)
        record = record_of(roll)
        what = self._amend(turn, who, record)
        if not turn.changes:
            raise Refusal(Reason.NO_EFFECT, "The test is like that already.")
        if turn.table.part(roll.place, Record).test.odds.dice > len(record.thrown):
            turn.settle(roll.place / "thrown", [*record.thrown, turn.dice(SIDES, "the second die")])
        _retell(turn, who, record, f"has a test amended, {what}")

    def _amend(self, turn: Turn, who: Character, record: Record) -> str:
        raise NotImplementedError


class AmendModifier(_Amend, frozen=True, kw_only=True):
    key = "horror.amend-modifier"
    kind: Bearing
    applies: bool

    def _amend(self, turn: Turn, who: Character, record: Record) -> str:
        if record.test.purpose is Purpose.INITIATIVE:
            raise Refusal(Reason.INVALID, "Initiative takes no modifiers.")
        place = record.place / "test" / "modifiers"
        present = any(modifier.id is self.kind for modifier in record.test.modifiers)
        if present and not self.applies:
            turn.remove(place / self.kind)
            if Modifier(self.kind, record.test.weapon) == _equipment(record):
                turn.set(record.place / "test" / "weapon", "")
        elif self.applies and not present:
            offered = on_offer(sheet_of(turn.table, who))
            turn.insert(place, offered.get(self.kind, Modifier(self.kind, self.kind.value)))
        return f"{self.kind} {'counts' if self.applies else 'is struck'}"


class AmendHelp(_Amend, frozen=True, kw_only=True):
    key = "horror.amend-help"
    helped: bool

    def _amend(self, turn: Turn, who: Character, record: Record) -> str:
        turn.set(record.place / "test" / "helped", self.helped)
        return "with a helper" if self.helped else "with no helper"


class AmendStakes(_Amend, frozen=True, kw_only=True):
    key = "horror.amend-stakes"
    stakes: Stakes

    def _amend(self, turn: Turn, who: Character, record: Record) -> str:
        if record.test.purpose is not Purpose.DEFENCE:
            raise Refusal(Reason.INVALID, "Only a defence has Wounds at stake.")
        turn.set(record.place / "test" / "stakes", self.stakes)
        return f"with {self.stakes} at stake"


class AmendWeapon(_Amend, frozen=True, kw_only=True):
    """Rule on whether an attack has a fitting weapon.

    With an `item`, the weapon's +1 is added or removed along with its extra Wound. `item` is the id
    of a weapon on the sheet, or "equipment" for an improvised one.
    """

    key = "horror.amend-weapon"
    armed: bool
    item: str = ""

    def _amend(self, turn: Turn, who: Character, record: Record) -> str:
        if record.test.purpose is not Purpose.ATTACK:
            raise Refusal(Reason.INVALID, "Only an attack uses a weapon.")
        weapon = self._name(turn.table, who, record) if self.armed else ""
        if self.item:
            self._amend_modifier(turn, record, weapon)
        turn.set(record.place / "test" / "weapon", weapon)
        return f"with {weapon or 'no fitting weapon'}"

    def _name(self, table: Table, who: Character, record: Record) -> str:
        if not self.item:
            return record.test.weapon or UNNAMED_WEAPON
        weapons = weapons_of(sheet_of(table, who)) | {Bearing.EQUIPMENT.value: UNNAMED_WEAPON}
        if self.item not in weapons:
            raise Refusal(Reason.MISSING, "That is not a weapon on this sheet.")
        return weapons[self.item]

    def _amend_modifier(self, turn: Turn, record: Record, weapon: str) -> None:
        """Replace the previous weapon's +1 with this one's. A +1 from other equipment stays."""
        place, counted = record.place / "test" / "modifiers", _equipment(record)
        if counted and (counted.name != record.test.weapon or counted.name == weapon):
            return
        if counted:
            turn.remove(place / Bearing.EQUIPMENT)
        if weapon:
            turn.insert(place, Modifier(Bearing.EQUIPMENT, weapon))


def waiting(table: Table) -> Iterator[Waiting]:
    # A loss can still be deferred with no round going on, if an undo removed the round.
    closing, ending = ("Close it", "round") if table.consequences_wait else ("Let it land", "scene")
    for roll in table.rolls:
        if isinstance(roll, Record) and roll.held:
            yield Waiting(
                id=f"held-{roll.id}",
                title=f"{table.character(roll.character).name} failed, and holds a re-roll.",
                detail="The loss lands once they choose, or the roll closes.",
                choices=(Choice(closing, CloseRoll(roll=roll.id)),),
            )
        elif isinstance(roll, Record) and roll.deferred:
            yield Waiting(
                id=f"deferred-{roll.id}",
                title=f"{victim_of(table, roll).name} is about to lose {loss_of(roll)}.",
                detail=f"It lands when you end the {ending}.",
                choices=(),
            )
