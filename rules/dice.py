"""Dice, and the sources that supply their faces."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, runtime_checkable

from msgspec import Struct

from rules.refusal import Reason, Refusal

FATE = 0  # stands for the sides of a Fate die, whose faces are -1, 0 and 1

# A dice source takes a number of sides and returns a face.
Dice = Callable[[int], int]


class Die(Struct, frozen=True):
    """A die as it is displayed. A `struck` die was removed from the roll after the throw."""

    face: int
    kept: bool = True
    sides: int = 6
    struck: bool = False


def faces_of(sides: int) -> range:
    return range(-1, 2) if sides == FATE else range(1, sides + 1)


def die_name(sides: int) -> str:
    return "dF" if sides == FATE else f"d{sides}"


def named(sides: Iterable[int]) -> str:
    """Return dice as a player writes them: "3d10", or "2d6 d8"."""
    counts = sorted(Counter(sides).items())
    return " ".join(f"{count if count > 1 else ''}{die_name(each)}" for each, count in counts)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


@runtime_checkable
class Asking(Protocol):
    """A dice source that may ask a player to throw, and so must be told what the dice are for."""

    def handful(self, sides: Sequence[int], why: str) -> tuple[int, ...]: ...


def handful(dice: Dice, sides: Sequence[int], why: str) -> tuple[int, ...]:
    """Return the faces of dice that are thrown together."""
    return dice.handful(sides, why) if isinstance(dice, Asking) else tuple(map(dice, sides))


def as_printed(face: int, sides: int) -> int:
    """Return the value of a printed face: 0 on a d10 is 10, and 00 on a d100 is 100."""
    read = sides if face == 0 and sides in (10, 100) else face
    if read not in faces_of(sides):
        raise Refusal(Reason.INVALID, f"A {die_name(sides)} can't show {face}.")
    return read


class ScriptedDice:
    """A dice source that returns the given faces in order."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self.left = deque(faces)

    def __call__(self, sides: int) -> int:
        if not self.left:
            raise Refusal(Reason.INVALID, "This roll needs more dice than were given.")
        return as_printed(self.left.popleft(), sides)
