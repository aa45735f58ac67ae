"""Makes up moves that mostly fit the table as it stands, so that few are simply refused."""

from random import Random

from rules.audience import Visibility
from rules.changes import value_at
from rules.lucky6 import harm, luck, rolling, traits
from rules.lucky6.factors import Role, on_offer
from rules.lucky6.pool import Scale
from rules.lucky6.sheet import Severity, Sheet, place_of
from rules.moves import Right
from rules.parts import COUNTER_CEILING, Retirement, Roll
from rules.registry import moves_of
from rules.rolls import CloseRoll, DiscardRoll, RevealRoll
from rules.standing import MarkAbsent, Recall, Retire
from rules.story import AddSceneTrait, EndAdventure, EndScene, RemoveSceneTrait
from rules.undo import Undo
from rules.words import Reword
from tests.rules.cast import ADA, BEN, CARETAKER, GM, OTHER_PLAYER, PLAYER

EVERY_MOVE = (*moves_of(["lucky6"]).values(), traits.Create, Reword, Undo)

# More turns for the moves that set the stage for others, go wrong most ways, or seldom apply.
EXTRA_TURNS = {
    rolling.MakeRoll: 7,
    Undo: 7,
    harm.Harm: 5,
    rolling.Amend: 3,
    luck.SpendLuck: 4,
    luck.RuleOnReward: 2,
    harm.BringBack: 2,
    traits.Create: 1,
    traits.RemoveGear: 1,
    RemoveSceneTrait: 1,
}
DECK = [kind for kind in EVERY_MOVE for _ in range(1 + EXTRA_TURNS.get(kind, 0))]


class Improviser:
    """Makes one move, its actor and its dice from one seed."""

    def __init__(self, campaign, seed):
        self.campaign = campaign
        self.random = Random(seed)
        self.table = campaign.table
        self.who = campaign.character(self.random.choice([ADA, ADA, ADA, BEN, CARETAKER]))
        self.sheet = campaign.parts.get(place_of(self.who), Sheet())
        rolls = [roll for roll in self.table.rolls if not roll.practice]
        if self._one_in(4):
            rolls = [part for part in campaign.parts.values() if isinstance(part, Roll)]
        self.roll = self._recent(rolls) if rolls else None

    def dice(self, sides):
        return self.random.choice([1, 1, *range(1, sides + 1)])

    def move(self):
        if self._one_in(8) and (waiting := self.campaign.waiting):
            return self.random.choice(self.random.choice(waiting).choices).move
        kind = self.random.choice(DECK)
        if kind is Undo:
            return self.campaign.undoing(self._recent(list(self.campaign.journal)))
        return kind(**self._arguments(kind))

    def actor(self, move):
        if self._one_in(12):
            return self.random.choice([GM, PLAYER, OTHER_PLAYER])
        if move.right is not Right.OWNER or self._one_in(4):
            return GM
        character = self.roll.character if move.rolls_needed and self.roll else self.who.id
        return {ADA: PLAYER, BEN: OTHER_PLAYER, CARETAKER: GM}[character]

    def _arguments(self, kind):
        pick, sheet = self.random.choice, self.sheet
        who, roll = {"character": self.who.id}, {"roll": self.roll.id if self.roll else 0}
        in_roll = self.roll.factors if self.roll else ()
        match kind:
            case rolling.MakeRoll:
                return who | self._throw()
            case rolling.Amend:
                factor = pick([self._id(in_roll), pick(self._picks())])
                return roll | {"factor": factor, "role": pick([None, *Role])}
            case luck.SpendLuck:
                return roll | {"spent": self.roll.spent if self.roll and not self._one_in(9) else 0}
            case luck.RuleOnReward:
                earners = [factor for factor in in_roll if factor.hinders] or in_roll
                return roll | {"factor": self._id(earners), "approved": self._one_in(3)}
            case luck.AdjustLuck:
                return who | {"amount": pick([-COUNTER_CEILING, -1, 1, 2, 3, COUNTER_CEILING])}
            case luck.RuleOut | traits.RemoveTrait:
                return who | {"trait": self._id(sheet.traits)}
            case harm.Harm:
                return who | {"severity": pick(list(Severity)), "name": pick(["", "cut"])}
            case harm.Heal | harm.Treat:
                return who | {"affliction": self._id(sheet.afflictions)}
            case harm.RuleOnFate:
                return who | {"dead": self._one_in(2)}
            case traits.Create:
                return who | {"traits": ("coroner",) * len(traits.categories_needed(self.table))}
            case traits.AddTrait | traits.AddGear:
                return who | {"name": "lucky"}
            case traits.RemoveGear:
                return who | {"gear": self._id(sheet.gear)}
        return self._common_arguments(kind, who, roll)

    def _common_arguments(self, kind, who, roll):
        scene = self.table.scene
        return {
            AddSceneTrait: {"name": "fog"},
            RemoveSceneTrait: {"trait": self._id(scene.traits)},
            EndScene: {"scene": scene.id - self._one_in(9)},
            EndAdventure: {"scene": scene.id},
            MarkAbsent: who | {"absent": self._one_in(2)},
            Retire: who | {"how": self.random.choice(list(Retirement))},
            Reword: self._rewording(),
            **dict.fromkeys([Recall, harm.BringBack], who),
            **dict.fromkeys(
                [CloseRoll, RevealRoll, DiscardRoll, luck.Complicate, luck.LetGo], roll
            ),
        }[kind]

    def _throw(self):
        roles = {role.value: () for role in Role}
        picks = self._picks()
        for pick in self.random.sample(picks, self.random.randint(0, min(4, len(picks)))):
            allowed = list(Role) * 2 if pick.startswith("trait") else []
            roles[self.random.choice([*allowed, Role.ADVANTAGE, Role.DISADVANTAGE]).value] += (
                pick,
            )
        visibility = self.random.choice([Visibility.EVERYONE] * 3 + list(Visibility))
        return roles | {"visibility": visibility, "scale": self.random.choice(list(Scale))}

    def _rewording(self):
        places = [self.who.place / "name", self.table.scene.place / "title"]
        for field in ("traits", "gear", "afflictions"):
            items = getattr(self.sheet, field)
            places += [place_of(self.who) / field / item.id / "name" for item in items]
        place = self.random.choice(places)
        base = "stale" if self._one_in(9) else value_at(self.table.parts[place.root], place.path)
        return {"place": place, "text": self.random.choice(["", "new", "newer"]), "base": base}

    def _picks(self):
        own = on_offer(self.table, self.who) if place_of(self.who) in self.table.parts else ()
        return [*own, "typed:Dusk", "typed:a 1.5 m drop"]

    def _id(self, items):
        return self.random.choice(items).id if items and not self._one_in(15) else "gone"

    def _recent(self, things):
        """Any one of them, but most often one of the last few."""
        return things[-1 - int(self.random.random() ** 4 * len(things))]

    def _one_in(self, times):
        return self.random.randrange(times) == 0
