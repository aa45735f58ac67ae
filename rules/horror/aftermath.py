"""An adventure's end: XP for those who never reached zero, and a price for those who did."""

from enum import StrEnum, auto

from rules.horror.corrections import gain_aspect
from rules.horror.equipment import item_of
from rules.horror.sheet import Aftermath, Bearing, Sheet, place_of, sheet_of, sheets_at
from rules.moves import CharacterMove, Right
from rules.parts import Character, Label, Retirement
from rules.refusal import Reason, Refusal
from rules.turn import Turn


def adventure_ends(turn: Turn) -> None:
    """Restore the survivors. XP and recovery are told in private: they show any secret loss."""
    for who, sheet in sheets_at(turn.table):
        if not turn.table.house.one_shot:
            _reckon(turn, who, sheet)
        elif not sheet.sanity.left:
            turn.set(who.place / "retired", Retirement.LOST)
            turn.recount("never comes back from the madness", who)
            continue
        elif sheet.marks or sheet.episodes:
            turn.say("recovers in body and mind", who, who.confidants)
        turn.set(place_of(who) / "marks", [])
        turn.set(place_of(who) / "episodes", [])


def _reckon(turn: Turn, who: Character, sheet: Sheet) -> None:
    wounds, sanity, unpaid = sheet.wounds, sheet.sanity, sheet.aftermath
    if unpaid and unpaid.price_due:
        turn.say("still owes the price of survival", who)
        return
    reached_zero = bool(wounds.emptied_by or sanity.emptied_by)
    earned = 0 if reached_zero else turn.add(place_of(who) / "xp", wounds.lost + sanity.lost)
    aftermath = Aftermath(
        adventure=turn.table.scene.adventure,
        wounds_lost=wounds.lost,
        sanity_lost=sanity.lost,
        earned=earned,
        price_due=reached_zero,
        mad=not sanity.left,
    )
    turn.set(place_of(who) / "aftermath", aftermath)
    if reached_zero:
        turn.say("must retire, or pay to survive", who)  # everybody sees this as their standing
    else:
        turn.say(f"earns {earned} XP", who, who.confidants)


class Price(StrEnum):
    WEAKNESS = auto()
    TERROR = auto()
    EQUIPMENT = auto()
    RETIRE = auto()


def _price_owed(turn: Turn, who: Character) -> Aftermath:
    aftermath = sheet_of(turn.table, who).aftermath
    if who.retired or not (aftermath and aftermath.price_due):
        raise Refusal(Reason.OUTDATED, f"{who.name} owes no price.")
    return aftermath


class PayPrice(CharacterMove, frozen=True, kw_only=True):
    """Pay the price of survival. `name` is the new Weakness or Terror; `item` is the item lost."""

    key = "horror.pay-price"
    right = Right.OWNER
    price: Price
    name: Label = ""
    item: str = ""

    def play_for(self, turn: Turn, who: Character) -> None:
        aftermath, place = _price_owed(turn, who), place_of(who)
        if self.price is Price.RETIRE:
            turn.set(who.place / "retired", Retirement.LOST if aftermath.mad else Retirement.ASIDE)
            turn.recount("retires", who)
            return
        if self.price is Price.EQUIPMENT:
            item = item_of(turn.table, who, self.item)
            turn.remove(place / "equipment" / item.id)
            turn.recount(f"survives, but loses: {item.name}", who)
        else:
            turn.recount(
                f"survives, with {gain_aspect(turn, who, Bearing(self.price), self.name)}", who
            )
        turn.set(place / "aftermath" / "price_due", False)


class WaivePrice(CharacterMove, frozen=True, kw_only=True):
    key = "horror.waive-price"
    right = Right.CORRECTOR

    def play_for(self, turn: Turn, who: Character) -> None:
        _price_owed(turn, who)
        turn.set(place_of(who) / "aftermath" / "price_due", False)
        turn.recount("survives, and is spared the price", who)


class LeaveAftermath(CharacterMove, frozen=True, kw_only=True):
    key = "horror.leave-aftermath"
    right = Right.OWNER

    def play_for(self, turn: Turn, who: Character) -> None:
        aftermath = sheet_of(turn.table, who).aftermath
        if aftermath is None:
            raise Refusal(Reason.OUTDATED, f"{who.name} is in the next adventure already.")
        if aftermath.price_due:
            raise Refusal(Reason.CANNOT_PAY, "Pay the price of survival first, or retire.")
        turn.set(place_of(who) / "aftermath", None)
        turn.say("is ready for the next adventure", who)
