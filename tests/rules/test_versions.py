"""Every stored type has a version, and what an earlier one stored is upgraded as it is read."""

from dataclasses import replace
from typing import ClassVar

import pytest
from msgspec import Struct, structs

from rules.board import Board
from rules.changes import Add
from rules.game import current_changes, shared_parts
from rules.lucky6.game import Lucky6
from rules.lucky6.sheet import Sheet
from rules.moves import play
from rules.places import BOARD, Kind, Place
from rules.rolls import asked_for
from rules.table import HouseRules
from rules.versions import COMMON, read_changes, stored, stored_change
from tests.support.rules.cast import ADA, GM

ADAS_SHEET = Place(Kind.SHEET, ADA, "lucky6")


class Options(Struct, frozen=True):
    version: ClassVar[int] = 2
    stake: int = 1


class NewSheet(Sheet, frozen=True):
    version: ClassVar[int] = 2


class NewThrow(Lucky6.main_roll, frozen=True):
    version: ClassVar[int] = 2


class NextRelease(Lucky6):
    """Version 2 has renamed `bet` to `stake`, `points` to `luck`, and `query` to `question`."""

    main_roll = NewThrow

    def upgrade(self, kind, stored):
        renamed = {"bet": "stake", "query": "question"}
        return {renamed.get(name, name): value for name, value in stored.items()}

    def upgrade_change(self, kind, change):
        assert (kind, change.version) == (NewSheet, 1)
        return [structs.replace(change, place=change.place.parent / "luck")]


def in_the_next_release(table):
    sheet = NewSheet(**structs.asdict(table.parts[ADAS_SHEET]))
    return replace(table, games=(NextRelease(),)).with_part(ADAS_SHEET, sheet)


def test_options_with_no_version_are_of_version_1_and_are_upgraded():
    assert NextRelease().read(Options, {"bet": 5}) == Options(stake=5)
    assert stored(Options(stake=5)) == {"version": 2, "stake": 5}
    assert NextRelease().read(Options, {"version": 2, "stake": 4, "bet": 5}) == Options(stake=4)


def test_house_rules_and_trackers_of_a_later_version_are_not_guessed_at():
    assert COMMON.read(HouseRules, {"one_shot": False}) == HouseRules(one_shot=False)
    with pytest.raises(ValueError, match="can't read version 2 of HouseRules"):
        COMMON.read(HouseRules, {"version": 2, "one_shot": False})
    with pytest.raises(ValueError, match="can't read version 2 of Board"):
        shared_parts([], {BOARD.game: stored(Board()) | {"version": 2}})


def test_a_request_is_stored_with_its_version_and_upgraded_when_it_is_answered(campaign):
    campaign.ask(ADA)
    (request,) = campaign.table.requests
    assert request.throw["version"] == 1
    old = structs.replace(request, throw={"character": 0, "query": "Is it locked?"})
    assert asked_for(in_the_next_release(campaign.table), old).question == "Is it locked?"


def test_a_change_is_stored_with_the_version_of_its_part_and_upgraded_only_if_older(campaign):
    table, change = in_the_next_release(campaign.table), Add(ADAS_SHEET / "points", 2)
    old, new = read_changes(stored_change(change, part) for part in (Sheet(), NewSheet()))
    assert (old.version, new.version) == (1, 2)
    paths = [each.place.path for each in current_changes(table, [old, new, change])]
    assert paths == [("luck",), ("points",), ("points",)]


def test_c7_an_entry_of_an_earlier_version_is_undone_through_its_upgrade(campaign):
    campaign.adjust_luck(2)
    undo = campaign.undoing(campaign.latest)
    old = read_changes([stored_change(Add(ADAS_SHEET / "points", 2), Sheet())])
    undo = structs.replace(undo, entry=structs.replace(undo.entry, changes=old))
    outcome = play(in_the_next_release(campaign.table), undo, GM, dice=None)
    assert outcome.table.parts[ADAS_SHEET].luck == 0
