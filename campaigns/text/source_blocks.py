"""Splitting a Markdown text into its top-level blocks."""

from markdown_it.token import Token

from campaigns.text.markdown_parser import block_tokens
from rules.refusal import Refusal

_HEADINGS = [f"h{level}" for level in range(1, 7)]


def source_blocks(text: str) -> list[str]:
    """Return the source of each paragraph, list item, quote and table, in order.

    A text that is past the parser's limits has none.
    """
    try:
        tokens = block_tokens(text)
    except Refusal:
        return []
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    spans = (token.map for token in tokens if _starts_a_block(token))
    return ["\n".join(lines[span[0] : span[1]]).strip("\n") for span in spans if span]


def _starts_a_block(token: Token) -> bool:
    if token.type == "list_item_open":
        return token.level == 1
    return token.level == 0 and token.tag not in ("hr", "ul", "ol", *_HEADINGS)
