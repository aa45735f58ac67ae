"""Long seeded games at a table of several games, each making up its own moves."""

from random import Random

from msgspec import structs

from rules.moves import RollMove
from rules.occasions import ChangeSetup, EndSession
from rules.refusal import Refusal
from rules.registry import GAMES
from rules.table import HouseRules
from tests.support.rules.cast import ADA, BEN, GM
from tests.support.rules.fortune.improviser import FortuneImproviser
from tests.support.rules.horror.improviser import HorrorImproviser
from tests.support.rules.karma.improviser import KarmaImproviser
from tests.support.rules.lucky6.improviser import Lucky6Improviser
from tests.support.rules.mixed import FORTUNE, HORROR, KARMA, LUCKY6, MIXES, MixedCampaign
from tests.support.rules.sequences import with_npcs

IMPROVISERS = {
    LUCKY6: Lucky6Improviser,
    HORROR: HorrorImproviser,
    FORTUNE: FortuneImproviser,
    KARMA: KarmaImproviser,
}


def _any_settings(kind, random):
    """Each switch on or off, and each number at its default or at 3."""

    def choices(default):
        return {bool: (False, True), int: (default, default, 3)}.get(type(default), [default])

    return {name: random.choice(choices(value)) for name, value in structs.asdict(kind()).items()}


class Evening:
    """One campaign's made-up play. With `switching`, the GM changes the mix now and then."""

    def __init__(self, mix, seed, *, switching=False):
        self.random = random = Random(f"{mix} {seed}")
        self.switching = switching
        self.made = set()
        chosen = {
            key: game.options(**_any_settings(game.options, random)) for key, game in GAMES.items()
        }
        house = _any_settings(HouseRules, random)
        self.campaign = with_npcs(MixedCampaign(*self._shuffled(mix), chosen=chosen, **house))
        if HORROR in mix:
            self.campaign[HORROR].give(xp=60, rerolls=3)
            if not switching:
                self.campaign[HORROR].start_fight(6, 4)  # a tie, which is rare by chance
        if KARMA in mix:
            self.campaign[KARMA].holding(karma=7, tenths=10, pot=2)

    def moves(self, attempts):
        """Yield each move that is not refused, with its entry's number and the state before it."""
        for _ in range(attempts):
            actor, move, dice = self.improvise()
            before = self.campaign.state
            try:
                entry = self.campaign.play_with(actor, move, dice)
            except Refusal:
                if actor.gm and isinstance(move, ChangeSetup | EndSession):
                    raise
            else:
                self.made.add(type(move))
                yield move, entry, before

    def dice(self, sides):
        return self.random.randint(1, sides)

    def improvise(self):
        """An actor, a move for them to attempt, and its dice."""
        campaign, random = self.campaign, self.random
        if self.switching and random.random() < 1 / 20:
            campaign.set_up(*self._shuffled(random.choice(MIXES)))
            return GM, ChangeSetup(), self.dice
        if random.random() < 1 / 80:
            return GM, EndSession(session="Session 1"), self.dice
        game = random.choice(list(campaign.options))
        improviser = IMPROVISERS[game](campaign[game], random.getrandbits(32))
        improviser.deck = self._deck(improviser, game)
        move = improviser.move()
        if isinstance(move, RollMove) and improviser.table.rolls and random.random() < 1 / 10:
            # Perhaps another game's.
            move = structs.replace(move, roll=random.choice(improviser.table.rolls).id)
        return improviser.actor(move), move, improviser.dice

    def _deck(self, improviser, game):
        """The game's own, or a part of it that would otherwise seldom be reached."""
        deck, luck = improviser.deck, self.random.random()
        if improviser.who.id in (ADA, BEN) and improviser.sheet is None and luck < 1 / 4:
            return [kind for kind in deck if kind.key == f"{game}.create"]
        unmade = [kind for kind in GAMES[game].moves if kind not in self.made]
        return unmade if unmade and luck < 1 / 2 else deck

    def _shuffled(self, mix):
        return self.random.sample(mix, len(mix))
