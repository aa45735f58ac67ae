"""Story Luck, Karma, Character Points and Downtime: awarded, paid, corrected and traded."""

import re
from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta

from rules.audience import EVERYONE, Audience
from rules.karma.sheet import NEW_ADVENTURE, Points, Purse, place_of, sheet_of, sheets_at
from rules.moves import CharacterMove, Move, Right
from rules.parts import Character, Label, Question
from rules.refusal import Reason, Refusal
from rules.requests import listed
from rules.standing import demand_in_play
from rules.table import Table
from rules.turn import Turn

KARMA_FOR_A_LUCK = 5

_AMOUNT = re.compile(r"(?P<sign>[+−-]?)\s*(?P<whole>\d{0,4})(?:[.,](?P<tenth>\d)0*)?")


def demand_funds(table: Table, who: Character, purse: Purse, price: int) -> None:
    held = sheet_of(table, who).held(purse)
    if held < price:
        has = f"only {purse.figure(held)}" if held else "none"
        raise Refusal(
            Reason.CANNOT_PAY, f"That costs {purse.counted(price)}; {who.name} has {has}."
        )


def pay(turn: Turn, who: Character, purse: Purse, price: int, why: str) -> None:
    demand_funds(turn.table, who, purse, price)
    turn.add(place_of(who) / purse, -price, why)


def gain(
    turn: Turn, who: Character, purse: Purse, amount: int, why: str, audience: Audience = EVERYONE
) -> int:
    """Add to a counter, and return how much fitted. `audience` is told of any that is lost."""
    gained = turn.add(place_of(who) / purse, amount, why)
    if gained < amount:
        turn.say(f"has no room for {purse.counted(amount - gained)}", who, audience)
    return gained


def demand_room(table: Table, who: Character, purse: Purse, amount: int) -> None:
    sheet = sheet_of(table, who)
    if sheet.held(purse) + amount > sheet.bounds((purse,))[1]:
        raise Refusal(Reason.LIMIT, f"{who.name} has no room for {purse.counted(amount)}.")


def read_amount(purse: Purse, text: str) -> int:
    """Parse a typed amount into the purse's unit, which is tenths for Character Points."""
    found = _AMOUNT.fullmatch(text)
    in_tenths = purse is Purse.TENTHS
    if not (found and (found["whole"] or found["tenth"])) or (
        int(found["tenth"] or 0) and not in_tenths
    ):
        example = "a number in tenths, such as 1 or 0.3" if in_tenths else "a whole number"
        raise Refusal(Reason.INVALID, f"{purse.label}: give {example}.")
    amount = int(found["whole"] or 0) * (10 if in_tenths else 1) + int(found["tenth"] or 0)
    return -amount if found["sign"] in ("-", "−") else amount


class Prize(StrEnum):
    """What the GM can award: Karma, plain Story Luck, or Story Luck for a named merit."""

    KARMA = auto()
    STORY_LUCK = auto()
    OPERATIONAL = auto()
    ROLE_PLAYING = auto()
    WORLD_BUILDING = auto()
    TEAM_PLAYER = auto()

    @property
    def purse(self) -> Purse:
        return Purse.KARMA if self is Prize.KARMA else Purse.STORY_LUCK

    @property
    def merit(self) -> str:
        return MERITS.get(self, "")


MERITS = {
    Prize.OPERATIONAL: "Operational",
    Prize.ROLE_PLAYING: "Role-Playing",
    Prize.WORLD_BUILDING: "World Building",
    Prize.TEAM_PLAYER: "Team Player",
}


class Award(Move, frozen=True, kw_only=True):
    key = "karma.award"
    characters: tuple[int, ...] = ()
    prize: Prize = Prize.KARMA
    amount: Annotated[int, Meta(ge=1, le=99)] = 1
    reason: Label = ""

    def play(self, turn: Turn) -> None:
        party = [turn.table.character(each) for each in dict.fromkeys(self.characters)]
        if not party:
            raise Refusal(Reason.INVALID, "Choose who has earned it.")
        purse, why = self.prize.purse, ", ".join(filter(None, (self.prize.merit, self.reason)))
        for who in party:
            sheet_of(turn.table, who)
        what = purse.counted(self.amount) + (" each" if party[1:] else "")
        names = listed([who.name for who in party])
        turn.say(f"{what} to {names}" + (f": {why}" if why else ""))
        for who in party:
            gain(turn, who, purse, self.amount, f"an award: {why}" if why else "an award")


class Adjust(CharacterMove, frozen=True, kw_only=True):
    """Correct a counter. `amount` is typed text, with a minus sign to subtract."""

    key = "karma.adjust"
    right = Right.CORRECTOR
    purse: Purse
    amount: Label
    reason: Label = ""

    def play_for(self, turn: Turn, who: Character) -> None:
        held, why = sheet_of(turn.table, who).held(self.purse), self.reason or "a correction"
        moved = turn.add(place_of(who) / self.purse, read_amount(self.purse, self.amount), why)
        if not moved:
            raise Refusal(
                Reason.NO_EFFECT,
                f"{who.name} has {self.purse.counted(held)}, and that would not change.",
            )
        turn.say(
            f"{'gains' if moved > 0 else 'loses'} {self.purse.counted(abs(moved))}: {why}", who
        )


class SpendWithNote(CharacterMove, frozen=True, kw_only=True):
    key = "karma.spend-with-note"
    right = Right.OWNER
    purse: Purse
    amount: Label
    note: Question = ""

    def play_for(self, turn: Turn, who: Character) -> None:
        if self.purse not in (Purse.TENTHS, Purse.DOWNTIME):
            raise Refusal(Reason.INVALID, "Only Character Points and Downtime are spent this way.")
        amount = read_amount(self.purse, self.amount)
        if amount <= 0:
            raise Refusal(Reason.INVALID, "Spend more than nothing.")
        if not self.note:
            raise Refusal(Reason.INVALID, "Say what it is for.")
        pay(turn, who, self.purse, amount, self.note)
        turn.say(f"spends {self.purse.counted(amount)}: {self.note}", who)


class BuyKarma(CharacterMove, frozen=True, kw_only=True):
    key = "karma.buy-karma"
    right = Right.OWNER

    def play_for(self, turn: Turn, who: Character) -> None:
        demand_in_play(turn, who)
        pay(turn, who, Purse.STORY_LUCK, 1, "a Luck Die of Karma")
        die = turn.throw(sheet_of(turn.table, who).luck_die, "the Karma")
        turn.say(f"spends 1 Story Luck and throws {die.face} Karma", who, die=die)
        gain(turn, who, Purse.KARMA, die.face, "the Luck Die, for 1 Story Luck")


class SplitPot(CharacterMove, frozen=True, kw_only=True):
    """Trade leftover Story Luck for `downtime`, and the rest for Character Points.

    `pot` is the amount that the player saw.
    """

    key = "karma.split-pot"
    right = Right.OWNER
    pot: Points
    downtime: Points = 0

    def play_for(self, turn: Turn, who: Character) -> None:
        pot = sheet_of(turn.table, who).pot
        if not pot or pot != self.pot:
            raise Refusal(Reason.OUTDATED, "That Story Luck has been traded, or has changed.")
        if self.downtime > pot:
            raise Refusal(Reason.CANNOT_PAY, f"There is only {pot} Story Luck to trade.")
        shares = {Purse.DOWNTIME: self.downtime, Purse.TENTHS: pot - self.downtime}
        what = listed([purse.counted(amount) for purse, amount in shares.items() if amount])
        pay(turn, who, Purse.POT, pot, f"traded for {what}")
        for purse, amount in shares.items():
            demand_room(turn.table, who, purse, amount)
            gain(turn, who, purse, amount, f"traded from {amount} Story Luck")
        turn.say(f"trades {Purse.POT.counted(pot)} for {what}", who)


def trade_karma(turn: Turn) -> None:
    """Trade Karma for Story Luck as a scene ends.

    The lines are private, since the amounts could reveal a secret roll.
    """
    for who, sheet in sheets_at(turn.table):
        luck, rest = divmod(sheet.karma, KARMA_FOR_A_LUCK)
        if luck:
            traded = sheet.karma - rest
            pay(turn, who, Purse.KARMA, traded, f"traded for {luck} Story Luck")
            turn.say(f"trades {traded} Karma for {luck} Story Luck", who, who.confidants)
            gain(turn, who, Purse.STORY_LUCK, luck, f"traded from {traded} Karma", who.confidants)
        if rest:
            pay(turn, who, Purse.KARMA, rest, "gone with the scene")
            turn.say(f"loses {rest} Karma with the scene", who, who.confidants)


def throw_story_luck(turn: Turn, who: Character) -> None:
    die = turn.throw(sheet_of(turn.table, who).luck_die, f"{who.name}'s Story Luck")
    turn.say(f"throws {die.face} Story Luck on the Luck Die", who, die=die)
    gain(turn, who, Purse.STORY_LUCK, die.face, NEW_ADVENTURE)


def renew_story_luck(turn: Turn) -> None:
    """Set aside the Story Luck that an adventure leaves, then throw the next one's.

    A one-shot has no advancement, so there the leftover points are lost.
    """
    party = sheets_at(turn.table)
    for who, sheet in party:
        left = sheet.story_luck
        if left and turn.table.house.one_shot:
            pay(turn, who, Purse.STORY_LUCK, left, "gone with the adventure")
            turn.say(f"loses {left} Story Luck with the adventure", who, who.confidants)
        elif left:
            pay(turn, who, Purse.STORY_LUCK, left, "set aside at the adventure's end")
            text = f"has {left} Story Luck left, to trade for Downtime or Character Points"
            turn.say(text, who, who.confidants)
            gain(turn, who, Purse.POT, left, "left at the adventure's end", who.confidants)
    if party:
        turn.say("Each Luck Die is thrown for the new adventure's Story Luck")
    for who, _ in party:
        throw_story_luck(turn, who)
