"""The region that brings the notebook to the table: a viewer's newest pages."""

from campaigns.models import Seat
from campaigns.notebook.models import Page, Showing
from campaigns.notebook.views import listing, presenting
from campaigns.text import markdown
from rules.audience import ANY_PLAYER, Actor
from table.render import page_links
from table.render.regions.region import Context, Region, Target
from table.render.screens import LivePage
from table.render.sources import Sources


def _seats_with_more(campaign_id: int) -> set[int]:
    """Return the seats that may read a page which not everybody may."""
    seats = Seat.objects.filter(campaign=campaign_id).values("pk")
    shown = Showing.objects.filter(seat__in=seats).values_list("seat")
    written = Page.objects.filter(author__in=seats).values_list("author")
    return {seat for (seat,) in shown.union(written)}


def _load(campaign_id: int, viewer: Actor) -> Context:
    """Return a viewer's newest pages. A player gets the first of them in full."""
    pages = listing.at_hand(campaign_id, viewer)
    context: Context = {"pages": pages}
    if pages and not viewer.gm and (page := Page.objects.filter(pk=pages[0].id).first()):
        context["face"] = presenting.face_of(page, viewer)
        # Links and dice are rendered for one seat. A text without any is shared by all.
        pieces = (
            each for text in (page.text, page.learned) for each in markdown.parse(text).pieces
        )
        context["per_seat"] = not all(isinstance(each, str) for each in pieces)
        context["public"] = page.is_public()
    return context


def _newest(sources: Sources, target: Target) -> Context:
    viewer = target.viewer
    if not viewer.gm and viewer.seat not in page_links.cached(sources, _seats_with_more):
        common = page_links.cached(sources, _load, ANY_PLAYER)
        if not common.get("per_seat"):
            return common
    return page_links.cached(sources, _load, viewer)


def _watches(sources: Sources, target: Target) -> bool:
    seat = sources.seats.get(target.viewer.seat)
    return seat is None or seat.watcher


REGIONS = [
    Region(
        "notebook",
        [page for page in LivePage if page.has_log],
        {"newest": _newest, "watcher": _watches},
        lambda newest, watcher: newest | {"watcher": watcher},
    )
]
