"""Two people's edits to one long text, as long as they are to different lines."""

from difflib import SequenceMatcher
from itertools import pairwise

Edit = tuple[int, int, tuple[str, ...]]  # these lines of the base, and what takes their place


def merged(base: str, mine: str, theirs: str) -> str | None:
    """None if the two changed the same line, or both added lines in the same place."""
    lines = base.split("\n")
    edits = sorted(_edits(lines, mine) | _edits(lines, theirs))
    for (start, end, _), (next_start, next_end, _) in pairwise(edits):
        if next_start < end or (start, end) == (next_start, next_end):
            return None
    for start, end, new in reversed(edits):
        lines[start:end] = new
    return "\n".join(lines)


def _edits(base: list[str], text: str) -> set[Edit]:
    lines = text.split("\n")
    changes = SequenceMatcher(None, base, lines).get_opcodes()
    return {(a, b, tuple(lines[c:d])) for kind, a, b, c, d in changes if kind != "equal"}
