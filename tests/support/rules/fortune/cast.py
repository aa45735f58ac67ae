"""The shared cast with Fortune sheets, and short ways to make the commonest moves."""

from rules.fortune.rolling import Amend, MakeRoll
from rules.fortune.sheet import GAME, Options, Origin, place_of
from rules.fortune.starting import Assign, Create, GrantHundred, ThrowHundred
from rules.fortune.tuning import Link, SetLevel
from rules.occasions import EndSession
from rules.rolls import RevealRoll
from rules.table import HouseRules
from tests.support.rules.cast import ADA, BEN, CARETAKER, GM, PLAYER, Campaign
from tests.support.rules.fortune.printed import FACE_OF

# It fits any set of three dice, and fails at neutral luck.
NO_TRIPLE = (1, 2, 4)


class FortuneCampaign(Campaign):
    """Takes the house's options and the game's alike. The short moves are Ada's unless told."""

    def __init__(self, *, sheets=(ADA, BEN, CARETAKER), **options):
        house = {name: options.pop(name) for name in HouseRules.__struct_fields__ & options.keys()}
        super().__init__({GAME: Options(**options)}, HouseRules(**house))
        for who in sheets:
            self.play(GM, Create(character=who))

    def sheet(self, character=ADA):
        return self.parts[place_of(self.character(character))]

    def level(self, character=ADA):
        return self.sheet(character).level

    def assign(self, nature=None, character=ADA, **luck):
        return self.play(GM, Assign(character=character, nature=nature, **luck))

    def throw_hundred(self, face, character=ADA):
        self.play(GM, GrantHundred(character=character))
        return self.play(GM, ThrowHundred(character=character), [face])

    def come_by(self, nature, origin, character=ADA):
        """A nature, from the d100 or assigned."""
        if origin is Origin.ROLLED:
            return self.throw_hundred(FACE_OF[nature], character)
        return self.assign(nature, character)

    def set_level(self, level, character=ADA):
        return self.play(GM, SetLevel(character=character, level=level))

    def link(self, other=None, character=ADA, by=GM, **arguments):
        return self.play(by, Link(character=character, other=other, **arguments))

    def roll(self, *dice, character=ADA, by=None, **arguments):
        """Ada's player rolls for her, and the GM for anybody else."""
        actor = by or (PLAYER if character == ADA else GM)
        return self.play(actor, MakeRoll(character=character, **arguments), dice)

    def rolled(self, *dice, **arguments):
        return self.record(self.roll(*dice, **arguments))

    def levels_after(self, *throws):
        """Ada's level after each of these rolls."""
        levels = []
        for dice in throws:
            self.roll(*dice)
            levels.append(self.level())
        return levels

    def wind(self, character=ADA):
        """The level and the dice that a roll would have now."""
        trial = self.fork()
        record = trial.record(trial.play_with(GM, MakeRoll(character=character), lambda sides: 1))
        return record.wind.level, record.wind.sides

    def forecast(self, character=ADA, **arguments):
        roll = MakeRoll(character=character, **arguments)
        return roll.forecast(self.table, self.character(character))

    def amend(self, roll, **arguments):
        return self.play(GM, Amend(roll=roll, **arguments))

    def reveal(self, roll, *dice):
        return self.play(GM, RevealRoll(roll=roll), dice)

    def end_session(self):
        return self.play(GM, EndSession(session="Session 1"))
