"""Starting a new campaign from an adventure."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.contrib.auth.models import User
from django.db import transaction

from campaigns import journal, pictures
from campaigns.models import Campaign, Seat
from campaigns.notebook import kinds
from campaigns.notebook.files import exporting, importing, sources
from campaigns.rights import demand_gm
from campaigns.services import lifecycle
from rules.changes import plain
from rules.moves import Move
from rules.turn import Turn
from table.play import staging
from table.play.moves import play_in
from table.transfer import character, unfinished
from table.transfer.adventure import clocks, reading, shipped, writing
from table.transfer.adventure.reading import Adventure
from table.transfer.smoke_test import run_smoke_test
from table.transfer.validation import within


class Prepare(Move, frozen=True, kw_only=True):
    """Play a step of an adventure's setup, with nothing in the log and no undo."""

    key = clocks.PREPARE
    undoable = False
    step: Move

    def play(self, turn: Turn) -> None:
        self.step.play(turn)
        turn.lines.clear()


def start_shipped(user: User, name: str, key: str = "") -> Seat:
    with sources.opened({name: shipped.called(name).folder}) as source:
        return start(user, reading.read(source), key, own_pictures=True)


def start_uploaded(user: User, filename: str, file: IO[bytes], key: str = "") -> Seat:
    """Start from a file for which `reading.is_in_zip` holds."""
    with within(filename):
        return start(user, reading.read(sources.Source(list(sources.in_zip(file)))), key)


def run_again(gm: Seat, user: User, key: str = "") -> Seat:
    """Start a campaign from the adventure that another one would be downloaded as."""
    demand_gm(gm)
    with TemporaryDirectory(dir=importing.working_folder()) as folder:
        path = Path(folder, "adventure.zip")
        with path.open("wb") as file:
            file.writelines(exporting.zip_of(writing.files_for(gm)))
        with sources.opened({path.name: path}) as source:
            return start(user, reading.read(source), key, own_pictures=True)


def start(user: User, adventure: Adventure, key: str = "", *, own_pictures: bool = False) -> Seat:
    """Make a campaign, and return the user's seat as its GM. Repeating a key gives the same seat.

    `own_pictures` says that the app wrote the notebook's pictures, so they need no converting.
    """
    if seat := unfinished.seat_from(user, key):
        return seat
    unfinished.erase_abandoned()
    gm = _found(adventure, lifecycle.free_name(user, adventure.manifest.title))
    with unfinished.erasing(gm.campaign):
        _fill(gm, adventure, own_pictures)
        gm.campaign.refresh_from_db()
        run_smoke_test(gm.campaign)
        return _hand_over(gm, user, key)


@transaction.atomic
def start_demo(name: str) -> Seat:
    """Start a shipped adventure as its game's demo, whose GM has no account."""
    with sources.opened({name: shipped.called(name).folder}) as source:
        adventure = reading.read(source)
        gm = _found(adventure, adventure.manifest.title, demo=adventure.manifest.games[0])
        _fill(gm, adventure, own_pictures=True)
    Campaign.objects.filter(pk=gm.campaign_id).update(ready=True)
    return gm


@transaction.atomic
def _found(adventure: Adventure, name: str, demo: str = "") -> Seat:
    """Make an empty campaign that is not ready, and return its GM's seat."""
    manifest = adventure.manifest
    setup = lifecycle.Setup(name, adventure.house, adventure.options)
    gm = lifecycle.found_campaign(setup, None, demo=demo)
    Campaign.objects.filter(pk=gm.campaign_id).update(
        ready=False, premise=manifest.premise, stored_blurb=plain(manifest.blurb)
    )
    return gm


def _fill(gm: Seat, adventure: Adventure, own_pictures: bool) -> None:
    _add_pages(gm, adventure, own_pictures)
    _add_cover(gm, adventure, own_pictures)
    for move in adventure.moves:
        with journal.gm_action(gm) as action:
            play_in(action, gm, Prepare(step=move))
    _add_characters(gm, adventure, own_pictures)
    scenes = gm.campaign.pages.filter(kind=kinds.SCENE.key).order_by("position", "pk")
    if adventure.manifest.play_first_scene and (first := scenes.first()):
        staging.play_scene(gm, first.pk, gm.campaign.scene, ending=False)


def _add_pages(gm: Seat, adventure: Adventure, own_pictures: bool) -> None:
    source, notebook = adventure.source, adventure.notebook
    if own_pictures:  # an import converts only those that the campaign lacks
        for name, path in notebook.pictures.items():
            pictures.write(pictures.path_of(gm.campaign_id, name), source.pictures[path].content())
    if notebook.pages:
        importing.import_notebook(gm, source, notebook, logged=False)


def _add_cover(gm: Seat, adventure: Adventure, own_pictures: bool) -> None:
    if adventure.cover is None:
        return
    content = adventure.cover.content()
    if not own_pictures:
        with within(adventure.manifest.cover):
            content = pictures.convert_imported(content, pictures.PAGE_SIDE)
    with pictures.saving(gm.campaign_id, content) as name:
        lifecycle.set_cover(gm, name)


def _add_characters(gm: Seat, adventure: Adventure, own_pictures: bool) -> None:
    for path, given in adventure.characters.items():
        with within(path):
            file = given if own_pictures else character.with_converted_portrait(given)
        with (
            pictures.saving(gm.campaign_id, file.portrait or None) as portrait,
            journal.gm_action(gm) as action,
        ):
            _, arrival = character.create_row(gm, action.campaign, path, file, portrait)
            with within(path):
                play_in(action, gm, Prepare(step=arrival))


@transaction.atomic
def _hand_over(gm: Seat, user: User, key: str) -> Seat:
    User.objects.select_for_update().get(pk=user.pk)
    if earlier := unfinished.seat_from(user, key):
        return earlier
    gm.user, gm.name = user, user.username
    gm.save()
    Campaign.objects.filter(pk=gm.campaign_id).update(ready=True)
    gm.campaign.entries.filter(number=1).update(key=key)
    journal.announce_change(gm.campaign_id)  # the seats were cached before this one had its name
    gm.campaign.refresh_from_db()
    return gm
