"""The notebook's additions to the marks that Markdown reads within a line."""

import re

from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter

_BREAK = re.compile(r"<br ?/?>\n?", re.I)
_TIMES = re.compile(r"(?<=[0-9)%])\*(?=[0-9A-Za-z(])|(?<=[A-Za-z])\*(?=[0-9])")


def line_break(state: StateInline, silent: bool) -> bool:
    """Read `<br>`, the only way to break a line in a table's cell."""
    found = _BREAK.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        state.push("hardbreak", "br", 0)
    state.pos = found.end()
    return True


def times_sign(state: StateInline, silent: bool) -> bool:
    """Keep the star of a product such as `2d6*10`, which would otherwise start italics."""
    if not _TIMES.match(state.src, state.pos, state.posMax):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def highlight(state: StateInline, silent: bool) -> bool:
    """Read `==` as a delimiter, which the parser pairs with another as it does `**`."""
    if silent or not state.src.startswith("==", state.pos):
        return False
    run = state.scanDelims(state.pos, True)
    state.push("text", "", 0).content = "=" * run.length
    if run.length == 2:
        at = len(state.tokens) - 1
        state.delimiters.append(Delimiter(ord("="), 0, at, -1, run.can_open, run.can_close))
    state.pos += run.length
    return True


def pair_highlights(state: StateInline) -> None:
    nested = (meta["delimiters"] for meta in state.tokens_meta if meta)
    for delimiters in (state.delimiters, *nested):
        for each in delimiters:
            if each.marker == ord("=") and each.end != -1:
                opening, closing = (state.tokens[d.token] for d in (each, delimiters[each.end]))
                opening.type, opening.nesting = "mark_open", 1
                closing.type, closing.nesting = "mark_close", -1
                opening.tag = closing.tag = "mark"
                opening.content = closing.content = ""
