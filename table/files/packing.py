"""A campaign as a zip, of all that one GM may see, made a piece at a time."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from django.db.models import QuerySet

from campaigns import handouts, pictures
from campaigns.models import Campaign, Entry, Recap, Seat
from campaigns.snapshot import one_moment
from characters.models import Character, Reading, Tally
from rolls.models import Roll
from rules.changes import plain
from rules.game import shared_parts, stored
from rules.parts import Part
from rules.places import Kind
from rules.registry import GAMES
from rules.ties import retied, retied_change
from table.files import layout
from table.files.layout import columns
from table.files.reading import written

BATCH = 500
FULL_PART = 2 * layout.MIB


class _Pipe(io.RawIOBase):
    """Holds what a zip writes, until it is taken."""

    def __init__(self) -> None:
        self._held = bytearray()

    def write(self, content: Any) -> int:
        self._held += content
        return len(content)

    def take(self) -> bytes:
        taken, self._held = bytes(self._held), bytearray()
        return taken


def archive_for(gm: Seat) -> Iterator[bytes]:
    pipe = _Pipe()
    with one_moment(), ZipFile(pipe, "w") as archive:
        for name, content in Packer(gm).members():
            member = ZipInfo(name)  # undated, so that the same campaign gives the same bytes
            member.external_attr = 0o644 << 16
            packing = ZIP_DEFLATED if name.endswith(".json") else ZIP_STORED
            archive.writestr(member, content, packing)
            yield pipe.take()
    yield pipe.take()


def _numbered(rows: Iterable[Any]) -> dict[int, int]:
    return {row.pk: number for number, row in enumerate(rows, start=1)}


class Packer:
    def __init__(self, gm: Seat) -> None:
        self.gm = gm
        self.campaign = campaign = Campaign.objects.get(pk=gm.campaign_id)
        self.seats, self.characters = list(campaign.seats.all()), list(campaign.characters.all())
        self.handouts = list(campaign.handouts.order_by("pk").prefetch_related("readers"))
        self.sessions = list(campaign.sessions.order_by("number").prefetch_related("attendance"))
        self.numbers = {
            "seat": _numbered(self.seats).__getitem__,
            "character": _numbered(self.characters).__getitem__,
        }
        self.entries = campaign.entries.visible_to(gm.actor)
        seen = campaign.rolls.visible_to(gm.actor)
        self.unseen = set(campaign.rolls.exclude(pk__in=seen).values_list("number", flat=True))
        self.pictures: set[str] = set()

    def members(self) -> Iterator[tuple[str, bytes]]:
        # Files are not held still as rows are, so they go first.
        portraits = (each.portrait for each in self.characters)
        for name in sorted({*portraits, *(each.picture for each in self.handouts)} - {""}):
            try:
                content = pictures.path_of(self.campaign.pk, name).read_bytes()
            except FileNotFoundError:
                continue
            self.pictures.add(name)
            yield layout.picture_member(name), content
        yield layout.MANIFEST, written(self._tied(self._manifest()))
        for number, lines in enumerate(self._parts(), start=1):
            yield layout.journal_part(number), b"[\n" + b",\n".join(lines) + b"\n]\n"

    def _tied(self, row: layout.Row) -> Any:
        return retied(type(row), plain(row), self.numbers)

    def _stored(self, part: Part) -> Any:
        return retied(type(part), stored(part), self.numbers)

    def _manifest(self) -> layout.Manifest:
        campaign, viewer = self.campaign, self.gm.actor
        games = [game for key, game in GAMES.items() if key in (*campaign.options, *campaign.games)]
        shared = shared_parts(games, campaign.shared)
        recaps = defaultdict(list)
        for recap in Recap.objects.visible_to(viewer).filter(session__campaign=campaign):
            recaps[recap.session_id].append(layout.Recap(audience=recap.audience, text=recap.text))
        return layout.Manifest(
            name=campaign.name,
            games=campaign.games,
            house=campaign.house_rules,
            options={game.key: campaign.options_for(game) for game in games},
            created=campaign.created,
            next_session=campaign.next_session,
            invitation_open=campaign.invitation_open,
            archived=campaign.archived,
            scene=campaign.scene,
            last_entry=campaign.last_entry,
            entries=self.entries.count(),
            exporter=self.gm.pk,
            shared={place.game or layout.REQUESTS: self._stored(p) for place, p in shared.items()},
            seats=[layout.Seat(**columns(each, layout.Seat)) for each in self.seats],
            characters=[self._character(each) for each in self.characters],
            scenes=[
                layout.Scene(**columns(each, layout.Scene))
                for each in campaign.scenes.order_by("serial")
            ],
            sessions=[
                layout.Session(
                    **columns(each, layout.Session, but=("attendance", "recaps")),
                    attendance=[seat.pk for seat in each.attendance.all()],
                    recaps=recaps[each.pk],
                )
                for each in self.sessions
            ],
            notes=[
                _note(note.topic, note.text)
                for note in campaign.notes.visible_to(viewer).order_by("pk")
            ],
            handouts=[
                layout.Handout(
                    **columns(each, layout.Handout, but=("picture", "readers", "showings")),
                    picture=each.picture * (each.picture in self.pictures),
                    readers=[seat.pk for seat in each.readers.all()],
                    showings=_showings(each.showings),
                )
                for each in self.handouts
            ],
            plans=[
                layout.Plan(
                    **columns(each, layout.Plan, but=["entry"]),
                    entry=each.entry.number if each.entry else None,
                )
                for each in campaign.plans.select_related("entry")
            ],
            # In the order of their words, since that of their rows could tell who added them.
            boundaries=sorted(
                (layout.Boundary(veil=b.veil, text=b.text) for b in campaign.boundaries.all()),
                key=lambda each: (each.veil, each.text),
            ),
        )

    def _character(self, row: Character) -> layout.Character:
        who = row.as_character()
        sheets = row.as_parts(GAMES.values())
        return layout.Character(
            **columns(who, layout.Character, but=("portrait", "extras", "sheets")),
            portrait=who.portrait * (who.portrait in self.pictures),
            extras={field: layout.Extra(**held) for field, held in row.extras.items()},
            sheets={place.game: self._stored(part) for place, part in sheets.items() if place.game},
        )

    def _parts(self) -> Iterator[list[bytes]]:
        lines, size = [], 0
        for entry in self._journal():
            lines.append(written(entry, indent=-1).rstrip())
            size += len(lines[-1])
            if size > FULL_PART:
                yield lines
                lines, size = [], 0
        if lines:
            yield lines

    def _journal(self) -> Iterator[dict[str, Any]]:
        sessions = {each.pk: each.number for each in self.sessions}
        links = _numbered(self.handouts)
        after, entries = 0, self.entries.defer("words", "key").order_by("number")
        while batch := list(entries.filter(number__gt=after)[:BATCH]):
            after, ids = batch[-1].number, [each.pk for each in batch]
            rolls = Roll.objects.defer("words").in_bulk(ids)
            tallies = _by_entry(Tally.objects.filter(entry__in=ids), layout.Tally)
            readings = _by_entry(Reading.objects.filter(entry__in=ids), layout.Reading)
            for each in batch:
                entry = self._entry(each, rolls.get(each.pk))
                entry.session = sessions.get(each.session_id or 0)
                entry.tallies, entry.readings = tallies[each.pk], readings[each.pk]
                tied = self._tied(entry)
                for line in tied.get("lines", ()):
                    if "link" in line:
                        line["link"] = handouts.relinked(line["link"], links)
                yield tied

    def _entry(self, entry: Entry, roll: Roll | None) -> layout.Entry:
        """Another seat's practice leaves no trace, not even where a later move closed it."""
        own = ("number", "kind", "at", "scene", "audience", "about")
        flags = ("counts", "typed", "undoable", "undone_by")
        return layout.Entry(
            **{name: getattr(entry, name) for name in (*own, *flags)},
            seat=entry.seat_id,
            lines=[line for line in entry.lines if line.audience.includes(self.gm.actor)],
            changes=[
                retied_change(change, self.numbers)
                for change in entry.stored_changes
                if change["place"][0] != Kind.ROLL or change["place"][1] not in self.unseen
            ],
            alters=[number for number in entry.alters if number not in self.unseen],
            roll=self._roll(roll) if roll else None,
        )

    def _roll(self, roll: Roll) -> layout.Roll:
        return layout.Roll(
            **columns(roll, layout.Roll, but=("record", "odds")),
            record=self._stored(roll.part),
            odds=roll.stored_odds,
        )


def _by_entry(rows: QuerySet[Any], kind: type[layout.Row]) -> defaultdict[int, list[Any]]:
    found = defaultdict(list)
    for values in rows.order_by("pk").values("entry", *kind.__struct_fields__):
        entry = values.pop("entry")
        found[entry].append(kind(**values))
    return found


def _note(topic: str, text: str) -> layout.Note:
    kind, _, number = topic.partition("-")
    return layout.Note(topic=kind, text=text, **({kind: int(number)} if number else {}))


def _showings(kept: dict[str, int]) -> list[layout.Showing]:
    seats = sorted((int(seat) if seat != "all" else 0, after) for seat, after in kept.items())
    return [layout.Showing(seat=seat or None, after=after) for seat, after in seats]
