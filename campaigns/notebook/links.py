"""Resolving `[[links]]` to pages, and keeping the index of names and links up to date."""

from collections.abc import Collection, Iterable

from django.db.models import Q

from campaigns.models import Seat
from campaigns.notebook.models import LONGEST_KEY, Link, Page, PageName, PageQuerySet
from campaigns.text import markdown
from campaigns.text.search_text import folded
from rules.audience import Actor
from rules.parts import LONGEST_NAME

MOST_COMPLETIONS = 8
MOST_OTHER_NAMES = 50
MOST_FORMER_TITLES = 20

_FORMER = (PageName.Rank.FORMER, PageName.Rank.SECRET_FORMER)


def name_key(name: str) -> str:
    return folded(name)[:LONGEST_KEY]


def keys_in(*texts: str) -> set[str]:
    """Return the keys of the names that these texts link to."""
    links = (link for text in texts if "[[" in text for link in markdown.parse(text).links)
    return {name_key(link.name) for link in links} - {""}


def resolve_public(campaign_id: int, viewer: Actor, keys: Collection[str]) -> dict[str, int]:
    """Return page ids by key, for text that a player may have written.

    Only titles count, and only pages that the viewer may read, so nothing hidden changes a result.
    """
    return _resolve(campaign_id, keys, Page.objects.visible_to(viewer), PageName.PUBLIC)


def resolve_for_gm(campaign_id: int, keys: Collection[str]) -> dict[str, int]:
    """Return page ids by key, among all the names of the pages that any GM may read."""
    pages = Page.objects.visible_to(Actor(0, gm=True))
    return _resolve(campaign_id, keys, pages, PageName.Rank.values)


def _resolve(
    campaign_id: int, keys: Collection[str], pages: PageQuerySet, ranks: Iterable[int]
) -> dict[str, int]:
    if not keys:
        return {}
    names = PageName.objects.filter(campaign=campaign_id, key__in=keys, rank__in=ranks)
    found = list(names.order_by("-rank", "-page").values_list("key", "page"))
    allowed = set(pages.filter(pk__in={page for _, page in found}).values_list("pk", flat=True))
    return {key: page for key, page in found if page in allowed}


def targets(page: Page, viewer: Actor, *, gm_only: bool) -> dict[str, int]:
    """Return the readable pages that a page's readers' texts, or else its GM's text, link to."""
    links = list(page.links.filter(gm_only=gm_only))
    if page.by_players and not gm_only:
        return resolve_public(page.campaign_id, viewer, {link.key for link in links})
    linked = Page.objects.visible_to(viewer).filter(pk__in={link.target_id for link in links})
    readable = set(linked.values_list("pk", flat=True))
    return {
        link.key: link.target_id for link in links if link.target_id and link.target_id in readable
    }


def mentioning(page: Page, viewer: Actor) -> PageQuerySet:
    """Return the other pages that link to this one, in a text that the viewer may read."""
    titles = page.names.filter(rank__in=PageName.PUBLIC).values("key")
    by_players = Q(campaign=page.campaign_id, by_players=True, key__in=titles)
    links = Link.objects.filter(Q(target=page) | by_players)
    sources = (links if viewer.gm else links.filter(gm_only=False)).values("source")
    return Page.objects.visible_to(viewer).filter(pk__in=sources).exclude(pk=page.pk)


def complete(seat: Seat, typed: str, kinds: Collection[str] = ()) -> list[Page]:
    """Return a few readable pages whose name, or a word in it, starts with what was typed."""
    key, ranks = name_key(typed), [PageName.Rank.TITLE, *[PageName.Rank.OTHER] * seat.gm]
    names = PageName.objects.filter(campaign=seat.campaign_id, rank__in=ranks)
    names = names.filter(Q(key__startswith=key) | Q(key__contains=f" {key}"))
    pages = Page.objects.visible_to(seat.actor).filter(pk__in=names.values("page"))
    pages = pages.filter(kind__in=kinds) if kinds else pages
    return list(pages.without_texts().order_by("title")[:MOST_COMPLETIONS])


def other_names(page: Page) -> list[str]:
    names = (" ".join(line.split())[:LONGEST_NAME] for line in page.other_names.splitlines())
    return list(dict.fromkeys(filter(None, names)))[:MOST_OTHER_NAMES]


def index_names(page: Page) -> None:
    """Store a page's names, and give it the GM's links to them that lead nowhere yet."""
    ranked = [(page.title, PageName.Rank.TITLE)]
    ranked += [(name, PageName.Rank.OTHER) for name in other_names(page)]
    page.names.exclude(rank__in=_FORMER).delete()
    names = PageName.objects.bulk_create(_name(page, name, rank) for name, rank in ranked)
    if not (page.private or page.pending_import):
        weak = Q(target=None) | Q(target__binned__isnull=False)
        if page.author_id is None:  # so that a player can't capture a link by taking its name first
            weak |= Q(target__author__isnull=False)
        loose = Link.objects.filter(weak)
        keys = [name.key for name in names]
        loose.filter(campaign=page.campaign_id, key__in=keys, by_players=False).update(target=page)


def keep_former_title(page: Page, title: str, *, public: bool) -> None:
    rank = PageName.Rank.FORMER if public else PageName.Rank.SECRET_FORMER
    _name(page, title, rank).save()
    oldest = page.names.filter(rank__in=_FORMER).order_by("-pk")[MOST_FORMER_TITLES:]
    page.names.filter(pk__in=list(oldest.values_list("pk", flat=True))).delete()


def _name(page: Page, name: str, rank: int) -> PageName:
    return PageName(
        campaign_id=page.campaign_id, page=page, name=name, key=name_key(name), rank=rank
    )


def index_links(page: Page) -> None:
    """Store the links in a page's texts. One that was there before keeps its target."""
    wanted = {(key, False) for key in keys_in(page.text, page.learned)}
    wanted |= {(key, True) for key in keys_in(page.secret)}
    known = {(link.key, link.gm_only): link for link in page.links.all()}
    if gone := [link.pk for each, link in known.items() if each not in wanted]:
        Link.objects.filter(pk__in=gone).delete()
    new = sorted(wanted - known.keys())
    found = resolve_for_gm(page.campaign_id, {key for key, _ in new})
    found |= {link.key: link.target_id for link in known.values() if link.target_id}
    Link.objects.bulk_create(
        Link(
            campaign_id=page.campaign_id,
            source=page,
            key=key,
            gm_only=gm_only,
            by_players=by_players,
            target_id=None if by_players else found.get(key),
        )
        for key, gm_only in new
        for by_players in [page.by_players and not gm_only]
    )
