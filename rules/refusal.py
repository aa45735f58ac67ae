"""The exception that the rules raise, and its reasons."""

from enum import StrEnum, auto


class Reason(StrEnum):
    FORBIDDEN = auto()
    MISSING = auto()
    INVALID = auto()
    OUTDATED = auto()
    NOT_IN_PLAY = auto()
    CANNOT_PAY = auto()
    ROLL_CLOSED = auto()
    LIMIT = auto()
    NO_EFFECT = auto()
    IN_THE_WAY = auto()


class Refusal(Exception):
    """Raised when a move is not allowed. Its message is shown to the person who tried."""

    def __init__(self, reason: Reason, text: str) -> None:
        super().__init__(text)
        self.reason = reason
