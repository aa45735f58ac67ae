"""The fragment cache, which says whether a template would render as it did last time.

An update needs that answer for every region of every open page, but HTML only for those that have
changed. So digests are kept for all of them, and HTML only while it is in use.
"""

import hashlib
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache
from django.utils.safestring import SafeString

MOST_HTML = 6_000_000  # bytes, which is enough for the pages of about 20 tables

Render = Callable[[], str]

_html: LRUCache[int, bytes] = LRUCache(MOST_HTML, lambda html: min(MOST_HTML, len(html) + 200))
_lock = threading.Lock()


@dataclass(slots=True)
class Fragment:
    """An element of a page. `into` is the id of the list that it belongs in, if any.

    `render` makes its HTML again, if that has left the cache.
    """

    id: str
    into: str
    digest: int
    render: Render = field(compare=False, repr=False)

    @property
    def html(self) -> SafeString:
        with _lock:
            html = _html.get(self.digest)
        if html is None:
            _keep_html(html := self.render().encode())
        return SafeString(html.decode())


def _keep_html(html: bytes) -> int:
    """Cache HTML under its digest, and return that."""
    # Unlike `hash`, this is the same in every process, and a poll may reach any of them.
    digest = int.from_bytes(hashlib.blake2b(html, digest_size=16).digest())
    with _lock:
        _html[digest] = html
    return digest


@dataclass(slots=True)
class _Kept:
    inputs: tuple[Any, ...]
    digest: int


class DigestCache:
    """An LRU cache of digests, each of which is reused only while its inputs compare equal."""

    def __init__(self, most: int) -> None:
        self._kept: LRUCache[Hashable, _Kept] = LRUCache(most)

    def digest(self, key: Hashable, inputs: tuple[Any, ...], render: Render) -> int:
        """Return the digest of what `render` gives, calling it only if the inputs have changed."""
        with _lock:
            kept = self._kept.get(key)
        if kept and kept.inputs == inputs:
            kept.inputs = inputs  # they are equal, and next time they will be identical
            return kept.digest
        digest = _keep_html(render().encode())
        with _lock:
            self._kept[key] = _Kept(inputs, digest)
        return digest

    def clear(self) -> None:
        with _lock:
            self._kept.clear()


# They are apart so that a few long logs don't evict the regions of every open page. A table of six
# has about 70 regions, and a page of its log 30 entries.
regions = DigestCache(most=30_000)
entries = DigestCache(most=1_000)
