"""Matching imported drafts to a campaign's pages, and working out what each would change."""

import zlib
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

from django.utils import timezone

from campaigns.models import Seat
from campaigns.notebook import kinds, pages
from campaigns.notebook.files import exporting
from campaigns.notebook.files.drafts import Draft, Notebook
from campaigns.notebook.index import links
from campaigns.notebook.kinds import TEXTS
from campaigns.notebook.models import LONGEST_SOURCE, Page, PageName
from campaigns.rights import demand_gm

_NOTE_COLUMNS = ("text", "secret", "kind", "other_names")  # besides the title, all that one sets


class Step(NamedTuple):
    """A draft, the page that it matches if any, and the columns of that page that would change."""

    draft: Draft
    page: Page | None
    changes: dict[str, Any]

    @property
    def replaces_edits(self) -> bool:
        """Whether another program's note would replace a text that was written in the app."""
        if self.page is None or self.draft.own:
            return False
        texts = {name: getattr(self.page, name) for name in TEXTS if name in self.changes}
        return any(text and not _as_imported(self.page, name, text) for name, text in texts.items())


class _Identity(NamedTuple):
    """What a draft and a page are compared by."""

    title: str
    source: str
    kind: str
    authored: bool
    communal: bool


# The ways to match, best first.
_KEYS: list[Callable[[_Identity], object]] = [
    lambda each: (each.title, each.source),
    lambda each: (each.title, each.kind),
    lambda each: each.title,
    lambda each: each.source,
]


def source_of(draft: Draft) -> str:
    return draft.path[-LONGEST_SOURCE:]


def columns_of(draft: Draft) -> dict[str, Any]:
    return {
        **{name: getattr(draft, name) for name in (*TEXTS, "title", "kind", "picture", "group")},
        "other_names": "\n".join(draft.other_names),
        "stored_details": draft.details,
        "position": draft.position,
    }


def record_of(draft: Draft) -> dict[str, int]:
    """Return what `Page.imported` keeps of another program's note. Our own files leave nothing."""
    if draft.own:
        return {}
    columns = columns_of(draft)
    checksums = {name: _checksum(columns[name]) for name in _NOTE_COLUMNS}
    return checksums | {"public": int(draft.public)}


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode())


def _as_imported(page: Page, column: str, value: str) -> bool:
    """Return whether a value is the one that the page's note had when it was last imported."""
    return bool(page.imported.get(column) == _checksum(value))


def was_public(seat: Seat, notebook: Notebook) -> bool:
    """Return whether some of these notes were imported before, and all of those for readers."""
    matched = set(_matches(seat, notebook.pages).values())
    rows = seat.campaign.pages.exclude(source="").values_list("pk", "imported")
    return {record["public"] for pk, record in rows if pk in matched and "public" in record} == {1}


def plan(seat: Seat, notebook: Notebook) -> list[Step]:
    """Match each draft to a page with its title, or else to one that came from its file."""
    demand_gm(seat)
    drafts, matches = notebook.pages, _matches(seat, notebook.pages)
    readable = seat.campaign.pages.visible_to(seat.actor)
    matched = readable.prefetch_related("names", "relations").in_bulk(matches.values())
    comparison = _Comparison(seat, {drafts[at].link_name: pk for at, pk in matches.items()})
    steps = []
    for at, draft in enumerate(drafts):
        page = matched.get(matches.get(at, 0))
        changes = comparison.changes(draft, page) if page else {}
        steps.append(Step(draft, page, changes))
    return steps


def _matches(seat: Seat, drafts: list[Draft]) -> dict[int, int]:
    """Return page ids by the index of their draft. Of pages that are alike, the oldest is taken."""
    columns = ("pk", "title", "source", "kind", "author", "communal")
    free = {
        pk: _Identity(links.name_key(title), source, kind, author is not None, communal)
        for pk, title, source, kind, author, communal in (
            seat.campaign.pages.visible_to(seat.actor).order_by("-pk").values_list(*columns)
        )
    }
    waiting = {at: _identity_of(draft) for at, draft in enumerate(drafts)}
    matches = {}
    for key in _KEYS:
        candidates = defaultdict(list)
        for pk, page in free.items():
            candidates[key(page), page.authored, page.communal].append(pk)
        for at, draft in list(waiting.items()):
            alike = candidates[key(draft), draft.authored, draft.communal]
            the_gms = candidates[key(draft), False, False]  # as a player's page is, once imported
            if found := alike or the_gms:
                matches[at] = found.pop()
                del waiting[at], free[matches[at]]
    return matches


def _identity_of(draft: Draft) -> _Identity:
    authored = bool(draft.author) or draft.kind == kinds.DIARY.key
    title = links.name_key(draft.title)
    return _Identity(title, source_of(draft), draft.kind, authored, draft.communal)


class _Comparison:
    """Finds the columns that drafts would change. `ids` has matched pages by their `link_name`."""

    def __init__(self, seat: Seat, ids: dict[str, int]) -> None:
        self.seat, self.ids = seat, ids

    def changes(self, draft: Draft, page: Page) -> dict[str, Any]:
        if draft.readers_copy or page.communal or not pages.owns(self.seat, page):
            return {}
        columns = self._from_our_file(draft, page) if draft.own else _from_a_note(draft, page)
        if page.by_players or draft.kind == kinds.DIARY.key:
            columns.pop("kind", None)
        titles = {name.key for name in page.names.all() if name.rank != PageName.Rank.OTHER}
        if links.name_key(draft.title) in titles:  # it may have been renamed since
            del columns["title"]
        changes = {name: value for name, value in columns.items() if getattr(page, name) != value}
        had = {(each.role, each.target_id, each.count) for each in page.relations.all()}
        if draft.own and had != {(t.role, self.ids.get(t.name), t.count) for t in draft.ties}:
            changes["updated"] = timezone.now()
        return changes

    @cached_property
    def _stems(self) -> dict[int, str]:
        return exporting.stems_for(self.seat)

    def _from_our_file(self, draft: Draft, page: Page) -> dict[str, Any]:
        columns = columns_of(draft)
        same_details = draft.details.items() <= exporting.details_of(page).items()
        columns["stored_details"] = page.stored_details | ({} if same_details else draft.details)
        # An export rewrites links to their pages' present names, which is no change.
        differing = (name for name in TEXTS if columns[name] != getattr(page, name))
        exported = (
            columns[name] == exporting.text_of(self.seat, page, name, self._stems)
            for name in differing
        )
        if all(exported):
            return {name: value for name, value in columns.items() if name not in TEXTS}
        return columns


def _from_a_note(draft: Draft, page: Page) -> dict[str, Any]:
    """Return the columns that another program's note sets: those that changed in its file."""
    columns = columns_of(draft)
    changed = {
        name: columns[name] for name in _NOTE_COLUMNS if not _as_imported(page, name, columns[name])
    }
    if draft.kind == kinds.NOTE.key:  # it states none
        changed.pop("kind", None)
    if changed.pop("other_names", None):
        names = dict.fromkeys([*links.other_names(page), *draft.other_names])
        changed["other_names"] = "\n".join(names)
    if not page.imported:  # written in the app, so a note that is silent on a text leaves it
        if not draft.secret:
            del changed["secret"]
        if not draft.public:
            del changed["text"]
    return changed | {"title": draft.title}
