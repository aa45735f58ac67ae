"""For each Karma move: set the stage in a campaign, and give arguments that then work for Ada."""

from rules.karma import (
    advancement,
    buying,
    corrections,
    hero,
    overruling,
    purses,
    rewards,
    spending,
    traits,
)
from rules.karma.rolling import MakeRoll
from rules.karma.sheet import TraitKind, Wish
from rules.karma.tables import Trope
from tests.support.rules.cast import ADA
from tests.support.rules.karma.cast import CLEANING, DOWNTIME, KARMA, PROTECTION, KarmaCampaign

HERS = {"character": ADA}


def hers(**arguments):
    return lambda it: HERS | arguments


def with_spares(**arguments):
    """A roll that has paid 1 Karma, and would pay none with a success fewer."""
    return lambda it: {"roll": it.roll(6, 5, 5, 4, 4)} | arguments


def cleaned(it):
    roll = it.roll(6, 1, 1)
    it.buy(roll, CLEANING)
    return roll


def proposed(**arguments):
    return lambda it: HERS | {"proposal": it.priced(2, Wish.DETAIL)} | arguments


def asked_to_lower(it):
    it.lower()
    return HERS


GM_MOVES = {
    rewards.RuleOnReward: with_spares(approved=False),
    overruling.Amend: with_spares(target=6),
    overruling.SetDiscord: lambda it: {"roll": it.roll(6, 4, 4, target=4), "discord": True},
    overruling.RuleOnDie: with_spares(die="1", eliminated=True),
    overruling.RuleOnSuccesses: with_spares(successes=5),
    overruling.RuleOnCost: lambda it: {"roll": cleaned(it), "costly": False},
    purses.Award: lambda it: {"characters": (ADA,), "prize": purses.Prize.TEAM_PLAYER},
    spending.Price: proposed(price=3),
    spending.RemoveDetail: lambda it: {"detail": it.detail()},
}
OWNER_MOVES = {
    MakeRoll: hers(bought=2, target=4),
    buying.Buy: lambda it: {"roll": it.roll(6, 5, discord=5), "ware": PROTECTION},
    purses.SpendWithNote: hers(purse=DOWNTIME, amount="2", note="a holiday"),
    purses.BuyKarma: hers(),
    purses.SplitPot: hers(pot=3, downtime=1),
    hero.StepLuckDie: hers(to=8),
    hero.AddDie: hers(name="sharp eyes"),
    hero.RemoveDie: lambda it: HERS | {"die": it.sheet().dice[0].id},
    advancement.RaiseTrope: hers(trope=Trope.COMBAT, to=6),
    advancement.LowerTrope: hers(trope=Trope.COMBAT),
    advancement.KeepTrope: asked_to_lower,
    advancement.BuyTrademark: hers(name="whip", sides=4),
    advancement.RaiseTrademark: lambda it: HERS | {"trademark": it.trademark(sides=4), "to": 6},
    traits.AddTrait: hers(kind=TraitKind.HOOK, name="never leaves a friend"),
    traits.RemoveTrait: lambda it: HERS | {"kind": TraitKind.SKILL, "trait": it.trait()},
    spending.BuyResource: hers(words="a van", target=5),
    spending.DropResource: lambda it: HERS | {"resource": it.resource()},
    spending.NudgeTracker: lambda it: HERS | {"tracker": it.clock(), "step": -1},
    spending.Propose: hers(wish=Wish.SHORTCUT, words="the back stairs"),
    spending.Drop: proposed(),
    spending.Take: proposed(price=2),
}
CORRECTIONS = {
    purses.Adjust: hers(purse=KARMA, amount="-99"),
    hero.SetHero: hers(hero_factor=3, luck_die=4),
    corrections.SetTrope: hers(trope=Trope.BRAINS, sides=12),
    corrections.SetTrademark: lambda it: HERS | {"trademark": it.trademark(), "sides": 0},
    corrections.GiveTrademark: hers(name="whip", sides=12),
}
STAGINGS = GM_MOVES | OWNER_MOVES | CORRECTIONS


def staged(kind, **options):
    campaign = KarmaCampaign(**options).holding(karma=5, tenths=10, downtime=2, pot=3)
    return campaign, kind(**STAGINGS[kind](campaign))
