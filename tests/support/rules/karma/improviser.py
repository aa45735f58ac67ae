"""Makes up Karma moves."""

from rules.fields import CountField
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
from rules.karma.hero import Create
from rules.karma.pool import SIZES, TARGETS
from rules.karma.record import Ware
from rules.karma.rolling import MakeRoll
from rules.karma.sheet import GAME, LUCK_DICE, DieKind, Purse, TraitKind, Wish, details_at
from rules.karma.tables import NO_DIE, Trope
from rules.standing import Recall
from rules.story import EndAdventure, RemoveSceneTrait
from rules.trackers import AddTracker
from rules.undo import Undo
from tests.support.rules.cast import ADA, BEN, CARETAKER
from tests.support.rules.improviser import Improviser, deck_of
from tests.support.rules.karma.cast import KNACKS

SAVINGS = (Purse.TENTHS, Purse.DOWNTIME)
EXTRA_TURNS = {
    MakeRoll: 20,
    Undo: 10,
    buying.Buy: 9,
    rewards.RuleOnReward: 2,
    overruling.Amend: 2,
    overruling.SetDiscord: 1,
    overruling.RuleOnDie: 2,
    overruling.RuleOnCost: 1,
    purses.Award: 3,
    purses.SplitPot: 1,
    spending.BuyResource: 1,
    spending.Propose: 4,
    spending.Price: 3,
    spending.Take: 5,
    spending.RemoveDetail: 2,
    spending.NudgeTracker: 1,
    advancement.LowerTrope: 1,
    advancement.KeepTrope: 1,
    advancement.RaiseTrademark: 1,
    corrections.GiveTrademark: 1,
    traits.AddTrait: 2,
    traits.RemoveTrait: 1,
    AddTracker: 1,
    EndAdventure: 1,
    Recall: 1,
    RemoveSceneTrait: 1,
    CountField: 1,
}


class KarmaImproviser(Improviser):
    deck = deck_of(GAME, Create, EXTRA_TURNS)
    named_lists = ("dice", "resources", "trademarks", "skills", "hooks")

    def move(self):
        # These purses are seldom full, so a spend from them would seldom meet one by chance.
        if any(getattr(self.sheet, purse, 0) for purse in SAVINGS) and self._one_in(10):
            self.deck = (purses.SpendWithNote,)
        return super().move()

    def _arguments(self, kind, who, roll):
        pick, coin = self.random.choice, self._one_in(2)
        proposal = {"proposal": self._id(self._on_sheet("proposals"))}
        detail = {"detail": self._id(details_at(self.table))}
        trope = {"trope": pick(list(Trope))}
        trademark = {"trademark": self._id(self._on_sheet("trademarks"))}
        match kind:
            case buying.Buy:
                return roll | self._purchase()
            case rewards.RuleOnReward:
                return roll | {"approved": coin}
            case overruling.Amend:
                return roll | {"target": pick([None, *TARGETS]), "needed": pick([None, 1, 2, 4])}
            case overruling.SetDiscord:
                return roll | {"discord": coin}
            case overruling.RuleOnDie:
                return roll | {"die": self._id(getattr(self.roll, "pool", ())), "eliminated": coin}
            case overruling.RuleOnSuccesses:
                return roll | {"successes": pick([None, None, 0, 1, 6])}
            case overruling.RuleOnCost:
                return roll | {"costly": coin}
            case purses.Award:
                party = (self.who.id, *self.random.sample([ADA, BEN, CARETAKER], pick([0, 0, 1])))
                prize = purses.Prize.KARMA if coin else pick(list(purses.Prize))
                return {"characters": party, "prize": prize, "amount": pick([1, 3, 7])}
            case purses.Adjust:
                return who | {"purse": pick(list(Purse)), "amount": pick(["-99", "1", "9", "999"])}
            case purses.SpendWithNote:
                purse = pick(SAVINGS)
                return who | {"purse": purse, "amount": pick(["1", "0.1"]), "note": "lessons"}
            case purses.BuyKarma:
                return who
            case purses.SplitPot:
                pot = getattr(self.sheet, "pot", 0)
                return who | {"pot": pot, "downtime": self.random.randint(0, pot)}
            case hero.StepLuckDie:
                return who | {"to": pick(LUCK_DICE)}
            case hero.SetHero:
                return who | {"hero_factor": pick([1, 2, 3]), "luck_die": pick([None, *LUCK_DICE])}
            case hero.AddDie:
                return who | {"name": "diving", "kind": pick(list(DieKind)), "sides": pick(SIZES)}
            case hero.RemoveDie:
                return who | {"die": self._id(self._on_sheet("dice"))}
            case advancement.RaiseTrope:
                return who | trope | {"to": pick(SIZES[:3])}
            case advancement.LowerTrope:
                return who | trope
            case advancement.KeepTrope:
                return who
            case advancement.BuyTrademark | corrections.GiveTrademark:
                return who | {"name": pick(["whip", "hat", "grin"]), "sides": pick(SIZES[:2])}
            case advancement.RaiseTrademark:
                return who | trademark | {"to": pick(SIZES[1:3])}
            case corrections.SetTrope:
                return who | trope | {"sides": pick([NO_DIE, *SIZES])}
            case corrections.SetTrademark:
                return who | trademark | {"sides": pick([NO_DIE, *SIZES])}
            case traits.AddTrait:
                listed = TraitKind.SKILL if coin else pick(list(TraitKind))
                return who | {"kind": listed, "name": pick(["maps", "knots", "cards", "poise"])}
            case traits.RemoveTrait:
                held = [each for each in TraitKind if self._on_sheet(each.field)]
                listed = pick(held or list(TraitKind))
                return who | {"kind": listed, "trait": self._id(self._on_sheet(listed.field))}
            case spending.BuyResource:
                return who | {"words": "a van", "target": pick(list(TARGETS))}
            case spending.DropResource:
                return who | {"resource": self._id(self._on_sheet("resources"))}
            case spending.NudgeTracker:
                return who | {"tracker": self._id(self.table.trackers), "step": pick([-1, 1])}
            case spending.Propose if details_at(self.table) and coin:
                return who | detail
            case spending.Propose:
                return who | {"wish": pick([Wish.DETAIL] * 4 + list(Wish)), "words": "a rope"}
            case spending.Price:
                return who | proposal | {"price": pick([0, 1, 1, 4])}
            case spending.Drop:
                return who | proposal
            case spending.Take:
                prices = {each.id: each.price for each in self._on_sheet("proposals")}
                price = prices.get(proposal["proposal"]) or 0
                return who | proposal | {"price": price, "extra": int(self._one_in(6))}
            case spending.RemoveDetail:
                return detail
        if kind is Create:
            return who | {"knacks": KNACKS}
        return super()._arguments(kind, who, roll)

    def _purchase(self):
        """Mostly something that the roll can take."""
        offered = buying.offers(self.table, self.roll) if self.roll else []
        wares = [offer.ware for offer in offered if not self._one_in(6)] or list(Ware)
        return {"ware": self.random.choice(wares), "revision": getattr(self.roll, "revision", 0)}

    def _throw(self):
        pick = self.random.choice
        return super()._throw() | {
            "dice": tuple(die.id for die in self._on_sheet("dice") if not self._one_in(3)),
            "trope": pick([None, *Trope]),
            "trademark": pick(["", *(each.id for each in self._on_sheet("trademarks"))]),
            "skill": pick(["", *(each.id for each in self._on_sheet("skills"))]),
            "bonus": pick([(), (6,), (8, 12, 12)]),
            "bought": pick([0, 0, 0, 1, 2]),
            "target": pick(list(TARGETS)),
            "needed": pick([1, 1, 1, 2]),
            "discord": self._one_in(2),
            "damage": self._one_in(12),
        }
