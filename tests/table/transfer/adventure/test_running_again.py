"""A played campaign, run again or downloaded as an adventure."""

import io
import json
import tomllib
from functools import partial
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns import pictures
from campaigns.models import Campaign
from campaigns.notebook import editing, notes
from campaigns.notebook import pages as page_services
from table.play import casting
from table.play.store import load_table
from table.transfer.character_export import export
from tests.support import notebook
from tests.support.adventures import again, at, download, tap
from tests.support.cast import KEY, at_once, entry_of, nothing_written
from tests.support.transfer import archive_of, send_archive, with_all_games

pytestmark = pytest.mark.slow
MARKER = "zqmarker"


def picture(colour):
    out = io.BytesIO()
    Image.new("RGB", (32, 18), colour).save(out, "PNG")
    return SimpleUploadedFile("picture.png", out.getvalue())


def members(archive):
    with ZipFile(io.BytesIO(archive)) as file:
        return {name: file.read(name) for name in file.namelist()}


def character_files(gm):
    ready = load_table(gm.campaign).ready_made
    return [json.loads(export(gm.campaign, who.id)[1]) for who in ready]


def clocks(gm):
    trackers = load_table(Campaign.objects.get(pk=gm.campaign.pk)).trackers
    return [(each.name, each.value, each.hidden) for each in trackers]


def play_with_markers(cast, gm):
    """Play an evening of The Spare Hour, with the marker in all that play can write."""
    player = cast.join(f"Pat {MARKER}", campaign=gm.campaign)
    who = player.character = load_table(gm.campaign).ready_made[0].id
    player.post("claim", who)
    cast.join(f"Olu {MARKER}", f"Own {MARKER}", campaign=gm.campaign)
    gm.post("start-session")
    player.do("lucky6.roll", question=MARKER)
    player.do("lucky6.add-gear", name=MARKER)
    for field in ("name", "notes", "description"):
        old = getattr(player.row, field)
        assert player.reword(player.field(field), MARKER, old).status_code == 200
    entry_of(player.post("set-portrait", who, picture=picture("red")))
    entry_of(player.post("say", text=MARKER))
    gm.do("lucky6.harm", character=who, severity="medium", name=MARKER)
    gm.do("lucky6.adjust-luck", character=who, amount=3)
    gm.post("add-npcs", name=f"Passer-by {MARKER}")
    gm.do("reveal-all-npcs")
    assert gm.post("add-boundary", text=MARKER, veil="yes").status_code == 204
    clue = notebook.titled(gm, "Four X-rays")
    entry_of(gm.post("show-page", clue.pk, everybody="yes"))
    editing.write(gm.seat, clue.pk, "learned", MARKER, "")
    editing.write(player.seat, clue.pk, "party_comment", MARKER, "")
    notebook.page(player, f"Diary {MARKER}", "diary", text=MARKER, shown=True)
    notes.write_plain(player.seat, "party", MARKER, "")
    notes.write_plain(gm.seat, f"character-{who}", MARKER, "")
    open_clock, hidden_clock = (each.id for each in load_table(gm.campaign).trackers)
    gm.do("move-tracker", tracker=open_clock, step=1)
    gm.do("remove-tracker", tracker=open_clock)
    gm.do("hide-tracker", tracker=hidden_clock, hidden=False)
    gm.do("move-tracker", tracker=hidden_clock, step=1)
    gm.do("end-scene", scene=1)
    gm.post("end-session")


@pytest.mark.parametrize("way", ["again", "download", "archive"])
def test_a_second_run_has_no_word_of_the_first_and_every_character_is_fresh(cast, way):
    first = tap(cast.gm, adventure="spare-hour")
    fresh, prepared, files = character_files(first), clocks(first), members(download(first))
    play_with_markers(cast, first)
    assert MARKER.encode() in b"".join(members(archive_of(first)).values())
    assert members(download(first)) == files

    if way == "archive":  # on another server, as it were
        first = at(first, send_archive(first, archive_of(first)))
    second = at(first, send_archive(first, download(first))) if way == "download" else again(first)

    assert MARKER.encode() not in b"".join(members(archive_of(second)).values()).lower()
    assert (character_files(second), clocks(second)) == (fresh, prepared)
    assert second.campaign.name == "The Spare Hour (2)"
    assert list(second.campaign.seats.all()) == [second.seat]
    assert second.campaign.invitation != first.campaign.invitation
    assert notebook.titles_for(cast.join("New", campaign=second.campaign)) == {"Pacitti's"}
    assert not second.campaign.rolls.exists()


@with_all_games
def test_a_gms_own_campaign_keeps_its_pages_options_fields_cover_and_blurb(cast):
    cast.create(cast.gm, "Wren")
    cast.choose({"one_shot": "False", "lucky6-starting_luck": "2"})
    cast.house_field("Debt", counter="on", most=9)
    notebook.page(cast.gm, "The hold", "scene", text='Dark, and "wet".', secret="Rats", shown=True)
    page_services.put_in_bin(cast.gm.seat, notebook.page(cast.gm, "Dropped").pk)
    cast.gm.reword("paper.note.premise", 'A """ferry""" \\ in fog.\nÉté.')
    cast.gm.post("set-cover", picture=picture("blue"))
    cast.gm.post("set-blurb", pitch="Fog.", length="Short")
    cast.gm.post("archive", archived="yes")

    old, new = cast.now, again(cast.gm).campaign
    for column in ("games", "house", "options", "premise", "stored_blurb"):
        assert getattr(new, column) == getattr(old, column), column
    assert (new.blurb.pitch, new.archived) == ("Fog.", False)
    assert [(each.name, each.most) for each in load_table(new).fields] == [("Debt", 9)]
    assert list(new.pages.values_list("title", "secret", "showings")) == [
        ("The hold", "Rats", None)
    ]
    assert list(new.characters.values_list("name", "offstage")) == [("Wren", True)]
    covers = {pictures.path_of(each.pk, each.cover).read_bytes() for each in (old, new)}
    assert len(covers) == 1


def test_a_players_own_character_is_never_a_ready_made_one_even_when_on_offer(cast):
    casting.reassign(cast.gm.seat, cast.player.character, None)
    assert character_files(again(cast.gm)) == []
    cast.player.post("claim", cast.player.character)
    assert character_files(again(cast.gm)) == []


def test_a_character_is_kept_as_first_handed_over_and_not_as_claimed_again(cast):
    wren = cast.create(cast.gm, "Wren")
    cast.gm.reword(f"character.{wren}..description", "As prepared")
    casting.reassign(cast.gm.seat, wren, cast.player.seat.pk)
    cast.gm.reword(f"character.{wren}..description", "Scarred", "As prepared")
    casting.reassign(cast.gm.seat, wren, None)
    cast.join("Noor").post("claim", wren)
    assert [each["description"] for each in character_files(again(cast.gm))] == ["As prepared"]


def test_a_clock_that_was_removed_unused_or_undone_stays_away(cast):
    cast.gm.do("remove-tracker", tracker=cast.tracker("A slip"))
    cast.gm.undo(cast.gm.do("add-tracker", name="Undone"))
    cast.gm.do("move-tracker", tracker=cast.tracker("Tide", value=2), step=1)
    assert clocks(again(cast.gm)) == [("Tide", 2, False)]


def test_the_download_starts_with_its_format_and_is_named_after_the_campaign(cast):
    assert (
        "the-night-ferry-adventure.zip" in cast.gm.get("download-adventure")["Content-Disposition"]
    )
    manifest = tomllib.loads(members(download(cast.gm))["adventure.toml"].decode())
    assert list(manifest.values())[:3] == ["toughluck-adventure", 1, "The Night Ferry"]


def test_a_co_gm_without_an_account_is_told_to_sign_in_but_can_download(cast):
    co_gm = cast.co_gm
    with nothing_written():
        assert "Sign in" in co_gm.post("run-again").text
    assert "Run again" not in co_gm.get("campaign-settings").text
    assert download(co_gm)


@pytest.mark.django_db(transaction=True)
def test_the_same_tap_sent_several_times_at_once_makes_one_campaign(cast):
    notebook.page(cast.gm, "The hold", "scene")
    taps = (partial(cast.gm.second_tab().post, "run-again", key=KEY) for _ in range(3))
    assert len({response["HX-Redirect"] for response in at_once(*taps)}) == 1
    assert Campaign.objects.count() == 2
