"""Making a roll, and the GM's amendments while it is open."""

from collections.abc import Mapping
from typing import Any, Self

from msgspec import structs

from rules.ids import CharacterId
from rules.lucky6 import luck
from rules.lucky6.blows import propose_blow
from rules.lucky6.factors import (
    Factor,
    Pick,
    Reward,
    Role,
    Source,
    count,
    current_pick,
    demand_fit,
    demand_lawful,
    factor_among,
    factor_for,
    id_of,
    on_offer,
    pool_size,
)
from rules.lucky6.pool import SIDES, Pool, Scale, chances
from rules.lucky6.record import Record, record_of
from rules.lucky6.sheet import GAME, sheet_of
from rules.lucky6.weapons import Clash, Weapon
from rules.moves import RollMove
from rules.npcs import opponent
from rules.parts import Character, Label, Roll
from rules.refusal import Reason, Refusal
from rules.rolls import Forecast, Throw, demand_open
from rules.table import Table
from rules.turn import Turn


class MakeRoll(Throw, frozen=True, kw_only=True):
    """Make a roll.

    `defend` makes it a defence, with or without `target`; `target` alone, an attack.
    """

    key = "lucky6.roll"
    scale: Scale = Scale.YES_NO
    advantage: tuple[Pick, ...] = ()
    disadvantage: tuple[Pick, ...] = ()
    enables: tuple[Pick, ...] = ()
    forces: tuple[Pick, ...] = ()
    target: CharacterId | None = None
    defend: bool = False
    weapon: Weapon = Weapon.UNARMED

    @property
    def picks(self) -> dict[Role, tuple[Pick, ...]]:
        return {
            Role.ADVANTAGE: self.advantage,
            Role.DISADVANTAGE: self.disadvantage,
            Role.ENABLES: self.enables,
            Role.FORCES: self.forces,
        }

    def fitted(self, table: Table, who: Character) -> Self:
        offered = on_offer(table, who)
        usable = {
            role.value: tuple(
                pick for pick in picks if pick in offered or pick.startswith(f"{Source.TYPED}:")
            )
            for role, picks in self.picks.items()
        }
        return structs.replace(self, **usable)

    def pick_names(self, table: Table, who: Character) -> dict[str, str]:
        picked = {pick for picks in self.picks.values() for pick in picks}
        return {pick: name for pick, name in on_offer(table, who).items() if pick in picked}

    def repicked(self, table: Table, names: Mapping[str, str]) -> Self:
        current = {
            role.value: tuple(current_pick(table, pick, names.get(pick, "")) for pick in picks)
            for role, picks in self.picks.items()
        }
        return structs.replace(self, **current)

    def joined_by(self, answer: Self) -> Self:
        asked = {id_of(pick) for picks in self.picks.values() for pick in picks}
        joined = {
            role.value: (*self.picks[role], *(pick for pick in picks if id_of(pick) not in asked))
            for role, picks in answer.picks.items()
        }
        return structs.replace(self, **joined)

    def clash(self, table: Table, who: Character) -> Clash | None:
        sheet_of(table, who)  # luck and harm need somewhere to land
        if self.target is None:
            return Clash(defends=True, weapon=self.weapon) if self.defend else None
        other = opponent(table, who, self.target)
        sheet_of(table, other)
        return Clash(defends=self.defend, weapon=self.weapon, other=other.id, name=other.name)

    def factors(self, table: Table, who: Character) -> tuple[Factor, ...]:
        factors = tuple(
            factor_for(table, who, pick, role) for role in Role for pick in self.picks[role]
        )
        demand_lawful(factors)
        return factors

    def forecast(self, table: Table, who: Character) -> Forecast:
        factors, clash = self.factors(table, who), self.clash(table, who)
        size = pool_size(factors)
        title = clash.title if clash else "a roll"
        return Forecast(
            title=f"{title}, as an open question" if self.scale is Scale.OPEN else title,
            factors=tuple(factor.label for factor in factors),
            dice="1 die" if size == 1 else f"{size} dice",
            goal="yes" if self.scale is Scale.YES_NO else "okay or better",
            chances=tuple(
                chances(len(self.advantage), len(self.disadvantage), self.scale).values()
            ),
        )

    def throw(self, turn: Turn, who: Character, **common: Any) -> Record:
        factors = self.factors(turn.table, who)
        thrown = turn.dice.handful([SIDES] * pool_size(factors), "the roll")
        return Record(
            game=GAME,
            scale=self.scale,
            clash=self.clash(turn.table, who),
            factors=factors,
            thrown=thrown,
            first_result=Pool(thrown, count(factors, Role.ADVANTAGE)).result,
            **common,
        )

    def land(self, turn: Turn, who: Character, roll: Roll) -> None:
        record = record_of(roll)
        at_once = record.by_gm or not turn.table.house.rewards_wait
        named_by_gm = self.as_asked(turn.table, who).picks if self.request else {}
        for factor in record.factors:
            if factor.hinders:
                agreed = factor.id in named_by_gm.get(factor.role, ())
                luck.reward(turn, who, record, factor, at_once=at_once or agreed)
        if not record.blind:
            dice_shown(turn, record)


def dice_shown(turn: Turn, roll: Roll) -> None:
    """Do what depends on the dice: offer the dropped 1s, and propose the harm."""
    turn.settle(roll.place / "offered_in", turn.table.scene.id)
    propose_blow(turn, roll)


_NOW_COUNTS = {
    None: "is struck",
    Role.ADVANTAGE: "counts for",
    Role.DISADVANTAGE: "counts against",
    Role.ENABLES: "makes it possible",
    Role.FORCES: "forces it",
}


class Amend(RollMove, frozen=True, kw_only=True):
    """Set a factor's role in an open roll, or remove the factor if `role` is None.

    The factor is given as a pick in `factor`, or as typed `words`.
    """

    key = "lucky6.amend"
    factor: str = ""
    words: Label = ""
    role: Role | None = None

    def follow(self, turn: Turn, who: Character, roll: Roll) -> None:
        demand_open(roll)
        before = record_of(roll)
        old, new = self._old_and_new(turn.table, who, before)
        factors = tuple(each for each in before.factors if each != old) + ((new,) if new else ())
        demand_lawful(factors)
        if old:
            turn.remove(roll.place / "factors" / old.id)
        if new:
            turn.insert(roll.place / "factors", new, most=len(factors))
        missing = pool_size(factors) - len(before.thrown)
        added = turn.dice.handful([SIDES] * missing, "the new factor")
        turn.settle(roll.place / "thrown", [*before.thrown, *added])

        after = turn.table.part(roll.place, Record)
        name = next(each.name for each in (old, new) if each)
        result = f"still {after.outcome}"
        if after.outcome != before.outcome:
            result = f"{before.outcome} → {after.outcome}"
        turn.say(f"has a roll amended, “{name}” {_NOW_COUNTS[self.role]}: {result}", who)
        if old and old.reward is Reward.PAID and not (new and new.hinders):
            luck.take_back(turn, who, 1, f"for “{old.name}”")
        if new and new.hinders and new.reward is Reward.NONE:
            luck.reward(turn, who, after, new, at_once=True)
        luck.withdraw_complications(turn, who, roll)
        if not after.concealed:
            propose_blow(turn, roll)

    def _old_and_new(
        self, table: Table, who: Character, record: Record
    ) -> tuple[Factor | None, Factor | None]:
        if bool(self.factor) == bool(self.words):
            raise Refusal(Reason.INVALID, "Pick a factor, or type one, but one at a time.")
        pick = f"typed:{self.words}" if self.words else self.factor
        old = factor_among(table, record.factors, pick)
        if self.role is None:
            if old is None:
                raise Refusal(Reason.MISSING, "That factor is not in the roll.")
            return old, None
        if old is None:
            return None, factor_for(table, who, pick, self.role)
        if old.role is self.role:
            raise Refusal(Reason.NO_EFFECT, f"“{old.name}” already {_NOW_COUNTS[self.role]}.")
        demand_fit(old, self.role)
        new = structs.replace(old, role=self.role)
        return old, new if new.hinders else structs.replace(new, reward=Reward.NONE)
