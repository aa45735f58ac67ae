"""Spending on the story: at a set price, or as a proposal that the GM prices."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from rules.karma.pool import Target
from rules.karma.purses import pay
from rules.karma.sheet import (
    STAGE,
    Detail,
    Points,
    Proposal,
    Purse,
    Wish,
    details_at,
    place_of,
    sheet_of,
    sheets_at,
)
from rules.moves import CharacterMove, Move, Right
from rules.parts import Character, Item, Label, Name
from rules.refusal import Reason, Refusal
from rules.standing import demand_in_play
from rules.table import Table
from rules.trackers import Step, move_tracker, within_players_reach
from rules.turn import Turn
from rules.waiting import Blank, Choice, Waiting

RESOURCE_PRICES = {4: 1, 5: 2, 6: 3}  # by the target that a roll for it would have
MOST_PROPOSALS = 10
PRICES_ON_OFFER = 4


class BuyResource(CharacterMove, frozen=True, kw_only=True):
    key = "karma.buy-resource"
    right = Right.OWNER
    words: Name
    target: Target

    def play_for(self, turn: Turn, who: Character) -> None:
        demand_in_play(turn, who)
        price = RESOURCE_PRICES[self.target]
        pay(turn, who, Purse.STORY_LUCK, price, f"a resource: {self.words}")
        turn.insert(place_of(who) / "resources", Item(id=turn.new_id(), name=self.words))
        turn.say(
            f"spends {price} Story Luck on a resource at target {self.target}: {self.words}", who
        )


class DropResource(CharacterMove, frozen=True, kw_only=True):
    key = "karma.drop-resource"
    right = Right.OWNER
    resource: str

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet_of(turn.table, who)
        gone = turn.remove(place_of(who) / "resources" / self.resource)
        turn.say(f"no longer has: {gone['name']}", who)


class NudgeTracker(CharacterMove, frozen=True, kw_only=True):
    key = "karma.nudge-tracker"
    right = Right.OWNER
    tracker: str
    step: Step

    def play_for(self, turn: Turn, who: Character) -> None:
        demand_in_play(turn, who)
        tracker = within_players_reach(turn.table, self.tracker)
        pay(turn, who, Purse.STORY_LUCK, 1, f"moving “{tracker.name}”")
        reading = move_tracker(turn, tracker, self.step).reading
        turn.say(f"spends 1 Story Luck: “{tracker.name}” moves to {reading}", who)


def _detail(table: Table, detail: str) -> Detail:
    for each in details_at(table):
        if each.id == detail:
            return each
    raise Refusal(Reason.OUTDATED, "That detail is no longer in the scene.")


class Propose(CharacterMove, frozen=True, kw_only=True):
    """Propose something for the GM to price. With a `detail`, propose keeping that detail."""

    key = "karma.propose"
    right = Right.OWNER
    wish: Wish = Wish.KEEPING
    words: Label = ""
    detail: str = ""

    def play_for(self, turn: Turn, who: Character) -> None:
        demand_in_play(turn, who)
        sheet, wish, words = sheet_of(turn.table, who), self.wish, self.words
        if self.detail:
            detail = _detail(turn.table, self.detail)
            if detail.kept or any(each.detail == detail.id for each in sheet.proposals):
                raise Refusal(Reason.NO_EFFECT, "That detail is kept, or proposed, already.")
            wish, words = Wish.KEEPING, detail.words
        if not words:
            raise Refusal(Reason.INVALID, "Say what you have in mind, so the GM can price it.")
        proposal = Proposal(id=turn.new_id(), wish=wish, words=words, detail=self.detail)
        turn.insert(place_of(who) / "proposals", proposal, most=MOST_PROPOSALS)
        turn.say(f"proposes {wish.label}: {words}", who)


class _ProposalMove(CharacterMove, frozen=True, kw_only=True):
    proposal: str

    def play_for(self, turn: Turn, who: Character) -> None:
        for proposal in sheet_of(turn.table, who).proposals:
            if proposal.id == self.proposal:
                return self.settle(turn, who, proposal)
        raise Refusal(Reason.OUTDATED, "That proposal has been taken or dropped.")

    def settle(self, turn: Turn, who: Character, proposal: Proposal) -> None:
        raise NotImplementedError


class Price(_ProposalMove, frozen=True, kw_only=True):
    key = "karma.price"
    price: Points

    def settle(self, turn: Turn, who: Character, proposal: Proposal) -> None:
        wish = proposal.wish
        if self.price < wish.least:
            raise Refusal(Reason.INVALID, f"{wish.label.capitalize()} costs {wish.least} or more.")
        if self.price == proposal.price:
            raise Refusal(Reason.NO_EFFECT, "That is its price already.")
        turn.set(place_of(who) / "proposals" / proposal.id / "price", self.price)
        turn.say(f"can have “{proposal.words}” for {wish.purse.counted(self.price)}", who)


class Drop(_ProposalMove, frozen=True, kw_only=True):
    key = "karma.drop"
    right = Right.OWNER

    def settle(self, turn: Turn, who: Character, proposal: Proposal) -> None:
        turn.remove(place_of(who) / "proposals" / proposal.id)
        verb = "has a proposal declined" if turn.actor.gm else "drops a proposal"
        turn.say(f"{verb}: {proposal.words}", who)


class Take(_ProposalMove, frozen=True, kw_only=True):
    """Pay for a proposal.

    `price` is what the player saw; `extra` cuts a shortcut's time or cost.
    """

    key = "karma.take"
    right = Right.OWNER
    price: Points
    extra: Annotated[int, Meta(ge=0, le=99)] = 0

    def settle(self, turn: Turn, who: Character, proposal: Proposal) -> None:
        wish, words = proposal.wish, proposal.words
        demand_in_play(turn, who)
        if proposal.price != self.price:
            raise Refusal(Reason.OUTDATED, "That is not the GM's price. Look again.")
        if self.extra and wish is not Wish.SHORTCUT:
            raise Refusal(Reason.INVALID, "Only a shortcut gets better for paying more.")
        price = self.price + self.extra
        pay(turn, who, wish.purse, price, f"{wish.label}: {words}")
        turn.remove(place_of(who) / "proposals" / proposal.id)
        extra = f", {self.extra} of it to cut the time or cost" if self.extra else ""
        turn.recount(f"spends {wish.purse.counted(price)} on {wish.label}{extra}: {words}", who)
        if wish is Wish.DETAIL:
            turn.insert(STAGE / "details", Detail(id=turn.new_id(), words=words, character=who.id))
        elif proposal.detail:
            if _detail(turn.table, proposal.detail).kept:
                raise Refusal(Reason.NO_EFFECT, "Somebody has paid to keep that already.")
            turn.set(STAGE / "details" / proposal.detail / "kept", True)
        elif wish in (Wish.RARE_RESOURCE, Wish.KEEPING):
            turn.insert(place_of(who) / "resources", Item(id=turn.new_id(), name=words))


class RemoveDetail(Move, frozen=True, kw_only=True):
    key = "karma.remove-detail"
    detail: str

    def play(self, turn: Turn) -> None:
        _end_detail(turn, _detail(turn.table, self.detail))


def _end_detail(turn: Turn, detail: Detail) -> None:
    turn.remove(STAGE / "details" / detail.id)
    turn.say(f"A detail is gone: {detail.words}")


def scene_ends(turn: Turn) -> None:
    for detail in details_at(turn.table):
        if not detail.kept:
            _end_detail(turn, detail)
    _lapse(turn, (Wish.DETAIL, Wish.KEEPING))


def adventure_ends(turn: Turn) -> None:
    _lapse(turn, tuple(Wish))


def _lapse(turn: Turn, wishes: tuple[Wish, ...]) -> None:
    for who, sheet in sheets_at(turn.table):
        for proposal in sheet.proposals:
            if proposal.wish in wishes:
                turn.remove(place_of(who) / "proposals" / proposal.id)
                turn.say(f"has a proposal that lapses: {proposal.words}", who)


def waiting(table: Table) -> Iterator[Waiting]:
    for who, sheet in sheets_at(table):
        for proposal in sheet.proposals:
            if proposal.price is None:
                yield _to_price(who, sheet.held(proposal.wish.purse), proposal)


def _to_price(who: Character, held: int, proposal: Proposal) -> Waiting:
    wish, first = proposal.wish, max(1, proposal.wish.least)
    prices = [
        Price(character=who.id, proposal=proposal.id, price=price)
        for price in range(first, first + PRICES_ON_OFFER)
    ]
    return Waiting(
        id=f"proposal-{proposal.id}",
        title=f"{who.name} proposes {wish.label}: {proposal.words}",
        detail=f"Name its price in {wish.purse.label}. They have {held}.",
        choices=(
            *(Choice(str(move.price), move) for move in prices),
            Choice("Decline", Drop(character=who.id, proposal=proposal.id)),
        ),
        alike=True,
        blank=Blank("Another price", prices[0], "price"),
    )
