"""A campaign's archive, loaded as a new campaign.

A long journal is written a part at a time, so that other tables play on meanwhile. Until the last
step no account or link opens any of its seats, and a failure erases it: so for everybody it comes
whole or not at all. Its `last_entry` is 0 until then, by which one that a crash has left is found.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import IO, Any

import msgspec
from django.contrib.auth.models import User
from django.db import Error, connection, transaction
from django.db.models import Model
from django.utils import timezone

from campaigns import papers, pictures, services
from campaigns.models import (
    Boundary,
    Campaign,
    Entry,
    Handout,
    Note,
    Plan,
    Recap,
    Scene,
    Seat,
    Session,
)
from characters.models import Character
from rules.audience import EVERYONE, ONLY_GM, Audience, Circle
from rules.changes import plain
from rules.game import COMMON_PARTS, stored
from rules.ties import retied
from table.files import layout, reading
from table.files.journal import JournalLoader
from table.files.layout import columns
from table.files.reading import Wrong, within
from table.files.trial import try_out
from table.files.zips import Members

ABANDONED_AFTER = timedelta(hours=6)
MANY_ENTRIES = 2000


def bring_in(user: User, filename: str, file: IO[bytes], key: str = "") -> Seat:
    """Answer with the importer's seat, which is the founding GM's. One key makes one campaign."""
    if seat := _made_with(user, key):
        return seat
    with within(filename):
        members = Members(file)
        with within(layout.MANIFEST):
            node = reading.json_in(members.read(layout.MANIFEST))
            reading.demand_format(node, layout.FORMAT, layout.VERSION, "a campaign's archive")
            manifest = reading.read_all(layout.Manifest, node)
        erase_abandoned()
        campaign = Campaign.objects.create(name=manifest.name, games=[], invitation_open=False)
        try:
            loader = Loader(campaign, members, node, manifest)
            loader.load()
            seat = loader.hand_over(user, key)
        except BaseException:
            with suppress(Error):  # without a database, it is erased as abandoned
                _erase_unfinished(pk=campaign.pk)
            raise
    _erase_unfinished(pk=campaign.pk)  # if the same form was sent twice, and the other was first
    return seat


def erase_abandoned() -> None:
    _erase_unfinished(created__lt=timezone.now() - ABANDONED_AFTER)


def _erase_unfinished(**which: object) -> None:
    for campaign in Campaign.objects.filter(last_entry=0, **which):
        services.erase(campaign)


def _update_statistics() -> None:
    """Until PostgreSQL has seen the new rows, it can plan a page's query to take minutes."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE campaigns_entry, rolls_roll, characters_reading")


def _made_with(user: User, key: str) -> Seat | None:
    own = Seat.objects.filter(user=user)
    entries = Entry.objects.exclude(key="").filter(key=key, campaign__in=own.values("campaign"))
    return own.filter(campaign__in=entries.values("campaign")).first()


def numbering(what: str, rows: Sequence[Model]) -> Callable[[int], int]:
    def id_of(number: int) -> int:
        if not 1 <= number <= len(rows):
            raise Wrong(f"there is no {what} {number}")
        pk: int = rows[number - 1].pk
        return pk

    return id_of


class Loader:
    def __init__(
        self, campaign: Campaign, members: Members, node: Any, manifest: layout.Manifest
    ) -> None:
        self.campaign, self.members = campaign, members
        with within(layout.MANIFEST), transaction.atomic():
            # These two come first, since all the rest names them by their new ids.
            with within("seats"):
                self.seats = Seat.objects.bulk_create(
                    Seat(campaign=campaign, **columns(each, layout.Seat)) for each in manifest.seats
                )
            self.characters = Character.objects.bulk_create(
                Character(campaign=campaign, name=each.name) for each in manifest.characters
            )
            self.numbers = {
                "seat": numbering("seat", self.seats),
                "character": numbering("character", self.characters),
            }
            tied = {name: self._tied(name, value) for name, value in node.items()}
            self.manifest = msgspec.convert(tied, layout.Manifest)

    def _tied(self, name: str, value: Any) -> Any:
        """One field of the manifest. A list goes item by item, so that an error can name one."""
        if not isinstance(value, list):
            with within(name):
                return retied(layout.Manifest, {name: value}, self.numbers)[name]
        items = []
        for index, item in enumerate(value):
            with within(f"{name}[{index}]"):
                items += retied(layout.Manifest, {name: [item]}, self.numbers)[name]
        return items

    def load(self) -> None:
        manifest = self.manifest
        with within(layout.MANIFEST), transaction.atomic():
            self._set_up()
            self._each("characters", self._character)
            self._each("scenes", self._scene)
            sessions = self._each("sessions", self._session)
            self._each("notes", self._note)
            handouts = self._each("handouts", self._handout)
            self._each("boundaries", self._boundary)
        self._pictures()
        journal = JournalLoader(
            self.campaign, manifest, self.numbers, self.seats, self.characters, sessions, handouts
        )
        for name in self.members.journal():
            with within(name):
                journal.load(reading.json_in(self.members.read(name)))
        if journal.loaded != manifest.entries or not journal.loaded:
            raise Wrong(
                f"it has {journal.loaded:,} entries, where {layout.MANIFEST} counts "
                f"{manifest.entries:,}. A part may be missing",
                "the journal",
            )
        with within(layout.MANIFEST), transaction.atomic():
            self._each("plans", self._plan)
        if journal.loaded > MANY_ENTRIES:
            _update_statistics()
        self.campaign.session = next((each for each in sessions if not each.ended), None)
        self.campaign.last_entry = manifest.last_entry
        try_out(self.campaign)

    @transaction.atomic
    def hand_over(self, user: User, key: str) -> Seat:
        User.objects.select_for_update().get(pk=user.pk)
        if earlier := _made_with(user, key):
            return earlier
        campaign, manifest = self.campaign, self.manifest
        seat = next((each for each in self.seats if each.pk == manifest.exporter), None)
        if seat is None or not seat.gm or seat.removed:
            raise Wrong("it must be the seat of a GM", layout.MANIFEST, "exporter")
        seat.user, seat.founder = user, True
        seat.save()
        campaign.created, campaign.invitation_open = manifest.created, manifest.invitation_open
        campaign.save()
        campaign.entries.filter(pk=campaign.entries.earliest("number").pk).update(key=key)
        return seat

    def _each(self, name: str, load: Callable[[int, Any], Any]) -> list[Any]:
        rows = []
        for index, each in enumerate(getattr(self.manifest, name)):
            with within(f"{name}[{index}]"):
                rows.append(load(index + 1, each))
        return rows

    def _set_up(self) -> None:
        campaign, manifest = self.campaign, self.manifest
        with within("games"):
            on = dict.fromkeys(reading.game_called(key).key for key in manifest.games)
        campaign.games, campaign.house = list(on), plain(manifest.house)
        for key in {**on, **manifest.options}:
            with within(f"options.{key[:40]}"):
                options, given = reading.game_called(key).options, manifest.options.get(key, {})
                campaign.options[key] = plain(reading.read_all(options, given))
        common = {
            place.game or layout.REQUESTS: (place, kind) for place, kind in COMMON_PARTS.items()
        }
        for key, node in manifest.shared.items():
            with within(f"shared.{key[:40]}"):
                if key in common:
                    place, kind = common[key]
                else:
                    game = reading.game_called(key)
                    place, kind = game.place, game.shared
                    node = reading.current(game, kind, node)
                part = reading.read_part(kind, retied(kind, node, self.numbers))
                campaign.shared[place.game] = stored(part)
        if manifest.scene > len(manifest.scenes):
            raise Wrong(f"there is no scene {manifest.scene}", "scene")
        campaign.scene, campaign.archived = manifest.scene, manifest.archived
        campaign.next_session = manifest.next_session

    def _character(self, number: int, given: layout.Character) -> None:
        row = self.characters[number - 1]
        special = ("seat", "retired", "sheets")
        for name, value in plain(columns(given, layout.Character, but=special)).items():
            setattr(row, name, value)
        row.seat_id, row.retired = given.seat or None, plain(given.retired) or ""
        for key, node in given.sheets.items():
            with within(f"sheets.{key[:40]}"):
                game = reading.game_called(key)
                kind = game.npc_sheet if given.npc else game.sheet
                tied = retied(kind, reading.current(game, kind, node), self.numbers)
                row.sheets[key] = stored(reading.read_part(kind, tied))
        row.save()

    def _scene(self, number: int, given: layout.Scene) -> None:
        Scene.objects.create(campaign=self.campaign, serial=number, **plain(given))

    def _session(self, number: int, given: layout.Session) -> Session:
        own = columns(given, layout.Session, but=("attendance", "recaps"))
        for moment in filter(None, (given.started, given.ended)):
            reading.demand_era(moment)
        session = Session.objects.create(campaign=self.campaign, number=number, **own)
        session.attendance.set(filter(None, given.attendance))
        for each in given.recaps:
            recap = Recap(session=session, text=each.text)
            recap.audience = each.audience
            recap.save()
        return session

    def _note(self, number: int, given: layout.Note) -> None:
        note = Note(campaign=self.campaign, topic=given.topic, text=given.text)
        match given.topic:
            case "seat" if given.seat:
                note.topic = papers.private_topic(given.seat)
                note.audience = Audience(Circle.NOBODY, given.seat)
            case "character" if given.character:
                note.topic, note.audience = papers.character_topic(given.character), ONLY_GM
            case "seat" | "character":
                raise Wrong(f"it names no {given.topic}")
            case _:
                note.audience = ONLY_GM if given.topic == "gm" else EVERYONE
        note.save()

    def _handout(self, number: int, given: layout.Handout) -> Handout:
        handout = Handout.objects.create(
            campaign=self.campaign,
            showings={str(each.seat or "all"): each.after for each in given.showings},
            **columns(given, layout.Handout, but=("readers", "showings")),
        )
        handout.readers.set(filter(None, given.readers))
        return handout

    def _boundary(self, number: int, given: layout.Boundary) -> None:
        Boundary.objects.create(campaign=self.campaign, **plain(given))

    def _plan(self, number: int, given: layout.Plan) -> None:
        Plan.objects.create(
            campaign=self.campaign,
            stored_npcs=plain(given.npcs),
            entry=self.campaign.entries.filter(number=given.entry or 0).first(),
            **columns(given, layout.Plan, but=("npcs", "entry")),
        )

    def _pictures(self) -> None:
        sides = {each.portrait: pictures.PORTRAIT_SIDE for each in self.manifest.characters}
        sides |= {each.picture: pictures.HANDOUT_SIDE for each in self.manifest.handouts}
        for name, side in sides.items():
            if name:
                with within(member := layout.picture_member(name)):
                    content = pictures.as_it_was(self.members.read(member), side)
                pictures.write(pictures.path_of(self.campaign.pk, name), content)
