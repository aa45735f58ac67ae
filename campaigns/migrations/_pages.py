"""Turning handouts, prepared scenes, NPCs and notes into pages.

Migration 0009 runs this with historical models, and the import of a version 1 archive with today's.
It imports nothing of the app, so that its effect never changes.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from django.apps.registry import Apps

_LONGEST_NAME, _MOST_TRAITS = 80, 50

_INLINE_MARK = re.compile(
    r"[\\`*\[~]|=(?==)|%(?=%)|(?<!\S)\^|<(?=\S)|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])"
)
# Each matches what comes before the mark that would start a heading, quote, list, rule or table.
_BEFORE_BLOCK_MARK = re.compile(
    r"^[ \t]*(?:(?=>|(?:#{1,6}|[-+])(?:\s|$)|[-=|:][-=|: \t]*$)|[0-9]{1,9}(?=[.)](?:\s|$)))",
    re.MULTILINE,
)
_TRAILING_COUNT = re.compile(r"(?P<name>.*?)(?:\s[x*]|×)\s*(?P<count>\d+)", re.IGNORECASE)
_LEADING_COUNT = re.compile(r"(?P<count>\d+)\s*[x×*]\s+(?P<name>.*)", re.IGNORECASE)


def as_markdown(plain: str) -> str:
    """Return Markdown that reads as this plain text does."""
    return _BEFORE_BLOCK_MARK.sub(r"\g<0>\\", _INLINE_MARK.sub(r"\\\g<0>", plain))


def note_columns(topic: str, character_name: str = "") -> dict[str, Any]:
    """Return the columns of the page for a note: "gm", "party", "seat-ID" or "character-ID"."""
    kind, _, number = topic.partition("-")
    columns: dict[str, dict[str, Any]] = {
        "gm": {"title": "GM's notes"},
        "party": {"title": "Party notes", "communal": True},
        "seat": {"title": "Private notes", "author_id": int(number or 0), "private": True},
        "character": {"title": f"Notes on {character_name}"[:_LONGEST_NAME]},
    }
    return columns[kind] | {"legacy_key": f"note-{topic}"}


def note_field(topic: str) -> str:
    """Return the field of its page that holds a note."""
    return "text" if topic.partition("-")[0] in ("party", "seat") else "secret"


def planned_person(name: str, notes: str, fields: Mapping[str, str]) -> tuple[dict[str, Any], int]:
    """Return the columns of a prepared NPC's page, and how many arrive. "cultist x4" is a type."""
    counted = _TRAILING_COUNT.fullmatch(name) or _LEADING_COUNT.fullmatch(name)
    title = ((counted["name"].strip() if counted else name) or "NPC")[:_LONGEST_NAME]
    count = min(max(int(counted["count"][:9]), 1), 20) if counted else 1
    columns = {
        "title": (title[0].title() + title[1:])[:_LONGEST_NAME],
        "secret": as_markdown(notes),
        "stored_details": {"is_type": count > 1, "fields": dict(fields)},
    }
    return columns, count


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def _characters_changed(entry: Any, column: str) -> list[int]:
    places = (change["place"] for change in entry.stored_changes)
    return [place[1] for place in places if place[0] == "character" and place[3] == [column]]


class Converter:
    """A writer of one campaign's pages, which are left to be indexed. NPCs go before plans."""

    def __init__(self, apps: Apps, campaign_id: int) -> None:
        self.campaign: Any = apps.get_model("campaigns", "Campaign").objects.get(pk=campaign_id)
        self.scenes = 0

    def _page(self, kind: str, **columns: Any) -> Any:
        page = self.campaign.pages.create(kind=kind, **columns)
        if page.picture:
            page.attachments.create(name=page.picture)
        return page

    def handout(self, old: Any, readers: Mapping[int | None, int], key: str = "") -> int:
        """Return a handout's page. `readers` has the entry before each seat got it; None is all."""
        columns = {"title": old.title, "text": old.text, "picture": old.picture}
        page = self._page("clue" if old.clue else "handout", legacy_key=key, **columns)
        for seat, after in readers.items():
            page.showings.create(seat_id=seat, after=after)
        return int(page.pk)

    def npcs(self) -> list[int]:
        """Return the NPCs that get a page: those on stage, and others with words or a portrait."""
        npcs = self.campaign.characters.filter(npc=True).order_by("pk")
        blank = {"offstage": True, "description": "", "notes": "", "portrait": ""}
        return list(npcs.exclude(**blank).values_list("pk", flat=True))

    @cached_property
    def _reveals(self) -> dict[int, Any]:
        kinds = ("reveal-npc", "reveal-all-npcs")
        entries = self.campaign.entries.filter(kind__in=kinds, undone_by=None).order_by("number")
        return {npc: entry for entry in entries for npc in _characters_changed(entry, "hidden")}

    def npc(self, npc_id: int) -> None:
        """Make an NPC's page. It is readable if the NPC is in view, until that is undone."""
        npc = self.campaign.characters.get(pk=npc_id)
        texts = {"text": as_markdown(npc.description), "secret": as_markdown(npc.notes)}
        npc.page = page = self._page("person", title=npc.name, picture=npc.portrait, **texts)
        npc.save(update_fields=["page"])
        entry = self._reveals.get(npc.pk)
        if entry and not npc.hidden:
            page.appearances.create(entry=entry, scene=entry.scene)
        if not (npc.hidden or npc.offstage):
            page.showings.create(entry=entry, after=entry.number - 1 if entry else 0)

    def plan(self, old: Any, npcs: Sequence[Mapping[str, Any]], entry: Any, key: str = "") -> None:
        """Make a prepared scene's page. It stays hidden even if `entry` has played it."""
        lines = (" ".join(line.split()) for line in old.traits.splitlines())
        typed = list(dict.fromkeys(filter(None, lines)))
        traits = [each for each in typed if len(each) <= _LONGEST_NAME][:_MOST_TRAITS]
        unfit = "\n".join(each for each in typed if each not in traits)
        self.scenes += 1
        page = self._page(
            "scene",
            title=old.title,
            secret=_paragraphs(old.notes, unfit and f"More traits:\n{as_markdown(unfit)}"),
            stored_details={"traits": traits},
            position=self.scenes,
            legacy_key=key,
        )
        arrived = []
        if entry and entry.undone_by is None:
            page.appearances.create(entry=entry, scene=old.scene)
            arrived = _characters_changed(entry, "offstage")
        for npc in npcs:
            columns, count = planned_person(npc["name"], npc["notes"], npc["fields"])
            columns["legacy_key"] = key and f"{key}-npc-{npc['id']}"
            person = self._arrived_person(arrived, columns) if count == 1 else None
            target = person or self._page("person", **columns)
            page.relations.create(target=target, role="present", count=count)

    def _arrived_person(self, arrived: list[int], columns: Mapping[str, Any]) -> Any:
        """Return the page of the NPC that a prepared one became, if any, with both in it."""
        known = self.campaign.characters.filter(pk__in=arrived, name=columns["title"])
        if not (npc := known.exclude(page=None).first()):
            return None
        arrived.remove(npc.pk)
        page = npc.page
        if columns["secret"] not in page.secret:
            page.secret = _paragraphs(page.secret, columns["secret"])
        page.stored_details, page.legacy_key = columns["stored_details"], columns["legacy_key"]
        page.save()
        return page

    def note(self, topic: str, text: str) -> None:
        """Make a note's page, unless it is empty. The premise goes into the campaign's row."""
        kind, _, number = topic.partition("-")
        if kind == "premise":
            self.campaign.premise = text
            self.campaign.save(update_fields=["premise"])
        elif text.strip():
            who = (
                self.campaign.characters.filter(pk=number).first() if kind == "character" else None
            )
            columns = note_columns(topic, who.name if who else "a character")
            page = self._page("note", **columns, **{note_field(topic): as_markdown(text)})
            if page.communal:
                page.showings.create(after=0)
