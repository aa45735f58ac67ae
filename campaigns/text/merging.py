"""A three-way merge of text, line by line."""

from itertools import pairwise

# Enough to tell about 300 added or removed lines apart, in some tens of milliseconds.
MOST_STEPS = 50_000

Edit = tuple[int, int, tuple[str, ...]]  # these lines of the base, and what takes their place


def merged(base: str, mine: str, theirs: str) -> str | None:
    """Return `base` with both edits applied, or None if they conflict.

    They conflict if both change the same line, or both add lines in the same place.
    """
    lines = base.split("\n")
    edits = sorted(_edits(lines, mine.split("\n")) | _edits(lines, theirs.split("\n")))
    for (start, end, _), (next_start, next_end, _) in pairwise(edits):
        if next_start < end or (start, end) == (next_start, next_end):
            return None
    for start, end, new in reversed(edits):
        lines[start:end] = new
    return "\n".join(lines)


def _edits(old: list[str], new: list[str]) -> set[Edit]:
    """Return the edits that turn `old` into `new`.

    If the diff takes too long, everything from the first change to the last is one edit.
    """
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    edits, at_old, at_new = set(), 0, 0
    for in_old, in_new, length in (*_matching_runs(old, new), (len(old), len(new), 0)):
        if (at_old, at_new) != (in_old, in_new):
            edits.add((head + at_old, head + in_old, tuple(new[at_new:in_new])))
        at_old, at_new = in_old + length, in_new + length
    return edits


def _shared_start(old: list[str], new: list[str]) -> int:
    differing = (at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(differing, min(len(old), len(new)))


def _matching_runs(old: list[str], new: list[str]) -> list[tuple[int, int, int]]:
    """Return the start in each text and the length of each unchanged run, by Myers' algorithm.

    `difflib` takes cubic time on repeating lines and can't be stopped. This gives up, with no runs.
    """
    # By diagonal: the furthest line of `old` that has been reached, and the runs on the way there.
    furthest: dict[int, tuple[int, tuple[tuple[int, int, int], ...]]] = {1: (0, ())}
    steps = distance = 0
    while steps <= MOST_STEPS:
        for diagonal in range(-distance, distance + 1, 2):
            removing, adding = furthest.get(diagonal - 1), furthest.get(diagonal + 1)
            if adding and not (removing and removing[0] >= adding[0]):
                start, runs = adding
            else:
                assert removing
                start, runs = removing[0] + 1, removing[1]
            end, last = start, min(len(old), len(new) + diagonal)
            while end < last and old[end] == new[end - diagonal]:
                end += 1
            if end > start:
                runs = (*runs, (start, start - diagonal, end - start))
            if end >= len(old) and end - diagonal >= len(new):
                return list(runs)
            furthest[diagonal] = end, runs
            steps += 1 + end - start
            if steps > MOST_STEPS:
                break
        distance += 1
    return []
