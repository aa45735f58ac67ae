"""Paying Karma for spare successes, and correcting the payment when a roll changes."""

from collections.abc import Iterator

from rules.karma.purses import gain
from rules.karma.record import Record, Reward, record_of
from rules.karma.sheet import Purse, place_of
from rules.moves import RollMove
from rules.parts import Character, Roll
from rules.refusal import Reason, Refusal
from rules.table import Table
from rules.turn import Turn
from rules.waiting import Choice, Waiting


def dice_shown(turn: Turn, roll: Roll) -> None:
    """Pay a roll's reward once its dice are visible, or leave it for the GM to approve."""
    record = turn.table.part(roll.place, Record)
    at_once = record.by_gm or record.asked or not turn.table.house.rewards_wait
    turn.settle(roll.place / "reward", Reward.PAID if at_once else Reward.WAITING)
    square(turn, roll)


def revealed(turn: Turn, roll: Roll) -> None:
    # The reward depends on earlier rulings, so a new revision blocks undoing them on their own.
    revise(turn, record_of(roll))
    dice_shown(turn, roll)


def square(turn: Turn, roll: Roll) -> None:
    """Pay or take back the difference between what a roll has earned and what it has paid."""
    record = turn.table.part(roll.place, Record)
    who = turn.table.character(record.character)
    due = record.karma_earned if record.reward is Reward.PAID else 0
    owed = due - record.karma_paid
    if owed > 0:
        turn.say(f"gains {owed} Karma for spare successes", who)
        paid = gain(turn, who, Purse.KARMA, owed, "spare successes")
        turn.set(roll.place / "reward_scene", turn.table.scene.id)
    else:
        paid = turn.add(place_of(who) / Purse.KARMA, owed, "spare successes, taken back")
        if paid:
            turn.say(f"gives back {-paid} Karma for spare successes", who)
        if paid > owed:
            turn.say(f"is short of {paid - owed} Karma to give back", who)
    turn.set(roll.place / "karma_paid", record.karma_paid + paid)


def revise(turn: Turn, record: Record) -> None:
    turn.set(record.place / "revision", record.revision + 1)


class RuleOnReward(RollMove, frozen=True, kw_only=True):
    """Approve a waiting reward, or deny one, which takes it back if it was paid."""

    key = "karma.rule-on-reward"
    approved: bool

    def follow(self, turn: Turn, who: Character, roll: Roll) -> None:
        record = record_of(roll)
        paid = record.reward is Reward.PAID and record.karma_paid
        if not (record.reward_waits or (paid and not self.approved)):
            raise Refusal(Reason.OUTDATED, "That reward has been settled already.")
        if paid and record.reward_scene != turn.table.scene.id:
            raise Refusal(Reason.OUTDATED, "That Karma went with its scene.")
        revise(turn, record)
        turn.set(roll.place / "reward", Reward.PAID if self.approved else Reward.DENIED)
        if not (self.approved or paid):
            turn.say("gets no Karma for spare successes", who)
        square(turn, roll)


def _waiting_at(table: Table) -> list[Record]:
    return [roll for roll in table.rolls if isinstance(roll, Record) and roll.reward_waits]


def lapse(turn: Turn) -> None:
    """Deny the rewards that still wait as a scene ends, since Karma belongs to its scene."""
    for record in _waiting_at(turn.table):
        turn.set(record.place / "reward", Reward.DENIED)


def waiting(table: Table) -> Iterator[Waiting]:
    for record in _waiting_at(table):
        yield Waiting(
            id=f"spares-{record.id}",
            title=f"{table.character(record.character).name} has successes to spare.",
            detail=f"That earns {record.karma_earned} Karma, if you agree.",
            choices=tuple(
                Choice(label, RuleOnReward(roll=record.id, approved=yes))
                for label, yes in (("Approve", True), ("Deny", False))
            ),
        )
