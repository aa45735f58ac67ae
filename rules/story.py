"""Moves for scenes: their traits, and ending a scene or an adventure."""

from msgspec import Struct, structs

from rules.audience import EVERYONE, Actor
from rules.ids import CharacterId
from rules.moves import Move, play
from rules.npcs import clear_stage
from rules.parts import Item, Label, Name, Scene
from rules.places import STORY, Kind, Place
from rules.refusal import Reason, Refusal
from rules.requests import lapse
from rules.rolls import end_round, waiting_blind
from rules.table import Table
from rules.turn import Line, Turn
from rules.waiting import Waiting, waiting_for_gm


class AddSceneTrait(Move, frozen=True, kw_only=True):
    key = "add-scene-trait"
    name: Name

    def play(self, turn: Turn) -> None:
        turn.insert(turn.table.scene.place / "traits", Item(id=turn.new_id(), name=self.name))
        turn.say(f"The scene gains a trait: {self.name}")


class RemoveSceneTrait(Move, frozen=True, kw_only=True):
    key = "remove-scene-trait"
    trait: str

    def play(self, turn: Turn) -> None:
        gone = turn.remove(turn.table.scene.place / "traits" / self.trait)
        turn.say(f"The scene loses a trait: {gone['name']}")


class EndScene(Move, frozen=True, kw_only=True):
    """End the scene. `scene` is the id that the GM saw, so a stale page can't end the next one.

    With `clear`, the NPCs leave the stage, except for those in `stay`.
    """

    key = "end-scene"
    scene: int
    clear: bool = False
    stay: tuple[CharacterId, ...] = ()

    def play(self, turn: Turn) -> None:
        scene = turn.table.scene
        if scene.id != self.scene:
            raise Refusal(Reason.OUTDATED, "That scene is no longer the one being played.")
        self._end(turn, scene)

    def _end(self, turn: Turn, scene: Scene) -> None:
        turn.say(f"Scene {scene.number} ends" + (f": {scene.title}" if scene.title else ""))
        _wind_up_scene(turn)
        self._go_on(turn, adventure=scene.adventure, number=scene.number + 1)

    def _go_on(self, turn: Turn, *, adventure: int, number: int) -> None:
        if self.clear:
            clear_stage(turn, self.stay)
        _open_scene(turn, adventure=adventure, number=number)


class EndAdventure(EndScene, frozen=True, kw_only=True):
    key = "end-adventure"

    def _end(self, turn: Turn, scene: Scene) -> None:
        if waiting_blind(turn.table):
            raise Refusal(Reason.IN_THE_WAY, "Reveal or discard the waiting blind rolls first.")
        turn.recount(f"Adventure {scene.adventure} ends")
        _wind_up_scene(turn)
        for game in turn.table.games:
            game.adventure_ends(turn)
        self._go_on(turn, adventure=scene.adventure + 1, number=1)


def _wind_up_scene(turn: Turn) -> None:
    end_round(turn)
    for game in turn.table.games:
        game.combat_ends(turn)
    lapse(turn)
    for game in turn.table.games:
        game.scene_ends(turn)


def _open_scene(turn: Turn, *, adventure: int, number: int) -> None:
    place = Place(Kind.SCENE, turn.table.scene.id + 1)
    # After an undone ending the next scene exists already, and may have been given a title.
    scene = turn.table.parts.get(place, Scene(id=place.id))
    turn.begin(place, structs.replace(scene, adventure=adventure, number=number))
    turn.set(STORY / "scene", place.id)


class SetScene(Move, frozen=True, kw_only=True):
    """Set up a prepared scene, after playing `ending` if given. `arrivals` add its NPCs.

    `without` names the traits to remove first: those of the scene that this one replaces.
    """

    key = "set-scene"
    title: Label
    traits: tuple[Name, ...] = ()
    arrivals: tuple[Move, ...] = ()
    ending: EndScene | None = None
    without: tuple[Name, ...] = ()

    def play(self, turn: Turn) -> None:
        if self.ending:
            self.ending.play(turn)
        scene = turn.table.scene
        turn.say("The scene is set" + (f": {self.title}" if self.title else ""))
        turn.set(scene.place / "title", self.title or scene.title)
        for trait in scene.traits:
            if trait.name in self.without and trait.name not in self.traits:
                RemoveSceneTrait(trait=trait.id).play(turn)
        for name in self.traits:
            if all(trait.name != name for trait in turn.table.scene.traits):
                AddSceneTrait(name=name).play(turn)
        for arrival in self.arrivals:
            arrival.play(turn)
        turn.audience = EVERYONE


class Preview(Struct, frozen=True):
    """What ending the scene or adventure would do, or why it can't be done yet."""

    lines: tuple[Line, ...] = ()
    rolls_closed: int = 0
    lapses: tuple[Waiting, ...] = ()
    obstacle: str = ""


def preview(table: Table, ending: EndScene, gm: Actor) -> Preview:
    try:
        outcome = play(table, ending, gm, lambda sides: 1)
        other = play(table, ending, gm, lambda sides: sides) if outcome.falls else outcome
    except Refusal as refusal:
        return Preview(obstacle=str(refusal))
    either_way = set(other.lines)
    still_waiting = {item.id for item in waiting_for_gm(outcome.table)}
    return Preview(
        # Skip the first line, which only announces the ending. Also skip lines that differ between
        # the lowest and the highest dice, since they depend on a future throw.
        lines=tuple(line for line in outcome.lines[1:] if not line.die and line in either_way),
        rolls_closed=sum(roll.open and not roll.practice for roll in table.rolls),
        lapses=tuple(item for item in waiting_for_gm(table) if item.id not in still_waiting),
    )
