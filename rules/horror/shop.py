"""Spending experience."""

from rules.horror.corrections import demand_chosen, gain_aspect, lose_aspect
from rules.horror.rolling import MakeTest
from rules.horror.sheet import GAME, HIGHEST_SCORE, Attribute, Bearing, Sheet, place_of, sheet_of
from rules.moves import CharacterMove, Right
from rules.parts import Character, Name
from rules.refusal import Reason, Refusal
from rules.requests import ask
from rules.turn import Turn

PER_LEVEL = 4
REROLL = 10
ACQUISITION = 10
TO_GAIN = {Bearing.HOBBY: 10, Bearing.OCCUPATION: 25}
TO_LOSE = {Bearing.WEAKNESS: 10, Bearing.TERROR: 25}


def price_to_raise(sheet: Sheet, attribute: Attribute) -> int:
    return PER_LEVEL * (sheet.scores[attribute] + 1)


class _Purchase(CharacterMove, frozen=True, kw_only=True):
    right = Right.OWNER

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet = sheet_of(turn.table, who)
        if turn.table.house.one_shot:
            raise Refusal(Reason.INVALID, "A one-shot has no advancement.")
        if who.retired:
            raise Refusal(Reason.NOT_IN_PLAY, f"{who.name} is {who.retired.label}.")
        price, what = self._buy(turn, who, sheet)
        if sheet.xp < price:
            raise Refusal(
                Reason.CANNOT_PAY, f"That costs {price} XP, and {who.name} has {sheet.xp}."
            )
        turn.add(place_of(who) / "xp", -price)
        turn.say(f"spends {price} XP on {what}", who)

    def _buy(self, turn: Turn, who: Character, sheet: Sheet) -> tuple[int, str]:
        """Apply the purchase, and return its price and a description for the log."""
        raise NotImplementedError


class RaiseScore(_Purchase, frozen=True, kw_only=True):
    """Raise an attribute by one. `to` is the new score, so two screens can't both buy a step."""

    key = "horror.raise-score"
    attribute: Attribute
    to: int

    def _buy(self, turn: Turn, who: Character, sheet: Sheet) -> tuple[int, str]:
        demand_chosen(self.attribute)
        if self.to != sheet.scores[self.attribute] + 1:
            raise Refusal(Reason.OUTDATED, f"{self.attribute.label} has just changed. Look again.")
        follows = {Attribute.BRAWN: sheet.wounds, Attribute.BRAINS: sheet.sanity}
        if (gauge := follows.get(self.attribute)) and gauge.emptied_by:
            raise Refusal(
                Reason.NOT_IN_PLAY,
                f"{gauge.track.capitalize()} reached zero in this adventure. Raise it afterwards.",
            )
        if self.to > HIGHEST_SCORE:
            raise Refusal(Reason.LIMIT, f"An attribute goes up to {HIGHEST_SCORE}.")
        turn.set(place_of(who) / "scores" / self.attribute, self.to)
        return price_to_raise(sheet, self.attribute), f"{self.attribute.label} {self.to}"


class BuyReroll(_Purchase, frozen=True, kw_only=True):
    key = "horror.buy-reroll"

    def _buy(self, turn: Turn, who: Character, sheet: Sheet) -> tuple[int, str]:
        if not turn.add(place_of(who) / "rerolls", 1):
            raise Refusal(Reason.LIMIT, f"{who.name} can't hold any more re-rolls.")
        return REROLL, "a re-roll"


class BuyAcquisition(_Purchase, frozen=True, kw_only=True):
    key = "horror.buy-acquisition"
    name: Name

    def _buy(self, turn: Turn, who: Character, sheet: Sheet) -> tuple[int, str]:
        if not sheet.aftermath:
            raise Refusal(Reason.INVALID, "In an adventure, an acquisition test costs no XP.")
        test = MakeTest(character=who.id, attribute=Attribute.CLASS, item=self.name)
        ask(turn, GAME, who, test, keeps=True)
        return ACQUISITION, f"an acquisition test for {self.name}"


class BuyAspect(_Purchase, frozen=True, kw_only=True):
    key = "horror.buy-aspect"
    kind: Bearing
    name: Name

    def _buy(self, turn: Turn, who: Character, sheet: Sheet) -> tuple[int, str]:
        if self.kind not in TO_GAIN:
            raise Refusal(Reason.INVALID, "XP buys a new Hobby or a new Occupation.")
        return TO_GAIN[self.kind], gain_aspect(turn, who, self.kind, self.name)


class BuyOffAspect(_Purchase, frozen=True, kw_only=True):
    key = "horror.buy-off-aspect"
    aspect: str

    def _buy(self, turn: Turn, who: Character, sheet: Sheet) -> tuple[int, str]:
        lost = lose_aspect(turn, who, self.aspect)
        if lost.kind not in TO_LOSE:
            raise Refusal(Reason.INVALID, "XP buys off a Weakness or a Terror.")
        return TO_LOSE[lost.kind], f"losing the {lost.kind.capitalize()}: {lost.name}"
