"""Services that write a page's texts and its readers' comments, and restore earlier versions.

A field that saves itself has an address such as "page.12.text" or "page.12.private_comment".
"""

import re
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns import journal
from campaigns.journal import Action
from campaigns.models import Entry, Seat
from campaigns.notebook import pages
from campaigns.notebook.index import links, words
from campaigns.notebook.kinds import TEXTS
from campaigns.notebook.models import Attachment, Comment, Page, Version
from campaigns.rights import demand_participant
from campaigns.services.autosave import Shape, save_merged
from campaigns.text import markdown
from rules.refusal import Reason, Refusal

PREFIX = "page."
MOST_VERSIONS = 30  # of each text
MOST_ATTACHMENTS = 200
# An edit keeps the text before it as a version if it starts a new sitting, or deletes a lot.
SITTING = timedelta(minutes=10)
LARGE_DELETION = 200

COMMENTS = {"private_comment": True, "party_comment": False}  # and whether each is private
SHAPES = {
    **dict.fromkeys(TEXTS, Shape(markdown=True)),
    **dict.fromkeys(COMMENTS, Shape(2_000, markdown=True)),
    "other_names": Shape(2_000),
}


def parse_address(address: str) -> tuple[int, str]:
    """Return the page's id and the field."""
    found = re.fullmatch(r"page\.([0-9]{1,9})\.(\w+)", address)
    if not (found and found[2] in SHAPES):
        raise Refusal(Reason.INVALID, "That is not a field of this table.")
    return int(found[1]), found[2]


def may_write(seat: Seat, page: Page, field: str) -> bool:
    """Return whether a seat that can read a page may write one of its fields."""
    if seat.watcher:
        return False
    if field == "text":
        return page.communal or pages.owns(seat, page)
    if field == "learned":
        return seat.gm and not page.by_players
    return seat.gm or field in COMMENTS


def writable_page(seat: Seat, page_id: int, field: str) -> Page:
    demand_participant(seat)
    page = pages.page_for(seat, page_id)
    if not may_write(seat, page, field):
        raise Refusal(Reason.FORBIDDEN, "That is not yours to write.")
    return page


def write(seat: Seat, page_id: int, field: str, text: str, base: str) -> Entry:
    """Save an edit to a field, merged with any made since `base`."""

    def comment() -> Comment:
        own = {
            "page": writable_page(seat, page_id, field),
            "seat": seat,
            "private": COMMENTS[field],
        }
        return Comment.objects.filter(**own).first() or Comment(**own)

    def read() -> str:
        if field in COMMENTS:
            return comment().text
        return str(getattr(writable_page(seat, page_id, field), field))

    def store(action: Action, merged: str) -> None:
        if field in COMMENTS:
            row = comment()
            row.text = merged
            row.save()
            words.index_words(row.page)
        else:
            set_text(action, writable_page(seat, page_id, field), field, merged)

    if field in TEXTS:  # the others are parsed now, since indexing needs them inside the lock
        page = writable_page(seat, page_id, field)
        links.keys_in(*(getattr(page, other) for other in TEXTS if other != field))
    return save_merged(seat, SHAPES[field], text, base, read, store)


def set_text(action: Action, page: Page, field: str, text: str, *, keep: bool = False) -> None:
    """Replace a field as one step of an action. With `keep`, the old text is always kept."""
    assert action.seat
    if field in TEXTS:
        _keep_version(action.seat, page, field, text, always=keep)
        _attach_pasted(action.seat, page, text)
    setattr(page, field, text)
    pages.save(action, page, names=field == "other_names", texts=field in TEXTS)


def _keep_version(seat: Seat, page: Page, field: str, new: str, *, always: bool) -> None:
    old = getattr(page, field)
    if old in ("", new):
        return
    versions = page.versions.filter(field=field).order_by("-pk")
    last = versions.defer("text").first()
    same_sitting = (
        last and last.replaced_by_id == seat.pk and timezone.now() - last.replaced < SITTING
    )
    if always or not same_sitting or not new or len(old) - len(new) >= LARGE_DELETION:
        page.versions.create(field=field, text=old, replaced_by=seat)
        drop_oldest_versions(page.pk, field)


def drop_oldest_versions(page_id: int, field: str) -> None:
    oldest = Version.objects.filter(page=page_id, field=field).order_by("-pk")[MOST_VERSIONS:]
    Version.objects.filter(pk__in=list(oldest.values_list("pk", flat=True))).delete()


def _attach_pasted(seat: Seat, page: Page, text: str) -> None:
    """Let a GM copy a picture from one page into another."""
    if seat.gm and (names := markdown.parse(text).pictures):
        readable = seat.campaign.pages.visible_to(seat.actor)
        known = Attachment.objects.filter(page__in=readable, name__in=names)
        Attachment.objects.bulk_create(
            (
                Attachment(page=page, name=name)
                for name in set(known.values_list("name", flat=True))
            ),
            ignore_conflicts=True,
        )


def attach(seat: Seat, page_id: int, field: str, name: str) -> Entry:
    """Let a page's texts show a stored picture, as `![[name.webp]]`."""
    with journal.action(seat.campaign_id, seat) as action:
        page = writable_page(seat, page_id, field if field in TEXTS else "text")
        if page.attachments.count() >= MOST_ATTACHMENTS:
            raise Refusal(Reason.LIMIT, f"A page holds {MOST_ATTACHMENTS} pictures.")
        page.attachments.create(name=name)
        return action.record_quietly("change-page")


def versions_for(seat: Seat, page: Page) -> QuerySet[Version]:
    """Return the earlier versions that a seat may see, newest first.

    Only a page's owner sees those of its readers' text, which may predate its being shown.
    """
    fields = [field for field in TEXTS if may_write(seat, page, field)]
    return page.versions.filter(field__in=fields).order_by("-pk")


def restore_version(seat: Seat, page_id: int, version_id: int, key: str = "") -> Entry:
    def version() -> Version:
        found = versions_for(seat, pages.page_for(seat, page_id)).filter(id=version_id).first()
        if found is None:
            raise Refusal(Reason.MISSING, "That version is no longer kept.")
        return found

    markdown.parse(version().text)  # outside the lock
    with journal.action(seat.campaign_id, seat, key) as action:
        old = version()
        set_text(action, old.page, old.field, old.text, keep=True)
        return action.record_quietly("write")
