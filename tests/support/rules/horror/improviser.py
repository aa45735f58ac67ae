"""Makes up Horror moves."""

from rules.horror import (
    aftermath,
    changing,
    combat,
    corrections,
    episodes,
    equipment,
    harm,
    questions,
    shop,
)
from rules.horror.creation import Create, rolled_concept
from rules.horror.gauges import Track
from rules.horror.rolling import MakeTest
from rules.horror.sheet import GAME, Attribute, Bearing
from rules.story import AddSceneTrait, EndAdventure, RemoveSceneTrait
from rules.undo import Undo
from tests.support.rules.improviser import NPCS, Improviser, deck_of

EXTRA_TURNS = {
    MakeTest: 14,
    Undo: 10,
    changing.Reroll: 3,
    changing.AmendModifier: 4,
    changing.AmendStakes: 1,
    changing.AmendWeapon: 2,
    harm.AdjustTrack: 2,
    questions.AskQuestion: 1,
    combat.StartFight: 2,
    combat.JoinFight: 4,
    combat.BreakTie: 3,
    combat.NextTurn: 1,
    aftermath.PayPrice: 5,
    aftermath.WaivePrice: 2,
    equipment.AddEquipment: 2,
    equipment.DropEquipment: 1,
    equipment.MarkWeapon: 2,
    shop.BuyAspect: 1,
    EndAdventure: 1,
    AddSceneTrait: 1,
    RemoveSceneTrait: 2,
}


class HorrorImproviser(Improviser):
    deck = deck_of(GAME, Create, EXTRA_TURNS)
    named_lists = ("aspects", "equipment")

    def _arguments(self, kind, who, roll):
        pick, coin = self.random.choice, self._one_in(2)
        attribute, bearing = pick(list(Attribute)), pick(list(Bearing))
        item = {"item": self._id(self._on_sheet("equipment"))}
        question = {"question": self._id(self._on_sheet("questions"))}
        match kind:
            case changing.Reroll:
                return roll
            case changing.AmendModifier:
                return roll | {"kind": bearing, "applies": not self._one_in(4)}
            case changing.AmendHelp:
                return roll | {"helped": coin}
            case changing.AmendStakes:
                return roll | {"stakes": pick([0, 1, 2, 99])}
            case changing.AmendWeapon:
                return roll | {"armed": coin}
            case harm.AdjustTrack:
                return who | {"track": pick(list(Track)), "amount": pick([-9, -1, 1, 9])}
            case harm.RuleOnFate:
                return who | {"dead": coin}
            case episodes.GiveEpisode:
                return who | {"face": self.random.randint(1, 6)}
            case episodes.ComeRound | episodes.LiftEpisode:
                return who | {"episode": self._id(self._on_sheet("episodes"))}
            case questions.AskQuestion:
                return who | question | {"words": "Is it near?"}
            case questions.AnswerQuestion:
                answers = list(questions.Answer)
                earlier = pick(answers) if self._one_in(3) else None
                return who | question | {"answer": pick(answers), "instead_of": earlier}
            case questions.StrikeQuestion:
                return who | question
            case questions.GrantQuestion | aftermath.WaivePrice:
                return who
            case equipment.AddEquipment:
                return who | {"name": "axe", "weapon": coin}
            case equipment.DropEquipment:
                return who | item
            case equipment.MarkWeapon:
                return who | item | {"weapon": coin}
            case equipment.RuleOnItem:
                return roll | {"granted": coin}
            case combat.StartFight | combat.EndFight:
                return {}
            case combat.JoinFight:
                return {"character": pick(combat.latecomers(self.table) or [self.who]).id}
            case aftermath.LeaveAftermath | shop.BuyReroll:
                return who
            case combat.BreakTie:
                return who | {"step": pick([-1, 1])}
            case combat.NextTurn:
                return {
                    "round": self.campaign.fight.round,
                    "after": combat.turn_on_show(self.table),
                }
            case combat.SetEnemy:
                return {"character": pick(NPCS), "wounds": pick([1, 3, 9]), "creature": coin}
            case corrections.SetScore:
                return who | {"attribute": attribute, "score": pick([1, 3, 20])}
            case corrections.AdjustPurse:
                return who | {"purse": pick(list(corrections.Purse)), "amount": pick([-99, 1, 999])}
            case corrections.AddAspect | shop.BuyAspect:
                return who | {"kind": bearing, "name": "diving"}
            case corrections.RemoveAspect | shop.BuyOffAspect:
                return who | {"aspect": self._id(self._on_sheet("aspects"))}
            case aftermath.PayPrice:
                return who | item | {"price": pick(list(aftermath.Price)), "name": "masks"}
            case shop.RaiseScore:
                to = dict(self._on_sheet("scores")).get(attribute, 0) + 1
                return who | {"attribute": attribute, "to": to}
            case shop.BuyAcquisition:
                return who | {"name": "flare"}
        if kind is Create:
            return who | {"concept": rolled_concept(self.dice)}
        return super()._arguments(kind, who, roll)

    def _throw(self):
        pick = self.random.choice
        weapons = [each.id for each in self._on_sheet("equipment") if each.weapon]
        fighting = {"attribute": pick([Attribute.BRAWN, Attribute.REFLEX])}
        purposes = [
            {"attribute": pick(list(Attribute))},
            {"attribute": Attribute.NERVE},
            fighting | {"target": self._opponent(), "weapon": pick(["", *weapons])},
            fighting | {"defend": True, "stakes": pick([1, 1, 1, 2])},
            {"item": "flare"},
        ]
        modifiers = tuple(self.random.sample(list(Bearing), pick([0, 0, 1, 2])))
        return (
            super()._throw() | pick(purposes) | {"modifier": modifiers, "helped": self._one_in(4)}
        )
