"""Rendering users' Markdown as sanitised HTML."""

import re
import sys
import threading
from collections import OrderedDict

import nh3
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.text.markdown_parser import html_of
from rules.refusal import Refusal

CACHE_BYTES = 32 * 1024 * 1024

_cleaner = nh3.Cleaner(
    tags={
        *("p", "br", "hr", "em", "strong", "s", "code", "pre", "blockquote", "a"),
        *("ul", "ol", "li", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"),
    },
    attributes={"a": {"href"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    url_relative="deny",
    link_rel="noopener noreferrer nofollow",
    set_tag_attribute_values={"a": {"target": "_blank"}},
)


class Cache:
    """An LRU cache of HTML by its source text, limited by size."""

    def __init__(self, most_bytes: int) -> None:
        self._html: OrderedDict[str, SafeString] = OrderedDict()
        self._free_bytes = most_bytes
        self._lock = threading.Lock()

    def get(self, text: str) -> SafeString | None:
        with self._lock:
            if text in self._html:
                self._html.move_to_end(text)
            return self._html.get(text)

    def put(self, text: str, html: SafeString) -> SafeString:
        with self._lock:
            if text not in self._html:
                self._html[text] = html
                self._free_bytes -= _size(text, html)
            while self._free_bytes < 0:
                self._free_bytes += _size(*self._html.popitem(last=False))
        return html


def _size(text: str, html: str) -> int:
    return sys.getsizeof(text) + sys.getsizeof(html)


_cache = Cache(CACHE_BYTES)


def check(text: str) -> SafeString:
    """Render a text into the cache before it is saved. One past a limit raises a `Refusal`."""
    return _cache.put(text, mark_safe(_cleaner.clean(html_of(text))))


def rendered(text: str) -> SafeString:
    """Return a text as HTML. A stored one that is past a limit is shown as it was typed."""
    if (html := _cache.get(text)) is not None:
        return html
    try:
        return check(text)
    except Refusal:
        return _cache.put(text, format_html('<p class="prose">{}</p>', text))


def escaped(text: str) -> str:
    """Return text with Markdown's syntax escaped, for use in a line or at a heading's end."""
    return re.sub(r"([\\`*_\[\]<>~]|&(?=#?\w+;)|#$)", r"\\\1", text)
