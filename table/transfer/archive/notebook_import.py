"""Loading the notebook's part of an archive. Its items come with their ids renumbered."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.apps import apps

from campaigns.migrations._pages import Converter
from campaigns.models import Campaign, Entry
from campaigns.notebook import notes
from campaigns.notebook.index import links
from campaigns.notebook.kinds import KINDS
from campaigns.notebook.models import Comment, Page, Version
from rules.changes import plain
from table.transfer import schema, validation
from table.transfer.schema import columns
from table.transfer.validation import InvalidFile, within


def _entry(campaign: Campaign, number: int | None) -> Entry | None:
    return campaign.entries.filter(number=number).first() if number else None


def _topic(kind: str, seat: int | None, character: int | None) -> str:
    owners = {"seat": seat, "character": character}
    if kind in owners and not owners[kind]:
        raise InvalidFile(f"it names no {kind}")
    return f"{kind}-{owners[kind]}" if kind in owners else kind


class NotebookLoader:
    """A loader of pages into the placeholder rows `ids`, after the journal has been loaded."""

    def __init__(self, campaign: Campaign, ids: Sequence[int]) -> None:
        self.campaign, self.ids = campaign, ids
        self.pictures: set[str] = set()

    def page(self, number: int, given: schema.Page) -> None:
        _validate(given)
        same = ("kind", "title", "other_names", "picture", "text", "secret", "learned", "group")
        same_too = ("position", "private", "communal", "binned", "source", "imported")
        page = Page(
            pk=self.ids[number - 1],
            campaign=self.campaign,
            author_id=given.author,
            stored_details=given.details,
            **{name: getattr(given, name) for name in (*same, *same_too)},
        )
        page.updated = given.updated or page.updated
        if given.topic:
            page.legacy_key = notes.key_for(_topic(given.topic, given.author, given.character))
        page.save()
        self._related_rows(page, given)

    def _related_rows(self, page: Page, given: schema.Page) -> None:
        for showing in given.showings:
            entry = _entry(self.campaign, showing.entry)
            page.showings.create(seat_id=showing.seat, after=showing.after, entry=entry)
        for appearance in given.appearances:
            if entry := _entry(self.campaign, appearance.entry):
                page.appearances.create(entry=entry, scene=appearance.scene)
        for relation in given.relations:
            page.relations.create(**_with_ids(relation, "target"))
        for title in given.former_titles:
            links.keep_former_title(page, title.name, public=title.public)
        for link in given.links:
            if link.gm_only or not page.by_players:
                page.links.create(campaign=self.campaign, **_with_ids(link, "target"))
        for name in sorted({given.picture, *given.attachments} - {""}):
            page.attachments.create(name=name)
            self.pictures.add(name)

    def comment(self, number: int, given: schema.Comment) -> None:
        Comment.objects.create(**_with_ids(given, "page", "seat"))

    def version(self, number: int, given: schema.Version) -> None:
        validation.demand_plausible_year(given.replaced)
        Version.objects.create(**_with_ids(given, "page", "replaced_by"))


def _with_ids(given: schema.Row, *foreign_keys: str) -> dict[str, Any]:
    ids = {f"{name}_id": getattr(given, name) for name in foreign_keys}
    return columns(given, type(given), but=foreign_keys) | ids


def _validate(given: schema.Page) -> None:
    if given.kind not in KINDS:
        raise InvalidFile(f"this server has no kind of page called “{given.kind}”")
    if given.private and (given.showings or not given.author):
        raise InvalidFile("a private page needs an author, and can have no readers")
    for moment in filter(None, (given.updated, given.binned)):
        validation.demand_plausible_year(moment)
    with within("details"):
        if len(msgspec.json.encode(given.details)) > schema.LARGEST_DETAILS:
            raise InvalidFile(f"they can have {schema.LARGEST_DETAILS >> 20} MiB")
        for kind in KINDS.values():  # since a page's kind can be changed
            msgspec.convert(given.details, kind.details)


class FirstVersionLoader:
    """A loader of version 1's handouts, plans and notes, as the pages that a migration makes."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.converter = campaign, Converter(apps, campaign.pk)
        self.handouts: dict[str, int] = {}
        self.pictures: set[str] = set()

    def handout(self, number: int, given: schema.Handout) -> None:
        after = {each.seat: each.after for each in given.showings}
        seats = [*[None] * given.public, *filter(None, given.readers)]
        readers = {seat: after.get(seat, 0) for seat in seats}
        self.handouts[f"handout-{number}"] = self.converter.handout(given, readers)
        self.pictures.add(given.picture)

    def plan(self, number: int, given: schema.Plan) -> None:
        self.converter.plan(given, plain(given.npcs), _entry(self.campaign, given.entry))

    def note(self, number: int, given: schema.Note) -> None:
        self.converter.note(_topic(given.topic, given.seat, given.character), given.text)
        self.campaign.premise = self.converter.campaign.premise
