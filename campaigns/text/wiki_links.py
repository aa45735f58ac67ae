"""The Markdown rule for `[[links]]` and `![[pictures]]`."""

import re
from typing import Any, NamedTuple

from markdown_it.rules_inline import StateInline

# Unicode non-characters, which are removed from every text.
SLOT_MARK = "\ufdd0"  # encloses a slot's number
PIPE_MARK = "\ufdd1"  # stands for a link's pipe while tables are read

WIKI_LINK = re.compile(
    r"(?P<embed>!?)\[\[(?P<target>[^\[\]|\n]{1,300})(?:\|(?P<label>[^\[\]\n]{0,300}))?\]\]"
)
STORED_PICTURE = re.compile(r"([A-Za-z0-9_-]{1,40})\.webp")


class WikiLink(NamedTuple):
    """A `[[name#heading|words]]`. `name` is empty in a link to a heading of the same page."""

    name: str
    heading: str
    words: str


class Picture(NamedTuple):
    name: str
    alt: str = ""
    width: int | None = None


class Dice(NamedTuple):
    notation: str


Slot = WikiLink | Picture


def add_slot(slots: list[Any], slot: object) -> str:
    """Append a slot, and return the text that stands for it in the HTML."""
    slots.append(slot)
    return f"{SLOT_MARK}{len(slots) - 1}{SLOT_MARK}"


def wiki_link(state: StateInline, silent: bool) -> bool:
    found = WIKI_LINK.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        state.pending += add_slot(state.env["slots"], _slot(found))
    state.pos = found.end()
    return True


def split_links(text: str) -> list[str | WikiLink]:
    """Return the links of a text that is not read as Markdown, and the text between them."""
    pieces: list[str | WikiLink] = []
    end = 0
    for found in WIKI_LINK.finditer(text):
        slot = _slot(found)
        pieces += [text[end : found.start()], slot if isinstance(slot, WikiLink) else slot.alt]
        end = found.end()
    return [*pieces, text[end:]]


def without_links(text: str) -> str:
    """Return a text with each link replaced by the words that it shows."""
    return "".join(each if isinstance(each, str) else each.words for each in split_links(text))


def _slot(found: re.Match[str]) -> Slot:
    target, label = found["target"].strip().removesuffix("\\"), (found["label"] or "").strip()
    if found["embed"] and (picture := STORED_PICTURE.fullmatch(target)):
        if width := re.fullmatch(r"([0-9]{1,4})(x[0-9]+)?", label):
            return Picture(picture[1], width=int(width[1]))
        return Picture(picture[1], alt=label)
    name, _, heading = (each.strip() for each in target.partition("#"))
    return WikiLink(name, heading, label or name or heading)
