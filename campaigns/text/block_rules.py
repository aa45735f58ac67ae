"""Where the notebook's Markdown differs from CommonMark in how it reads blocks."""

import re

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from campaigns.text.wiki_links import PIPE_MARK

_YEAR = re.compile(r"[0-9]{4}")
_BLOCK_ID = re.compile(r"\^[A-Za-z0-9-]{1,60}[ \t]*")
_FINAL_BLOCK_ID = re.compile(r"\s\^[A-Za-z0-9-]{1,60}\Z")
_LABELLED_LINK = re.compile(r"(\[\[[^\[\]|\n]{1,300}(?<!\\))\|([^\[\]\n]{0,300}\]\])")
_CALLOUT = re.compile(r"\[!(?P<type>[^\]\n]{1,40})\][+-]?[ \t]*(?P<title>.*)\n?")
_TASK = re.compile(r"\[([ xX])\](?:\s|\Z)")
_TONES = {
    **dict.fromkeys(("tip", "hint", "success", "check", "done"), "good"),
    **dict.fromkeys(("warning", "caution", "attention", "danger", "error", "failure"), "bad"),
    **dict.fromkeys(("secret", "secrets", "gm", "dm"), "secret"),
}


def list_unless_year(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read a list, unless it would start with a year such as "1893."."""
    year = _YEAR.match(state.src, state.bMarks[line] + state.tShift[line])
    return not year and rules_block.list_block(state, line, end, silent)


def skip_block_id(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Skip a line that holds only one of Obsidian's `^block` ids."""
    start = state.bMarks[line] + state.tShift[line]
    if not _BLOCK_ID.fullmatch(state.src, start, state.eMarks[line]):
        return False
    if not silent:
        state.line = line + 1
    return True


def protect_pipes(state: StateCore) -> None:
    """Hide the pipe of each `[[Title|label]]`, so that it doesn't end a table's cell."""
    state.src = _LABELLED_LINK.sub(rf"\1{PIPE_MARK}\2", state.src)


def tidy_contents(state: StateCore) -> None:
    """Restore the protected pipes, and remove the `^block` id at a paragraph's end."""
    for token in state.tokens:
        token.content = token.content.replace(PIPE_MARK, "|")
        if token.type == "inline" and "^" in token.content:
            token.content = _FINAL_BLOCK_ID.sub("", token.content)


def number_items(state: StateCore) -> None:
    """Give each item of a numbered list the number that was typed, counting on if that repeats."""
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


def mark_tasks_and_callouts(state: StateCore) -> None:
    """Rewrite the first paragraph of each `- [ ] task` and `> [!callout]`."""
    tokens: list[Token] = []
    for token in state.tokens:
        first = token.type == "inline" and len(tokens) > 1 and tokens[-1].type == "paragraph_open"
        parent = tokens[-2].type if first else ""
        if parent == "list_item_open" and (task := _TASK.match(token.content)):
            tokens[-2].attrSet("class", "task")
            box = Token("checkbox", "input", 0, {"type": "checkbox", "disabled": ""})
            box.attrs |= {"aria-label": "Done"} | ({} if task[1] == " " else {"checked": ""})
            box.level, token.content = token.level, token.content[task.end() :]
            tokens.append(box)
        elif parent == "blockquote_open" and (callout := _CALLOUT.match(token.content)):
            kind = callout["type"].partition("|")[0].lower()
            tokens[-2].attrSet("class", f"callout callout-{_TONES.get(kind, 'note')}")
            opening = tokens.pop()
            tokens += [
                opening.copy(attrs={"class": "callout-title"}),
                token.copy(content=callout["title"] or kind.capitalize(), children=[]),
                opening.copy(type="paragraph_close", nesting=-1),
                opening,
            ]
            token.content = token.content[callout.end() :]
        tokens.append(token)
    state.tokens[:] = tokens
