"""Made-up notes for a notebook of any size. Each has three links, and three link to it."""

import io
import random
from itertools import product
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

COMMON_WORD = "ferry"  # it is in every note
KINDS = ("person", "place", "clue", "note", "scene")

_SYLLABLES = ("da", "mo", "ri", "sel", "tan", "vu", "ke", "lor", "bi", "nes", "go", "wyn", "ach")
_WORDS = ["".join(each) for each in product(_SYLLABLES, repeat=3)]
_WEIGHTS = [1 / rank for rank in range(1, len(_WORDS) + 1)]  # as in a real language


class Note(NamedTuple):
    kind: str
    title: str
    text: str
    secret: str


def title(number: int) -> str:
    return f"{_WORDS[number * 170 % len(_WORDS)]} {_WORDS[number]}".title()


def notes(count: int, words: int) -> list[Note]:
    """Return up to 2,197 notes, with about this many words in each."""
    chance = random.Random(count)

    def prose() -> str:
        return " ".join(chance.choices(_WORDS, _WEIGHTS, k=words // 2))

    def link(number: int) -> str:
        return f"[[{title(number % count)}]]"

    return [
        Note(
            KINDS[n % len(KINDS)],
            title(n),
            f"The **{COMMON_WORD}** brought {link(n + 2)} and {link(n + 4)}.\n\n{prose()}",
            f"{prose()}\n\nAsk {link(n + 7)}.",
        )
        for n in range(count)
    ]


def vault(written: list[Note]) -> bytes:
    """Return a zip of a folder with these notes as Markdown files."""
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for note in written:
            content = f"---\ntype: {note.kind}\n---\n{note.text}\n\n{note.secret}".rstrip()
            archive.writestr(f"{note.title}.md", content)
    return out.getvalue()
