"""Finding the pages in which a viewer may read some words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from campaigns.notebook.index import words
from campaigns.notebook.models import Comment, Page, Word
from campaigns.text.search_text import folded
from rules.audience import Actor

PAGES_AT_ONCE = 20
MOST_CANDIDATES = 200  # the index can offer a page that has a term's pieces, but not side by side


class Match(NamedTuple):
    """A page, and all that the viewer may read of it but its title, as plain text."""

    page: Page
    text: str


def find_pages(
    campaign_id: int, viewer: Actor, terms: list[str], start: int = 0
) -> tuple[list[Match], int | None]:
    """Return some pages that hold all the folded terms, and the `start` of the next ones, if any.

    Those whose names match come first, and then the newest.
    """
    scopes, most = words.scopes_for(viewer), start + MOST_CANDIDATES + 1
    prefixes = words.prefixes_in(" ".join(terms))
    if not prefixes:
        return [], None

    def holding(within: Iterable[int]) -> list[int]:
        pages = Page.objects.visible_to(viewer)
        for prefix in prefixes:
            found = words.starting_with(campaign_id, within, prefix)
            pages = pages.filter(pk__in=found.values("page"))
        return list(pages.order_by("-pk").values_list("pk", flat=True)[:most])

    named = holding([scope for scope in scopes if scope in words.NAMES])
    candidates = list(dict.fromkeys(named + holding(scopes)))
    matches: list[Match] = []
    while start < min(len(candidates), most - 1) and len(matches) < PAGES_AT_ONCE:
        batch = candidates[start : start + PAGES_AT_ONCE - len(matches)]
        start += len(batch)
        for match in _read(batch, viewer):
            whole = folded(f"{match.page.title} {match.text}")
            if all(term in whole for term in terms):
                matches.append(match)
    return matches, start if start < len(candidates) else None


def _read(ids: list[int], viewer: Actor) -> Iterator[Match]:
    pages, comments = Page.objects.visible_to(viewer).in_bulk(ids), defaultdict(list)
    for comment in Comment.objects.visible_to(viewer).filter(page__in=ids).order_by("pk"):
        comments[comment.page_id].append(comment)
    shown = set(words.scopes_for(viewer)) - {Word.Scope.TITLE}
    for page in (pages[each] for each in ids if each in pages):
        texts = words.texts_of(page, comments[page.pk])
        readable = (text for scope in texts if scope in shown for text in texts[scope])
        yield Match(page, " · ".join(filter(str.strip, readable)))
