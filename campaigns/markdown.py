"""Markdown as people write it, as HTML that can do nothing but be read."""

import re
from functools import lru_cache

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# A picture from elsewhere would tell its host who is reading, so it stays a link.
_parser = MarkdownIt("js-default", {"breaks": True}).disable("image")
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


@lru_cache(maxsize=256)
def rendered(text: str) -> SafeString:
    tokens = _parser.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):  # below the page's own headings
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
    return mark_safe(_cleaner.clean(_parser.renderer.render(tokens, _parser.options, {})))


def escaped(text: str) -> str:
    """Plain words, which stay plain inside a line of Markdown or at the end of a heading."""
    return re.sub(r"([\\`*_\[\]<>~]|&(?=#?\w+;)|#$)", r"\\\1", text)
