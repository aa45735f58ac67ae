"""A Markdown parser that refuses a text which would take too much work.

It counts steps and not time, so a text that one server accepts is accepted by every other.
"""

import re
from types import SimpleNamespace
from typing import Any

from markdown_it import MarkdownIt, helpers
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaigns.text import block_rules, inline_rules
from campaigns.text.wiki_links import PIPE_MARK, SLOT_MARK, wiki_link
from rules.refusal import Reason, Refusal

MOST_CELLS = 6_000
MOST_NESTING = 10
MOST_STEPS = 120_000

# A step takes about a microsecond.
_STEPS_FOR_A_RULE, _STEPS_FOR_A_TOKEN, _STEPS_FOR_A_LINE, _STEPS_FOR_A_LINK = 3, 3, 2, 30
_CHARACTERS_IN_A_STEP = 8
_REMOVED = re.compile(f"[\0{SLOT_MARK}{PIPE_MARK}]")
_UNBROKEN = re.compile(r"[^\x00- ]*")


def block_tokens(text: str) -> list[Token]:
    """Return a text's tokens without parsing its inline marks, or raise a `Refusal`."""
    return Parser().disable(["callouts", "inline", "text_join"]).parse(text)


class Parser(MarkdownIt):
    """A parser for one text. Its rules that are named "count" match nothing, and count steps."""

    def __init__(self) -> None:
        super().__init__("js-default", {"breaks": True})
        self._steps = self._cells = self._counted_tokens = 0
        self.inline = _InlineParser()
        inline, block, core = self.inline.ruler, self.block.ruler, self.core.ruler
        inline.before("text", "count", self._count_inline)
        inline.before("emphasis", "times_sign", inline_rules.times_sign)
        inline.before("emphasis", "highlight", inline_rules.highlight)
        inline.before("link", "wiki_link", wiki_link)
        inline.before("autolink", "line_break", inline_rules.line_break)
        self.inline.ruler2.before("emphasis", "highlight", inline_rules.pair_highlights)
        interrupted = ["paragraph", "reference", "blockquote"]
        block.before("table", "count", self._count_block, {"alt": [*interrupted, "list"]})
        block.before("table", "block_id", block_rules.skip_block_id, {"alt": interrupted})
        block.at("list", block_rules.list_unless_year, {"alt": interrupted})
        core.before("normalize", "prepare", self._prepare)
        core.before("block", "protect_pipes", block_rules.protect_pipes)
        core.after("block", "count", lambda state: self._count_tokens(state.tokens))
        core.before("inline", "tidy_contents", block_rules.tidy_contents)
        core.before("inline", "number_items", block_rules.number_items)
        core.before("inline", "callouts", block_rules.mark_tasks_and_callouts)
        counting: Any = SimpleNamespace(
            parseLinkLabel=self._label,
            parseLinkDestination=self._address,
            parseLinkTitle=helpers.parseLinkTitle,
        )
        self.helpers = counting
        # A picture from elsewhere would tell its host who is reading, so it stays a link.
        # Text that is pasted from a book is often indented, and is not code.
        self.disable(["image", "code"])

    def _prepare(self, state: StateCore) -> None:
        self.spend(_STEPS_FOR_A_LINE * (state.src.count("\n") + state.src.count(">")))
        state.src = _REMOVED.sub("", state.src)

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise Refusal(
                Reason.LIMIT,
                "This has too much formatting to show: too many lines, list items, or marks such "
                "as [ and *. Take some out, or split the text in two.",
            )

    def _count_block(self, state: StateBlock, line: int, end: int, silent: bool) -> bool:
        if state.level > 2 * MOST_NESTING:  # a list and its item are a level each
            raise Refusal(Reason.LIMIT, f"Lists and quotes can be nested {MOST_NESTING} deep.")
        self._count_tokens(state.tokens)
        # A nested line is read again at every level.
        length = state.eMarks[line] - state.bMarks[line] if state.level > 2 else 0
        self.spend(_STEPS_FOR_A_RULE + length // _CHARACTERS_IN_A_STEP)
        return False

    def _count_tokens(self, tokens: list[Token]) -> None:
        new, self._counted_tokens = tokens[self._counted_tokens :], len(tokens)
        self._cells += sum(token.type in ("td_open", "th_open") for token in new)
        if self._cells > MOST_CELLS:
            raise Refusal(
                Reason.LIMIT, f"The tables in one text can have {MOST_CELLS:,} cells in all."
            )
        self.spend(_STEPS_FOR_A_TOKEN * len(new))

    def _count_inline(self, state: StateInline, silent: bool) -> bool:
        # A run of these is one match, which makes a token for each.
        run = 0 if silent else _length_of_run(state.src, state.pos, "*_~")
        self.spend(_STEPS_FOR_A_RULE + _STEPS_FOR_A_TOKEN * run)
        return False

    def normalizeLink(self, url: str) -> str:
        self.spend(_STEPS_FOR_A_LINK)
        return super().normalizeLink(url)

    def normalizeLinkText(self, link: str) -> str:
        return _REMOVED.sub("", super().normalizeLinkText(link))  # it decodes %-escapes

    def _label(self, state: StateInline, start: int, disable_nested: bool = False) -> int:
        end = helpers.parseLinkLabel(state, start, disable_nested)
        self.spend(max(0, end - start) // _CHARACTERS_IN_A_STEP)
        return end

    def _address(self, source: str, start: int, end: int) -> Any:
        found = helpers.parseLinkDestination(source, start, end)
        unbroken = None if found.ok else _UNBROKEN.match(source, start, end)
        self.spend(((unbroken.end() if unbroken else found.pos) - start) // 2)
        return found


class _InlineParser(ParserInline):
    def skipToken(self, state: StateInline) -> None:
        """Count looking ahead too, which runs no rule where the parser has been before."""
        assert isinstance(state.md, Parser)
        state.md.spend(1)
        super().skipToken(state)


def _length_of_run(source: str, start: int, marks: str) -> int:
    end = start
    while end < len(source) and source[end] == source[start] and source[start] in marks:
        end += 1
    return end - start
