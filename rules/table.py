"""Everything that a move can read, frozen at one moment."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct, structs

from rules.audience import Actor
from rules.parts import Character, Part, Roll, Scene, Story
from rules.places import STORY, Kind, Place
from rules.refusal import Reason, Refusal

if TYPE_CHECKING:
    from rules.game import Game

P = TypeVar("P", bound=Part)


class HouseRules(Struct, frozen=True, kw_only=True):
    """The options that hold for every game in a campaign."""

    one_shot: bool = True
    players_correct: bool = False
    rewards_wait: bool = False


@dataclass(frozen=True)
class Table:
    """`games` are those switched on, the main one first; `last_entry` is the journal's."""

    games: tuple[Game, ...]
    house: HouseRules
    options: Mapping[str, Struct]
    parts: Mapping[Place, Part]
    last_entry: int = 0

    def part(self, place: Place, kind: type[P]) -> P:
        part = self.parts.get(place.root)
        if not isinstance(part, kind):
            raise Refusal(Reason.MISSING, f"There is no such {place.kind} at this table.")
        return part

    def with_part(self, place: Place, part: Part) -> Table:
        return replace(self, parts={**self.parts, place.root: part})

    @property
    def scene(self) -> Scene:
        return self.part(Place(Kind.SCENE, self.part(STORY, Story).scene), Scene)

    @property
    def characters(self) -> list[Character]:
        return [part for part in self.parts.values() if isinstance(part, Character)]

    @property
    def rolls(self) -> list[Roll]:
        """The rolls that still matter, oldest first."""
        rolls = (part for part in self.parts.values() if isinstance(part, Roll))
        return sorted((roll for roll in rolls if not roll.void), key=lambda roll: roll.id)

    def character(self, character: int) -> Character:
        return self.part(Place(Kind.CHARACTER, character), Character)

    def sheets(self, character: Character) -> list[tuple[Game, Part]]:
        places = ((game, character.sheet_place(game.key)) for game in self.games)
        return [(game, self.parts[place]) for game, place in places if place in self.parts]

    def game(self, key: str) -> Game:
        for game in self.games:
            if game.key == key:
                return game
        raise Refusal(Reason.MISSING, "That game is not switched on in this campaign.")

    def seen_by(self, viewer: Actor) -> Table:
        """The table without the rolls and notes that are kept from this viewer."""
        parts = ((place, _as_seen(part, viewer)) for place, part in self.parts.items())
        return replace(self, parts={place: part for place, part in parts if part is not None})


def roll_as_seen(roll: Roll, viewer: Actor) -> Roll | None:
    if roll.audience.includes(viewer):
        return roll
    return roll.veiled() if roll.witnesses.includes(viewer) else None


def _as_seen(part: Part, viewer: Actor) -> Part | None:
    if isinstance(part, Roll):
        return roll_as_seen(part, viewer)
    if isinstance(part, Character) and not (viewer.gm or part.seat == viewer.seat):
        return structs.replace(part, notes="")
    return part
