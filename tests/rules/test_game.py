"""Storing a game's sheets and rolls, and reading them back."""

import msgspec
import pytest

from rules.game import stored
from rules.lucky6.factors import Role
from rules.lucky6.game import Lucky6
from rules.lucky6.record import Record
from rules.lucky6.sheet import Sheet
from rules.lucky6.traits import AddGear, AddTrait
from tests.support.rules.cast import ADA, PLAYER, through_json
from tests.support.rules.lucky6.cast import HEAVY, NURSE

# As version 1 wrote them. Campaigns on disk hold these, so they must always be readable.
SHEET = {
    "version": 1,
    "traits": [
        {"id": "1-1", "name": "night nurse", "category": "High concept", "revealed_in": None},
        {"id": "4-1", "name": "naïve", "category": "", "revealed_in": 1},
    ],
    "gear": [{"id": "5-1", "name": "torch"}],
    "afflictions": [{"id": "6-1", "severity": "heavy", "name": "crushed", "treated": True}],
    "luck": 2,
    "out": {"cause": "shot", "ruled": False},
}
ROLL = {
    "version": 1,
    "id": 4,
    "game": "lucky6",
    "character": ADA,
    "roller": PLAYER.seat,
    "scene": 1,
    "question": "Do I get out?",
    "visibility": "everyone",
    "by_gm": False,
    "open": True,
    "revealed": False,
    "discarded": False,
    "undone": False,
    "scale": "yes_no",
    "factors": [
        {"id": NURSE, "source": "trait", "name": "night nurse", "role": "forces", "reward": "paid"},
        {
            "id": "typed:fog",
            "source": "typed",
            "name": "Fog",
            "role": "advantage",
            "reward": "none",
        },
    ],
    "thrown": [2, 4],
    "first_result": 2,
    "spent": 1,
    "offered_in": 1,
    "complications": 0,
    "let_go": 0,
}
# Fields that version 1 has gained, which a roll on disk may lack.
GAINED = {"clash": None, "thrower": ""}


def test_a_full_sheet_is_stored_with_its_version_and_read_back(campaign):
    campaign.play(PLAYER, AddTrait(character=ADA, name="naïve"))
    campaign.play(PLAYER, AddGear(character=ADA, name="torch"))
    campaign.put_out()
    campaign.treat(HEAVY)
    campaign.adjust_luck(2)
    assert through_json(stored(campaign.sheet())) == SHEET
    assert Lucky6().read(Sheet, SHEET) == campaign.sheet()


def test_an_amended_roll_is_stored_with_its_version_and_read_back(campaign):
    roll = campaign.roll(2, forces=(NURSE,), question="Do I get out?")
    campaign.amend(roll, "typed:Fog", Role.ADVANTAGE, [4])
    campaign.spend(roll)
    assert through_json(stored(campaign.record(roll))) == ROLL | GAINED
    assert Lucky6().read(Record, ROLL) == campaign.record(roll)


def test_a_sheet_of_an_unknown_version_is_not_guessed_at():
    with pytest.raises(ValueError, match="can't read version 99 of Sheet"):
        Lucky6().read(Sheet, SHEET | {"version": 99})


def test_a_sheet_of_another_version_is_read_through_the_games_upgrade():
    class Upgrading(Lucky6):
        def upgrade(self, kind, stored):
            return {"luck": stored["points"]}

    assert Upgrading().read(Sheet, {"version": 0, "points": 3}) == Sheet(luck=3)


def test_c6_a_stored_counter_below_zero_is_not_read():
    with pytest.raises(msgspec.ValidationError):
        Lucky6().read(Sheet, SHEET | {"luck": -1})
