"""Links to the notebook in regions and log entries, as one viewer may follow them.

Results are cached until the campaign's `revision` changes, so a roll reads nothing of the notebook.
"""

import threading
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString

from campaigns.models import Entry
from campaigns.notebook import rendering
from campaigns.notebook.index import links
from campaigns.services.talk import SAY
from campaigns.text.wiki_links import WikiLink, split_links
from rules.audience import Actor
from rules.turn import Line
from table.render.sources import Sources

T = TypeVar("T")

MOST_BYTES = 8_000_000
MOST_LINKS_UNDER_NOTES = 50

_cache: LRUCache[Hashable, tuple[Any, int]] = LRUCache(MOST_BYTES, lambda kept: kept[1])
_lock = threading.Lock()


def cached(sources: Sources, read: Callable[..., T], *arguments: Hashable) -> T:
    """Return `read(campaign_id, *arguments)`."""
    campaign = sources.campaign
    if not sources.cached:
        return read(campaign.pk, *arguments)
    key = (campaign.pk, campaign.revision, read, arguments)
    with _lock:
        kept = _cache.get(key)
    value: T = kept[0] if kept else read(campaign.pk, *arguments)
    if kept is None:
        with _lock:
            _cache[key] = (value, min(MOST_BYTES, 500 + 2 * len(repr((arguments, value)))))
    return value


def clear() -> None:
    with _lock:
        _cache.clear()


def markdown_html(sources: Sources, text: str, viewer: Actor) -> SafeString:
    return cached(sources, rendering.render_text, text, viewer)


def _targets(sources: Sources, viewer: Actor, texts: Iterable[str]) -> dict[str, int]:
    keys = frozenset(key for text in texts for key in links.keys_in_plain(text))
    return cached(sources, links.resolve_public, viewer, keys) if keys else {}


def links_in_notes(sources: Sources, notes: str, viewer: Actor) -> list[SafeString]:
    """Return each link in a sheet's notes that leads somewhere, once, as HTML."""
    if "[[" not in notes:
        return []
    found = {links.name_key(x.name): x for x in split_links(notes) if isinstance(x, WikiLink)}
    targets = _targets(sources, viewer, [notes])
    return [
        links.link_html(sources.campaign.pk, link, targets.get(key), viewer)
        for key, link in found.items()
        if key in targets or (viewer.gm and key)
    ][:MOST_LINKS_UNDER_NOTES]


class LineLink(NamedTuple):
    """Where a log line leads. `page` is set if that is a page of the notebook."""

    url: str
    page: int | None = None


class LogLinks:
    """The links in some entries, resolved together. Entries without links cost no query."""

    def __init__(self, sources: Sources, entries: Iterable[Entry], viewer: Actor) -> None:
        self.campaign_id, self.viewer = sources.campaign.pk, viewer
        lines = [(entry.kind, line) for entry in entries for line in entry.lines]
        self.targets = _targets(sources, viewer, (line.text for kind, line in lines if kind == SAY))
        wanted = frozenset(filter(None, (links.page_reference(line) for _, line in lines)))
        self.pages = cached(sources, links.resolve_references, viewer, wanted) if wanted else {}

    def talk(self, text: str) -> SafeString:
        """Return what somebody said as HTML. Only its links are formatted."""
        return SafeString("".join(map(self._piece, split_links(text))))

    def _piece(self, piece: str | WikiLink) -> str:
        if isinstance(piece, str):
            return escape(piece)
        page = self.targets.get(links.name_key(piece.name))
        return links.link_html(self.campaign_id, piece, page, self.viewer)

    def of_line(self, line: Line) -> LineLink | None:
        if reference := links.page_reference(line):
            page = self.pages.get(reference)
            return (
                LineLink(links.url_of(self.campaign_id, page, self.viewer), page) if page else None
            )
        if line.session:
            return LineLink(reverse("session", args=[self.campaign_id, line.session]))
        if line.link:
            return LineLink(reverse("table", args=[self.campaign_id]) + line.link)
        return None
