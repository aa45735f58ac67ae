"""The Night Ferry: a Lucky 6 one-shot, a scene and a half in."""

from typing import NamedTuple

from campaigns import services
from campaigns.models import Campaign, Seat
from rules.audience import Visibility
from rules.dice import ScriptedDice
from rules.lucky6.factors import on_offer
from rules.lucky6.harm import Harm
from rules.lucky6.luck import SpendLuck
from rules.lucky6.rolling import MakeRoll
from rules.lucky6.sheet import GAME, Options, Severity
from rules.lucky6.traits import AddGear, AddTrait, Create
from rules.places import Kind, Place
from rules.story import AddSceneTrait, EndScene
from rules.table import HouseRules
from rules.words import Reword
from table.playing import create_character, make_move
from table.store import Store


class Part(NamedTuple):
    name: str
    pronouns: str
    description: str
    traits: tuple[str, ...]
    gear: tuple[str, ...]


CAST = (
    Part(
        "Ines Calloway",
        "she/her",
        "Counted forty-one passengers aboard. She has since counted forty-two, twice.",
        ("harbour customs officer", "notices small things"),
        ("passenger list", "torch"),
    ),
    Part(
        "Teodor Brandt",
        "he/him",
        "Kept this ferry's engines for thirty years, and knows they should not sound like that.",
        ("retired ship's engineer", "bad knee"),
        ("pipe wrench",),
    ),
    Part(
        "Wren Adeyemi",
        "they/them",
        "Crossing to tape the seals on the far shore. The tape already has a voice on it.",
        ("wildlife sound recordist", "can't swim"),
        ("field recorder",),
    ),
)


class Player(NamedTuple):
    seat: Seat
    character: int

    def roll(
        self,
        question: str,
        faces: list[int],
        helps: tuple[str, ...] = (),
        hinders: tuple[str, ...] = (),
        visibility: Visibility = Visibility.EVERYONE,
    ) -> int:
        table = Store(Campaign.objects.get(pk=self.seat.campaign_id)).table
        offered = on_offer(table, table.character(self.character))
        picks = {name: pick for pick, name in offered.items()}
        move = MakeRoll(
            character=self.character,
            question=question,
            visibility=visibility,
            advantage=tuple(picks[name] for name in helps),
            disadvantage=tuple(picks[name] for name in hinders),
        )
        return make_move(self.seat, move, dice=ScriptedDice(faces)).number


def stage() -> Campaign:
    setup = services.Setup("The Night Ferry", HouseRules(), {GAME: Options(starting_luck=1)})
    gm = services.found_campaign(setup, None, demo=GAME)
    ines, teodor, wren = (_board(gm, number, part) for number, part in enumerate(CAST, start=1))
    services.start_session(gm)

    _set_scene(gm, 1, "The engines stop", "thick fog")
    ines.roll("Can I pick out the extra passenger?", [2, 6, 3], ("passenger list",), ("thick fog",))
    listening = wren.roll("Can I make out the voice?", [3, 2], ("field recorder",))
    make_move(wren.seat, SpendLuck(roll=listening))
    make_move(gm, EndScene(scene=1))

    _set_scene(gm, 2, "Down to the car deck", "ankle-deep water", "failing lights")
    teodor.roll("Do I get down the ladder in one piece?", [5, 2], hinders=("bad knee",))
    make_move(gm, Harm(character=teodor.character, severity=Severity.MEDIUM, name="Gashed shin"))
    make_move(gm, Harm(character=wren.character, severity=Severity.LIGHT, name="Shivering"))
    wren.roll("Is it my own voice on the tape?", [5], visibility=Visibility.GM)
    ines.roll(
        "Do the wet footprints lead to a car?",
        [1, 5, 4, 3],
        ("notices small things", "torch"),
        ("failing lights",),
    )
    return gm.campaign


def _board(gm: Seat, number: int, part: Part) -> Player:
    seat = services.join(gm.campaign, f"Player {number}")

    def create(character: int) -> Create:
        return Create(character=character, traits=part.traits[:1])

    who = create_character(seat, part.name, part.pronouns, [create]).pk
    description = Place(Kind.CHARACTER, who) / "description"
    make_move(seat, Reword(place=description, text=part.description, base=""))
    for trait in part.traits[1:]:
        make_move(gm, AddTrait(character=who, name=trait))
    for gear in part.gear:
        make_move(seat, AddGear(character=who, name=gear))
    return Player(seat, who)


def _set_scene(gm: Seat, scene: int, title: str, *traits: str) -> None:
    make_move(gm, Reword(place=Place(Kind.SCENE, scene) / "title", text=title, base=""))
    for trait in traits:
        make_move(gm, AddSceneTrait(name=trait))
