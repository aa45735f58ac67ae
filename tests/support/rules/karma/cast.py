"""The shared cast with Karma sheets, and short ways to make the commonest moves."""

from rules.changes import Add
from rules.karma.advancement import LowerTrope
from rules.karma.buying import Buy, offers
from rules.karma.corrections import GiveTrademark, SetTrope
from rules.karma.hero import Create, Knack, SetHero
from rules.karma.purses import Adjust
from rules.karma.record import Ware
from rules.karma.rolling import MakeRoll
from rules.karma.sheet import GAME, DieKind, Options, Purse, TraitKind, Wish, details_at, place_of
from rules.karma.spending import BuyResource, Price, Propose, Take
from rules.karma.tables import Trope
from rules.karma.traits import AddTrait
from rules.table import HouseRules
from rules.trackers import AddTracker
from tests.support.rules.cast import ADA, BEN, CARETAKER, GM, PLAYER, Campaign

STORY_LUCK, KARMA, TENTHS, DOWNTIME, POT = Purse
BRAINS, COMBAT, HEROICS, *_ = Trope
PROTECTION, SUCCESS, LUCKY_SUCCESSES, CLEANING, LUCKY_CLEANING = Ware

KNACKS = (Knack("pilot", DieKind.TROPE, 8), Knack("lucky coin", DieKind.TRADEMARK, 12))
# The d20, then the Luck Die: everyone starts with a d6 and 3 Story Luck.
CREATION_DICE = (10, 3)


class KarmaCampaign(Campaign):
    """Takes the house's options and the game's alike. The short moves are Ada's unless told."""

    def __init__(self, *, sheets=(ADA, BEN, CARETAKER), **options):
        house = {name: options.pop(name) for name in HouseRules.__struct_fields__ & options.keys()}
        super().__init__({GAME: Options(**options)}, HouseRules(**{"one_shot": False} | house))
        for who in sheets:
            self.play(GM, Create(character=who, knacks=KNACKS), CREATION_DICE)

    def sheet(self, character=ADA):
        return self.parts[place_of(self.character(character))]

    def karma(self, character=ADA):
        return self.sheet(character).karma

    def luck(self, character=ADA):
        return self.sheet(character).story_luck

    @property
    def details(self):
        return [detail.words for detail in details_at(self.table)]

    def history(self, entry, character=ADA):
        """Each change that an entry made to a character's counters, with its reason."""
        return [
            (change.place.path[-1], change.amount, change.why)
            for change in self.journal[entry].changes
            if isinstance(change, Add) and change.place.character == character
        ]

    def holding(self, character=ADA, **purses):
        """Bring each purse to exactly this much, in its own unit."""
        for name, amount in purses.items():
            purse = Purse(name)
            if step := amount - self.sheet(character).held(purse):
                typed = f"{'-' if step < 0 else ''}{purse.figure(abs(step))}"
                self.play(GM, Adjust(character=character, purse=purse, amount=typed))
        return self

    def set_hero(self, character=ADA, **numbers):
        return self.play(GM, SetHero(character=character, **numbers))

    def trademark(self, name="whip", sides=6, character=ADA):
        self.play(GM, GiveTrademark(character=character, name=name, sides=sides))
        return self.sheet(character).trademarks[-1].id

    def trait(self, name="fencing", kind=TraitKind.SKILL, by=PLAYER, character=ADA):
        self.play(by, AddTrait(character=character, kind=kind, name=name))
        return self.sheet(character).traits(kind)[-1].id

    def lower(self, trope=Trope.COMBAT, by=PLAYER):
        return self.play(by, LowerTrope(character=ADA, trope=trope))

    def roll(self, *pool, discord=None, by=PLAYER, character=ADA, **arguments):
        """Throw these faces, with as many bonus d6s as it takes. `discord` is that die's face."""
        others = arguments.get("bought", 0) + len(arguments.get("dice", ()))
        others += len(arguments.keys() & {"trope", "trademark"})
        bonus = (6,) * (len(pool) - self.sheet(character).hero_dice - others)
        throw = MakeRoll(character=character, discord=bool(discord), **{"bonus": bonus} | arguments)
        return self.play(by, throw, [*pool, discord] if discord else pool)

    def gist(self, roll):
        return self.record(roll).gist

    def offers(self, roll):
        return {offer.ware: offer.price for offer in offers(self.table, self.record(roll))}

    def buy(self, roll, ware, *dice, by=PLAYER):
        return self.play(by, Buy(roll=roll, ware=ware, revision=self.record(roll).revision), dice)

    def propose(self, wish=Wish.COINCIDENCE, words="a passing cab", character=ADA, **arguments):
        self.play(GM, Propose(character=character, wish=wish, words=words, **arguments))
        return self.sheet(character).proposals[-1].id

    def price(self, proposal, price, character=ADA):
        return self.play(GM, Price(character=character, proposal=proposal, price=price))

    def priced(self, price, *wish, character=ADA, **arguments):
        proposal = self.propose(*wish, character=character, **arguments)
        self.price(proposal, price, character)
        return proposal

    def take(self, proposal, price, by=PLAYER, character=ADA, **arguments):
        return self.play(by, Take(character=character, proposal=proposal, price=price, **arguments))

    def detail(self, words="a loose plank"):
        """A detail in the scene, which the GM gives for nothing."""
        self.take(self.priced(0, Wish.DETAIL, words), 0)
        return details_at(self.table)[-1].id

    def resource(self, words="a van", target=4):
        self.play(PLAYER, BuyResource(character=ADA, words=words, target=target))
        return self.sheet().resources[-1].id

    def clock(self, value=3, **arguments):
        self.play(GM, AddTracker(name="Alarm", value=value, **arguments))
        return self.table.trackers[-1].id


def set_trope(campaign, trope, sides):
    return campaign.play(GM, SetTrope(character=ADA, trope=trope, sides=sides))
