"""How a roll is stored: whole and versioned, with columns that follow it."""

import pytest
from django.db import IntegrityError, transaction

from rolls.models import Roll

pytestmark = pytest.mark.postgres


def columns(number):
    row = Roll.objects.get(number=number)
    return row.result, row.outcome, row.success, row.spent, row.void


def test_a_roll_is_stored_with_its_version_every_die_and_the_words_of_its_factors(cast):
    number = cast.player.roll(
        1, 5, 4, 3, advantage=[cast.player.trait, "typed:torch"], disadvantage="typed:fog"
    )
    row = Roll.objects.get()
    assert (row.number, row.game, row.character_id) == (number, "lucky6", cast.player.character)
    assert (row.record["version"], row.record["thrown"]) == (1, [1, 5, 4, 3])
    assert [each["name"] for each in row.record["factors"]] == ["customs officer", "torch", "fog"]


def test_the_columns_follow_a_spend_an_amendment_and_an_undo(cast):
    cast.give_luck(1)
    roll = cast.player.roll(3)
    assert columns(roll) == (3, "No, but", False, 0, False)
    cast.player.do("lucky6.spend-luck", roll=roll)
    assert columns(roll) == (4, "Yes, but", True, 1, False)
    cast.dice.append(1)
    cast.gm.do("lucky6.amend", roll=roll, words="fog", role="disadvantage")
    assert columns(roll) == (2, "No", False, 1, False)
    cast.gm.undo(roll)
    assert columns(roll) == (2, "No", False, 1, True)
    assert Roll.objects.get().record["version"] == 1


def test_a_roll_keeps_the_words_it_was_made_with(cast):
    roll = cast.player.roll(2, 5, advantage=cast.player.trait)
    name = cast.player.field("traits", cast.player.sheet["traits"][0]["id"], "name")
    assert cast.player.reword(name, "smuggler", "customs officer").status_code == 200
    assert "customs officer" in cast.player.page().entries[roll].text


def test_the_database_refuses_a_second_roll_of_one_number_and_an_unknown_circle(cast):
    cast.player.roll(3)
    cast.player.roll(4)
    for impossible in ({"number": 1}, {"circle": "friends"}, {"spent": -1}):
        with pytest.raises(IntegrityError), transaction.atomic():
            Roll.objects.update(**impossible)
