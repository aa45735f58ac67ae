"""How a character is stored."""

import pytest
from django.db import IntegrityError, transaction

from characters.models import Character
from rules.lucky6.game import Lucky6
from tests.support.cast import nothing_written

pytestmark = pytest.mark.postgres


def store_sheets(person, sheets):
    Character.objects.filter(pk=person.character).update(sheets=sheets)


def test_a_sheet_is_stored_as_it_is_now_with_its_version(cast):
    assert cast.player.sheet["version"] == 1
    cast.give_luck(2)
    assert (cast.player.sheet["version"], cast.player.sheet["luck"]) == (1, 2)


def test_a_sheet_is_not_rebuilt_from_the_journal(cast):
    cast.give_luck(2)
    cast.campaign.entries.all().delete()
    assert "2 luck" in cast.player.page().by_id("heading").text


def test_an_older_sheet_is_upgraded_as_it_is_read_and_stored_as_current(cast, monkeypatch):
    store_sheets(cast.player, {"lucky6": {"version": 0, "points": 4}})
    monkeypatch.setattr(Lucky6, "upgrade", lambda game, kind, old: {"luck": old["points"]})
    cast.give_luck(1)
    assert (cast.player.sheet["version"], cast.player.luck) == (1, 5)


def test_a_sheet_from_a_later_version_is_never_written_over(cast):
    store_sheets(cast.player, {"lucky6": cast.player.sheet | {"version": 99}})
    with nothing_written(), pytest.raises(ValueError, match="version 99"):
        cast.give_luck(1)


def test_the_sheet_of_a_game_that_is_off_is_kept_and_not_shown(cast):
    dormant = {"version": 7, "terror": "lighthouses"}
    store_sheets(cast.player, {"lucky6": cast.player.sheet, "another": dormant})
    cast.give_luck(1)
    assert cast.player.row.sheets["another"] == dormant
    assert "lighthouses" not in cast.player.home().text


@pytest.mark.parametrize("columns", [{"name": ""}, {"retired": "on holiday"}])
def test_the_database_refuses_an_impossible_character(cast, columns):
    with pytest.raises(IntegrityError), transaction.atomic():
        Character.objects.update(**columns)
