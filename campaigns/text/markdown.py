"""Rendering users' Markdown as sanitised HTML."""

import re
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass

import nh3
from cachetools import LRUCache
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from campaigns.text.markdown_html import Control, html_of
from campaigns.text.random_tables import RandomTable
from campaigns.text.wiki_links import SLOT_MARK, Dice, Picture, Slot, WikiLink
from rules.refusal import Refusal

CACHE_BYTES = 32 * 1024 * 1024

_cleaner = nh3.Cleaner(
    tags={
        *("p", "br", "hr", "em", "strong", "s", "code", "pre", "blockquote", "a", "mark", "input"),
        *("ul", "ol", "li", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"),
    },
    attributes={
        "*": {"dir", "data-anchor"},
        **{tag: {"class"} for tag in ("p", "blockquote", "th", "td")},
        "a": {"href"},
        "ol": {"start"},
        "li": {"value", "class"},
        "input": {"type", "disabled", "checked", "aria-label"},
    },
    url_schemes={"http", "https", "mailto"},
    url_relative="deny",
    link_rel="noopener noreferrer nofollow",
    set_tag_attribute_values={"a": {"target": "_blank"}},
)


def inert(control: Control) -> str:
    """Return the HTML for dice, or for a table's button, where nothing can be rolled."""
    return format_html("<code>{}</code>", control.notation) if isinstance(control, Dice) else ""


@dataclass(frozen=True)
class Document:
    """A parsed text: pieces of sanitised HTML, with slots between them for each viewer."""

    pieces: tuple[str | Slot | Control, ...]

    @property
    def links(self) -> list[WikiLink]:
        return [each for each in self.pieces if isinstance(each, WikiLink)]

    @property
    def pictures(self) -> list[str]:
        return [each.name for each in self.pieces if isinstance(each, Picture)]

    @property
    def tables(self) -> list[RandomTable]:
        """Its random tables, and the numbered lists that would be such on a table page."""
        return [each for each in self.pieces if isinstance(each, RandomTable)]

    def html(
        self, fill: Callable[[Slot], str], control: Callable[[Control], str] = inert
    ) -> SafeString:
        """Return the HTML. `fill` and `control` must return safe HTML."""

        def html(piece: str | Slot | Control) -> str:
            if isinstance(piece, str):
                return piece
            return control(piece) if isinstance(piece, Control) else fill(piece)

        return SafeString("".join(map(html, self.pieces)))


def _size(cached: tuple[str, Document]) -> int:
    text, document = cached
    cells = (cell for table in document.tables for row in table.rows for cell in row.cells)
    return sum(sys.getsizeof(each) + 100 for each in (text, *document.pieces, *cells))


_cache: LRUCache[str, tuple[str, Document]] = LRUCache(CACHE_BYTES, _size)
_lock = threading.Lock()


def check(text: str) -> Document:
    """Parse a text into the cache before it is saved. One past a limit raises a `Refusal`."""
    html, slots = html_of(text)
    pieces = _cleaner.clean(html).split(SLOT_MARK)
    parsed = (slots[int(each)] if at % 2 else each for at, each in enumerate(pieces))
    return _remember(text, Document(tuple(parsed)))


def parse(text: str) -> Document:
    """Return a text's document. A stored one that is past a limit is shown as it was typed."""
    with _lock:
        cached = _cache.get(text)
    if cached:
        return cached[1]
    try:
        return check(text)
    except Refusal:
        return _remember(text, Document((format_html('<p class="prose">{}</p>', text),)))


def _remember(text: str, document: Document) -> Document:
    with _lock:
        _cache[text] = (text, document)
    return document


def rendered(text: str) -> SafeString:
    """Return a text as HTML, with each `[[link]]` as its plain words."""
    return parse(text).html(lambda slot: escape(slot.words) if isinstance(slot, WikiLink) else "")


def escaped(text: str) -> str:
    """Return text with Markdown's syntax escaped, for use in a line or at a heading's end."""
    return re.sub(r"([\\`*_\[\]<>~^]|=(?==)|(?<==)=|&(?=#?\w+;)|#$)", r"\\\1", text)
