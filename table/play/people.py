"""Keeping an NPC and its page in step, and making a page for an improvised NPC.

The page owns a named person's name, words and picture, and the `Character` mirrors them. A copy of
a type has its own.
"""

from campaigns import journal
from campaigns.journal import Action
from campaigns.models import Entry, Seat
from campaigns.notebook import editing, kinds, pages, sharing
from campaigns.notebook.models import Page
from campaigns.rights import demand_gm
from campaigns.text.wiki_links import without_links
from characters.models import Character
from rules.changes import plain
from rules.names import goes_by, name_key, unnumbered
from rules.npcs import RevealAllNpcs, RevealNpc
from rules.places import Kind, Place
from rules.refusal import Reason, Refusal
from rules.words import Reword
from table.play.moves import play_in
from table.play.store import load_table

MOST_MIRRORED = 2_000  # characters of each text, since every move loads who is on stage
REVEALS_SEARCHED = 100

_PAGE_FIELDS = {"description": "text", "notes": "secret"}


def mirrored(page: Page) -> dict[str, str]:
    """Return the columns that a named person's `Character` takes from the page, but its name."""
    return {
        "description": without_links(page.text)[:MOST_MIRRORED],
        "notes": page.secret[:MOST_MIRRORED],
        "portrait": page.picture,
    }


def follow_page(action: Action, page: Page) -> None:
    """Update the person whose page has changed, without showing the players what it hides."""
    rows = page.characters.filter(copy=False)
    for row in rows.only("campaign", "page", "name", "offstage", "hidden", "met"):
        unknown_to_players = row.hidden and not row.met
        if unknown_to_players or (page.is_public() and not page.binned):
            _copy_from_page(action, page, row)
        else:
            rows.filter(pk=row.pk).update(description="", notes=mirrored(page)["notes"])


def _copy_from_page(action: Action, page: Page, row: Character) -> None:
    """Give a person their page's title, words and picture. On stage, never another's name."""
    others = action.campaign.characters.filter(npc=True, offstage=False).exclude(pk=row.pk)
    taken = () if row.offstage else map(name_key, others.values_list("name", flat=True))
    name = row.name if name_key(page.title) in taken else page.title
    Character.objects.filter(pk=row.pk).update(name=name, **mirrored(page))


def page_of(campaign_id: int, character: int) -> Page | None:
    """Return the page that owns an NPC's words: a named person's, unless it is in the bin."""
    own = {"characters": character, "characters__copy": False}
    return Page.objects.filter(campaign=campaign_id, binned=None, **own).first()


def page_behind(seat: Seat, place: Place) -> Page | None:
    """Return the page to which a GM's edit of the words at this place belongs, if any."""
    owned = place.kind is Kind.CHARACTER and place.path in (("name",), ("description",), ("notes",))
    return page_of(seat.campaign_id, place.id) if owned and seat.gm else None


def reword(gm: Seat, page: Page, move: Reword) -> Entry:
    """Make an edit of a person's name or words on their page."""
    demand_gm(gm)
    if field := _PAGE_FIELDS.get(move.place.path[0]):
        return editing.write(gm, page.pk, field, move.text, move.base)
    with journal.gm_action(gm) as action:
        # The move refuses a clash with another edit, and a name that somebody on stage has.
        entry = play_in(action, gm, move, characters=[move.place.id])
        pages.rename_in(action, pages.owned_page(gm, page.pk), move.text)
        return entry


def keep(gm: Seat, character: int, key: str = "") -> Entry:
    """Make a page for an improvised NPC on stage: a person's, or for a copy its type's."""
    with journal.gm_action(gm, key) as action:
        table = load_table(action.campaign, everyone=False)
        who, rows = table.character(character), action.campaign.characters
        if who not in table.npcs:
            raise Refusal(Reason.OUTDATED, f"{who.name} is not an NPC on stage.")
        paged = rows.filter(npc=True, offstage=False, page__isnull=False, page__binned=None)
        with_pages = set(paged.values_list("pk", flat=True))
        if who.id in with_pages:
            raise Refusal(Reason.NO_EFFECT, f"{who.name} has a page already.")
        title, alike = who.name, [who]
        if who.copy:
            title = unnumbered(who.name)
            copies = (each for each in table.npcs if each.copy and each.id not in with_pages)
            alike = [each for each in copies if goes_by(each.name, title)]
        fields: dict[str, str] = {}
        for game, sheet in table.sheets(who):
            fields |= game.npc_fields(sheet)
        page = pages.create_in(
            action,
            kinds.PERSON,
            title,
            text=who.description,
            secret=who.notes,
            picture=who.portrait,
            stored_details=plain(kinds.PersonDetails(is_type=who.copy, fields=fields)),
        )
        words = {"description": "", "notes": ""} if who.copy else {}
        rows.filter(pk=who.id).update(page=page, **words)
        rows.filter(pk__in=[each.id for each in alike]).update(page=page)
        entry = action.record_quietly("create-page")
        if seen := {each.id for each in alike if not each.hidden}:
            reveal = _reveal_of(action, seen) or entry
            sharing.appear(page, reveal, reveal.scene)
        return entry


def _reveal_of(action: Action, npcs: set[int]) -> Entry | None:
    """Return the entry that revealed one of these NPCs, so that undoing it hides their page."""
    reveals = action.campaign.entries.filter(
        kind__in=(RevealNpc.key, RevealAllNpcs.key), undone_by=None
    )
    for entry in reveals.order_by("-number")[:REVEALS_SEARCHED]:
        if any(change.place.character in npcs for change in entry.changes):
            return entry
    return None
