"""A fight: initiative, taking turns, and the opposition."""

from typing import Annotated

from msgspec import Meta

from rules.horror.order import FIGHT, Slot, able, acting, fight_of
from rules.horror.rolling import MakeTest
from rules.horror.sheet import GAME, Attribute, Enemy, Toughness, place_of, sheets_at
from rules.moves import CharacterMove, Move, Right
from rules.parts import Character, Request
from rules.refusal import Reason, Refusal
from rules.requests import ask, listed, withdraw
from rules.rolls import close_all
from rules.standing import on_hand
from rules.table import Table
from rules.turn import Turn

HUMAN_WOUNDS = range(1, 5)


def initiative_requests(table: Table) -> list[Request]:
    return [each for each in table.requests if each.game == GAME and each.throw["initiative"]]


def settling(table: Table) -> bool:
    """Whether the first turn still waits for somebody's initiative."""
    asked = {request.character for request in initiative_requests(table)}
    return not fight_of(table).acting and any(who.id in asked for who in on_hand(table))


def turn_on_show(table: Table) -> str:
    """Return the id of the slot whose turn is shown, or "" while initiative is awaited."""
    return "" if settling(table) else acting(table).id


def latecomers(table: Table) -> list[Character]:
    """Return the characters who could fight, but have no slot and no request for initiative."""
    asked = {request.character for request in initiative_requests(table)}
    fight = fight_of(table)
    party = (who for who in on_hand(table) if place_of(who) in table.parts)
    return [who for who in party if who.id not in asked and not fight.slot_of(who.id)]


def by_reflex(table: Table) -> list[tuple[Character, int]]:
    """Return the characters and their Reflex, highest first: the order outside combat."""
    party = on_hand(table)
    scores = [
        (who, sheet.scores[Attribute.REFLEX]) for who, sheet in sheets_at(table) if who in party
    ]
    return sorted(scores, key=lambda each: -each[1])


def _ask_initiative(turn: Turn, who: Character) -> None:
    test = MakeTest(character=who.id, attribute=Attribute.REFLEX, initiative=True)
    ask(turn, GAME, who, test, public=True)


def _demand_fight(table: Table) -> None:
    if not fight_of(table).round:
        raise Refusal(Reason.OUTDATED, "There is no fight going on.")


class StartFight(Move, frozen=True, kw_only=True):
    key = "horror.start-fight"

    def play(self, turn: Turn) -> None:
        if turn.table.fighting:
            raise Refusal(Reason.OUTDATED, "Combat has already started.")
        party = latecomers(turn.table)
        if not party:
            raise Refusal(Reason.NOT_IN_PLAY, "Nobody is in the scene and able to fight.")
        turn.set(FIGHT / "round", 1)
        for who in party:
            _ask_initiative(turn, who)
        turn.say(f"Combat starts: initiative for {listed([who.name for who in party])}")


class JoinFight(CharacterMove, frozen=True, kw_only=True):
    key = "horror.join-fight"

    def play_for(self, turn: Turn, who: Character) -> None:
        _demand_fight(turn.table)
        if who not in latecomers(turn.table):
            raise Refusal(
                Reason.NO_EFFECT, f"{who.name} is in the fight already, or can't join it."
            )
        if fight_of(turn.table).slots:  # or a first turn under way would go back to waiting
            turn.set(FIGHT / "acting", turn_on_show(turn.table))
        _ask_initiative(turn, who)
        turn.say("joins the fight, and is asked for initiative", who)


class BreakTie(CharacterMove, frozen=True, kw_only=True):
    """Change places with the tied player just before (-1) or after (+1)."""

    key = "horror.break-tie"
    right = Right.OWNER
    step: Annotated[int, Meta(ge=-1, le=1)]

    def play_for(self, turn: Turn, who: Character) -> None:
        fight = fight_of(turn.table)
        own = fight.slot_of(who.id)
        other = fight.tied_with(own, self.step) if own and self.step else None
        if not (own and other):
            raise Refusal(Reason.INVALID, "Only players with the same initiative change places.")
        first, second = (other, own) if self.step < 0 else (own, other)
        if fight.acting == second.id:
            raise Refusal(Reason.OUTDATED, "One of the two has had their turn. Swap next round.")
        turn.set(FIGHT / "slots" / own.id / "rank", other.rank)
        turn.set(FIGHT / "slots" / other.id / "rank", own.rank)
        if fight.acting == first.id:
            turn.set(FIGHT / "acting", second.id)
        turn.say(f"goes {'before' if self.step < 0 else 'after'} {name_of(turn.table, other)}", who)


def name_of(table: Table, slot: Slot) -> str:
    return table.character(slot.character).name if slot.character else "The opposition"


class NextTurn(Move, frozen=True, kw_only=True):
    """Pass the turn on. `round` and `after` name the turn shown, so two people can't both pass it.

    An empty `after` starts the first turn, so that one slow player need not hold up the rest.
    """

    key = "horror.next-turn"
    right = Right.OWNER
    round: int
    after: str = ""

    def play(self, turn: Turn) -> None:
        _demand_fight(turn.table)
        fight, now = fight_of(turn.table), acting(turn.table)
        if (fight.round, turn_on_show(turn.table)) != (self.round, self.after):
            raise Refusal(Reason.OUTDATED, "The turn has already moved on.")
        if not (self.after or fight.slots):
            raise Refusal(Reason.IN_THE_WAY, "Nobody has rolled initiative yet.")
        seat = turn.table.character(now.character).seat if self.after and now.character else None
        if not turn.actor.gm and seat != turn.actor.seat:
            raise Refusal(Reason.FORBIDDEN, "It is not your turn.")
        to_come = fight.order[fight.order.index(now) + 1 :] if self.after else fight.order
        following = next((slot for slot in able(turn.table) if slot in to_come), None)
        if following is None:
            turn.say(f"Round {fight.round + 1} begins")
            close_all(turn)
            turn.set(FIGHT / "round", fight.round + 1)
            following = able(turn.table)[0]
        turn.set(FIGHT / "acting", following.id)
        turn.say(f"{name_of(turn.table, following)} is next")


def wind_up(turn: Turn) -> None:
    if not fight_of(turn.table).round:
        return
    turn.say("Combat is over")
    close_all(turn)
    for request in initiative_requests(turn.table):
        withdraw(turn, request)
    for field, value in (("round", 0), ("slots", []), ("acting", "")):
        turn.set(FIGHT / field, value)


class EndFight(Move, frozen=True, kw_only=True):
    key = "horror.end-fight"

    def play(self, turn: Turn) -> None:
        _demand_fight(turn.table)
        wind_up(turn)


class CreateEnemy(CharacterMove, frozen=True, kw_only=True):
    key = "horror.create-enemy"
    wounds: Toughness = 2
    creature: bool = False

    def play_for(self, turn: Turn, who: Character) -> None:
        turn.begin(place_of(who), Enemy(most=self.wounds, creature=self.creature))


class SetEnemy(CharacterMove, frozen=True, kw_only=True):
    key = "horror.set-enemy"
    wounds: Toughness
    creature: bool = False

    def play_for(self, turn: Turn, who: Character) -> None:
        turn.table.part(place_of(who), Enemy)
        turn.set(place_of(who) / "most", self.wounds)
        turn.set(place_of(who) / "creature", self.creature)
        if not turn.changes:
            raise Refusal(Reason.NO_EFFECT, f"{who.name} is like that already.")
        turn.audience = who.confidants
        turn.say(
            f"is now a {'creature' if self.creature else 'human'} of {self.wounds} Wounds", who
        )


def warning(table: Table, enemy: Enemy) -> str:
    """Return a warning if an enemy's Wounds are unusual, or "". The GM may ignore it."""
    if not enemy.creature:
        return "" if enemy.most in HUMAN_WOUNDS else "A human usually has 1 to 4 Wounds."
    party = sum(sheet.wounds.most for _, sheet in sheets_at(table))
    return f"That is more than the party's {party} Wounds together." if enemy.most > party else ""
