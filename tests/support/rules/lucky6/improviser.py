"""Makes up Lucky 6 moves."""

from rules.lucky6 import combat, harm, luck, rolling, traits
from rules.lucky6.factors import Role, on_offer
from rules.lucky6.pool import Scale
from rules.lucky6.sheet import GAME, Severity
from rules.lucky6.weapons import Level, Weapon
from rules.parts import COUNTER_CEILING
from rules.story import RemoveSceneTrait
from rules.undo import Undo
from tests.support.rules.improviser import Improviser, deck_of

EXTRA_TURNS = {
    rolling.MakeRoll: 9,
    Undo: 7,
    harm.Harm: 6,
    rolling.Amend: 3,
    luck.SpendLuck: 4,
    luck.RuleOnReward: 2,
    harm.BringBack: 2,
    combat.StartCombat: 1,
    combat.Declare: 1,
    traits.RemoveGear: 1,
    RemoveSceneTrait: 1,
}


class Lucky6Improviser(Improviser):
    deck = deck_of(GAME, traits.Create, EXTRA_TURNS)
    named_lists = ("traits", "gear", "afflictions")

    def _arguments(self, kind, who, roll):
        pick = self.random.choice
        in_roll = self.roll.factors if self.roll else ()
        match kind:
            case rolling.Amend:
                factor = pick([self._id(in_roll), pick(self._picks())])
                return roll | {"factor": factor, "role": pick([None, *Role])}
            case luck.SpendLuck:
                return roll | {"spent": self.roll.spent if self.roll and not self._one_in(9) else 0}
            case luck.Complicate | luck.LetGo:
                return roll
            case luck.RuleOnReward:
                earners = [factor for factor in in_roll if factor.hinders] or in_roll
                return roll | {"factor": self._id(earners), "approved": self._one_in(3)}
            case luck.AdjustLuck:
                return who | {"amount": pick([-COUNTER_CEILING, -1, 1, 2, 3, COUNTER_CEILING])}
            case luck.RuleOut | traits.RemoveTrait:
                return who | {"trait": self._id(self._on_sheet("traits"))}
            case harm.Harm:
                return who | {"severity": pick(list(Severity)), "name": pick(["", "cut"])}
            case harm.Heal | harm.Treat:
                return who | {"affliction": self._id(self._on_sheet("afflictions"))}
            case harm.RuleOnFate:
                return who | {"dead": self._one_in(2)}
            case harm.BringBack:
                return who
            case combat.StartCombat:
                return {}
            case combat.Declare:
                return who | {"words": "run"}
            case combat.AdjustBlow | combat.LandBlow:
                return {"blow": self._id(self.campaign.combat.blows), "level": pick(list(Level))}
            case combat.EndRound | combat.EndCombat:
                return {"round": self.campaign.combat.round}
            case traits.Create:
                return who | {"traits": ("coroner",) * len(traits.categories_needed(self.table))}
            case traits.AddTrait | traits.AddGear:
                return who | {"name": "lucky"}
            case traits.RemoveGear:
                return who | {"gear": self._id(self._on_sheet("gear"))}
        return super()._arguments(kind, who, roll)

    def _throw(self):
        pick, picks = self.random.choice, self._picks()
        roles = {role.value: () for role in Role}
        for factor in self.random.sample(picks, self.random.randint(0, min(4, len(picks)))):
            allowed = list(Role) * 2 if factor.startswith("trait") else []
            roles[pick([*allowed, Role.ADVANTAGE, Role.DISADVANTAGE]).value] += (factor,)
        clash = pick([{}, {}, {"defend": True}, {"target": self._opponent()}])
        reading = {"scale": pick(list(Scale)), "weapon": pick(list(Weapon))}
        return super()._throw() | roles | clash | reading

    def _picks(self):
        own = on_offer(self.table, self.who) if self.sheet else ()
        return [*own, "typed:Dusk", "typed:a 1.5 m drop"]
