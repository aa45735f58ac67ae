"""Making a character, and the traits and gear that come and go afterwards."""

from rules.lucky6.sheet import Category, Sheet, Trait, options_of, place_of, sheet_of, sheets_at
from rules.moves import CharacterMove, Right
from rules.parts import LONGEST_NAME, Character, Item, Name, Question
from rules.refusal import Reason, Refusal
from rules.standing import demand_in_play
from rules.table import Table
from rules.turn import Turn

HIGH_CONCEPT = Category(
    "High concept", ("retired lighthouse keeper", "runaway heiress", "small-town coroner")
)


def categories_needed(table: Table) -> tuple[Category, ...]:
    """Return the categories in each of which a new character needs one trait."""
    categories = () if table.house.one_shot else options_of(table).categories
    return categories or (HIGH_CONCEPT,)


class Create(CharacterMove, frozen=True, kw_only=True):
    """Create a sheet. `traits` has one name for each of `categories_needed`, in order."""

    key = "lucky6.create"
    right = Right.OWNER
    undoable = False
    traits: tuple[Name, ...]

    def play_for(self, turn: Turn, who: Character) -> None:
        place, categories = place_of(who), categories_needed(turn.table)
        if place in turn.table.parts:
            raise Refusal(Reason.NO_EFFECT, f"{who.name} already has a sheet.")
        if len(self.traits) != len(categories):
            names = ", ".join(category.name for category in categories)
            raise Refusal(Reason.INVALID, f"A new character needs one trait for each of: {names}.")
        turn.begin(place, Sheet())
        for category, name in zip(categories, self.traits, strict=True):
            turn.insert(
                place / "traits", Trait(id=turn.new_id(), name=name, category=category.name)
            )
        turn.add(place / "luck", options_of(turn.table).starting_luck)
        turn.say(f"enters the story: {', '.join(self.traits)}", who)


class CreateNpc(CharacterMove, frozen=True, kw_only=True):
    """Create an NPC's sheet. `traits` is a comma-separated list."""

    key = "lucky6.create-npc"
    traits: Question = ""

    def play_for(self, turn: Turn, who: Character) -> None:
        turn.begin(place_of(who), Sheet())
        for name in filter(None, map(str.strip, self.traits.split(","))):
            if len(name) > LONGEST_NAME:
                raise Refusal(Reason.INVALID, f"Keep each trait to {LONGEST_NAME} characters.")
            turn.insert(place_of(who) / "traits", Trait(id=turn.new_id(), name=name))


def reveal_used_by(table: Table, who: Character) -> Character | None:
    """Return whoever has used the reveal that `who` would have in this scene of a one-shot."""
    if not table.house.one_shot:
        return None
    for other, sheet in sheets_at(table):
        shared = other.id == who.id or not options_of(table).reveal_each
        if shared and any(trait.revealed_in == table.scene.id for trait in sheet.traits):
            return other
    return None


class AddTrait(CharacterMove, frozen=True, kw_only=True):
    """Add a trait. In a one-shot, a player's uses up the scene's reveal; the GM's does not."""

    key = "lucky6.add-trait"
    right = Right.OWNER
    name: Name

    def play_for(self, turn: Turn, who: Character) -> None:
        demand_in_play(turn, who)
        reveal = turn.table.house.one_shot and not turn.actor.gm
        if reveal and (other := reveal_used_by(turn.table, who)):
            raise Refusal(
                Reason.LIMIT, f"{other.name} has used this scene's reveal. Wait for the next scene."
            )
        scene = turn.table.scene.id if reveal else None
        trait = Trait(id=turn.new_id(), name=self.name, revealed_in=scene)
        turn.insert(place_of(who) / "traits", trait)
        turn.say(f"{'reveals' if reveal else 'gains'} a trait: {self.name}", who)


class RemoveTrait(CharacterMove, frozen=True, kw_only=True):
    key = "lucky6.remove-trait"
    right = Right.CORRECTOR
    trait: str

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet_of(turn.table, who)
        gone = turn.remove(place_of(who) / "traits" / self.trait)
        turn.say(f"loses a trait: {gone['name']}", who)


class AddGear(CharacterMove, frozen=True, kw_only=True):
    key = "lucky6.add-gear"
    right = Right.OWNER
    name: Name

    def play_for(self, turn: Turn, who: Character) -> None:
        turn.insert(place_of(who) / "gear", Item(id=turn.new_id(), name=self.name))
        turn.say(f"now carries: {self.name}", who)


class RemoveGear(CharacterMove, frozen=True, kw_only=True):
    key = "lucky6.remove-gear"
    right = Right.OWNER
    gear: str

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet_of(turn.table, who)
        gone = turn.remove(place_of(who) / "gear" / self.gear)
        turn.say(f"no longer carries: {gone['name']}", who)
