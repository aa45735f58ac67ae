"""The shared cast with Horror sheets, and short ways to make the commonest moves."""

from rules.horror.changing import AmendModifier, Reroll
from rules.horror.combat import NextTurn, StartFight, name_of, turn_on_show
from rules.horror.corrections import AdjustPurse, Purse
from rules.horror.creation import Concept, Create
from rules.horror.episodes import GiveEpisode
from rules.horror.equipment import AddEquipment
from rules.horror.gauges import Track
from rules.horror.harm import AdjustTrack
from rules.horror.order import acting, fight_of
from rules.horror.rolling import MakeTest
from rules.horror.sheet import GAME, Attribute, Bearing, Options, place_of
from rules.rolls import CloseRoll
from rules.table import HouseRules
from tests.support.rules.cast import ADA, BEN, CARETAKER, GM, PLAYER, Campaign

CLASS, BRAINS, BRAWN, REFLEX, NERVE = Attribute
OCCUPATION, HOBBY, EQUIPMENT, WEAKNESS, TERROR = Bearing
WOUNDS, SANITY = Track
SHAKING, FATIGUE, REELING, RIGID, CATATONIA, VIOLENCE = range(1, 7)

# Class, Brains, Brawn and Reflex. Ada has Nerve 2, 3 Wounds and 2 Sanity.
SCORES = {ADA: (4, 2, 3, 1), BEN: (1, 2, 4, 3), CARETAKER: (2, 4, 3, 1)}
ASPECTS = {OCCUPATION: "nurse", HOBBY: "caving", WEAKNESS: "a stiff hip", TERROR: "moths"}


def concept(scores=SCORES[ADA], aspects=ASPECTS):
    return Concept(dict(zip(Attribute, scores, strict=False)), aspects)


class HorrorCampaign(Campaign):
    """Takes the house's options and the game's alike. The short moves are Ada's unless told."""

    def __init__(self, *, sheets=tuple(SCORES), **options):
        house = {name: options.pop(name) for name in HouseRules.__struct_fields__ & options.keys()}
        super().__init__({GAME: Options(**options)}, HouseRules(**house))
        for who in sheets:
            self.play(GM, Create(character=who, concept=concept(SCORES[who])))

    def sheet(self, character=ADA):
        return self.parts[place_of(self.character(character))]

    def wounds(self, character=ADA):
        return self.sheet(character).wounds.left

    def sanity(self, character=ADA):
        return self.sheet(character).sanity.left

    def episodes(self, character=ADA):
        return [episode.face for episode in self.sheet(character).episodes]

    def aspect(self, kind):
        return next(each.id for each in self.sheet().aspects if each.kind is kind)

    def roll(self, attribute, *dice, by=PLAYER, character=ADA, **arguments):
        return self.play(by, MakeTest(character=character, attribute=attribute, **arguments), dice)

    def total(self, attribute, *dice, **arguments):
        return self.record(self.roll(attribute, *dice, **arguments)).total

    def forecast(self, attribute, character=ADA, **arguments):
        test = MakeTest(character=character, attribute=attribute, **arguments)
        return test.forecast(self.table, self.character(character))

    def fright(self, **arguments):
        """Fail a Nerve test by one, and shake. Its number is its episode's and question's id."""
        return self.roll(NERVE, 4, SHAKING, **arguments)

    def amend(self, roll, kind, applies=True, dice=()):
        return self.play(GM, AmendModifier(roll=roll, kind=kind, applies=applies), dice)

    def reroll(self, roll, *dice):
        return self.play(PLAYER, Reroll(roll=roll), dice)

    def keep(self, roll, *dice):
        return self.play(PLAYER, CloseRoll(roll=roll), dice)

    def adjust(self, track, amount, character=ADA):
        return self.play(GM, AdjustTrack(character=character, track=track, amount=amount))

    def give(self, *, xp=0, rerolls=0):
        for purse, amount in ((Purse.XP, xp), (Purse.REROLLS, rerolls)):
            if amount:
                self.play(GM, AdjustPurse(character=ADA, purse=purse, amount=amount))

    def give_episode(self, face, character=ADA):
        minutes = [2] if face >= CATATONIA else []
        self.play(GM, GiveEpisode(character=character, face=face), minutes)
        return self.sheet(character).episodes[-1].id

    def give_item(self, name="axe", *, weapon=False, character=ADA):
        self.play(GM, AddEquipment(character=character, name=name, weapon=weapon))
        return self.sheet(character).equipment[-1].id

    @property
    def fight(self):
        return fight_of(self.table)

    @property
    def order(self):
        return [name_of(self.table, slot) for slot in self.fight.order]

    @property
    def acting(self):
        return name_of(self.table, acting(self.table))

    def start_fight(self, *dice):
        """Throw initiative for Ada, Ben and the caretaker, as far as the dice go."""
        self.play(GM, StartFight())
        party = zip(SCORES, dice, strict=False)
        return [self.answer(face, by=GM, character=who) for who, face in party]

    def next_turn(self, by=GM, dice=()):
        return self.play(by, NextTurn(round=self.fight.round, after=turn_on_show(self.table)), dice)
