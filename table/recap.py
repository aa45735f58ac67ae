"""Drafting a session's recap from the journal, and copying one as Markdown.

What the whole table saw goes into one part, each player's secrets into a part of their own, and
the rest into the GM's. So a player's recap holds only what they may see, however it is edited.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from campaigns.handouts import link_to
from campaigns.markdown import escaped
from campaigns.models import Campaign, Entry, Handout, Recap, Scene, Session
from campaigns.papers import LONGEST_TEXT
from characters.models import Character
from rolls.models import Roll
from rules.audience import ANY_PLAYER, EVERYONE, ONLY_GM, Actor, Audience, Circle

MOST_ROLLS_A_SCENE = 6


class Event(NamedTuple):
    scene: int
    audience: Audience
    text: str = ""
    is_roll: bool = False

    def part_for(self, gms: set[int]) -> Audience:
        """The GMs share one part, whichever of them was the confidant."""
        return ONLY_GM if self.audience.confidant in gms else self.audience


class RecapPart(NamedTuple):
    """`only_for` is empty in the part for everybody."""

    id: int
    text: str
    only_for: str


def as_markdown(session: Session, parts: Iterable[RecapPart]) -> str:
    blocks = [f"# {escaped(session.heading)}"]
    for part in parts:
        if part.only_for:
            blocks.append(f"## Only for {escaped(part.only_for)}")
        blocks.append(part.text)
    return "\n\n".join(blocks) + "\n"


def gm_seats(campaign: Campaign) -> set[int]:
    return set(campaign.seats.filter(gm=True).values_list("pk", flat=True))


def draft(session: Session) -> None:
    campaign = session.campaign
    cast = {each.pk: each for each in campaign.characters.all()}
    entries = campaign.entries.filter(session=session, listed=True).order_by("number")
    undone = set(entries.exclude(undone_by=None).values_list("number", flat=True))
    # What the GM took back stays in the log, but is not told again.
    out = {link_to(each): each for each in campaign.handouts.prefetch_related("readers")}
    parts: defaultdict[Audience, dict[int, list[str]]] = defaultdict(dict, {EVERYONE: {}})
    gms = gm_seats(campaign)
    rolls: Counter[tuple[Audience, int]] = Counter()
    for entry in entries.filter(undone_by=None).select_related("roll").iterator():
        for event in _events(entry, cast, undone, out):
            audience = event.part_for(gms)
            rolls[audience, event.scene] += event.is_roll
            too_many = event.is_roll and rolls[audience, event.scene] > MOST_ROLLS_A_SCENE
            told = parts[audience].setdefault(event.scene, [])
            if event.text and not too_many:
                told.append(event.text)
    serials = {serial for part in parts.values() for serial in part}
    scenes = {scene.serial: scene for scene in campaign.scenes.filter(serial__in=serials)}
    for audience, part in parts.items():
        recap = Recap(session=session, text=_written(part, scenes, audience))
        recap.audience = audience
        recap.save()


def _events(
    entry: Entry, cast: dict[int, Character], undone: set[int], out: dict[str, Handout]
) -> Iterator[Event]:
    def of(who: Character | None, text: str, *audiences: Audience) -> Event:
        audience = _narrowest(
            entry.audience, *audiences, ONLY_GM if who and who.hidden else EVERYONE
        )
        sentence = f"**{escaped(who.name)}** {escaped(text)}" if who else escaped(text)
        return Event(entry.scene, audience, sentence)

    def still_out(link: str) -> bool:
        reader = Actor(entry.confidant_id or ANY_PLAYER.seat)
        return not link or (link in out and out[link].shown_to(reader))

    if entry.audience == EVERYONE and entry.kind != "start-session":
        yield Event(entry.scene, EVERYONE)  # a scene that was played is named, however quiet
    row = getattr(entry, "roll", None)
    if row and (event := told_of(row, cast.get(row.character_id))):
        yield event
    for line in entry.lines:
        if line.notable and line.roll not in undone and still_out(line.link):
            yield of(cast[line.character] if line.character else None, line.text, line.audience)


def told_of(row: Roll, who: Character | None) -> Event | None:
    """A starred roll is always told, and is not one of the few that a scene has room for."""
    roll = row.part
    worth_it = row.starred or (roll.turning_point and not roll.concealed)
    if not (worth_it and roll.verdict) or roll.void or roll.practice:
        return None
    asked = f" for “{roll.question}”" if roll.question else ""
    dice = f" {roll.particulars[0]}" if roll.free else ""
    text = f"rolls{dice}{asked}: {roll.verdict.outcome}"
    if roll.turning_point:
        text += f" ({roll.turning_point})"
    if row.starred and row.note_shared and row.note:
        text += f". {' '.join(row.note.split())}"
    sentence = f"**{escaped(who.name if who else roll.thrower)}** {escaped(text)}"
    return Event(roll.scene, _narrowest(roll.audience), sentence, is_roll=not row.starred)


def _narrowest(*audiences: Audience) -> Audience:
    """The part that a thing belongs in, if it is only for those who are in all of these."""

    def reaches(viewer: Actor) -> bool:
        return all(audience.includes(viewer) for audience in audiences)

    if reaches(ANY_PLAYER):
        return EVERYONE
    seats = (each.confidant for each in audiences if each.confidant)
    return Audience(Circle.GM, next((seat for seat in seats if reaches(Actor(seat))), None))


def _written(part: dict[int, list[str]], scenes: dict[int, Scene], audience: Audience) -> str:
    blocks = []
    for serial, told in sorted(part.items()):
        scene = scenes[serial]
        if told or scene.title:
            blocks.append(heading_of(scene, audience))
        if told:
            blocks.append("\n".join(f"- {text}" for text in told))
    text = "\n\n".join(blocks)
    return text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT].rpartition("\n")[0]


def heading_of(scene: Scene, audience: Audience) -> str:
    number = f"Scene {scene.number}"
    if scene.adventure > 1:
        number = f"Adventure {scene.adventure}, scene {scene.number}"
    level = "##" if audience == EVERYONE else "###"
    return f"{level} {number}" + (f": {escaped(scene.title)}" if scene.title else "")
