"""The stored form of a pool roll."""

from enum import StrEnum, auto
from functools import cached_property

from msgspec import Struct

from rules.dice import Die
from rules.karma import pool
from rules.karma.pool import DISCORD_SIDES, Count, Needed, Target
from rules.karma.sheet import Purse
from rules.parts import UNTIL_SETTLED, Roll, Verdict
from rules.refusal import Reason, Refusal

POOL_ROLL, DAMAGE_ROLL = KINDS = ("Pool roll", "Damage Phase roll")
FAILED, AT_A_COST, SUCCEEDED = OUTCOMES = ("Failure", "Costly success", "Success")
HERO, BONUS, BOUGHT = "hero", "bonus", "Luck Die"  # the dice that a sheet has no name for


class PoolDie(Struct, frozen=True, kw_only=True):
    """A die in a pool.

    `ruled_out` is the GM's ruling on elimination, overriding the Discord Die.
    """

    id: str
    name: str
    sides: int
    face: int
    ruled_out: bool | None = None


class Ware(StrEnum):
    """What can be bought for a roll after the throw."""

    PROTECTION = auto()
    SUCCESS = auto()
    LUCKY_SUCCESSES = auto()
    CLEANING = auto()
    LUCKY_CLEANING = auto()

    @property
    def purse(self) -> Purse:
        lucky = self in (Ware.LUCKY_SUCCESSES, Ware.LUCKY_CLEANING)
        return Purse.STORY_LUCK if lucky else Purse.KARMA

    @property
    def label(self) -> str:
        return _WARES[self]


_WARES = {
    Ware.PROTECTION: "protecting a die",
    Ware.SUCCESS: "an added success",
    Ware.LUCKY_SUCCESSES: "a Luck Die of successes",
    Ware.CLEANING: "a clean success",
    Ware.LUCKY_CLEANING: "a clean success",
}
ADDING = (Ware.SUCCESS, Ware.LUCKY_SUCCESSES)
CLEANING = (Ware.CLEANING, Ware.LUCKY_CLEANING)


class Purchase(Struct, frozen=True, kw_only=True):
    """Something bought for a roll. For protection, `die` is the id of the protected die."""

    id: str
    ware: Ware
    price: int
    successes: int = 0
    die: str = ""


class Reward(StrEnum):
    """What becomes of the Karma from spare successes."""

    UNREAD = auto()  # the roll is blind, or practice
    WAITING = auto()
    PAID = auto()
    DENIED = auto()


class Record(Roll, frozen=True, kw_only=True, dict=True):
    """A pool roll, with its purchases, rulings and reward.

    Each later change increments `revision`, so that changes are undone newest first. `discord_face`
    and `lucky_faces` are kept when no longer needed, to be reused. `skill` names the skill used,
    which ignores up to `skill_ignores` 1s. `factors` are the chosen dice and skill, in the words
    that the player was shown.
    """

    pool: tuple[PoolDie, ...]
    target: Target
    needed: Needed
    any_one: bool
    bought: int = 0
    asked: bool = False  # by the GM, so that its reward needs no approval
    damage: bool = False
    discord: bool = False
    discord_face: int | None = None
    first_outcome: str = ""
    purchases: tuple[Purchase, ...] = ()
    lucky_faces: tuple[int, ...] = ()
    ruled_successes: int | None = None
    ruled_costly: bool | None = None
    reward: Reward = Reward.UNREAD
    karma_paid: int = 0
    reward_scene: int = 0  # in which the reward was paid
    revision: int = 0
    skill: str = ""
    skill_ignores: int = 0
    factors: tuple[str, ...] = ()

    def purchased(self, *wares: Ware) -> list[Purchase]:
        return [each for each in self.purchases if each.ware in wares]

    def discordant(self, die: PoolDie) -> bool:
        """Whether the Discord Die eliminates this die unless it is protected."""
        return self.discord and die.face == self.discord_face and die.ruled_out is None

    def eliminated(self, die: PoolDie) -> bool:
        protected = any(each.die == die.id for each in self.purchases)
        return (self.discordant(die) and not protected) or bool(die.ruled_out)

    @property
    def worth_protecting(self) -> list[PoolDie]:
        lost = (die for die in self.pool if self.discordant(die) and self.eliminated(die))
        return [die for die in lost if die.face >= self.target and self.ruled_successes is None]

    @property
    def dice(self) -> list[Die]:
        return [
            pool.read(die.face, die.sides, self.target, eliminated=self.eliminated(die))
            for die in self.pool
        ]

    @property
    def discord_die(self) -> Die | None:
        shown = self.discord and self.discord_face
        return Die(shown, sides=DISCORD_SIDES) if shown else None

    @cached_property
    def count(self) -> Count:
        """The successes before any is added, and the 1s that no skill ignores."""
        count = pool.count(self.dice).ignoring(self.skill_ignores)
        return count if self.ruled_successes is None else Count(self.ruled_successes, count.ones)

    @property
    def ones_ignored(self) -> int:
        return min(self.skill_ignores, pool.count(self.dice).ones)

    @property
    def success(self) -> bool:
        return self.count.successes >= self.needed

    @property
    def added(self) -> int:
        return sum(each.successes for each in self.purchases) if self.success else 0

    @property
    def successes(self) -> int:
        return self.count.successes + self.added

    @property
    def tainted(self) -> bool:
        """Whether it is costly, or would be if it had not been cleaned."""
        if self.ruled_costly is None:
            return self.count.costly(self.needed, any_one=self.any_one)
        return self.success and self.ruled_costly

    @property
    def costly(self) -> bool:
        return self.tainted and not self.purchased(*CLEANING)

    @property
    def karma_earned(self) -> int:
        return self.count.karma(self.needed)

    @property
    def reward_waits(self) -> bool:
        return self.reward is Reward.WAITING and self.karma_earned > 0 and not self.void

    @property
    def outcome(self) -> str:
        return AT_A_COST if self.costly else SUCCEEDED if self.success else FAILED

    @property
    def kind(self) -> str:
        return DAMAGE_ROLL if self.damage else POOL_ROLL

    @property
    def particulars(self) -> tuple[str, ...]:
        discord = (f"Discord Die {self.discord_face}",) if self.discord else ()
        names = dict.fromkeys(die.name for die in self.pool)
        skill = (f"skill: {self.skill}",) if self.skill else ()
        return (f"target {self.target}", f"{self.needed} needed", *discord, *names, *skill)

    @property
    def traits(self) -> tuple[str, ...]:
        dice = (die.name for die in self.pool if die.name not in (HERO, BONUS, BOUGHT))
        return tuple(filter(None, (*dice, self.skill)))

    @property
    def turning_point(self) -> str:
        if self.purchases:
            return f"after {self.purchases[0].ware.label}"
        if self.damage:
            return "in the Damage Phase"
        return "at a cost" if self.costly else "with room to spare" * bool(self.karma_earned)

    @property
    def gist(self) -> str:
        return f"{self.outcome} ({self.successes})"

    @property
    def verdict(self) -> Verdict:
        spent = self.bought + sum(each.price for each in self.purchases)
        return Verdict(self.successes, self.outcome, self.success, spent)

    @property
    def matters_until(self) -> int:
        return UNTIL_SETTLED if self.reward_waits else super().matters_until


def record_of(roll: Roll) -> Record:
    if not isinstance(roll, Record):
        raise Refusal(Reason.INVALID, "That is not a pool roll.")
    return roll
