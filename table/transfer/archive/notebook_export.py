"""The notebook's part of an archive: every page that one GM may read, with the bin."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from django.db.models import F, Prefetch, Q, QuerySet

from campaigns.models import Seat
from campaigns.notebook import notes
from campaigns.notebook.models import (
    Appearance,
    Attachment,
    Comment,
    Link,
    Page,
    PageName,
    Relation,
    Showing,
    Version,
)
from table.transfer import schema
from table.transfer.archive.rows import in_batches, numbered
from table.transfer.schema import columns


class NotebookExporter:
    """A writer of an archive's pages.

    Of another seat's shared page it takes only the present state, as the GM is shown it.
    """

    def __init__(self, gm: Seat) -> None:
        self.gm, pages = gm, Page.objects.filter(campaign=gm.campaign_id)
        self.pages = pages.visible_to(gm.actor) | pages.visible_to(gm.actor, binned=True)
        self.own = self.pages.filter(Q(author=None) | Q(author=gm))
        self.numbers = numbered(self.pages)
        handouts = self.pages.filter(legacy_key__startswith="handout-")
        self.handouts = dict(handouts.values_list("legacy_key", "pk"))

    def number(self, page_id: int) -> int:
        """Return a page's number, or 0 if it is not in the archive."""
        return self.numbers.get(page_id, 0)

    def _attachments(self) -> QuerySet[Attachment]:
        in_use = Q(page__picture=F("name")) | Q(page__text__contains=F("name"))
        in_use |= Q(page__secret__contains=F("name"))
        return Attachment.objects.filter(Q(page__in=self.own) | in_use, page__in=self.pages)

    def picture_names(self) -> set[str]:
        return set(self._attachments().values_list("name", flat=True))

    def lists(self, pictures: Collection[str]) -> dict[str, Iterable[schema.Row]]:
        """Return the manifest's lists. `pictures` are those that the archive holds."""
        comments = Comment.objects.visible_to(self.gm.actor).filter(page__in=self.pages)
        versions = Version.objects.filter(
            Q(page__in=self.own) | Q(field="secret"), page__in=self.pages
        )
        return {
            "pages": (self._page(each, pictures) for each in self._with_related_rows()),
            "comments": (
                _row(schema.Comment, each, "page", "seat") for each in in_batches(comments)
            ),
            "versions": (
                _row(schema.Version, each, "page", "replaced_by") for each in in_batches(versions)
            ),
        }

    def _with_related_rows(self) -> Iterator[Any]:
        entry = {"entry_number": F("entry__number")}
        related: dict[str, QuerySet[Any]] = {
            "showings": Showing.objects.standing().annotate(**entry),
            "appearances": Appearance.objects.filter(entry__undone_by=None).annotate(**entry),
            "relations": Relation.objects.all(),
            "names": PageName.objects.filter(rank__in=PageName.EARLIER),
            "links": Link.objects.exclude(target=None),
            "attachments": Attachment.objects.all(),
        }
        prefetches = (Prefetch(name, rows.order_by("pk")) for name, rows in related.items())
        return in_batches(self.pages.prefetch_related(*prefetches))

    def _page(self, row: Any, pictures: Collection[str]) -> schema.Page:
        own = row.author_id in (None, self.gm.pk)
        topic, _, number = notes.topic_of(row).partition("-")
        links = [each for each in row.links.all() if each.target_id in self.numbers]
        shown = f"{row.picture} {row.text} {row.secret}"
        attached = (each.name for each in row.attachments.all() if own or each.name in shown)
        special: dict[str, Any] = {
            "picture": row.picture * (row.picture in pictures),
            "details": row.stored_details,
            "author": row.author_id,
            "topic": topic,
            "character": int(number) if topic == "character" else None,
            "showings": [
                schema.Showing(seat=each.seat_id, after=each.after, entry=each.entry_number)
                for each in row.showings.all()
            ],
            "appearances": [
                schema.Appearance(entry=each.entry_number, scene=each.scene)
                for each in row.appearances.all()
            ],
            "relations": [
                _row(schema.Relation, each, "target")
                for each in row.relations.all()
                if each.target_id in self.numbers
            ],
            "former_titles": [
                schema.FormerTitle(name=each.name, public=each.rank in PageName.PUBLIC)
                for each in (row.names.all() if own else ())
            ],
            "links": [
                _row(schema.Link, each, "target")
                for each in sorted(links, key=lambda link: (link.key, link.gm_only))
            ],
            "attachments": sorted(name for name in attached if name in pictures),
        }
        return schema.Page(**columns(row, schema.Page, but=special), **special)


def _row(kind: type[schema.Row], row: object, *foreign_keys: str) -> schema.Row:
    ids = {name: getattr(row, f"{name}_id") for name in foreign_keys}
    return kind(**columns(row, kind, but=foreign_keys), **ids)
