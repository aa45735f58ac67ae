"""Revealing a paragraph of the GM's text to a page's readers, without the comments in it."""

import re
from typing import NamedTuple

from campaigns import journal
from campaigns.models import Entry, Seat
from campaigns.notebook import sharing
from campaigns.notebook.editing import set_text, writable_page
from campaigns.notebook.files.dialects import CommentSpan, comments_in
from campaigns.notebook.models import Page
from campaigns.notebook.recaps import MORE_KNOWN
from campaigns.rights import demand_gm
from campaigns.services.autosave import LONGEST_TEXT
from campaigns.text import markdown
from campaigns.text.source_blocks import block_slices
from rules.refusal import Reason, Refusal

ALL_COMMENT = "All of this is inside a comment, which stays yours. Edit the page to take it out."
AMBIGUOUS = (
    "A comment runs into this paragraph from an earlier one, so it isn't clear which marks "
    "belong together. Edit the page to close that comment before this paragraph."
)
UNCLOSED = (
    "A %% or <!-- on this page is never closed, so it isn't clear which words are comments. "
    "Edit the page to close or remove it."
)
_MASK = "\0"  # stands for a character of a comment; no stored text has one
_NO_WORDS = re.compile(r"[\s>*+-]*|\s*[0-9]+[.)]\s*")  # at most an empty list item or quote


class Paragraph(NamedTuple):
    """A block of the GM's text, with what readers would get of it or else why they can't."""

    source: str
    for_readers: str = ""
    problem: str = ""
    in_long_comment: bool = False  # a part of it is in a comment that spans paragraphs

    def is_revealed(self, page: Page) -> bool:
        return bool(self.for_readers) and f"\n\n{self.for_readers}\n\n" in f"\n\n{page.learned}\n\n"


def paragraphs_of(page: Page) -> list[Paragraph]:
    text = re.sub(r"\r\n?", "\n", page.secret)
    comments = comments_in(text)
    masked = _masked(text, comments)
    # Any of the marks may be the stray one, which turns the comments after it inside out.
    clear_until = comments[0].start if comments and not comments[-1].closed else len(text)
    return [
        _paragraph(text[block], masked[block])
        if block.stop <= clear_until
        else Paragraph(text[block], problem=UNCLOSED)
        for block in block_slices(text)
    ]


def _masked(text: str, comments: list[CommentSpan]) -> str:
    """Return the text with each closed comment masked."""
    characters = list(text)
    for start, stop, closed in comments:
        if closed:
            characters[start:stop] = _MASK * (stop - start)
    return "".join(characters)


def _paragraph(source: str, in_page: str) -> Paragraph:
    """Return a block, given how it is masked as a part of the whole text."""
    alone = _masked(source, comments_in(source))
    if alone == in_page and not alone.strip(f" \t\n{_MASK}"):
        return Paragraph(source, source.strip())  # whoever picks a whole comment means to reveal it
    # Text that is a comment in the block alone, but not in the page, is the sign of a stray mark.
    if any(own == _MASK and other != _MASK for own, other in zip(alone, in_page, strict=True)):
        return Paragraph(source, problem=AMBIGUOUS)
    kept = in_page.replace(_MASK, "")
    if kept != source and _NO_WORDS.fullmatch(kept):
        return Paragraph(source, problem=ALL_COMMENT)
    return Paragraph(source, kept.strip(), in_long_comment=alone != in_page)


def reveal(gm: Seat, page_id: int, source: str, key: str = "", at: int | None = None) -> Entry:
    """Copy a paragraph of the GM's text to the text that readers have learned in play.

    `at` is its position among the paragraphs, which tells it from others with the same `source`.
    """
    demand_gm(gm)
    before = writable_page(gm, page_id, "learned")
    numbered = enumerate(paragraphs_of(before))
    found = (each for n, each in numbered if each.source == source and at in (None, n))
    paragraph = next(found, None)
    learned = f"{before.learned}\n\n{paragraph.for_readers if paragraph else ''}".strip()
    if len(learned) > LONGEST_TEXT:
        raise Refusal(Reason.LIMIT, "This page's “Learned in play” is full. Shorten it first.")
    markdown.check(learned)
    with journal.gm_action(gm, key) as action:
        page = writable_page(gm, page_id, "learned")
        if not paragraph or (page.secret, page.learned) != (before.secret, before.learned):
            raise Refusal(Reason.OUTDATED, "This page has just changed. Look at it again.")
        if paragraph.problem:
            raise Refusal(Reason.INVALID, paragraph.problem)
        if paragraph.is_revealed(page):
            raise Refusal(Reason.NO_EFFECT, "Its readers have that already.")
        set_text(action, page, "learned", learned)
        return sharing.announce(action, page, MORE_KNOWN) or action.record_quietly("write")
