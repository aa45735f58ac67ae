"""The shared cast with Lucky 6 sheets, and short ways to make the commonest moves."""

from rules.lucky6.blows import combat_of
from rules.lucky6.combat import EndRound, StartCombat
from rules.lucky6.harm import Harm, Heal, Treat
from rules.lucky6.luck import AdjustLuck, Complicate, SpendLuck
from rules.lucky6.rolling import Amend, MakeRoll
from rules.lucky6.sheet import GAME, Options, Severity, place_of
from rules.lucky6.traits import AddTrait, Create, categories_needed
from rules.table import HouseRules
from tests.support.rules.cast import ADA, CHARACTERS, GM, PLAYER, Campaign

LIGHT, MEDIUM, HEAVY = Severity.LIGHT, Severity.MEDIUM, Severity.HEAVY

# Ada's first trait: the first id given out by the campaign's first entry.
NURSE = "trait:1-1"


def typed(count, words="thing"):
    return tuple(f"typed:{words} {number}" for number in range(count))


class Lucky6Campaign(Campaign):
    """Takes the house's options and the game's alike. The short moves are Ada's unless told."""

    def __init__(self, *, sheets=True, **options):
        house = {name: options.pop(name) for name in HouseRules.__struct_fields__ & options.keys()}
        super().__init__({GAME: Options(**options)}, HouseRules(**house))
        if sheets:
            needed = len(categories_needed(self.table))
            for who in CHARACTERS:
                traits = ("night nurse", "reads a room", "afraid of water")[:needed]
                self.play(GM, Create(character=who.id, traits=traits))

    def sheet(self, character=ADA):
        return self.parts[place_of(self.character(character))]

    def luck(self, character=ADA):
        return self.sheet(character).luck

    def slots(self, character=ADA):
        return {each.severity: each.name for each in self.sheet(character).afflictions}

    def roll(self, *dice, by=PLAYER, character=ADA, advantages=0, disadvantages=0, **arguments):
        """Factors that are given only by number are typed in."""
        picks = {
            "advantage": typed(advantages, "help"),
            "disadvantage": typed(disadvantages, "snag"),
        }
        return self.play(by, MakeRoll(character=character, **picks | arguments), dice)

    def spend(self, roll, by=PLAYER):
        return self.play(by, SpendLuck(roll=roll, spent=self.record(roll).spent))

    def complicate(self, roll):
        return self.play(GM, Complicate(roll=roll))

    def amend(self, roll, factor, role, dice=()):
        return self.play(GM, Amend(roll=roll, factor=factor, role=role), dice)

    def adjust_luck(self, amount, character=ADA):
        return self.play(GM, AdjustLuck(character=character, amount=amount))

    def harm(self, severity, name="", character=ADA):
        return self.play(GM, Harm(character=character, severity=severity, name=name))

    def put_out(self, character=ADA):
        self.harm(HEAVY, "crushed", character)
        return self.harm(HEAVY, "shot", character)

    def heal(self, severity, character=ADA):
        affliction = self.sheet(character).slot(severity).id
        return self.play(GM, Heal(character=character, affliction=affliction))

    def treat(self, severity, character=ADA):
        affliction = self.sheet(character).slot(severity).id
        return self.play(GM, Treat(character=character, affliction=affliction))

    @property
    def combat(self):
        return combat_of(self.table)

    def start_combat(self):
        return self.play(GM, StartCombat())

    def end_round(self):
        return self.play(GM, EndRound(round=self.combat.round))

    def affliction_pick(self, severity):
        return f"affliction:{self.sheet().slot(severity).id}"

    def new_trait_pick(self, name):
        self.play(GM, AddTrait(character=ADA, name=name))
        return f"trait:{self.sheet().traits[-1].id}"
