"""What each screen needs in order to get from its cursor to the present."""

from collections.abc import Collection, Iterable
from functools import cache, partial

from django.db.models import QuerySet
from msgspec import Struct, structs

from campaigns import access
from campaigns.models import Campaign, Entry
from campaigns.prepared import Prepared
from rules.parts import Character
from rules.places import STORY
from rules.table import Table
from table import log
from table.painter import Fragment, Painter
from table.screens import EVERYTHING, Page, Screen, Touched, regions_of

# A screen that is further behind than this starts again from the log's latest page.
MOST_MISSED = 200


class Ask(Struct, frozen=True):
    """`whole` asks for every region, whatever the entries after the cursor touched.

    `token` is the seat's as it was when the screen was let in, and `holders` are those of
    `campaigns.access.holders`.
    """

    screen: Screen
    cursor: int
    whole: bool
    token: str
    holders: frozenset[str] = frozenset()


class Update(Struct, frozen=True):
    """`restart` means that `entries` replace the log instead of joining it."""

    cursor: int
    regions: list[Fragment]
    entries: list[Fragment]
    restart: bool = False


class Dismissal(Struct, frozen=True):
    """Why a screen gets nothing more. With no reason, its seat has another page to go to."""

    why: str = ""


def _dismissal(ask: Ask, painter: Painter, signed_out: set[tuple[int, str]]) -> Dismissal | None:
    screen = ask.screen
    seat = painter.seats.get(screen.viewer.seat)
    if seat is None or seat.removed:
        return Dismissal("The GM has removed you from this table.")
    if any((seat.pk, holder) in signed_out for holder in ask.holders):
        return Dismissal("This browser has been signed out of this seat.")
    if seat.token != ask.token:
        return Dismissal("This seat has a new link or an account now, so this page is signed out.")
    owner = screen.character and painter.table.character(screen.character).seat
    lost_sheet = screen.page is Page.SHEET and not seat.gm and owner != seat.pk
    return Dismissal() if seat.actor != screen.viewer or lost_sheet else None


@Prepared
def _campaign(campaign_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.select_related("session").filter(pk=campaign_id)


def updates_for(
    campaign_id: int, asks: Iterable[Ask], present: Collection[int], played: Table | None = None
) -> dict[Ask, Update | Dismissal]:
    """Answer each ask. The queries don't grow with the screens.

    `played` is the table after some recent move, which serves if nothing was written since.
    """
    campaign = next(iter(_campaign(campaign_id)), None)
    if campaign is None or not campaign.last_entry:  # without any, it is being erased
        return dict.fromkeys(asks, Dismissal("This campaign has been deleted."))
    current = played is not None and played.last_entry == campaign.last_entry
    painter = Painter(campaign, present, played if current else None)

    since = cache(partial(log.since, campaign))

    @cache
    def new_factors_since(cursor: int) -> set[int]:
        return _with_new_factors(painter.table, since(cursor))

    @cache
    def missed_since(cursor: int) -> tuple[list[Entry], dict[int, Entry]]:
        """The entries after a cursor; then those and all that they alter, by number."""
        missed = since(cursor)
        altered = {number for entry in missed for number in entry.alters}
        altered |= new_factors_since(cursor)
        older = {number for number in altered if number <= cursor}
        known = [*missed, *log.numbered(campaign, older)]
        return missed, {entry.number: entry for entry in known}

    @cache
    def touched_since(cursor: int) -> Touched:
        missed, known = missed_since(cursor)
        rolls = (each.roll for each in known.values() if hasattr(each, "roll"))
        return structs.replace(Touched.by(missed), rollers=frozenset(r.character_id for r in rolls))

    @cache
    def answer(ask: Ask) -> Update:
        viewer = ask.screen.viewer
        restart = not 0 <= campaign.last_entry - ask.cursor <= MOST_MISSED
        if restart:
            touched, shown = EVERYTHING, log.page_of(campaign, viewer)
        else:
            missed, known = missed_since(ask.cursor)
            # Even redrawing a card because of a hidden entry would tell what that entry was about.
            seen = [entry for entry in missed if entry.audience.includes(viewer)]
            # So would the choice of regions: a sheet changes only if a secret test has failed.
            secrets = any(each.listed and not each.audience.includes(viewer) for each in missed)
            touched = EVERYTHING if ask.whole or secrets else touched_since(ask.cursor)
            wanted = {number for entry in seen for number in (entry.number, *entry.alters)}
            if viewer.gm:
                wanted |= new_factors_since(ask.cursor) & known.keys()
            if viewer.gm and any(_moves_the_story(entry) for entry in missed):
                # Undo's reach has moved, and with it the buttons in the log.
                known = known | {entry.number: entry for entry in log.page_of(campaign, viewer)}
                wanted = set(known)
            candidates = (known[number] for number in sorted(wanted))
            shown = [each for each in candidates if each.listed and each.audience.includes(viewer)]
        return Update(
            cursor=campaign.last_entry,
            regions=[
                painter.region(each) for each in regions_of(ask.screen, painter.table, touched)
            ],
            entries=[painter.entry(each, viewer) for each in shown if ask.screen.page.has_log],
            restart=restart,
        )

    # Read after the journal, so that a screen never gets an entry from after its sign-out.
    signed_out = access.signed_out(campaign_id)
    return {
        ask: _dismissal(ask, painter, signed_out)
        or answer(structs.replace(ask, holders=frozenset()))
        for ask in set(asks)
    }


def _moves_the_story(entry: Entry) -> bool:
    return any(change.place.root == STORY for change in entry.changes)


def _with_new_factors(table: Table, entries: list[Entry]) -> set[int]:
    """Return the open rolls whose cards may now offer other factors, from a sheet or the scene."""
    touched = Touched.by(entries)
    npcs = {who.id for who in table.every(Character) if who.npc}
    everybody = touched.everything or bool(npcs & touched.characters)
    return {
        roll.id
        for roll in table.rolls
        if roll.open and (everybody or roll.character in touched.characters)
    }
