"""Between the database's rows and the rules' table."""

from collections.abc import Collection
from dataclasses import replace

from django.db.models import QuerySet

from campaigns.models import Campaign, Entry, Scene
from campaigns.prepared import Prepared, write
from characters.models import Character, Reading, Tally
from rolls.models import Roll
from rules import parts
from rules.game import shared_parts, stored
from rules.moves import Outcome
from rules.places import FIELDS, STORY, Kind, Place
from rules.table import Table

# Each is one JSON value. Other parts, and the GM's fields, bear on how further rows are read.
_STORED_WHOLE = (Kind.ROLL, Kind.SHEET, Kind.SHARED)


@Prepared
def _rolls(campaign: int, scene: int) -> QuerySet[Roll]:
    """Of any game: asked for those that are on, SQLite would go by that index and read them all."""
    return Roll.objects.filter(campaign=campaign, matters_until__gte=scene)


@Prepared
def _characters(campaign: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign)


@Prepared
def _scenes(campaign: int, first: int, last: int) -> QuerySet[Scene]:
    return Scene.objects.filter(campaign=campaign, serial__range=(first, last))


def as_read_back(outcome: Outcome) -> Table | None:
    """The table that reading the rows would give after a move, if that is plain without them."""
    table, changed = outcome.table, {change.place.root for change in outcome.changes}
    if FIELDS in changed or any(place.kind not in _STORED_WHOLE for place in changed):
        return None
    past = {roll.place for roll in table.every(parts.Roll) if roll.matters_until < table.scene.id}
    return replace(table, parts={at: part for at, part in table.parts.items() if at not in past})


class Store:
    """A campaign's table, and the rows that it was read from."""

    def __init__(self, campaign: Campaign, rolls_needed: Collection[int] = ()) -> None:
        self.campaign = campaign
        keys = (*campaign.games, parts.FREE)
        # Rolls before characters: without the lock, a roll must not be newer than the party.
        mattering = _rolls(campaign.pk, campaign.scene)
        self._rolls = {row.number: row for row in mattering if row.game in keys}
        if older := set(rolls_needed) - set(self._rolls):
            rolls = campaign.rolls.filter(number__in=older)
            self._rolls |= {row.number: row for row in rolls if row.game in keys}
        self._characters = {row.pk: row for row in _characters(campaign.pk)}
        # Undo can return to the last scene, and can leave the next one behind.
        scenes = _scenes(campaign.pk, campaign.scene - 1, campaign.scene + 1)

        games = campaign.games_on
        found: dict[Place, parts.Part] = {STORY: parts.Story(scene=campaign.scene)}
        found |= shared_parts(games, campaign.shared)
        found |= {scene.place: scene for scene in (row.part for row in scenes)}
        found |= {roll.place: roll for roll in (row.part for row in self._rolls.values())}
        fields = found[FIELDS]
        assert isinstance(fields, parts.Fields)
        for character in self._characters.values():
            found |= character.as_parts(games, fields.fields)
        self.table = Table(
            games=games,
            house=campaign.house_rules,
            options={game.key: campaign.options_for(game) for game in games},
            parts=found,
            last_entry=campaign.last_entry,
        )

    def stage(self, outcome: Outcome) -> None:
        """Put what a move changed of the campaign into its row, which the journal then saves."""
        self.campaign.scene = outcome.table.scene.id
        for place in {change.place.root for change in outcome.changes}:
            if place.kind is Kind.SHARED:
                self.campaign.shared[place.game] = stored(outcome.table.parts[place])

    def save(self, outcome: Outcome, entry: Entry) -> None:
        """Write the parts with rows of their own that a move changed."""
        table = outcome.table
        changed = {change.place.root for change in outcome.changes}
        for character in {place.character for place in changed if place.character}:
            self._characters[character].store(table)
        Tally.record(entry, table, outcome.changes)
        Reading.record(entry, self.table, table, changed)
        for place in changed:
            if place.kind is Kind.SCENE:
                Scene.store(self.campaign, table.part(place, parts.Scene))
            elif place.kind is Kind.ROLL:
                self._save_roll(table.part(place, parts.Roll), outcome, entry)

    def _save_roll(self, roll: parts.Roll, outcome: Outcome, entry: Entry) -> None:
        row = self._rolls.get(roll.id)
        if row is None:
            row = Roll(entry_id=entry.pk, campaign_id=self.campaign.pk)
            row.begin(roll, outcome.odds())
        before = dict(vars(row))
        if not (roll.open or row.closed_by):
            row.closed_by = entry.number
        row.add_falls([fall for number, fall in outcome.falls if number == roll.id])
        row.take(roll)
        write(row, before)
