"""Makes up Fortune moves."""

from rules.dice import faces_of
from rules.fortune import rolling, starting, tuning
from rules.fortune.hundred import DiceSet
from rules.fortune.natures import DECLARABLE, LINKED, Nature
from rules.fortune.record import Decree
from rules.fortune.sheet import GAME, Debt, Origin, Pace
from rules.occasions import EndSession
from rules.standing import Recall
from rules.story import EndScene, RemoveSceneTrait
from rules.undo import Undo
from tests.support.rules.cast import ADA, BEN, CARETAKER
from tests.support.rules.improviser import NPCS, Improviser, deck_of

EXTRA_TURNS = {
    rolling.MakeRoll: 16,
    Undo: 8,
    rolling.Amend: 2,
    rolling.Declare: 3,
    starting.Assign: 12,
    starting.LetStand: 3,
    starting.GrantHundred: 1,
    starting.ThrowHundred: 2,
    tuning.SetLevel: 1,
    EndScene: 1,
    Recall: 1,
    RemoveSceneTrait: 1,
}
# A move that needs one nature would seldom meet it by chance.
CONTROLS = {
    **dict.fromkeys(LINKED, (tuning.Link,)),
    **dict.fromkeys(DECLARABLE, (rolling.MakeRoll, rolling.Declare)),
    Nature.DIALECTICAL: (tuning.Flip, rolling.MakeRoll, rolling.Amend),
    Nature.CYCLICAL: (tuning.SetCycle, tuning.StepOn, tuning.SetCount),
    Nature.STABLE: (rolling.MakeRoll, tuning.SetCount),
    Nature.UNSTABLE: (rolling.MakeRoll, tuning.SetCount),
    Nature.WILD: (rolling.MakeRoll, tuning.SetLastDie),
    Nature.TRANSITIONAL: (tuning.SetTarget, tuning.StepOn),
}


class FortuneImproviser(Improviser):
    deck = (*deck_of(GAME, starting.Create, EXTRA_TURNS), EndSession)
    _last_face = 1

    def dice(self, sides):
        """Often the last face again, or triples would be too rare to matter."""
        if sides == 100 or self._last_face not in faces_of(sides) or self._one_in(2):
            self._last_face = self.random.choice(faces_of(sides))
        return self._last_face

    def move(self):
        nature = getattr(self.sheet, "nature", None)
        if nature and self._one_in(3):
            self.deck = CONTROLS.get(nature, (rolling.MakeRoll,))
        return super().move()

    def _arguments(self, kind, who, roll):
        pick, level = self.random.choice, self.random.randint(-4, 4)
        match kind:
            case rolling.Amend:
                return roll | {"modifier": pick([None, -5, 5]), "difficulty": pick([None, 1, 12])}
            case rolling.Declare:
                return roll | {"outcome": pick([None, *Decree])}
            case rolling.Narrate:
                return roll
            case starting.Create:
                return who | self._luck() | {"origin": pick(list(Origin))}
            case starting.Assign:
                return who | self._luck() | {"rolled": self._one_in(2)}
            case starting.GrantHundred | starting.ThrowHundred | starting.LetStand | tuning.StepOn:
                return who
            case tuning.SetLevel:
                return who | {"level": level}
            case tuning.Flip:
                return who | {"level": getattr(self.sheet, "level", 0) * (not self._one_in(9))}
            case tuning.Link:
                other = pick([None, ADA, BEN, BEN, CARETAKER, NPCS[0]])
                tie = {"thing_level": pick([None, level]), "debt": pick([None, *Debt])}
                return who | tie | {"other": other}
            case tuning.SetCycle:
                levels = pick(["+4 -4", "0 1 2", "0 +1 +2 +1 0 -1 -2 -1", "moon"])
                return who | {"levels": levels, "pace": pick(list(Pace))}
            case tuning.SetCount:
                return who | {"count": pick([-1, 0, 1, 1, 6, 7])}
            case tuning.SetLastDie:
                return who | {"sides": pick([4, 7, 10, 20])}
            case tuning.SetTarget:
                return who | {"target": level, "by_hand": self._one_in(3)}
        if kind is EndSession:
            return {"session": "Session 1"}
        return super()._arguments(kind, who, roll)

    def _luck(self):
        pick = self.random.choice
        return {
            "level": self.random.randint(-4, 4) if self._one_in(3) else None,
            "dice": pick(list(DiceSet)) if self._one_in(3) else DiceSet.PLAIN,
            "nature": pick([None, None, *Nature]),
            "reason": "born so",
        }

    def _throw(self):
        pick = self.random.choice
        return super()._throw() | {"modifier": pick([0, 0, -2, 3]), "difficulty": pick([6, 6, 2])}

    def _rewording(self):
        if self.who.npc or not self.sheet or self._one_in(2):
            return super()._rewording()
        field = self.random.choice(["about", "reason"])
        place = self.who.sheet_place(GAME) / field
        return {"place": place, "text": "the moon", "base": getattr(self.sheet, field)}
