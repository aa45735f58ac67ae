"""A campaign of several games, which can be switched off and on."""

from itertools import combinations

from rules.fortune import starting
from rules.horror import creation
from rules.karma import hero
from rules.lucky6 import traits
from rules.occasions import ChangeSetup, EndSession
from rules.registry import GAMES
from rules.table import HouseRules
from tests.support.rules.cast import ADA, BEN, GM, Campaign
from tests.support.rules.fortune.cast import FortuneCampaign
from tests.support.rules.horror.cast import SCORES, HorrorCampaign, concept
from tests.support.rules.karma.cast import CREATION_DICE, KNACKS, KarmaCampaign
from tests.support.rules.lucky6.cast import Lucky6Campaign

LUCKY6, HORROR, FORTUNE, KARMA = GAMES
MIXES = [mix for size in range(1, len(GAMES) + 1) for mix in combinations(GAMES, size)]
CASTS = {
    LUCKY6: Lucky6Campaign,
    HORROR: HorrorCampaign,
    FORTUNE: FortuneCampaign,
    KARMA: KarmaCampaign,
}


class MixedCampaign(Campaign):
    """`campaign[HORROR]` has Horror's short moves. `chosen` holds options, of any game, by key."""

    def __init__(self, *games, sheets=(ADA, BEN), chosen=None, **house):
        self.chosen = {key: game.options() for key, game in GAMES.items()} | (chosen or {})
        super().__init__({key: self.chosen[key] for key in games}, HouseRules(**house))
        self.parts |= {game.place: game.shared() for game in GAMES.values()}
        for game in games:
            for character in sheets:
                self.create(game, character)

    def __getitem__(self, game):
        return self.through(CASTS[game], game)

    @property
    def combats(self):
        return [game.key for game in self.table.in_combat]

    def roll_in(self, game, character=ADA, by=GM, **arguments):
        """A plain roll in any game, with every die showing 4."""
        throw = GAMES[game].main_roll(character=character, **arguments)
        return self.play_with(by, throw, lambda sides: 4)

    def create(self, game, character=ADA):
        if game == KARMA:
            return self.play(GM, hero.Create(character=character, knacks=KNACKS), CREATION_DICE)
        if game == HORROR:
            move = creation.Create(character=character, concept=concept(SCORES[character]))
        elif game == LUCKY6:
            needed = len(traits.categories_needed(self.table))
            move = traits.Create(character=character, traits=("night nurse",) * needed)
        else:
            move = starting.Create(character=character)
        return self.play(GM, move)

    def set_up(self, *games):
        """Change the settings, as comes just before the move that tells the games of it."""
        self.options = {key: self.chosen[key] for key in games}

    def switch_to(self, *games, dice=()):
        switched_on = tuple(game for game in games if game not in self.options)
        self.set_up(*games)
        return self.play(GM, ChangeSetup(switched_on=switched_on), dice)

    def end_session(self):
        return self.play(GM, EndSession(session="Session 1"))

    def parts_of(self, game):
        """Its sheets, and what it keeps for the whole table."""
        return {place: part for place, part in self.parts.items() if place.game == game}
