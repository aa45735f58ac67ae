"""Wager: stake some chips on a d8, and double them on a 5 or more."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from rules.dice import Die
from rules.game import Game
from rules.moves import CharacterMove, Right
from rules.parts import Part, Roll, Verdict
from rules.refusal import Reason, Refusal
from rules.rolls import Chance, Forecast, Throw
from rules.waiting import Choice, Waiting

GAME = "wager"


class Options(Struct, frozen=True, kw_only=True):
    starting_chips: int = 3


class Sheet(Part, frozen=True, kw_only=True):
    chips: int = 0


class Record(Roll, frozen=True, kw_only=True):
    die: Die
    stake: int

    @property
    def verdict(self):
        won = self.die.face >= 5
        return Verdict(self.die.face, "Won" if won else "Lost", won)


class SitDown(CharacterMove, frozen=True, kw_only=True):
    key = "wager.sit-down"
    right = Right.OWNER
    undoable = False

    def play_for(self, turn, who):
        turn.begin(who.sheet_place(GAME), Sheet(chips=turn.table.options[GAME].starting_chips))
        turn.say("sits down to play", who)


class Bet(Throw, frozen=True, kw_only=True):
    key = "wager.bet"
    stake: Annotated[int, Meta(ge=0, le=9)] = 0

    def forecast(self, table, who):
        if self.stake > table.sheet(who, GAME, Sheet).chips:
            raise Refusal(Reason.CANNOT_PAY, f"{who.name} hasn't that many chips.")
        chances = (Chance("Lost", Fraction(1, 2), False), Chance("Won", Fraction(1, 2), True))
        return Forecast("a bet", (f"stake {self.stake}",), "a d8", "win", chances)

    def throw(self, turn, who, **common):
        self.forecast(turn.table, who)
        return Record(game=GAME, die=turn.throw(8), stake=self.stake, **common)

    def land(self, turn, who, roll):
        if not roll.blind:
            settle(turn, roll)


def settle(turn, roll):
    who = turn.table.character(roll.character)
    amount = roll.stake if roll.verdict.success else -roll.stake
    if moved := turn.add(who.sheet_place(GAME) / "chips", amount):
        turn.say(f"{'wins' if moved > 0 else 'loses'} {abs(moved)} chips", who)


class Lend(CharacterMove, frozen=True, kw_only=True):
    key = "wager.lend"

    def play_for(self, turn, who):
        turn.add(who.sheet_place(GAME) / "chips", 1)
        turn.say("is lent a chip", who)


def players(table):
    return [who for who in table.characters if who.sheet_place(GAME) in table.parts]


class Wager(Game):
    key = GAME
    title = short = "Wager"
    pitch = "Stake some chips on one die, and double them or lose them."
    options = Options
    sheet = Sheet
    roll = Record
    main_roll = Bet
    moves = (Bet, Lend)

    def waiting(self, table):
        for who in players(table):
            if not table.sheet(who, GAME, Sheet).chips:
                yield Waiting(
                    id=f"broke-{who.id}",
                    title=f"{who.name} is broke.",
                    detail="They can't stake anything.",
                    choices=(Choice("Lend a chip", Lend(character=who.id)),),
                )

    def roll_revealed(self, turn, roll):
        settle(turn, roll)

    def scene_ends(self, turn):
        for who in players(turn.table):
            turn.add(who.sheet_place(GAME) / "chips", 1)
            turn.say("draws a chip in wages", who)
