"""What to tell a player about a piece of a roll that was not understood."""

import re

from rules.refusal import Reason, Refusal

EXAMPLE = "Write dice like 2d6 + 1 or 4d6kh3, and put any label after #."

# The first pattern that fits the start of the piece gives the hint.
HINTS = {
    r"(r|ro|rr)(?![a-z])": "Rollers disagree on rerolls, so there are none here. "
    "Roll again, or keep the better die with 2d6kh1.",
    r"p(?![a-z])": "Rollers disagree on a bare p. Write dl1 to drop the lowest or dh1 the highest.",
    r"d(?![a-z])": "Rollers disagree on a bare d. Write dl1 to drop the lowest, dh1 to drop the "
    "highest, or + between dice.",
    r"(cs|cf)(?![a-z])|[<>=≤≥]": "Rollers disagree on targets and counting successes. "
    "Leave that out and read the dice.",
    r"!": "A single ! goes straight after the dice, as in 4d6!kh3 or {d6!, d8!}kh1.",
    r"(k|[kdp][hl])(?![a-z])": "Keep and drop go straight after dice or a pool, "
    "as in 4d6kh3 or {d4, d8}kh1.",
    r"\.\d": "Use whole numbers only. For a half, write / 2.",
    r",": "Commas go only between the entries of a pool, as in {d4, d8}kh1.",
    r"[\[\]]": "Use round brackets, and put any label after #.",
    r"[)}]": "Check that the brackets match, and that each sign has dice or a number after it.",
    r"[*/]": "That sign needs dice or a number on each side.",
    r"[\d({]": "Put +, -, * or / before it.",
}
LONGEST_QUOTE = 24


def quoted(piece: str) -> str:
    shown = "".join(c if c.isprintable() else f"U+{ord(c):04X}" for c in piece[:LONGEST_QUOTE])
    return f'"{shown}..."' if len(piece) > LONGEST_QUOTE else f'"{shown}"'


def not_understood(rest: str) -> Refusal:
    """Return the refusal for unreadable notation. `rest` is the text from where parsing stopped."""
    piece = rest[0] + re.split(r"[ +\-*/(){},]", rest[1:])[0]
    hint = next((hint for start, hint in HINTS.items() if re.match(start, piece)), EXAMPLE)
    return Refusal(Reason.INVALID, f"Can't read {quoted(piece)} there. {hint}")
