"""The stored form of a Horror test."""

from enum import StrEnum, auto

from msgspec import Struct

from rules.dice import Die
from rules.horror.reading import PASS, Band, Odds
from rules.horror.sheet import ASPECTS, Attribute, Bearing
from rules.ids import CharacterId
from rules.parts import UNTIL_SETTLED, Roll, Verdict
from rules.refusal import Reason, Refusal

UNARMED, ARMED = 1, 2


class Purpose(StrEnum):
    TEST = auto()
    ATTACK = auto()
    DEFENCE = auto()
    ACQUISITION = auto()
    INITIATIVE = auto()


NERVE_TEST = "Nerve test"
KINDS = {
    Purpose.TEST: "Attribute test",
    Purpose.ATTACK: "Attack",
    Purpose.DEFENCE: "Defence",
    Purpose.ACQUISITION: "Acquisition test",
    Purpose.INITIATIVE: "Initiative",
}


class Modifier(Struct, frozen=True):
    """A modifier on a test. Its id is its kind, since each kind counts once."""

    id: Bearing
    name: str

    @property
    def label(self) -> str:
        return f"{self.id.sign} {self.name}"


class Test(Struct, frozen=True, kw_only=True):
    """Everything about a test but its dice. `about` names its opponent, or the item sought."""

    attribute: Attribute
    score: int
    modifiers: tuple[Modifier, ...] = ()
    helped: bool = False
    shaken: bool = False
    purpose: Purpose = Purpose.TEST
    target: CharacterId | None = None
    about: str = ""
    weapon: str = ""
    stakes: int = 1  # the Wounds that a failed defence costs

    @property
    def odds(self) -> Odds:
        bonus = self.score + sum(modifier.id.modifier for modifier in self.modifiers)
        return Odds(bonus=bonus, helped=self.helped, shaken=self.shaken)

    @property
    def title(self) -> str:
        way = "melee" if self.attribute is Attribute.BRAWN else "ranged"
        match self.purpose:
            case Purpose.ATTACK:
                return f"a {way} attack on {self.about}"
            case Purpose.DEFENCE:
                return f"a {way} defence" + (f" against {self.about}" if self.about else "")
            case Purpose.ACQUISITION:
                return f"an acquisition test for {self.about}"
            case Purpose.INITIATIVE:
                return "initiative"
        return f"a {self.attribute.label} test"

    @property
    def factors(self) -> tuple[str, ...]:
        """Everything that affects the test besides its attribute, in words."""
        notes = {
            "with a helper": self.helped,
            "under an episode": self.shaken,
            f"armed with {self.weapon}": self.weapon,
            f"{self.stakes} Wounds at stake": self.purpose is Purpose.DEFENCE and self.stakes != 1,
        }
        labels = (modifier.label for modifier in self.modifiers)
        return (*labels, *(note for note, holds in notes.items() if holds))


class Record(Roll, frozen=True, kw_only=True):
    """A test with its dice and its effects.

    Dice that an amendment made spare stay in `thrown` and `episode_dice`, to be reused.

    `cost` is what the roll has taken from somebody so far. It is `held` while its player could
    still re-roll the failure, and `deferred` while it waits for the end of a round.
    """

    test: Test
    thrown: tuple[int, ...]
    first_total: int
    rerolled: tuple[int, ...] = ()  # the first throw, if there was a second
    episode_dice: tuple[int, ...] = ()
    cost: int = 0
    held: bool = False
    deferred: bool = False
    ruled: bool = False  # on an acquisition

    @property
    def dice(self) -> list[Die]:
        return self.test.odds.read(self.thrown)

    @property
    def total(self) -> int:
        return self.test.odds.total(self.thrown)

    @property
    def band(self) -> Band:
        return Band.of(self.total)

    @property
    def outcome(self) -> str:
        if self.test.purpose is Purpose.INITIATIVE:
            return f"Initiative {self.total}"
        return self.band.capitalize()

    @property
    def verdict(self) -> Verdict:
        return Verdict(self.total, self.outcome, self.total >= PASS, int(bool(self.rerolled)))

    @property
    def kind(self) -> str:
        return NERVE_TEST if self.test.attribute is Attribute.NERVE else KINDS[self.test.purpose]

    @property
    def particulars(self) -> tuple[str, ...]:
        test = self.test
        about = (test.title,) if test.about else ()
        return (f"{test.attribute.label} {test.score}", *about, *test.factors)

    @property
    def traits(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.test.modifiers if each.id in ASPECTS)

    @property
    def turning_point(self) -> str:
        if self.rerolled:
            return f"{self.test.title}, re-rolled"
        critical = self.band is Band.CRITICAL and self.test.purpose is not Purpose.INITIATIVE
        return self.test.title if critical or self.cost else ""

    @property
    def violent(self) -> bool:
        return self.test.purpose in (Purpose.ATTACK, Purpose.DEFENCE)

    @property
    def item_due(self) -> bool:
        won = self.test.purpose is Purpose.ACQUISITION and self.total >= PASS
        return won and not (self.ruled or self.concealed or self.practice or self.void)

    @property
    def matters_until(self) -> int:
        loss_waits = self.deferred and not self.void
        return UNTIL_SETTLED if self.item_due or loss_waits else super().matters_until

    def flaw(self) -> str | None:
        if len(self.thrown) < self.test.odds.dice:
            return "the test would lack a die"
        if self.concealed or self.practice or self.void:
            return None
        # An undo reverses one change without recomputing the test, so check the cost here.
        due = cost_of(self)
        if self.held or self.deferred:
            fits = due > 0 and (self.open or self.deferred)
        else:
            fits = self.cost == due
        return None if fits else "what the test cost would no longer fit its result"


def cost_of(record: Record) -> int:
    """Return the Wounds that an attack deals, or the Wounds or Sanity that a failure loses."""
    test, failed = record.test, record.band is Band.FAILURE
    if test.purpose is Purpose.ATTACK:
        damage = ARMED if test.weapon else UNARMED
        return 0 if failed else damage * (2 if record.band is Band.CRITICAL else 1)
    if failed and test.purpose is Purpose.DEFENCE:
        return test.stakes
    return int(failed and test.attribute is Attribute.NERVE)


def record_of(roll: Roll) -> Record:
    if not isinstance(roll, Record):
        raise Refusal(Reason.INVALID, "That is not a Horror test.")
    return roll
