"""The stored form of a Lucky 6 roll."""

from msgspec import structs

from rules.dice import Die
from rules.lucky6.factors import Factor, Reward, Role, Source, count, pool_size
from rules.lucky6.pool import MOST_FACTORS, SIDES, SUCCESS, Pool, Scale
from rules.lucky6.weapons import Clash, Level
from rules.parts import UNTIL_SETTLED, Roll, Verdict
from rules.refusal import Reason, Refusal
from rules.table import Table

QUESTIONS = {Scale.YES_NO: "Yes-or-no question", Scale.OPEN: "Open question"}
ATTACK, DEFENCE = "Attack", "Defence"


class Record(Roll, frozen=True, kw_only=True):
    """A Lucky 6 roll.

    `thrown` keeps any die that an amendment made spare, for the next to reuse.
    """

    scale: Scale
    factors: tuple[Factor, ...]
    thrown: tuple[int, ...]
    first_result: int
    spent: int = 0
    offered_in: int | None = None  # the scene during which its dropped 1s are on offer
    complications: int = 0
    let_go: int = 0
    clash: Clash | None = None

    @property
    def harm(self) -> Level:
        return self.clash.harm(self.pool.result) if self.clash else Level.NONE

    @property
    def pool(self) -> Pool:
        in_use = self.thrown[: pool_size(self.factors)]
        return Pool(in_use, count(self.factors, Role.ADVANTAGE), self.spent)

    @property
    def outcome(self) -> str:
        return self.scale.outcome(self.pool.result)

    @property
    def first_outcome(self) -> str:
        return self.scale.outcome(self.first_result)

    @property
    def outcome_with_luck(self) -> str:
        return structs.replace(self, spent=self.spent + 1).outcome

    @property
    def verdict(self) -> Verdict:
        result = self.pool.result
        return Verdict(result, self.scale.outcome(result), result >= SUCCESS, self.spent)

    @property
    def kind(self) -> str:
        if self.clash:
            return DEFENCE if self.clash.defends else ATTACK
        return QUESTIONS[self.scale]

    @property
    def dice(self) -> list[Die]:
        return self.pool.dice

    @property
    def particulars(self) -> tuple[str, ...]:
        size, clash = pool_size(self.factors), (self.clash.title,) if self.clash else ()
        labels = (factor.label for factor in self.factors)
        return ("1 die" if size == 1 else f"{size} dice", *clash, *labels)

    @property
    def traits(self) -> tuple[str, ...]:
        return tuple(factor.name for factor in self.factors if factor.source is Source.TRAIT)

    @property
    def turning_point(self) -> str:
        if self.spent and self.first_result < SUCCESS <= self.pool.result:
            return "saved by luck"
        if self.complications:
            return "with a complication"
        return {1: "as bad as it gets", SIDES: "as good as it gets"}.get(self.pool.result, "")

    @property
    def violent(self) -> bool:
        return self.clash is not None

    @property
    def unruled_ones(self) -> int:
        return max(0, self.pool.dropped_ones - self.complications - self.let_go)

    def on_offer(self, table: Table) -> int:
        """Return how many complications the GM can still add."""
        return self.unruled_ones if self.offered_in == table.scene.id else 0

    @property
    def matters_until(self) -> int:
        if self.void:
            return 0
        if any(factor.reward is Reward.WAITING for factor in self.factors):
            return UNTIL_SETTLED
        offer = self.offered_in if self.offered_in and self.unruled_ones else 0
        return max(offer, super().matters_until)

    def flaw(self) -> str | None:
        if len(self.thrown) < pool_size(self.factors):
            return "the roll would have more factors than dice"
        for role in (Role.ADVANTAGE, Role.DISADVANTAGE):
            if count(self.factors, role) > MOST_FACTORS:
                return f"the roll would have more than {MOST_FACTORS} {role}s"
        if self.complications > self.pool.dropped_ones:
            return "the roll would have a complication without a dropped 1"
        return None


def record_of(roll: Roll) -> Record:
    if not isinstance(roll, Record):
        raise Refusal(Reason.INVALID, "That is not a Lucky 6 roll.")
    return roll


def records_at(table: Table) -> list[Record]:
    return [roll for roll in table.rolls if isinstance(roll, Record)]
