"""Making a character, and their Luck Die, Hero Factor and other named dice."""

from collections.abc import Iterator

from msgspec import Struct

from rules.karma.advancement import BuyTrademark, LowerTrope, RaiseTrope
from rules.karma.pool import demand_size
from rules.karma.purses import demand_room, gain, pay, throw_story_luck
from rules.karma.sheet import (
    LUCK_DICE,
    DieKind,
    HeroFactor,
    NamedDie,
    Purse,
    Sheet,
    TraitKind,
    Tropes,
    options_of,
    place_of,
    sheet_of,
)
from rules.karma.tables import FIRST_TROPE_DIE, NO_DIE, Trope
from rules.karma.traits import AddTrait
from rules.moves import CharacterMove, Right
from rules.parts import Character, Label, Name
from rules.refusal import Reason, Refusal
from rules.requests import listed
from rules.turn import Turn

LUCK_DIE_ON_A_D20 = {1: 4, 5: 8, 20: 8}
USUAL_LUCK_DIE = 6
STEP_IN_TENTHS = 10


class Knack(Struct, frozen=True):
    """A named die that a character starts with."""

    name: Name
    kind: DieKind
    sides: int


def _give_die(turn: Turn, who: Character, knack: Knack) -> None:
    demand_size(knack.sides)
    die = NamedDie(id=turn.new_id(), name=knack.name, kind=knack.kind, sides=knack.sides)
    turn.insert(place_of(who) / "dice", die)
    turn.say(f"has a {die.kind} die: {die.name}, d{die.sides}", who)


class Create(CharacterMove, frozen=True, kw_only=True):
    """Make a sheet, and spend its first Character Points by the same moves as later ones.

    Each of the `trademarks` is a name and a die's sides. The `knacks` cost nothing.
    """

    key = "karma.create"
    right = Right.OWNER
    undoable = False
    knacks: tuple[Knack, ...] = ()
    tropes: Tropes = Tropes()
    trademarks: tuple[tuple[Name, int], ...] = ()
    skills: tuple[Name, ...] = ()
    hooks: tuple[Name, ...] = ()
    tag_line: Label = ""

    def play_for(self, turn: Turn, who: Character) -> None:
        if who.npc:
            raise Refusal(Reason.INVALID, "NPCs have no Karma sheet.")
        if place_of(who) in turn.table.parts:
            raise Refusal(Reason.NO_EFFECT, f"{who.name} already has a sheet.")
        die = turn.throw(20, "the size of the Luck Die")
        luck_die = LUCK_DIE_ON_A_D20.get(die.face, USUAL_LUCK_DIE)
        options = options_of(turn.table)
        hero_factor = options.starting_hero_factor
        sheet = Sheet(luck_die=luck_die, hero_factor=hero_factor, tag_line=self.tag_line)
        turn.begin(place_of(who), sheet)
        turn.say(f"throws {die.face} on the d20: their Luck Die is a d{luck_die}", who, die=die)
        throw_story_luck(turn, who)
        gain(turn, who, Purse.TENTHS, options.creation_tenths, "to start with")
        for knack in self.knacks:
            _give_die(turn, who, knack)
        lowered = [trope for trope, sides in self.tropes.dice if sides == NO_DIE]
        if lowered[1:]:
            raise Refusal(Reason.LIMIT, "Only one trope may be lowered to no die.")
        # Lowering comes first, since the point that it gives back can be spent.
        for trope in lowered:
            LowerTrope(character=who.id, trope=trope).play_for(turn, who)
        said = len(turn.lines)
        for step in self._steps():
            step.play_for(turn, who)
        del turn.lines[said:]  # one line for all the dice is enough for the log
        raised = [(trope.label, sides) for trope, sides in self._raised]
        if dice := [f"{name} d{sides}" for name, sides in (*raised, *self.trademarks)]:
            turn.say(f"starts with {listed(dice)}", who)

    @property
    def _raised(self) -> list[tuple[Trope, int]]:
        return [each for each in self.tropes.dice if each[1] not in (NO_DIE, FIRST_TROPE_DIE)]

    def _steps(self) -> Iterator[CharacterMove]:
        who = self.character
        for trope, sides in self._raised:
            yield RaiseTrope(character=who, trope=trope, to=sides)
        for name, sides in self.trademarks:
            yield BuyTrademark(character=who, name=name, sides=sides)
        for kind, names in ((TraitKind.SKILL, self.skills), (TraitKind.HOOK, self.hooks)):
            for name in names:
                yield AddTrait(character=who, kind=kind, name=name)


class StepLuckDie(CharacterMove, frozen=True, kw_only=True):
    """Move the Luck Die by one size. `to` is the new size, so a stale page can't step twice."""

    key = "karma.step-luck-die"
    right = Right.OWNER
    to: int

    def play_for(self, turn: Turn, who: Character) -> None:
        now = sheet_of(turn.table, who).luck_die
        if self.to not in LUCK_DICE or abs(LUCK_DICE.index(self.to) - LUCK_DICE.index(now)) != 1:
            raise Refusal(
                Reason.OUTDATED, f"The Luck Die is a d{now}, and goes a step at a time: d4, d6, d8."
            )
        why = f"the Luck Die, from d{now} to d{self.to}"
        if self.to > now:
            pay(turn, who, Purse.TENTHS, STEP_IN_TENTHS, why)
        else:
            demand_room(turn.table, who, Purse.TENTHS, STEP_IN_TENTHS)
            gain(turn, who, Purse.TENTHS, STEP_IN_TENTHS, why)
        turn.set(place_of(who) / "luck_die", self.to)
        verb = "pays" if self.to > now else "earns"
        turn.say(f"{verb} 1 Character Point: their Luck Die is now a d{self.to}", who)


class SetHero(CharacterMove, frozen=True, kw_only=True):
    """Correct the Hero Factor or the Luck Die. Omitted fields stay as they are."""

    key = "karma.set-hero"
    right = Right.CORRECTOR
    hero_factor: HeroFactor | None = None
    luck_die: int | None = None

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet = sheet_of(turn.table, who)
        hero_factor = self.hero_factor or sheet.hero_factor
        luck_die = sheet.luck_die if self.luck_die is None else self.luck_die
        if luck_die not in LUCK_DICE:
            raise Refusal(Reason.INVALID, "A Luck Die is a d4, a d6 or a d8.")
        turn.set(place_of(who) / "hero_factor", hero_factor)
        turn.set(place_of(who) / "luck_die", luck_die)
        if not turn.changes:
            raise Refusal(Reason.NO_EFFECT, f"{who.name} is like that already.")
        turn.say(f"has Hero Factor {hero_factor} and a d{luck_die} as Luck Die", who)


class AddDie(CharacterMove, frozen=True, kw_only=True):
    key = "karma.add-die"
    right = Right.OWNER
    name: Name
    kind: DieKind = DieKind.TROPE
    sides: int = 6

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet_of(turn.table, who)
        _give_die(turn, who, Knack(self.name, self.kind, self.sides))


class RemoveDie(CharacterMove, frozen=True, kw_only=True):
    key = "karma.remove-die"
    right = Right.OWNER
    die: str

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet_of(turn.table, who)
        gone = turn.remove(place_of(who) / "dice" / self.die)
        turn.say(f"loses a die: {gone['name']}", who)
