"""Rebuilding what is derived from a page: its names, its links and its words."""

from collections.abc import Iterable, Iterator

from django.db.models import QuerySet

from campaigns.batches import Batches
from campaigns.notebook.index import links, words
from campaigns.notebook.models import Page

INDEXED_AT_ONCE = 10
CHARACTERS_AT_ONCE = 25_000


def reindex(page: Page, *, names: bool = True, texts: bool = True) -> None:
    """Index a saved page. Turn off `names` or `texts` if those are known to be unchanged."""
    if names:
        links.index_names(page)
    if texts:
        links.index_links(page)
    words.index_words(page)


def reindex_pending(pages: QuerySet[Page]) -> None:
    """Index those of these pages that were written in bulk, a few in each short transaction."""
    batches, ids = Batches(), list(pages.filter(indexed=False).values_list("pk", flat=True))
    chunks = [ids[at : at + INDEXED_AT_ONCE] for at in range(0, len(ids), INDEXED_AT_ONCE)]
    # Every name is stored before any link is resolved.
    for chunk in chunks:
        with batches.transaction():
            for page in Page.objects.filter(pk__in=chunk).defer("text", "secret", "learned"):
                links.index_names(page)
    for group in _groups(page for chunk in chunks for page in Page.objects.filter(pk__in=chunk)):
        for page in group:
            links.keys_in(page.text, page.learned, page.secret)  # parsed outside the lock
        with batches.transaction():
            rows = Page.objects.filter(pk__in=[page.pk for page in group])
            for page in rows.select_for_update():  # read again, since it may have been edited
                reindex(page, names=False)
            rows.update(indexed=True)


def reindex_all_pending() -> None:
    """Index what a migration wrote, in every campaign. The schema must be current."""
    reindex_pending(Page.objects.filter(pending_import="", campaign__ready=True))


def _groups(pages: Iterable[Page]) -> Iterator[list[Page]]:
    """Yield a few short pages at a time, and a long one alone."""
    group: list[Page] = []
    size = 0
    for page in pages:
        length = len(page.text) + len(page.learned) + len(page.secret)
        if group and (size + length > CHARACTERS_AT_ONCE or len(group) == INDEXED_AT_ONCE):
            yield group
            group, size = [], 0
        group.append(page)
        size += length
    if group:
        yield group
