"""The lists of words on a sheet: hooks, conditions, skills, special effects and stuff."""

from rules.karma.sheet import TraitKind, place_of, sheet_of
from rules.karma.tables import die_label
from rules.moves import CharacterMove, Right
from rules.parts import Character, Item, Name
from rules.refusal import Reason, Refusal
from rules.turn import Turn


class AddTrait(CharacterMove, frozen=True, kw_only=True):
    """Add to one of the lists. Only a correction adds more skills than Brains allows."""

    key = "karma.add-trait"
    right = Right.OWNER
    kind: TraitKind
    name: Name

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet, kind = sheet_of(turn.table, who), self.kind
        if any(each.name.casefold() == self.name.casefold() for each in sheet.traits(kind)):
            raise Refusal(Reason.NO_EFFECT, f"{who.name} has “{self.name}” already.")
        beyond = kind is TraitKind.SKILL and not sheet.skills_left
        if beyond and not (turn.actor.gm or turn.table.house.players_correct):
            raise Refusal(
                Reason.LIMIT,
                f"With {die_label(sheet.tropes.brains)} in Brains, {who.name} can have "
                f"{sheet.most_skills} skills.",
            )
        turn.insert(place_of(who) / kind.field, Item(id=turn.new_id(), name=self.name))
        turn.say(f"gains a {kind.noun}{', as a correction' if beyond else ''}: {self.name}", who)


class RemoveTrait(CharacterMove, frozen=True, kw_only=True):
    key = "karma.remove-trait"
    right = Right.OWNER
    kind: TraitKind
    trait: str

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet_of(turn.table, who)
        gone = turn.remove(place_of(who) / self.kind.field / self.trait)
        turn.say(f"loses a {self.kind.noun}: {gone['name']}", who)
