"""Who goes when in a fight."""

from msgspec import Struct

from rules.horror.reading import PASS
from rules.horror.sheet import GAME
from rules.ids import CharacterKey
from rules.parts import UNTIL_SETTLED, Part
from rules.places import Kind, Place
from rules.standing import on_hand
from rules.table import Table

FIGHT = Place(Kind.SHARED, game=GAME)


class Slot(Struct, frozen=True, kw_only=True):
    """A place in the turn order. `id` is its character's id; the lower `rank` wins a tie."""

    id: CharacterKey
    score: int
    rank: int

    @property
    def character(self) -> int | None:
        return None if self == OPPOSITION else int(self.id)


# The opposition acts after every player with initiative 7, and before those with 6.
OPPOSITION = Slot(id="opposition", score=PASS, rank=UNTIL_SETTLED)


class Fight(Part, frozen=True, kw_only=True):
    """A fight's state.

    Round 0 means no fight. While `acting` is empty, the first able slot acts.
    """

    round: int = 0
    slots: tuple[Slot, ...] = ()
    acting: CharacterKey = ""

    @property
    def order(self) -> list[Slot]:
        return sorted((*self.slots, OPPOSITION), key=lambda slot: (-slot.score, slot.rank))

    def slot_of(self, character: int) -> Slot | None:
        return next((slot for slot in self.slots if slot.character == character), None)

    def tied_with(self, slot: Slot, step: int) -> Slot | None:
        """Return the player just before (-1) or after (+1) this one, if their scores are equal."""
        order = self.order
        index = order.index(slot) + step
        other = order[index] if 0 <= index < len(order) else OPPOSITION
        return other if other.score == slot.score and OPPOSITION not in (slot, other) else None

    def flaw(self) -> str | None:
        if self.slots and not self.round:
            return "there would be an order with no fight"
        if len({slot.id for slot in self.slots}) < len(self.slots):
            return "somebody would be in the order twice"
        return None


def fight_of(table: Table) -> Fight:
    return table.part(FIGHT, Fight)


def able(table: Table) -> list[Slot]:
    """Return the order without those who are absent or can't act."""
    party = {who.id for who in on_hand(table)}
    return [slot for slot in fight_of(table).order if slot == OPPOSITION or slot.character in party]


def acting(table: Table) -> Slot:
    fight = fight_of(table)
    return next((slot for slot in fight.order if slot.id == fight.acting), able(table)[0])
