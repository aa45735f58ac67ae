"""Rebuilding what is derived from a page: its names and its links."""

from django.db.models import QuerySet

from campaigns.batches import Batches
from campaigns.notebook import links
from campaigns.notebook.models import Page

INDEXED_AT_ONCE = 10


def reindex(page: Page, *, names: bool = True) -> None:
    """Index a saved page. Without `names`, its title and other names are known to be the same."""
    if names:
        links.index_names(page)
    links.index_links(page)


def reindex_pending(pages: QuerySet[Page]) -> None:
    """Index those of these pages that were written in bulk, a few in each short transaction."""
    batches, ids = Batches(), list(pages.filter(indexed=False).values_list("pk", flat=True))
    chunks = [ids[at : at + INDEXED_AT_ONCE] for at in range(0, len(ids), INDEXED_AT_ONCE)]
    # Every name is stored before any link is resolved.
    for chunk in chunks:
        with batches.transaction():
            for page in Page.objects.filter(pk__in=chunk):
                links.index_names(page)
    for chunk in chunks:
        for page in Page.objects.filter(pk__in=chunk):
            links.keys_in(page.text, page.learned, page.secret)  # parsed outside the lock
        with batches.transaction():
            for page in Page.objects.filter(pk__in=chunk):
                reindex(page, names=False)
            Page.objects.filter(pk__in=chunk).update(indexed=True)
