"""Bounded lists of the pages that a viewer may read."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.db.models.functions import Lower

from campaigns.notebook import kinds
from campaigns.notebook.kinds import KINDS, Kind
from campaigns.notebook.models import Page, PageQuerySet, Showing
from rules.audience import Actor

IN_A_SECTION = 10
IN_A_WHOLE_SECTION = 200  # at a time
AT_HAND = 6

# By the key of each section's first kind.
SECTIONS = {
    members[0].key: members
    for _, each in groupby(KINDS.values(), attrgetter("section"))
    for members in [list(each)]
}


class Listed(NamedTuple):
    """A page in a list. For a player, `group`, `position` and `hidden` are always blank."""

    id: int
    title: str
    kind: str
    private: bool
    group: str = ""
    position: int = 0
    hidden: bool = False

    @property
    def label(self) -> str:
        return KINDS[self.kind].label


class Section(NamedTuple):
    kind: Kind
    pages: list[Listed]
    more: bool


def listed(pages: PageQuerySet, viewer: Actor) -> list[Listed]:
    """Return the rows of pages that were already filtered for this viewer."""
    columns = ("pk", "title", "kind", "private")
    if not viewer.gm:
        return [Listed(*row) for row in pages.values_list(*columns)]
    hidden = ~Exists(Showing.objects.standing().filter(page=OuterRef("pk")))
    return [Listed(*row) for row in pages.values_list(*columns, "group", "position", hidden)]


def _readable(campaign_id: int, viewer: Actor) -> PageQuerySet:
    return Page.objects.visible_to(viewer).filter(campaign=campaign_id)


def _in_order(pages: Iterable[Listed]) -> list[Listed]:
    return sorted(
        pages,
        key=lambda page: (page.kind == kinds.SCENE.key and page.position, page.title.casefold()),
    )


def sections(campaign_id: int, viewer: Actor) -> list[Section]:
    """Return a few pages of each section: for a GM, those that changed last.

    A player's are the first by title, since the time of a change could be that of a secret one.
    """
    order = ("-updated", "pk") if viewer.gm else ("title",)
    pages = _readable(campaign_id, viewer).order_by(*order)
    found = []
    for members in SECTIONS.values():
        most = IN_A_SECTION // len(members) + len(members) - 1
        rows = [listed(pages.filter(kind=kind.key)[: most + 1], viewer) for kind in members]
        kept = _in_order(page for each in rows for page in each[:most])
        found.append(Section(members[0], kept, any(len(each) > most for each in rows)))
    return found


def whole_section(campaign_id: int, viewer: Actor, key: str, start: int) -> Section:
    """Return a section's pages from a place in its order onwards."""
    members = SECTIONS[key]
    pages = _readable(campaign_id, viewer).filter(kind__in=[kind.key for kind in members])
    if members[0] is kinds.DIARY:
        pages = pages.order_by("-stored_details__date", "-pk")
    elif members[0] is kinds.SCENE and viewer.gm:
        pages = pages.order_by("position", "pk")
    else:
        pages = pages.order_by(Lower("title"), "pk")
    rows = listed(pages[start : start + IN_A_WHOLE_SECTION + 1], viewer)
    return Section(members[0], rows[:IN_A_WHOLE_SECTION], len(rows) > IN_A_WHOLE_SECTION)


def at_hand(campaign_id: int, viewer: Actor) -> list[Listed]:
    """Return the pages that a GM changed last, or that a player was shown last, newest first."""
    pages = _readable(campaign_id, viewer).filter(author=None, communal=False)
    if viewer.gm:
        return listed(pages.order_by("-updated")[:AT_HAND], viewer)
    showings = Showing.objects.to(viewer).filter(page__in=pages).order_by("-after", "-pk")
    # A page can have several showings, as when a scene is played again.
    ids = list(dict.fromkeys(showings.values_list("page", flat=True)[: 10 * AT_HAND]))[:AT_HAND]
    return sorted(listed(pages.filter(pk__in=ids), viewer), key=lambda page: ids.index(page.id))
