"""Splitting a Markdown text into its top-level blocks."""

from itertools import accumulate

from markdown_it.token import Token

from campaigns.text.markdown_parser import block_tokens
from rules.refusal import Refusal

_HEADINGS = [f"h{level}" for level in range(1, 7)]


def block_slices(text: str) -> list[slice]:
    """Return where each paragraph, list item, quote and table lies in a text with Unix newlines.

    A text that is past the parser's limits has none.
    """
    try:
        tokens = block_tokens(text)
    except Refusal:
        return []
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    slices = []
    for first, last in (token.map for token in tokens if token.map and _starts_a_block(token)):
        block = text[starts[first] : starts[last]].rstrip("\n")
        slices.append(slice(starts[first], starts[first] + len(block)))
    return slices


def _starts_a_block(token: Token) -> bool:
    if token.type == "list_item_open":
        return token.level == 1
    return token.level == 0 and token.tag not in ("hr", "ul", "ol", *_HEADINGS)
