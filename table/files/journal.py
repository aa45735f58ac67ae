"""Loading the parts of an archive's journal: entries, with their rolls and counters' changes."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import msgspec
from django.db import transaction
from msgspec import structs

from campaigns import handouts
from campaigns.models import Campaign, Entry, Handout, Seat, Session
from campaigns.talk import SAY
from campaigns.words import folded
from characters.models import Character, Reading, Tally
from rolls.models import Roll
from rules import parts
from rules.changes import Change, Insert, Lasting, Remove, plain
from rules.dice import faces_of
from rules.notation.limits import MOST_SIDES
from rules.registry import FREE_DICE
from rules.ties import Numbers, retied, retied_change
from table.files import layout, reading
from table.files.layout import columns
from table.files.reading import Wrong, within

AT_ONCE = 500  # entries in one transaction, for which every other table on SQLite waits

Loaded = tuple[Entry, layout.Entry, Roll | None]


class JournalLoader:
    def __init__(
        self,
        campaign: Campaign,
        manifest: layout.Manifest,
        numbers: Numbers,
        seats: Sequence[Seat],
        characters: Sequence[Character],
        sessions: Sequence[Session],
        shown: Sequence[Handout],
    ) -> None:
        self.campaign, self.manifest, self.numbers = campaign, manifest, numbers
        self.seats = {each.pk: each for each in seats}
        self.characters = {each.pk: each for each in characters}
        self.sessions = sessions
        self.links = {number: each.pk for number, each in enumerate(shown, start=1)}
        self.loaded = self._last = 0

    def load(self, part: Any) -> None:
        if not isinstance(part, list):
            raise Wrong("it must be a list of entries")
        for start in range(0, len(part), AT_ONCE):
            batch = []
            for index, node in enumerate(part[start : start + AT_ONCE], start):
                number = node.get("number") if isinstance(node, dict) else None
                with within(f"entry {number}" if type(number) is int else f"item {index + 1}"):
                    batch.append(self._read(node))
            self._write(batch)

    def _read(self, node: Any) -> Loaded:
        given = reading.read_all(layout.Entry, retied(layout.Entry, node, self.numbers))
        self._vet(given)
        with within("changes"):
            read = msgspec.convert(given.changes, list[Change])
            reading.demand_all_read(given.changes, read)
            if not all(map(_can_be_reversed, read)):
                raise Wrong("each needs a path in its place, and an index that a list can have")
            changes = [retied_change(each, self.numbers) for each in plain(read)]
        lines = [
            structs.replace(line, link=handouts.relinked(line.link, self.links))
            if line.link
            else line
            for line in given.lines
        ]
        kept_apart = (
            "session",
            "seat",
            "audience",
            "lines",
            "changes",
            "roll",
            "tallies",
            "readings",
        )
        entry = Entry(
            campaign_id=self.campaign.pk,
            session_id=given.session and self.sessions[given.session - 1].pk,
            seat_id=given.seat or None,
            stored_lines=plain(lines),
            stored_changes=changes,
            listed=bool(lines) or given.about is not None,
            **columns(given, layout.Entry, but=kept_apart),
        )
        entry.audience = given.audience
        named = {line.character for line in lines}
        said = [self.seats[given.seat].name] if given.kind == SAY and given.seat else []
        row = None
        if given.roll:
            with within("roll"):
                row, roll = self._roll(given, given.roll)
            entry.audience = roll.witnesses
            named.add(roll.character)
            said += [roll.thrower, roll.question]
        said += [self.characters[each].name for each in named if each]
        entry.words = folded(" ".join((*said, *(line.text for line in lines))))
        return entry, given, row

    def _vet(self, given: layout.Entry) -> None:
        if not self._last < given.number <= self.manifest.last_entry:
            raise Wrong(f"the numbers must rise, to at most {self.manifest.last_entry}")
        self._last = given.number
        if given.scene > len(self.manifest.scenes):
            raise Wrong(f"there is no scene {given.scene}")
        if (given.session or 0) > len(self.sessions):
            raise Wrong(f"there is no session {given.session}")
        if given.kind == SAY and not (given.seat and given.lines):
            raise Wrong("something said needs a seat and a line")
        if given.undoable and not (given.lines or given.roll):
            raise Wrong("an entry that can be undone needs a line or a roll")
        if (given.about == given.number) != bool(given.roll):
            raise Wrong("an entry is about itself if it has a roll, and only then")
        if 0 in [each.character for each in given.tallies] + [e.character for e in given.readings]:
            raise Wrong("there is no character 0")
        reading.demand_era(given.at)

    def _roll(self, entry: layout.Entry, given: layout.Roll) -> tuple[Roll, parts.Roll]:
        key = given.record.get("game")
        game = FREE_DICE if key == FREE_DICE.key else reading.game_called(key)
        with within("record"):
            node = retied(game.roll, reading.current(game, game.roll, given.record), self.numbers)
            roll = reading.read_part(game.roll, node)
        who = self.characters.get(roll.character)
        if (roll.id, roll.scene) != (entry.number, entry.scene) or roll.roller not in self.seats:
            raise Wrong("its id and scene must be its entry's, and its roller a seat")
        if (who.npc if who else not roll.free) or not (roll.free or (who and key in who.sheets)):
            raise Wrong("it needs a player's character, with a sheet for its game")
        for fall in given.falls:
            dice = zip(fall.sides, fall.faces, strict=False)
            fit = (0 <= sides <= MOST_SIDES and face in faces_of(sides) for sides, face in dice)
            if len(fall.sides) != len(fall.faces) or not all(fit):
                raise Wrong("each die needs one face that it can show", "falls")
        if given.odds and sum(Fraction(chance) for _, chance, _ in given.odds) != 1:
            raise Wrong("they must add up to 1", "odds")
        row = Roll(
            campaign_id=self.campaign.pk,
            stored_odds=plain(given.odds),
            **columns(given, layout.Roll, but=("record", "odds", "falls")),
        )
        row.add_falls(given.falls)
        with reading.trying():
            row.take(roll)
            assert all(die.face in faces_of(die.sides) for die in roll.dice)
        return row, roll

    @transaction.atomic
    def _write(self, batch: Sequence[Loaded]) -> None:
        Entry.objects.bulk_create(entry for entry, _, _ in batch)
        rolls, tallies, readings = [], [], []
        for entry, given, row in batch:
            if row:
                row.entry_id = entry.pk
                rolls.append(row)
            tallies += [Tally(entry_id=entry.pk, **_of_a_character(each)) for each in given.tallies]
            readings += [Reading(entry_id=entry.pk, **_of_a_character(e)) for e in given.readings]
        Roll.objects.bulk_create(rolls)
        Tally.objects.bulk_create(tallies)
        Reading.objects.bulk_create(readings)
        self.loaded += len(batch)


def _can_be_reversed(change: Change) -> bool:
    if isinstance(change, Insert | Remove) and not 0 <= change.index < 2**30:
        return False
    return bool(change.place.path) or isinstance(change, Lasting)


def _of_a_character(given: layout.Tally | layout.Reading) -> dict[str, Any]:
    return columns(given, type(given), but=["character"]) | {"character_id": given.character}
