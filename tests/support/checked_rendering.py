"""A check that each fragment is what rendering it afresh, from the whole table, would give.

It finds a stale fragment, and a region that reads more of the table than it declares.
"""

from functools import lru_cache

from campaigns import journal
from table.play import cache as tables
from table.render import cache as fragments
from table.render import documents, page_links
from table.render.cache import DigestCache
from table.render.outline import Outline
from table.render.renderer import Renderer
from table.render.sources import TableInput

fragment = Renderer.fragment


def clear_caches():
    """Needed after a test has rolled back, or has written rows without the journal."""
    for each in (tables, documents, page_links, fragments.regions, fragments.entries):
        each.clear()
    journal.forget_entries()


@lru_cache(maxsize=1)
def whole_table(sources):
    return Outline(sources.table)


def checked_fragment(renderer, kept, template, target, inputs, *rest):
    given = fragment(renderer, kept, template, target, inputs, *rest)
    whole = {
        name: TableInput(whole_table(renderer.sources), value.details, value.viewer)
        for name, value in inputs.items()
        if isinstance(value, TableInput)
    }
    fresh = fragment(renderer, DigestCache(1), template, target, inputs | whole, *rest)
    assert given.html == fresh.html, f"{template} differs from a fresh rendering"
    return given
