"""What a player can buy for an open roll."""

from msgspec import Struct

from rules.dice import Die
from rules.karma.purses import demand_funds, pay
from rules.karma.record import ADDING, CLEANING, Purchase, Record, Ware, record_of
from rules.karma.rewards import revise, square
from rules.karma.sheet import Purse, place_of, sheet_of
from rules.moves import Right, RollMove
from rules.parts import Character, Roll
from rules.refusal import Reason, Refusal
from rules.rolls import demand_open
from rules.table import Table
from rules.turn import Turn

MOST_PURCHASES = 100


class Offer(Struct, frozen=True):
    ware: Ware
    price: int


def price_of(table: Table, roll: Roll, ware: Ware) -> int:
    """Return a purchase's price. Refuse if the roll can't take it or the character can't pay."""
    # Check this before reading the dice, so that a refusal can't reveal a blind roll.
    if roll.blind:
        raise Refusal(Reason.INVALID, "Nothing can be spent on a blind roll after the throw.")
    demand_open(roll)
    record, who = record_of(roll), table.character(roll.character)
    sheet = sheet_of(table, who)
    if ware is Ware.PROTECTION and not record.worth_protecting:
        raise Refusal(Reason.NO_EFFECT, "The Discord Die has taken no success from that roll.")
    if ware in ADDING and not record.success:
        raise Refusal(Reason.NO_EFFECT, "Successes can be added only to a roll that succeeded.")
    if ware is Ware.SUCCESS and len(record.purchased(ware)) >= sheet.hero_factor:
        raise Refusal(
            Reason.LIMIT, f"Karma adds at most Hero Factor successes, which is {sheet.hero_factor}."
        )
    if ware in CLEANING and not record.costly:
        raise Refusal(Reason.NO_EFFECT, "That roll is not a costly success.")
    price = max(1, record.count.ones) if ware is Ware.CLEANING else 1
    demand_funds(table, who, ware.purse, price)
    # Spare successes become Karma last of all, so that Karma can't pay for the same roll.
    if ware.purse is Purse.KARMA and sheet.karma - record.karma_paid < price:
        raise Refusal(
            Reason.CANNOT_PAY, "Karma from this roll's own spare successes can't be spent on it."
        )
    return price


def offers(table: Table, roll: Roll) -> list[Offer]:
    found = []
    for ware in () if roll.practice else Ware:
        try:
            found.append(Offer(ware, price_of(table, roll, ware)))
        except Refusal:
            continue
    return found


class Buy(RollMove, frozen=True, kw_only=True):
    """Buy something for a roll.

    `revision` is the one the buyer saw, so two screens can't both pay.
    """

    key = "karma.buy"
    right = Right.OWNER
    ware: Ware
    revision: int = 0

    def follow(self, turn: Turn, who: Character, roll: Roll) -> None:
        ware, price = self.ware, price_of(turn.table, roll, self.ware)
        before = record_of(roll)
        if before.revision != self.revision:
            raise Refusal(Reason.OUTDATED, "That roll changed a moment ago. Look again.")
        pay(turn, who, ware.purse, price, ware.label)
        die = _luck_die(turn, who, before) if ware is Ware.LUCKY_SUCCESSES else None
        purchase = Purchase(
            id=turn.new_id(),
            ware=ware,
            price=price,
            successes=die.face if die else int(ware is Ware.SUCCESS),
            die=before.worth_protecting[0].id if ware is Ware.PROTECTION else "",
        )
        turn.insert(roll.place / "purchases", purchase, most=MOST_PURCHASES)
        change = f"{before.gist} → {turn.table.part(roll.place, Record).gist}"
        turn.say(f"spends {ware.purse.counted(price)} on {ware.label}: {change}", who, die=die)
        work_out_again(turn, who, before)


def _luck_die(turn: Turn, who: Character, record: Record) -> Die:
    """Throw the Luck Die, or reuse one that was thrown for this roll and then refunded."""
    sides, used = sheet_of(turn.table, who).luck_die, len(record.purchased(Ware.LUCKY_SUCCESSES))
    if used < len(record.lucky_faces):
        return Die(min(sides, record.lucky_faces[used]), sides=sides)
    die = turn.throw(sides, "the added successes")
    turn.settle(record.place / "lucky_faces", [*record.lucky_faces, die.face])
    return die


def work_out_again(turn: Turn, who: Character, before: Record) -> None:
    """Refund the purchases that a changed roll no longer needs, and update its reward."""
    revise(turn, before)
    for purchase in turn.table.part(before.place, Record).purchases:
        if _pointless(turn.table.part(before.place, Record), purchase):
            ware = purchase.ware
            turn.remove(before.place / "purchases" / purchase.id)
            back = turn.add(place_of(who) / ware.purse, purchase.price, f"{ware.label}, refunded")
            turn.say(f"gets back {ware.purse.counted(back)} for {ware.label}", who)
    square(turn, before)


def _pointless(record: Record, purchase: Purchase) -> bool:
    if purchase.ware is Ware.PROTECTION:
        die = next(die for die in record.pool if die.id == purchase.die)
        return not record.discordant(die) or die.face < record.target
    return not (record.tainted if purchase.ware in CLEANING else record.success)
