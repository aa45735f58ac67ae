"""Where the notebook's Markdown differs from CommonMark in how it reads blocks."""

from markdown_it.rules_core import StateCore
from markdown_it.token import Token


def number_items(state: StateCore) -> None:
    """Give each item of a numbered list the number that was typed, or the next if that repeats."""
    previous: dict[int, Token] = {}
    for token in state.tokens:
        if token.type == "ordered_list_open":
            previous.pop(token.level + 1, None)
        elif token.type == "list_item_open" and token.info:
            before = previous.get(token.level)
            repeated = before is not None and before.info == token.info == "1"
            number = int(before.attrs["value"]) + 1 if before and repeated else int(token.info)
            token.attrSet("value", number)
            previous[token.level] = token
