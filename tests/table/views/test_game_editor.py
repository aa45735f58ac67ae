"""The game editor's requests, and the pages of each game that a GM can start from."""

import json

import msgspec
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.editor import editing, presets
from characters.editor.checking import DraftMistake, definition_in
from characters.editor.draft import Draft, checksum, draft_of
from characters.shipped import starting_points
from rules.custom.definition import BLANK, Options, definition_of
from rules.custom.files.reading import read_toml
from table.play.occasions import change_options
from table.play.store import load_table
from tests.support.adventures import at, download
from tests.support.cast import nothing_written
from tests.support.creation import NEW, founded
from tests.support.custom import CUSTOM, CustomCast
from tests.support.markup import read
from tests.support.rules.custom.cast import NIGHT_SHIFT
from tests.support.transfer import send_archive

every_start = pytest.mark.parametrize("name", starting_points())


@pytest.fixture
def cast(db, monkeypatch):
    return CustomCast(monkeypatch)


def send(gm, route, draft, **fields):
    return gm.post(route, draft=msgspec.json.encode(draft).decode(), **fields)


def saved(cast):
    return definition_of(load_table(cast.now))


@every_start
def test_a_game_is_the_same_after_passing_through_the_editor(name):
    assert definition_in(draft_of(starting_points()[name])) == starting_points()[name]


def test_whatever_the_editor_adds_is_playable_as_it_comes():
    draft = draft_of(BLANK)
    for path, names in (("fields", presets.FIELDS), ("rolls", presets.ROLLS)):
        for name in names:
            editing.add(draft, path, name)
    for name in presets.INPUTS:
        editing.add(draft, "rolls.0.inputs", name)
    for path in ("dice", "outcomes", "also", "spends", "outcomes.0.change"):
        editing.add(draft, f"rolls.0.{path}", "")
    assert len(definition_in(draft).rolls) == len(presets.ROLLS)


def test_a_new_roll_offers_the_sheets_numbers_or_its_dice_but_not_both():
    draft = draft_of(BLANK)
    for name in ("Stat", "Die"):
        editing.add(draft, "fields", name)
    for name in ("2d6 plus a stat", "A stat's own die"):
        editing.add(draft, "rolls", name)
    assert [each.inputs[0].fields for each in draft.rolls] == [["number"], ["die"]]


@every_start
def test_the_sample_sheet_names_an_input_that_nothing_uses(cast, name):
    def warnings():
        sheet = send(cast.gm, "game-draft", draft).json()["sheet"]
        return [each.text for each in read(sheet).all("p") if "changes nothing" in each.text]

    draft = draft_of(starting_points()[name])
    assert warnings() == []
    editing.add(draft, "rolls", "2d6 plus a stat")
    editing.add(draft, f"rolls.{len(draft.rolls) - 1}.inputs", "Yes or no")
    (warning,) = warnings()
    assert f"@{draft.rolls[-1].inputs[-1].key}" in warning


@pytest.mark.parametrize(
    ("typed", "formula"),
    [
        ("10+", "result >= 10"),
        ("7\u20139", "7 <= result <= 9"),
        ("6 or less", "result <= 6"),
        ("9-7", "7 <= result <= 9"),
    ],
)
def test_an_outcome_takes_a_range_as_rulebooks_write_it(typed, formula):
    draft = draft_of(NIGHT_SHIFT)
    draft.rolls[0].outcomes[0].when = typed
    assert definition_in(draft).rolls[0].outcomes[0].when == formula


def test_a_mistake_names_its_control_and_is_not_saved(cast):
    draft = draft_of(NIGHT_SHIFT)
    draft.rolls[0].outcomes[1].when = "@girt > 1"
    with nothing_written():
        mistake = send(cast.gm, "save-game", draft, base=checksum(NIGHT_SHIFT)).json()["mistake"]
    assert (mistake["path"], mistake["place"]) == ("rolls.0.outcomes.1.when", "rolls.0")
    with pytest.raises(DraftMistake) as nameless:
        definition_in(Draft())
    assert nameless.value.path == "name"


def test_a_draft_of_an_older_game_does_not_overwrite_a_newer_one(cast):
    draft = draft_of(NIGHT_SHIFT)
    draft.name = "Day Shift"
    with nothing_written():
        clash = send(cast.gm, "save-game", draft, base=checksum(BLANK)).json()["clash"]
    send(cast.gm, "save-game", draft, base=clash["base"])
    assert saved(cast).name == "Day Shift"


@pytest.mark.parametrize(
    "fields",
    [
        {"draft": "[" * 10_000},
        {"draft": json.dumps({"fields": [{}] * 61})},
        {
            "draft": json.dumps({"fields": [{}] * 60}),
            "verb": "add",
            "path": "fields",
            "preset": "Stat",
        },
        {"draft": "{}", "verb": "remove", "path": "rolls.3"},
        {"draft": "{}", "verb": "add", "path": "name"},
        {"draft": "{}", "verb": "start", "preset": "chess"},
    ],
    ids=range(6),
)
def test_a_step_that_makes_no_sense_is_refused(cast, fields):
    assert 400 <= cast.gm.post("game-draft", **fields).status_code < 500


def test_a_downloaded_game_is_uploaded_as_a_draft_and_a_wrong_file_names_its_key(cast):
    def upload(content):
        return cast.gm.post("upload-game", file=SimpleUploadedFile("game.toml", content))

    file = cast.gm.get("download-game").content
    assert read_toml(file) == NIGHT_SHIFT
    with nothing_written():
        assert upload(file).json()["draft"] == msgspec.to_builtins(draft_of(NIGHT_SHIFT))
        assert "fields.stress.max" in upload(file.replace(b"@grit", b"@girt")).text


def test_a_game_with_more_to_tap_than_a_sheet_can_draw_is_refused():
    draft = draft_of(BLANK)
    for _ in range(60):
        editing.add(draft, "fields", "Stat")
    for _ in range(11):
        editing.add(draft, "rolls", "Highest of a pool")
    with pytest.raises(DraftMistake, match="more than 600 things to tap") as refusal:
        definition_in(draft)
    assert refusal.value.path == "rolls.10.inputs"


def test_an_adventure_carries_its_game(cast):
    gm = at(cast.gm, send_archive(cast.gm, download(cast.gm)))
    assert definition_of(load_table(gm.campaign)) == NIGHT_SHIFT


def test_every_starting_point_has_a_card_that_makes_its_campaign(cast):
    cards = read(cast.gm.client.get(NEW)).by_class("own-games")[0].all("button")
    assert [each["value"] for each in cards] == list(starting_points())
    response = cast.gm.client.post(reverse("start-own-game"), {"start": "notebook"})
    assert definition_of(load_table(founded(response))) == starting_points()["notebook"]


def test_settings_keep_an_edited_game_and_put_house_rules_at_the_top_of_rules(cast):
    typed = {"text": "Ties go to **you**. <b>", "custom-start": "blank"}
    assert cast.gm.submit(cast.gm.url("campaign-settings"), typed).status_code == 302
    assert saved(cast) == NIGHT_SHIFT
    house = read(cast.player.get("rules")).by_id("house-rules")
    assert ([each.text for each in house.all("strong")], house.all("b")) == (["you"], [])


def test_statistics_keep_an_outcome_that_the_game_no_longer_has(cast):
    cast.player.roll(6, 6)
    change_options(cast.gm.seat, CUSTOM, Options(definition=starting_points()["three-bands"]))
    assert "Miracle" in read(cast.gm.get("statistics")).text


def test_the_gms_counters_are_offered_for_free_dice(cast):
    cast.house_field("Hit points", counter=True)
    assert "@hit_points" in cast.gm.page().by_id("ask-free").text
    assert "@hit_points" in cast.player.page().by_id("saver-notation-names").text


@every_start
def test_every_page_shows_a_game_that_we_ship(cast, name):
    game, gm = starting_points()[name], cast.gm
    change_options(gm.seat, CUSTOM, Options(definition=game))
    nia = cast.join("Nia")
    form = nia.client.get(nia.url("table"), follow=True)
    assert "Create character" in form.text
    player = cast.player
    cast.npc()
    for rule in game.rolls:
        cast.ask(player, kind=rule.key)
        cast.dice.extend([1] * 12)
        roll = player.do("custom.roll", request=player.request)
        cast.dice.clear()
        assert rule.label in gm.page().entries[roll].text
        assert "Undo" in gm.menu(roll)
        assert cast.entry(roll).roll.outcome in gm.get("roll", roll).text
        reply = send(gm, "game-draft", draft_of(game), verb="open", path="rolls.0").json()
        assert read(reply["form"]).by_id("game-rolls.0.label").value == game.rolls[0].label
    assert bool(player.whole_page().by_id("plain-dice")) == (not game.rolls)
    assert "Ines" in gm.whole_page().text
    assert game.name in read(player.get("rules")).text
    for route in ("history", "statistics", "print-party", "print-blank", "campaign-settings"):
        assert gm.get(route).status_code == 200, route
