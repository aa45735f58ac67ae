"""The Night Mail: a campaign of Karma, half-way through a robbery."""

from typing import NamedTuple

from campaigns import services, sessions
from campaigns.models import Campaign, Seat
from rules.board import Shape
from rules.dice import ScriptedDice
from rules.karma.hero import Create, Knack
from rules.karma.purses import Award, Prize
from rules.karma.rolling import MakeRoll
from rules.karma.sheet import GAME, DieKind, Options, Wish, sheet_of
from rules.karma.spending import Propose
from rules.story import EndScene
from rules.table import HouseRules
from rules.trackers import AddTracker
from table.playing import make_move
from toughluck.demo.staging import Person, Player, seat_player, set_scene, table_of


class Part(NamedTuple):
    person: Person
    trope: tuple[str, int]
    trademark: tuple[str, int]
    faces: tuple[int, int]  # the d20, then the Luck Die


CAST = (
    Part(
        Person("Cosima Bell", "she/her", "Has robbed this train before, and liked the soup."),
        ("gentlewoman thief", 8),
        ("silk ladder", 6),
        (12, 4),
    ),
    Part(
        Person("Jory Tull", "he/him", "Drove the Night Mail for nine years. Kept a key."),
        ("sacked railwayman", 8),
        ("the big spanner", 10),
        (20, 3),
    ),
    Part(
        Person("Nell Okafor", "she/her", "Travelling as a bishop's widow, for the third time."),
        ("confidence artist", 10),
        ("mourning veil", 4),
        (7, 5),
    ),
)


def stage() -> Campaign:
    options = Options(starting_tenths=10)
    setup = services.Setup("The Night Mail", HouseRules(one_shot=False), {GAME: options})
    gm = services.found_campaign(setup, None, demo=GAME)
    cosima, jory, nell = (_arrive(gm, number, part) for number, part in enumerate(CAST, start=1))
    party = (cosima.character, jory.character, nell.character)
    make_move(gm, AddTracker(name="The guard's suspicion", value=2))
    border = AddTracker(name="Miles to the border", high=40, value=25, shape=Shape.BAR, locked=True)
    make_move(gm, border)
    sessions.start(gm)

    set_scene(gm, "The dining car")
    _roll(nell, "Does the banker talk?", 5, 9, 2)
    make_move(gm, Award(characters=(nell.character,), prize=Prize.ROLE_PLAYING, reason="the sob"))
    make_move(gm, EndScene(scene=1))

    set_scene(gm, "On the roof")
    make_move(gm, Award(characters=party, amount=2, reason="a plan with a ladder in it"))
    _roll(jory, "Does the hatch give?", 6, 5, 5, 5, needed=2)
    make_move(
        nell.seat,
        Propose(character=nell.character, wish=Wish.COINCIDENCE, words="a tunnel, right now"),
    )
    return gm.campaign


def _arrive(gm: Seat, number: int, part: Part) -> Player:
    dice = {DieKind.TROPE: part.trope, DieKind.TRADEMARK: part.trademark}
    knacks = tuple(Knack(name, kind, sides) for kind, (name, sides) in dice.items())

    def create(who: int) -> Create:
        return Create(character=who, knacks=knacks)

    return seat_player(gm, number, part.person, create, ScriptedDice(part.faces))


def _roll(player: Player, question: str, *faces: int, needed: int = 1) -> None:
    """The hero die and both named dice. A fourth face is the Discord Die's."""
    table = table_of(player.seat)
    dice = tuple(die.id for die in sheet_of(table, table.character(player.character)).dice)
    move = MakeRoll(
        character=player.character,
        question=question,
        dice=dice,
        needed=needed,
        discord=len(faces) > 3,
    )
    make_move(player.seat, move, dice=ScriptedDice(faces))
