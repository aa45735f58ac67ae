"""Computes the update that brings each screen from its cursor to the latest entry."""

from collections.abc import Collection, Iterable
from functools import cache, partial

from msgspec import Struct

from campaigns.models import Campaign, Entry
from rules.audience import Actor
from table.render import log
from table.render.cache import Fragment
from table.render.entries import render_entries
from table.render.renderer import Renderer, lists_of, render_template
from table.render.screens import LivePage, Screen
from table.render.sources import Sources

# A screen that is further behind than this starts again from the log's latest page.
MOST_MISSED = 200

# For a page that stayed open over an upgrade. It is a fragment, which every release can show.
# It is never compared, so it needs no digest.
RELOAD_NOTICE = Fragment(
    "outdated", "toasts", 0, partial(render_template, "table/outdated.html", {})
)


class UpdateRequest(Struct, frozen=True):
    """A stream's request for an update.

    `token` is the seat's token when the stream opened. `holders` comes from
    `campaigns.web.seat_holders.holders`.
    """

    screen: Screen
    cursor: int
    token: str
    holders: frozenset[str] = frozenset()


class Update(Struct, frozen=True):
    """A screen's regions and new entries. With `restart`, the entries replace its log.

    `lists` has the ids of each list's items, in order. When `revision` rises, the page fetches
    any view of the notebook that it has open. `digest` stands for all of the screen's regions,
    and a page sends it back when it connects again, to say what it already shows.
    """

    cursor: int
    regions: list[Fragment]
    lists: dict[str, list[str]]
    entries: list[Fragment]
    restart: bool = False
    revision: int = 0
    digest: str = ""


class Dismissal(Struct, frozen=True):
    """The reason why a stream is closed. If it is empty, the page goes to the seat's new page."""

    why: str = ""


def updates_for(
    campaign_id: int, asks: Iterable[UpdateRequest], present: Collection[int]
) -> dict[UpdateRequest, Update | Dismissal]:
    """Return an update or a dismissal for each request, in a fixed number of queries."""
    campaign = next(iter(Campaign.objects.filter(pk=campaign_id)), None)
    if campaign is None or not campaign.ready:
        return dict.fromkeys(asks, Dismissal("This campaign has been deleted."))
    renderer = Renderer(Sources(campaign, present))

    @cache
    def missed_since(cursor: int) -> tuple[list[Entry], dict[int, Entry]]:
        """Return the entries after a cursor, and a map by number of those and all they alter."""
        missed = log.since(campaign, cursor)
        older = {number for entry in missed for number in entry.alters if number <= cursor}
        return missed, {entry.number: entry for entry in (*missed, *log.numbered(campaign, older))}

    def entries_since(cursor: int, viewer: Actor) -> list[Entry]:
        missed, known = missed_since(cursor)
        # Resending a card that a hidden entry altered would reveal what that entry was about.
        seen = (entry for entry in missed if entry.audience.includes(viewer))
        wanted = {number for entry in seen for number in (entry.number, *entry.alters)}
        candidates = (known[number] for number in sorted(wanted))
        return [each for each in candidates if each.listed and each.audience.includes(viewer)]

    @cache
    def answer(screen: Screen, cursor: int) -> Update:
        viewer, entries = screen.viewer, []
        restart = not 0 <= campaign.last_entry - cursor <= MOST_MISSED
        if screen.page.has_log:
            entries = log.page_of(campaign, viewer) if restart else entries_since(cursor, viewer)
        regions = renderer.regions(screen)
        return Update(
            cursor=campaign.last_entry,
            regions=regions,
            lists=lists_of(screen, regions),
            entries=render_entries(renderer, entries, viewer),
            restart=restart,
            revision=campaign.revision,
            digest=str(hash(tuple(each.digest for each in regions))),
        )

    return {
        ask: _dismissal(ask, renderer.sources) or answer(ask.screen, ask.cursor) for ask in asks
    }


def _dismissal(ask: UpdateRequest, sources: Sources) -> Dismissal | None:
    screen = ask.screen
    seat = sources.seats.get(screen.viewer.seat)
    if seat is None or seat.removed:
        return Dismissal("The GM has removed you from this table.")
    if any((seat.pk, holder) in sources.documents.signed_out for holder in ask.holders):
        return Dismissal("This browser has been signed out of this seat.")
    if sources.documents.tokens[seat.pk] != ask.token:
        return Dismissal("This seat has a new link or an account now, so this page is signed out.")
    owner = screen.character and sources.table.character(screen.character).seat
    lost_sheet = screen.page is LivePage.SHEET and not seat.gm and owner != seat.pk
    return Dismissal() if seat.gm != screen.viewer.gm or lost_sheet else None
