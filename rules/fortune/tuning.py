"""Moves that set a level, or a nature's link, cycle, target or count."""

import re

from msgspec import structs

from rules.dice import signed
from rules.fortune.hundred import SIZES
from rules.fortune.levels import CRITICAL, EXCEPTIONAL, Level, within
from rules.fortune.links import departure
from rules.fortune.natures import LINKED, STABLE_EVERY, UNSTABLE_EVERY, Nature
from rules.fortune.settable import settable_levels
from rules.fortune.sheet import Debt, Origin, Pace, Sheet, place_of, sheet_of
from rules.fortune.starting import demand_say_in_level
from rules.fortune.turning import put_level, set_level, step_on
from rules.moves import CharacterMove, Right
from rules.parts import Character, Question
from rules.refusal import Reason, Refusal
from rules.table import Table
from rules.turn import Turn

LONGEST_CYCLE = 40


def _with_nature(table: Table, who: Character, *natures: Nature) -> Sheet:
    sheet = sheet_of(table, who)
    if sheet.nature not in natures:
        names = " or ".join(nature.label for nature in sorted(natures))
        raise Refusal(Reason.OUTDATED, f"{who.name}'s luck is not {names}.")
    return sheet


class SetLevel(CharacterMove, frozen=True, kw_only=True):
    """Set a character's level, their place in a cycle, or the level of a linked thing."""

    key = "fortune.set-level"
    right = Right.CORRECTOR
    level: Level

    def play_for(self, turn: Turn, who: Character) -> None:
        demand_say_in_level(turn, who)
        sheet, settable = sheet_of(turn.table, who), settable_levels(turn.table, who)
        if settable.current == self.level:
            raise Refusal(Reason.NO_EFFECT, f"{who.name} is at {signed(self.level)} already.")
        if self.level not in settable.levels:
            raise Refusal(Reason.INVALID, settable.note)
        if sheet.nature in LINKED and sheet.thing_level is not None:
            Link(character=who.id, thing_level=sheet.link_sign * self.level).play_for(turn, who)
            return
        if sheet.nature is Nature.CYCLICAL:
            ahead = sheet.cycle[sheet.count :] + sheet.cycle[: sheet.count]
            step = (sheet.count + ahead.index(self.level)) % len(sheet.cycle)
            turn.set(place_of(who) / "count", step)
        set_level(turn, who, self.level, "by hand")
        # Leave the old level out of the log, since it could reveal a secret roll.
        turn.lines[0] = structs.replace(turn.lines[0], text=f"is set to level {signed(self.level)}")
        turn.set(place_of(who) / "noted", turn.actor.gm and abs(self.level) == CRITICAL)


class Flip(CharacterMove, frozen=True, kw_only=True):
    """Flip Dialectical luck to the opposite level. `level` is the one that the GM saw."""

    key = "fortune.flip"
    level: Level

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet = _with_nature(turn.table, who, Nature.DIALECTICAL)
        if sheet.level != self.level:
            raise Refusal(Reason.OUTDATED, f"{who.name}'s level has just changed. Look again.")
        if not sheet.level:
            raise Refusal(Reason.NO_EFFECT, "Neutral luck is its own opposite.")
        turn.audience = who.confidants  # a secret roll may have brought them to that level
        set_level(turn, who, within(-sheet.level, EXCEPTIONAL), "as their luck is flipped")


class StepOn(CharacterMove, frozen=True, kw_only=True):
    key = "fortune.step-on"
    right = Right.CORRECTOR

    def play_for(self, turn: Turn, who: Character) -> None:
        _with_nature(turn.table, who, Nature.CYCLICAL, Nature.TRANSITIONAL)
        step_on(turn, who)
        if not turn.lines:
            raise Refusal(Reason.NO_EFFECT, "Set a target first.")


def counts_of(sheet: Sheet) -> dict[int, str]:
    """Return a label for each value of a nature's count. Most natures have no count."""
    match sheet.nature:
        case Nature.STABLE:
            return {seen: f"{seen} of {STABLE_EVERY} triples" for seen in range(STABLE_EVERY)}
        case Nature.UNSTABLE:
            return {seen: f"{seen} of {UNSTABLE_EVERY} rolls" for seen in range(UNSTABLE_EVERY)}
        case Nature.CYCLICAL:
            steps = enumerate(sheet.cycle)
            return {at: f"step {at + 1} of the cycle, level {signed(level)}" for at, level in steps}
    return {}


class SetCount(CharacterMove, frozen=True, kw_only=True):
    key = "fortune.set-count"
    right = Right.CORRECTOR
    count: int

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet = _with_nature(turn.table, who, Nature.STABLE, Nature.UNSTABLE, Nature.CYCLICAL)
        words = counts_of(sheet).get(self.count)
        if not words:
            raise Refusal(Reason.INVALID, f"{who.name}'s luck doesn't count that far.")
        turn.set(place_of(who) / "count", self.count)
        if sheet.nature is Nature.CYCLICAL:
            put_level(turn, who, sheet.cycle[self.count])
        if not turn.changes:
            raise Refusal(Reason.NO_EFFECT, f"{who.name} is at {words} already.")
        turn.say(f"is set to {words}", who)


class SetLastDie(CharacterMove, frozen=True, kw_only=True):
    key = "fortune.set-last-die"
    right = Right.CORRECTOR
    sides: int

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet = _with_nature(turn.table, who, Nature.WILD)
        if self.sides not in SIZES:
            raise Refusal(Reason.INVALID, f"Wild luck throws no d{self.sides}.")
        if self.sides == sheet.last_size:
            raise Refusal(Reason.NO_EFFECT, f"{who.name}'s last dice are d{self.sides}s already.")
        turn.set(place_of(who) / "last_size", self.sides)
        turn.say(f"has their last dice set to d{self.sides}s", who)


class _Tuning(CharacterMove, frozen=True, kw_only=True):
    """A move that configures a nature. Its player may do so once; after that it is a correction."""

    right = Right.OWNER

    def play_for(self, turn: Turn, who: Character) -> None:
        before = sheet_of(turn.table, who)
        if before.tuned:
            Right.CORRECTOR.demand(turn.table, turn.actor, who)
        self.tune(turn, who)
        turn.set(place_of(who) / "tuned", True)
        if not turn.changes:
            raise Refusal(Reason.NO_EFFECT, f"{who.name}'s luck is like that already.")

    def tune(self, turn: Turn, who: Character) -> None:
        raise NotImplementedError


class Link(_Tuning, frozen=True, kw_only=True):
    """Link luck to another character, or else to a thing at a level, or else to nothing.

    Only the GM links it to somebody who has left play, which is how a suspended link is kept.
    """

    key = "fortune.link"
    other: int | None = None
    thing_level: Level | None = None
    debt: Debt | None = None

    def tune(self, turn: Turn, who: Character) -> None:
        sheet, place = _with_nature(turn.table, who, *LINKED), place_of(who)
        debt = self.debt or sheet.debt
        name, thing_level, kept = "nothing", None, ""
        if self.other is not None:
            other = turn.table.character(self.other, turn.actor)
            if other.id == who.id:
                raise Refusal(Reason.INVALID, f"{who.name} can't be linked to their own luck.")
            sheet_of(turn.table, other)
            kept = departure(turn.table, other)
            if kept and not turn.actor.gm:
                raise Refusal(Reason.NOT_IN_PLAY, f"{other.name} is {kept}. Choose somebody else.")
            name = f"{other.name}, who is {kept}" if kept else other.name
        elif self.thing_level is not None:
            if not turn.actor.gm:
                raise Refusal(Reason.FORBIDDEN, "Only the GM sets the level of a thing.")
            thing_level = self.thing_level
            name = f"{sheet.about or 'a thing'}, at level {signed(thing_level)}"
        elif not sheet.tuned:
            raise Refusal(Reason.INVALID, "Choose whose luck it is tied to.")
        for field, value in (("link", self.other), ("thing_level", thing_level), ("debt", debt)):
            turn.set(place / field, value)
        turn.set(place / "link_kept", kept)
        how = {Debt.OPPOSITE: "the opposite of", Debt.SWAP: "swapped with"}[debt]
        how = "connected to" if sheet.nature is Nature.CONNECTED else how
        turn.say(f"has luck that is {how} {name}", who)


def read_cycle(text: str) -> tuple[int, ...]:
    words = re.sub("[−\N{EN DASH}]", "-", text).replace(",", " ").split()
    if not all(re.fullmatch(f"[+-]?[0-{CRITICAL}]", word) for word in words):
        raise Refusal(Reason.INVALID, "Write levels from −4 to +4, such as 0 +1 0 −1.")
    if not 2 <= len(words) <= LONGEST_CYCLE:
        raise Refusal(Reason.INVALID, f"A cycle has from 2 to {LONGEST_CYCLE} levels.")
    return tuple(map(int, words))


class SetCycle(_Tuning, frozen=True, kw_only=True):
    """Set the levels and pace of Cyclical luck. A new list starts from its first level."""

    key = "fortune.set-cycle"
    levels: Question
    pace: Pace = Pace.SCENE

    def tune(self, turn: Turn, who: Character) -> None:
        sheet, place = _with_nature(turn.table, who, Nature.CYCLICAL), place_of(who)
        cycle = read_cycle(self.levels)
        if sheet.origin is Origin.ROLLED:  # or the d100 would have given them any luck they like
            Right.CORRECTOR.demand(turn.table, turn.actor, who)
        turn.set(place / "pace", self.pace)
        turn.say(f"has a cycle of {' '.join(map(signed, cycle))}, a step {self.pace.label}", who)
        if cycle != sheet.cycle:
            turn.set(place / "count", 0)
            turn.set(place / "cycle", cycle)
            set_level(turn, who, cycle[0], "at its start")


class SetTarget(_Tuning, frozen=True, kw_only=True):
    key = "fortune.set-target"
    target: Level
    by_hand: bool = False

    def tune(self, turn: Turn, who: Character) -> None:
        sheet = _with_nature(turn.table, who, Nature.TRANSITIONAL)
        if self.target == sheet.level:
            raise Refusal(Reason.INVALID, f"{who.name} is at {signed(sheet.level)} already.")
        pace = Pace.HAND if self.by_hand else Pace.SCENE
        turn.set(place_of(who) / "target", self.target)
        turn.set(place_of(who) / "pace", pace)
        turn.say(f"is on the way to level {signed(self.target)}, a step {pace.label}", who)
