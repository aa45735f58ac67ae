"""Splitting a Markdown text into its top-level blocks."""

from campaigns.text.markdown_parser import block_tokens
from rules.refusal import Refusal


def source_blocks(text: str) -> list[str]:
    """Return the source of each paragraph, heading, list, quote and table, in order.

    A text that is past the parser's limits has none.
    """
    try:
        tokens = block_tokens(text)
    except Refusal:
        return []
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    spans = (token.map for token in tokens if token.level == 0 and token.type != "hr")
    return ["\n".join(lines[span[0] : span[1]]).strip("\n") for span in spans if span]
