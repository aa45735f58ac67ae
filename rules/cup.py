"""The dice source for one move. It records every throw, by the app or with real dice."""

import re
import unicodedata
from collections import deque
from collections.abc import Sequence

from msgspec import Struct

from rules.dice import Dice, Die, die_name, named
from rules.faces import read_face, separated
from rules.refusal import Reason, Refusal

_DASHES = re.compile("[\u2010-\u2015\u2212]")


class Fall(Struct, frozen=True, omit_defaults=True):
    """One throw of dice, before luck or rulings change it. `why` completes "Throw 2d6 for ..."."""

    why: str
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    typed: bool = False

    @property
    def dice(self) -> list[Die]:
        return [Die(face, sides=sides) for face, sides in zip(self.faces, self.sides, strict=True)]


class DiceNeeded(Refusal):
    """Raised when a move needs more faces than the player typed.

    `taken` holds the faces that the move's earlier throws have used.
    """

    def __init__(self, sides: Sequence[int], why: str, taken: Sequence[int], given: int) -> None:
        self.sides, self.taken, self.given = tuple(sides), tuple(taken), given
        in_order = ", ".join(map(die_name, sides)) if len(set(sides)) > 1 else named(sides)
        # For a free roll, `why` is the dice notation, so adding it would name the dice twice.
        self.request = f"Throw {in_order}" + (f" for {why}" if why[:1].isalpha() else "")
        advice = f"That is {given} of {len(sides)} faces." if given else "Then type what you see."
        super().__init__(Reason.INVALID, f"{self.request}. {advice}")


def faces_in(text: str) -> list[str]:
    plain = _DASHES.sub("-", unicodedata.normalize("NFKC", text))
    return re.findall(r"[^\s,;\u3001]+", plain)


class Cup:
    """Supplies the dice for one move, and records each throw in `falls`.

    If `typed` is given, even empty, the faces come from it (real dice) unless the cup is `covered`.
    Each throw is recorded with the `roll` that it was made for, if that is not the move's own.
    """

    def __init__(self, dice: Dice, typed: Sequence[str] | None = None) -> None:
        self._dice = dice
        self._typed = None if typed is None else deque(typed)
        self.covered = False
        self.roll: int | None = None
        self.falls: list[tuple[int | None, Fall]] = []

    def __call__(self, sides: int, why: str = "the roll") -> int:
        return self.handful([sides], why)[0]

    def handful(self, sides: Sequence[int], why: str) -> tuple[int, ...]:
        if self._typed is None or self.covered:
            fall = Fall(why, tuple(sides), tuple(map(self._dice, sides)))
        else:
            fall = Fall(why, tuple(sides), self._read(self._typed, sides, why), typed=True)
        if sides:
            self.falls.append((self.roll, fall))
        return fall.faces

    def cover(self) -> None:
        """Have the app throw the remaining dice, because the actor must not see them."""
        if self._typed:
            raise Refusal(Reason.INVALID, "A blind roll takes no real dice. The app throws it.")
        self.covered = True

    def demand_empty(self) -> None:
        """Refuse if the player typed more faces than the move used."""
        if self._typed:
            used, spare = len(self._taken), len(self._typed)
            takes = {0: "no dice", 1: "1 die"}.get(used, f"{used} dice")
            raise Refusal(Reason.INVALID, f"That takes {takes}, and you typed {used + spare}.")

    @property
    def _taken(self) -> list[int]:
        return [face for _, fall in self.falls if fall.typed for face in fall.faces]

    def _read(self, typed: deque[str], sides: Sequence[int], why: str) -> tuple[int, ...]:
        words = separated(list(typed), sides)
        faces = tuple(map(read_face, words, sides))
        if len(faces) < len(sides):
            raise DiceNeeded(sides, why, self._taken, len(faces))
        typed.clear()
        typed.extend(words[len(sides) :])
        return faces
