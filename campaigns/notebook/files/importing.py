"""Storing drafts as a campaign's pages, all or none.

Pictures are converted and new pages are written first, in short transactions. Those pages have a
`pending_import`, so nobody sees them. One action then publishes them and updates existing pages.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import timedelta
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import Error
from django.db.models import Count, Max
from django.utils import timezone

from campaigns import journal, pictures
from campaigns.batches import Batches
from campaigns.journal import Action
from campaigns.models import Entry, Seat
from campaigns.notebook import editing, kinds, pages
from campaigns.notebook.files import matching
from campaigns.notebook.files.drafts import Draft, Notebook
from campaigns.notebook.files.matching import Step
from campaigns.notebook.files.sources import Source, bad_file
from campaigns.notebook.index import indexing, links
from campaigns.notebook.kinds import TEXTS
from campaigns.notebook.models import Attachment, Link, Page, PageName, Relation, Version
from campaigns.rights import demand_gm
from rules.audience import ONLY_GM
from rules.refusal import Reason, Refusal
from rules.turn import Line

IMPORT = "import-notebook"
PICTURES, PAGES, LINKS = "Converting pictures", "Writing pages", "Linking pages"
ABANDONED_AFTER = timedelta(hours=6)
WRITTEN_AT_ONCE = 20

# Called with a stage, how many of its steps are done, and how many it has.
OnProgress = Callable[[str, int, int], None]


def working_folder() -> Path:
    folder: Path = settings.DATA_FOLDER / "imports"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def import_notebook(
    gm: Seat,
    source: Source,
    notebook: Notebook,
    *,
    update: bool = True,
    key: str = "",
    logged: bool = True,
    on_progress: OnProgress = lambda stage, done, total: None,
) -> Entry:
    """Add what was read from a source as hidden pages. `update` also changes matching pages.

    Unless `logged`, the import has no line in the log.
    """
    demand_gm(gm)
    with journal.gm_action(gm, key) as action:  # refuses early, and writes nothing
        started = action.campaign.last_entry
    work = _Import(gm, matching.plan(gm, notebook), update, on_progress)
    work.demand_room()
    with TemporaryDirectory(dir=working_folder()) as folder:
        try:
            work.convert_pictures(source, notebook, Path(folder))
            work.write_new_pages()
            with journal.gm_action(gm, key) as action:
                if action.campaign.entries.filter(number__gt=started, kind=IMPORT).exists():
                    raise Refusal(Reason.OUTDATED, "Another import has just ended. Try again.")
                work.publish(action)
                text = f"Imported notes: {len(work.new):,} new, {len(work.updates):,} updated."
                entry = action.record(IMPORT, [Line(text)] if logged else [], ONLY_GM)
        except BaseException:
            with suppress(Error):  # without a database, they are erased as abandoned
                work.discard()
            raise
    on_progress(LINKS, 0, len(work.new) + len(work.updates))
    indexing.reindex_pending(Page.objects.filter(campaign=gm.campaign_id, pending_import=""))
    journal.announce_change(gm.campaign_id)  # screens were drawn without the new links
    work.drop_oldest_versions()
    return entry


def recover_from_crashes() -> None:
    """Delete the pages of imports that were never published, and index those that were."""
    pending = Page.objects.exclude(pending_import="")
    Batches().delete(pending.filter(updated__lt=timezone.now() - ABANDONED_AFTER), WRITTEN_AT_ONCE)
    indexing.reindex_all_pending()


class _Import:
    def __init__(self, gm: Seat, steps: list[Step], update: bool, on_progress: OnProgress) -> None:
        self.gm, self.on_progress, self.token = gm, on_progress, secrets.token_hex(16)
        self.stored = Page.objects.filter(campaign=gm.campaign_id)
        self.started = timezone.now()
        self.new = [step.draft for step in steps if step.page is None]
        self.updates = {s.page.pk: s for s in steps if s.page and s.changes and update}
        self.pages = {step.draft.link_name: step.page for step in steps if step.page}
        self.titles = {step.draft.title for step in steps}
        self.converted: dict[Path, Path] = {}  # where each picture is, by where it belongs

    def _drafts(self) -> Iterator[Draft]:
        yield from self.new
        yield from (step.draft for step in self.updates.values())

    def demand_room(self) -> None:
        held = self.stored.filter(author=None, pending_import="").count()
        if self.new and held + len(self.new) > pages.MOST_PAGES:
            why = f"A campaign holds {pages.MOST_PAGES:,} pages, and this one has {held:,} already."
            raise Refusal(Reason.LIMIT, why)

    def convert_pictures(self, source: Source, notebook: Notebook, folder: Path) -> None:
        names = {name for draft in self._drafts() for name in draft.attachments}
        places = {name: pictures.path_of(self.gm.campaign_id, name) for name in sorted(names)}
        wanted = [name for name, place in places.items() if not place.exists()]
        sizes = pictures.stored_sizes(self.gm.campaign_id)
        room = pictures.MOST_STORED_BYTES - sum(sizes)
        for done, name in enumerate(wanted):
            self.on_progress(PICTURES, done, len(wanted))
            file = source.pictures[notebook.pictures[name]]
            content = file.content()
            try:
                content = pictures.convert_imported(content, pictures.PAGE_SIDE)
            except Refusal as refusal:
                raise bad_file(file.path, refusal) from refusal
            room -= len(content)
            if room < 0 or len(sizes) + len(wanted) > pictures.MOST_PICTURES:
                raise Refusal(
                    Reason.LIMIT,
                    f"A campaign holds {pictures.MOST_PICTURES:,} pictures, of "
                    f"{pictures.MOST_STORED_BYTES >> 30} GiB in all, and these would not fit.",
                )
            pictures.write(folder / name, content)
            self.converted[places[name]] = folder / name

    def write_new_pages(self) -> None:
        batches = Batches()
        scenes = self.stored.filter(kind=kinds.SCENE.key)
        last = scenes.aggregate(last=Max("position", default=0))["last"]
        # Scenes that state no order come after those that do.
        unordered = count(1 + max((draft.position for draft in self.new), default=0))
        for at in range(0, len(self.new), WRITTEN_AT_ONCE):
            self.on_progress(PAGES, at, len(self.new))
            drafts = self.new[at : at + WRITTEN_AT_ONCE]
            rows = [self._row(draft) for draft in drafts]
            for row in (row for row in rows if row.kind == kinds.SCENE.key):
                row.position = last + (row.position or next(unordered))
            with batches.transaction():
                Page.objects.bulk_create(rows)
                self._attach(list(zip(drafts, rows, strict=True)))
        for at in range(0, len(self.new), WRITTEN_AT_ONCE):
            if related := [draft for draft in self.new[at : at + WRITTEN_AT_ONCE] if draft.ties]:
                with batches.transaction():
                    self._relate(related)

    def _row(self, draft: Draft) -> Page:
        is_diary = draft.kind == kinds.DIARY.key
        self.pages[draft.link_name] = row = Page(
            campaign_id=self.gm.campaign_id,
            author=self.gm if is_diary else None,
            private=is_diary,
            communal=draft.communal and not is_diary,
            source=matching.source_of(draft),
            imported=matching.record_of(draft),
            updated=self.started,  # all the same, so that lists show them in their order
            pending_import=self.token,
            **matching.columns_of(draft),
        )
        return row

    def _attach(self, pairs: list[tuple[Draft, Page]]) -> None:
        attachments = (Attachment(page=page, name=n) for d, page in pairs for n in d.attachments)
        Attachment.objects.bulk_create(attachments, ignore_conflicts=True)

    def _keep_link_names(self) -> None:
        """Let the imported links find the pages that they don't call by their titles."""
        named = {
            links.name_key(name): (name, page)
            for name, page in self.pages.items()
            if name not in self.titles
        }
        rank, campaign = PageName.Rank.SECRET_FORMER, self.gm.campaign_id
        PageName.objects.filter(campaign=campaign, rank=rank, key__in=named).delete()
        PageName.objects.bulk_create(
            PageName(campaign_id=campaign, page=page, name=name, key=key, rank=rank)
            for key, (name, page) in named.items()
        )

    def _relate(self, drafts: list[Draft]) -> None:
        Relation.objects.bulk_create(
            (
                Relation(source=source, target=target, role=tie.role, count=tie.count)
                for draft in drafts
                for tie in draft.ties
                for source, target in [(self.pages[draft.link_name], self.pages[tie.name])]
                if pages.RELATED_KINDS.get(tie.role) == (source.declared, target.declared)
            ),
            ignore_conflicts=True,
        )

    def publish(self, action: Action) -> None:
        self.demand_room()
        if self.stored.filter(pending_import=self.token).update(pending_import="") < len(self.new):
            raise Refusal(Reason.OUTDATED, "This import took too long. Try again.")
        self._update(action)
        self._keep_link_names()
        for place, path in self.converted.items():
            place.parent.mkdir(parents=True, exist_ok=True)
            path.replace(place)

    def _update(self, action: Action) -> None:
        current = self.stored.visible_to(self.gm.actor).in_bulk(self.updates)
        if len(current) < len(self.updates):
            raise Refusal(Reason.OUTDATED, "One of these pages has just been deleted. Try again.")
        versions: list[Version] = []
        people = set(action.campaign.characters.values_list("page", flat=True))
        for pk, (draft, _, changes) in self.updates.items():
            self.pages[draft.link_name] = page = current[pk]
            versions += (
                Version(page=page, field=field, text=getattr(page, field), replaced_by=self.gm)
                for field in TEXTS
                if field in changes and getattr(page, field)
            )
            links.prepare_rename(page, changes.get("title", page.title))
            for name, value in changes.items():
                setattr(page, name, value)
            page.indexed, page.updated = False, timezone.now()
            page.source = matching.source_of(draft)
            page.imported |= matching.record_of(draft)
            page.save(update_fields={*changes, "indexed", "updated", "source", "imported"})
            if pk in people:
                pages.notify(action, page)
        Version.objects.bulk_create(versions)
        self._attach([(step.draft, current[pk]) for pk, step in self.updates.items()])
        own = {pk: step.draft for pk, step in self.updates.items() if step.draft.own}
        rewritten = [pk for pk in own if self.updates[pk].changes.keys() & TEXTS]
        # Our files link by present names. A link that led nowhere must not find an other name.
        Link.objects.filter(source__in=rewritten).exclude(target=None).delete()
        Relation.objects.filter(source__in=own, target__binned=None).delete()
        self._relate(list(own.values()))

    def drop_oldest_versions(self) -> None:
        versions = Version.objects.filter(page__campaign=self.gm.campaign_id)
        counted = versions.values_list("page", "field").annotate(count=Count("pk"))
        for page, field, _ in counted.filter(count__gt=editing.MOST_VERSIONS):
            editing.drop_oldest_versions(page, field)

    def discard(self) -> None:
        Batches().delete(self.stored.filter(pending_import=self.token), WRITTEN_AT_ONCE)
        moved = {place.stem: place for place, path in self.converted.items() if not path.exists()}
        used = Attachment.objects.filter(page__campaign=self.gm.campaign_id, name__in=moved)
        for name in moved.keys() - set(used.values_list("name", flat=True)):
            moved[name].unlink(missing_ok=True)
