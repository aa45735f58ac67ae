"""Giving a character neutral, assigned or rolled luck, at creation or later."""

from rules.changes import Set, plain
from rules.dice import Die, signed
from rules.fortune.hundred import DiceSet, Luck, luck_on
from rules.fortune.levels import Level
from rules.fortune.natures import DEFAULT_CYCLE, FORTUNATE_FLOOR, GM_CHANGES, Nature
from rules.fortune.sheet import Debt, Origin, Sheet, place_of, sheet_of
from rules.moves import CharacterMove, Right
from rules.parts import Character, Label
from rules.refusal import Reason, Refusal
from rules.turn import Turn

# These natures draw new dice for each roll.
_WITHOUT_A_SET = (Nature.WILD, Nature.CHAOTIC)


def starting_level(level: int | None, nature: Nature | None) -> int:
    """Return the level to start at, by default the nature's own. Refuse one that it forbids."""
    if nature is None:
        return level or 0
    start = nature.way.start
    if level not in (None, start) and (nature.way.pinned or nature is Nature.CHAOTIC):
        raise Refusal(Reason.INVALID, f"{nature.label} luck starts at level {signed(start)}.")
    if nature is Nature.FORTUNATE and level is not None and level < FORTUNATE_FLOOR:
        raise Refusal(Reason.INVALID, "Fortunate luck is never below +1.")
    return start if level is None else level


def starting_dice(dice: DiceSet, nature: Nature | None) -> DiceSet:
    if nature in _WITHOUT_A_SET and dice is not DiceSet.PLAIN:
        raise Refusal(Reason.INVALID, f"{nature.label} luck draws its own dice. Leave them plain.")
    return dice


def _sheet_with(luck: Luck, origin: Origin, reason: str = "", hundred: int | None = None) -> Sheet:
    on_the_cycle = luck.nature is Nature.CYCLICAL and luck.level in DEFAULT_CYCLE
    return Sheet(
        origin=origin,
        reason=reason,
        hundred=hundred,
        level=luck.level,
        dice=luck.dice,
        nature=luck.nature,
        debt=Debt.SWAP if origin is Origin.ROLLED else Debt.OPPOSITE,
        count=DEFAULT_CYCLE.index(luck.level) if on_the_cycle else 0,
    )


def _rolled(turn: Turn, who: Character) -> Sheet:
    die: Die = turn.throw(100, f"{who.name}'s luck")
    luck = luck_on(die.face)
    turn.recount(f"throws {die.face} on the d100: {luck.label}", who, die=die)
    return _sheet_with(luck, Origin.ROLLED, hundred=die.face)


def _become(turn: Turn, who: Character, sheet: Sheet) -> None:
    """Replace a sheet. Unchanged fields are set too, so any later change blocks undoing this."""
    before = plain(sheet_of(turn.table, who))
    for field, value in plain(sheet).items():
        turn.apply(Set(place_of(who) / field, before[field], value))


class _Choosing(CharacterMove, frozen=True, kw_only=True):
    level: Level | None = None
    dice: DiceSet = DiceSet.PLAIN
    nature: Nature | None = None
    reason: Label = ""

    def _assigned(self, turn: Turn, who: Character, origin: Origin) -> Sheet:
        nature = self.nature
        luck = Luck(starting_level(self.level, nature), starting_dice(self.dice, nature), nature)
        turn.say(f"has {luck.label}" + (f": {self.reason}" if self.reason else ""), who)
        return _sheet_with(luck, origin, self.reason)


class Create(_Choosing, frozen=True, kw_only=True):
    """Create a sheet. The level, dice, nature and reason apply only to assigned luck."""

    key = "fortune.create"
    right = Right.OWNER
    undoable = False
    origin: Origin = Origin.NEUTRAL

    def play_for(self, turn: Turn, who: Character) -> None:
        if who.npc:
            raise Refusal(Reason.INVALID, "NPCs never roll, so they have no luck of their own.")
        if place_of(who) in turn.table.parts:
            raise Refusal(Reason.NO_EFFECT, f"{who.name} already has a sheet.")
        if self.origin is Origin.ROLLED:
            sheet = _rolled(turn, who)
        elif self.origin is Origin.ASSIGNED:
            if not self.reason:
                raise Refusal(Reason.INVALID, "Say what in their story gives them this luck.")
            sheet = self._assigned(turn, who, self.origin)
        else:
            sheet = Sheet()
            turn.say("has neutral luck", who)
        turn.begin(place_of(who), sheet)


class Assign(_Choosing, frozen=True, kw_only=True):
    """Replace a character's luck. With `rolled` it counts as rolled luck, which triples move."""

    key = "fortune.assign"
    right = Right.CORRECTOR
    rolled: bool = False

    def play_for(self, turn: Turn, who: Character) -> None:
        demand_say_in_level(turn, who)
        origin = Origin.ROLLED if self.rolled else Origin.ASSIGNED
        sheet = self._assigned(turn, who, origin)
        if sheet == sheet_of(turn.table, who):
            raise Refusal(Reason.NO_EFFECT, f"{who.name} has that luck already.")
        _become(turn, who, sheet)


def demand_say_in_level(turn: Turn, who: Character) -> None:
    nature = sheet_of(turn.table, who).nature
    if nature in GM_CHANGES and not turn.actor.gm:
        raise Refusal(Reason.FORBIDDEN, f"Only the GM changes {nature.label} luck.")


class GrantHundred(CharacterMove, frozen=True, kw_only=True):
    key = "fortune.grant-hundred"

    def play_for(self, turn: Turn, who: Character) -> None:
        if sheet_of(turn.table, who).hundred_due:
            raise Refusal(Reason.NO_EFFECT, f"{who.name} has a d100 to throw already.")
        turn.set(place_of(who) / "hundred_due", True)
        turn.say("may throw the d100 for new luck", who)


class LetStand(CharacterMove, frozen=True, kw_only=True):
    key = "fortune.let-stand"

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet = sheet_of(turn.table, who)
        if sheet.noted or not sheet.critical:
            raise Refusal(Reason.OUTDATED, f"{who.name}'s luck needs no ruling any more.")
        turn.set(place_of(who) / "noted", True)
        turn.audience = who.confidants  # a secret roll may have brought them there
        turn.say(f"stays at level {signed(sheet.level)}", who)


class ThrowHundred(CharacterMove, frozen=True, kw_only=True):
    """Throw the d100 that the GM granted for new luck, or decline it with `keep`."""

    key = "fortune.throw-hundred"
    right = Right.OWNER
    keep: bool = False

    def play_for(self, turn: Turn, who: Character) -> None:
        if not sheet_of(turn.table, who).hundred_due:
            raise Refusal(Reason.OUTDATED, "A new d100 is the GM's to grant, one at a time.")
        if not self.keep:
            return _become(turn, who, _rolled(turn, who))
        turn.set(place_of(who) / "hundred_due", False)
        turn.set(place_of(who) / "noted", True)
        return turn.say("keeps the luck that they have", who)
