"""Where a move gets its dice."""

from collections import deque
from collections.abc import Callable, Iterable

from msgspec import Struct

from rules.refusal import Reason, Refusal

# Given a number of sides, a source of dice answers with a face.
Dice = Callable[[int], int]


class Die(Struct, frozen=True):
    face: int
    kept: bool


class ScriptedDice:
    """Faces that are known beforehand, handed out in order."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self.left = deque(faces)

    def __call__(self, sides: int) -> int:
        if not self.left:
            raise Refusal(Reason.INVALID, "This roll needs more dice than were given.")
        face = self.left.popleft()
        if not 1 <= face <= sides:
            raise Refusal(Reason.INVALID, f"A d{sides} can't show {face}.")
        return face
