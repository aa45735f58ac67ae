"""Note pages that are found by a topic, and made when they are first needed.

A topic is "gm", "party", "seat-<id>" or "character-<id>".
"""

import re

from campaigns import journal
from campaigns.journal import Action
from campaigns.migrations._pages import as_markdown, note_columns, note_field
from campaigns.models import Entry, Seat
from campaigns.notebook import editing, kinds, pages
from campaigns.notebook.models import Page, PageQuerySet
from campaigns.rights import demand_participant
from campaigns.services.autosave import Shape, save_merged
from campaigns.text import markdown
from rules.refusal import Reason, Refusal

_PREFIX = "note-"
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")


def key_for(topic: str) -> str:
    return _PREFIX + topic


def with_key(campaign_id: int, key: str) -> PageQuerySet:
    """Return the page, if any, that has this `legacy_key`."""
    # The exclusion repeats the index's condition, without which SQLite would not use it.
    return Page.objects.filter(campaign=campaign_id, legacy_key=key).exclude(legacy_key="")


def topic_of(page: Page) -> str:
    return page.legacy_key.removeprefix(_PREFIX) if page.legacy_key.startswith(_PREFIX) else ""


def _subject(seat: Seat, topic: str) -> str:
    """Return the name of the character that a topic is about, if any. Refuse another's topic."""
    demand_participant(seat)
    if topic in ("party", f"seat-{seat.pk}") or (seat.gm and topic == "gm"):
        return ""
    if seat.gm and (found := re.fullmatch(r"character-([1-9][0-9]{0,8})", topic)):
        for name in seat.campaign.characters.filter(id=found[1]).values_list("name", flat=True):
            return name
    raise Refusal(Reason.FORBIDDEN, "Those notes are not yours to write.")


def _find(seat: Seat, topic: str) -> Page | None:
    """Return a topic's page. Private notes that have been shared no longer count."""
    named = with_key(seat.campaign_id, key_for(topic))
    return named.visible_to(seat.actor).filter(private=topic.startswith("seat-")).first()


def _find_or_create(action: Action, seat: Seat, topic: str) -> Page:
    if page := _find(seat, topic):
        return page
    # One that was binned or taken back stays so.
    with_key(seat.campaign_id, key_for(topic)).update(legacy_key="")
    columns = note_columns(topic, _subject(seat, topic))
    if columns.pop("author_id", None):
        columns["author"] = seat
    page = pages.create_in(action, kinds.NOTE, **columns)
    if page.communal:
        page.showings.create(after=action.campaign.last_entry)
    return page


def notes_page(seat: Seat, topic: str) -> Page:
    """Return the page of a topic, creating it if there is none."""
    _subject(seat, topic)
    if page := _find(seat, topic):
        return page
    with journal.action(seat.campaign_id, seat) as action:
        page = _find_or_create(action, seat, topic)
        action.record_quietly("create-page")
        return page


def write_plain(seat: Seat, topic: str, text: str, base: str) -> Entry:
    """Save an edit to a topic's notes as plain text. Unchanged lines keep their Markdown."""
    _subject(seat, topic)
    field = note_field(topic)

    def read() -> str:
        return _ESCAPED.sub(r"\1", getattr(_find(seat, topic), field, ""))

    def store(action: Action, merged: str) -> None:
        page = _find_or_create(action, seat, topic)
        kept = {_ESCAPED.sub(r"\1", line): line for line in getattr(page, field).split("\n")}
        lines = (kept.get(line) or as_markdown(line) for line in merged.split("\n"))
        editing.set_text(action, page, field, "\n".join(lines))

    markdown.parse(as_markdown(text))  # outside the lock
    return save_merged(seat, Shape(), text, base, read, store)
