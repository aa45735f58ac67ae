"""A character goes to another table."""

import json

import pytest

from rules.registry import GAMES
from tests.support import desk
from tests.support.cast import KEY, nothing_written
from tests.support.transfer import brought_in, file_of, refusal_of, send_character, with_all_games

pytestmark = pytest.mark.postgres


def newcomer_with(cast, content):
    person = cast.join("Nia")
    person.character = brought_in(person, content)
    return person


@pytest.mark.parametrize("game", GAMES)
def test_a_character_of_each_game_exports_the_same_after_an_import_and_can_roll(cast):
    file = file_of(cast.player)
    nia = newcomer_with(cast, file)
    assert file_of(nia) == file
    assert cast.entry(nia.roll()).roll.character_id == nia.character


@with_all_games
def test_a_seasoned_character_arrives_with_every_sheet_field_saved_roll_and_portrait(story, cast):
    cast.house_field("Debt", counter=True)
    cast.house_field("Oath")
    nia = newcomer_with(cast, story.character)
    assert file_of(nia) == story.character
    page = nia.page().text
    assert [w for w in ("“favour” 🎲", "Never lie", "Flare gun", "torch") if w not in page] == []
    assert nia.get("picture", nia.row.portrait).status_code == 200


def test_what_belongs_to_the_old_table_stays_there(story):
    sheets = json.loads(story.character)["sheets"]
    assert (sheets["fortune"]["link"], sheets["karma"]["proposals"]) == (None, [])
    assert b'"id"' not in story.character


def test_sheets_of_games_that_are_off_are_kept_and_unknown_fields_become_notes(story, cast):
    sent = json.loads(story.character)
    kept = json.loads(file_of(newcomer_with(cast, sent)))
    assert kept["sheets"] == sent["sheets"]
    assert kept["notes"] == f"{sent['notes']}\n\nDebt: 1\n\nOath: Never lie"


@with_all_games
def test_a_sheet_that_the_file_lacks_is_asked_for(cast):
    nia = newcomer_with(cast, {"format": "toughluck-character", "version": 1, "name": "Bare"})
    assert nia.get("finish-character", nia.character).status_code == 200


def test_what_a_character_brought_can_be_changed_like_anything_else(story, cast):
    nia = newcomer_with(cast, story.character)
    nia.do("lucky6.add-gear", name="rope")
    torch, rope = nia.sheet["gear"]
    nia.do("lucky6.remove-gear", gear=torch["id"])
    assert nia.sheet["gear"] == [rope]


def test_a_gm_who_imports_a_file_twice_has_two_ready_made_characters(story, cast):
    before = cast.player.row.sheets
    made = [brought_in(cast.gm, story.character) for _ in range(2)]
    rows = cast.campaign.characters.filter(pk__in=made, offstage=True, seat=None)
    assert len({row.portrait for row in rows}) == 2
    assert cast.player.row.sheets == before


class TestRights:
    def test_the_same_form_sent_twice_makes_one_character(self, cast):
        file = file_of(cast.player)
        send_character(cast.gm, file, key=KEY)
        with nothing_written():
            assert send_character(cast.gm, file, key=KEY).status_code == 302

    def test_a_player_who_has_a_character_gets_no_second_from_a_file(self, story, cast):
        said = refusal_of(send_character, cast.player, story.character)
        assert said == "You are already playing Ines."

    def test_a_player_exports_no_character_but_their_own(self, cast):
        others = (cast.other.character, cast.create(cast.gm, "Wren"), cast.npc())
        statuses = [cast.player.get("export-character", each).status_code for each in others]
        assert statuses == [403, 403, 404]

    def test_a_watcher_and_a_stranger_import_nothing(self, cast):
        file, people = file_of(cast.player), (cast.watcher, cast.stranger)
        with nothing_written():
            assert [send_character(each, file).status_code for each in people] == [403, 404]


@with_all_games
def test_a_players_file_holds_none_of_the_gms_secrets(cast):
    ines = cast.player
    before = file_of(ines)
    desk.write(cast.gm, f"note.character-{ines.character}", "Her papers are forged")
    cast.gm.do("lucky6.roll", visibility="gm", question="Is she followed?")
    cast.npc("Lurker")
    cast.dice.extend([1])
    ines.do("horror.test", attribute="nerve", visibility="blind")
    assert file_of(ines) == before
