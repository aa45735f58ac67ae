"""Reading the faces of real dice from typed text."""

from collections.abc import Iterator, Sequence

from rules.dice import FATE, as_printed, die_name, named
from rules.refusal import Reason, Refusal

MOST_RUN_TOGETHER = 40

_FATE_FACES = {"+": 1, "+1": 1, "1": 1, "0": 0, "-": -1, "-1": -1}

_Reading = tuple[str, ...]


def read_face(word: str, sides: int) -> int:
    """Return the face that one word names. A word that the die can't show is refused."""
    if sides == FATE and word in _FATE_FACES:
        return _FATE_FACES[word]
    if sides == FATE:
        raise Refusal(Reason.INVALID, f"A Fate die shows +, 0 or −, not “{word[:12]}”.")
    if not (word.isdecimal() and len(word) < 10):
        raise Refusal(Reason.INVALID, f"A {die_name(sides)} can't show “{word[:12]}”.")
    return as_printed(int(word), sides)


def separated(words: Sequence[str], sides: Sequence[int]) -> list[str]:
    """Return the words, splitting any faces that were typed without spaces.

    A phone's number pad may have no space, so "1543" will do for 4d6 and "101010" for 3d10. A word
    that is a face as it stands is never split, and text with several readings is refused. Words
    beyond these dice are left for the move's next ones.
    """
    if len(sides) < 2 or all(map(_is_face, words, sides)):
        return list(words)
    first, *rest = words
    small = max(sides) <= 10
    if small and len(first) == len(sides) and not _is_face(first, sides[0]):
        return [*first, *rest]
    too_few = len(words) < len(sides)
    if too_few and (reading := _only_reading(words, sides)):
        return list(reading)
    if small and rest and (reading := _only_reading([first], sides)):
        return [*reading, *rest]
    if too_few:
        _refuse_long_number(words, sides)
    return list(words)


def _is_face(word: str, sides: int) -> bool:
    """Whether the word is a face as it is printed on the die."""
    if sides == FATE:
        return word in _FATE_FACES
    if not word.isdecimal() or len(word) > len(str(sides)):
        return False
    if int(word[0]) == 0:
        return (sides, len(word)) in ((10, 1), (100, 2))
    return int(word) <= sides


def _only_reading(words: Sequence[str], sides: Sequence[int]) -> _Reading | None:
    """Return the only way to split the words into a face for each die, or None if there is none."""
    text = " ".join(words)
    if len(sides) > MOST_RUN_TOGETHER:
        return None
    # Two readings are enough to show an ambiguity, so no more are kept for a position in the text.
    reached: dict[int, list[_Reading]] = {0: [()]}
    for each in sides:
        before, reached = reached, {}
        for start, readings in before.items():
            for face, end in _faces_at(text, start, each):
                longer = [(*reading, face) for reading in readings]
                reached[end] = [*reached.get(end, ()), *longer][:2]
    found = reached.get(len(text), [])
    if len(found) > 1:
        one, other = (" ".join(str(n) for n in map(read_face, each, sides)) for each in found)
        raise Refusal(
            Reason.INVALID, f"“{text}” could be {one} or {other}. Put spaces between the faces."
        )
    return found[0] if found else None


def _faces_at(text: str, start: int, sides: int) -> Iterator[tuple[str, int]]:
    """Yield each face that could start at this position, with the position of the next face."""
    widest = max(2, len(str(sides)))
    word = text[start : start + widest + 1].partition(" ")[0]
    whole = (start == 0 or text[start - 1] == " ") and _is_face(word, sides)
    for width in [len(word)] if whole else range(1, len(word) + 1):
        if _is_face(word[:width], sides):
            end = start + width
            yield word[:width], end + text.startswith(" ", end)


def _refuse_long_number(words: Sequence[str], sides: Sequence[int]) -> None:
    """Refuse a number that is too large for its die, saying why it wasn't split either."""
    for word, each in zip(words, sides, strict=False):
        if each == FATE or not word.isdecimal() or len(word) == 1 or int(word[:12]) <= each:
            continue
        why = f"what you typed doesn't split into the faces of {named(sides)}."
        if len(sides) > MOST_RUN_TOGETHER:
            why = f"the faces of more than {MOST_RUN_TOGETHER} dice need spaces between them."
        raise Refusal(Reason.INVALID, f"A {die_name(each)} can't show {word[:12]}, and {why}")
