"""Drafting a session's recap from the journal, and copying one as Markdown.

What the whole table saw goes into one part, each player's secrets into a part of their own, and
the rest into the GM's. So a player's recap holds only what they may see, however it is edited.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.models import Campaign, Entry, Recap, Scene, Session
from campaigns.notebook.index import links
from campaigns.notebook.recaps import reader_of
from campaigns.services.autosave import LONGEST_TEXT
from campaigns.text.markdown import escaped
from campaigns.text.wiki_links import without_links
from characters.models import Character
from rolls.models import Roll
from rules.audience import ANY_PLAYER, EVERYONE, ONLY_GM, Actor, Audience, Circle

MOST_ROLLS_A_SCENE = 6
ENTRIES_AT_ONCE = 200


class Event(NamedTuple):
    scene: int
    audience: Audience
    text: str = ""
    is_roll: bool = False
    starred: bool = False
    page: int | str | None = None  # a reference to a page, which `reader` must still have
    reader: Actor = ANY_PLAYER
    cause: int | None = None  # the roll with which it is undone

    def part_for(self, gms: set[int]) -> Audience:
        """Return the audience of the recap part that it belongs in. All GMs share one part."""
        return ONLY_GM if self.audience.confidant in gms else self.audience


class RecapPart(NamedTuple):
    """One part of a recap. `only_for` names its reader, and is empty in the public part."""

    id: int
    text: str
    only_for: str
    html: str = ""


def as_markdown(heading: str, parts: Iterable[RecapPart]) -> str:
    blocks = [f"# {escaped(heading)}"]
    for part in parts:
        if part.only_for:
            blocks.append(f"## Only for {escaped(part.only_for)}")
        blocks.append(without_links(part.text))
    return "\n\n".join(blocks) + "\n"


def gm_seats(campaign: Campaign) -> set[int]:
    return set(campaign.seats.filter(gm=True).values_list("pk", flat=True))


class Draft:
    """A session's recap, read without the lock and brought up to date inside it."""

    def __init__(self, campaign: Campaign, session: Session) -> None:
        self.session = session
        self._events: dict[int, list[Event]] = {}  # by the number of their entry
        self._scenes_played: set[int] = set()
        self._undone: set[int] = set()
        self._last_read = campaign.last_entry
        self._read(campaign.entries.filter(session=session, number__lte=campaign.last_entry))

    def catch_up(self, campaign: Campaign) -> None:
        """Read the entries that are new, and again those that they may have changed."""
        new = campaign.entries.filter(number__gt=self._last_read)
        changed = set()
        for number, kind, alters in new.values_list("number", "kind", "alters"):
            changed |= {number, *alters}
            if kind == "remark":  # it doesn't say which roll has gained or lost a star
                starred = campaign.rolls.filter(entry__session=self.session, starred=True)
                changed |= {*starred.values_list("number", flat=True), *self._starred()}
        self._last_read = campaign.last_entry
        if changed:
            self._read(campaign.entries.filter(session=self.session, number__in=changed))
        if self._scenes_played:  # the entry that began the last scene belongs to the one before
            self._scenes_played.add(campaign.scene)

    def texts(self) -> dict[Audience, str]:
        campaign = self.session.campaign
        events = [each for _, events in sorted(self._events.items()) for each in events]
        readable, gms = _readable_pages(campaign, events), gm_seats(campaign)
        parts: defaultdict[Audience, dict[int, list[str]]] = defaultdict(dict)
        parts[EVERYONE] = {scene: [] for scene in self._scenes_played}
        rolls: Counter[tuple[Audience, int]] = Counter()
        for event in events:
            # A page that the GM has taken back stays in the log, but not in the recap.
            if event.page is not None and event.page not in readable[event.reader]:
                continue
            audience = event.part_for(gms)
            rolls[audience, event.scene] += event.is_roll
            too_many = event.is_roll and rolls[audience, event.scene] > MOST_ROLLS_A_SCENE
            if not too_many and event.cause not in self._undone:
                parts[audience].setdefault(event.scene, []).append(event.text)
        serials = {serial for part in parts.values() for serial in part}
        scenes = {scene.serial: scene for scene in campaign.scenes.filter(serial__in=serials)}
        return {audience: _part_text(part, scenes, audience) for audience, part in parts.items()}

    def save(self) -> None:
        for audience, text in self.texts().items():
            recap = Recap(session=self.session, text=text)
            recap.audience = audience
            recap.save()

    def _starred(self) -> Iterator[int]:
        return (number for number, events in self._events.items() if events[0].starred)

    def _read(self, entries: QuerySet[Entry]) -> None:
        rows = self.session.campaign.characters.only("campaign", "name", "hidden")
        cast = {each.pk: each for each in rows}
        listed = entries.filter(listed=True).select_related("roll").defer("stored_changes", "words")
        for entry in listed.iterator(ENTRIES_AT_ONCE):
            self._events.pop(entry.number, None)
            if entry.undone_by:
                self._undone.add(entry.number)
                continue
            if entry.audience == EVERYONE and entry.kind != "start-session":
                self._scenes_played.add(entry.scene)  # it is named, however quiet
            if events := list(_events(entry, cast)):
                self._events[entry.number] = events


def _readable_pages(campaign: Campaign, events: list[Event]) -> dict[Actor, Collection[int | str]]:
    """Return, for each reader, the references in these events to pages that they still have."""
    told = defaultdict(set)
    for event in events:
        if event.page is not None:
            told[event.reader].add(event.page)
    return {who: links.resolve_references(campaign.pk, who, pages) for who, pages in told.items()}


def _events(entry: Entry, cast: dict[int, Character]) -> Iterator[Event]:
    row = getattr(entry, "roll", None)
    if row and (event := roll_event(row, cast.get(row.character_id))):
        yield event
    reader = reader_of(entry)
    for line in entry.lines:
        if line.notable:
            who, text = cast[line.character] if line.character else None, escaped(line.text)
            hidden = ONLY_GM if who and who.hidden else EVERYONE
            audience = _narrowest(entry.audience, line.audience, hidden)
            sentence = f"**{escaped(who.name)}** {text}" if who else text
            page = None if who else links.page_reference(line)
            yield Event(entry.scene, audience, sentence, page=page, reader=reader, cause=line.roll)


def roll_event(row: Roll, who: Character | None) -> Event | None:
    """Return a roll's event for the recap, or None if it is not notable.

    A starred roll is notable, and does not count towards `MOST_ROLLS_A_SCENE`.
    """
    roll = row.part
    notable = row.starred or (roll.turning_point and not roll.concealed)
    if not (notable and roll.verdict) or roll.void or roll.practice:
        return None
    asked = f" for “{roll.question}”" if roll.question else ""
    dice = f" {roll.particulars[0]}" if roll.free else ""
    text = f"rolls{dice}{asked}: {roll.verdict.outcome}"
    if roll.turning_point:
        text += f" ({roll.turning_point})"
    if row.starred and row.note_shared and row.note:
        text += f". {' '.join(row.note.split())}"
    sentence = f"**{escaped(who.name if who else roll.thrower)}** {escaped(text)}"
    audience = _narrowest(roll.audience)
    return Event(roll.scene, audience, sentence, is_roll=not row.starred, starred=row.starred)


def _narrowest(*audiences: Audience) -> Audience:
    """Return the recap audience for something that only those in all `audiences` may see."""

    def reaches(viewer: Actor) -> bool:
        return all(audience.includes(viewer) for audience in audiences)

    if reaches(ANY_PLAYER):
        return EVERYONE
    seats = (each.confidant for each in audiences if each.confidant)
    return Audience(Circle.GM, next((seat for seat in seats if reaches(Actor(seat))), None))


def _part_text(part: dict[int, list[str]], scenes: dict[int, Scene], audience: Audience) -> str:
    blocks = []
    for serial, texts in sorted(part.items()):
        scene = scenes[serial]
        if texts or scene.title:
            blocks.append(heading_of(scene, audience))
        if texts:
            blocks.append("\n".join(f"- {text}" for text in texts))
    text = "\n\n".join(blocks)
    return text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT].rpartition("\n")[0]


def heading_of(scene: Scene, audience: Audience) -> str:
    number = f"Scene {scene.number}"
    if scene.adventure > 1:
        number = f"Adventure {scene.adventure}, scene {scene.number}"
    level = "##" if audience == EVERYONE else "###"
    return f"{level} {number}" + (f": {escaped(scene.title)}" if scene.title else "")
