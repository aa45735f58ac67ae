"""Making a character for Fortune, for Karma, and for all four games at once."""

import pytest

from rules.registry import GAMES
from tests.cast import nothing_written
from tests.characters.test_creation import create
from tests.characters.test_horror import WORDS, placed
from tests.table.markup import read

fortune = pytest.mark.parametrize("game", ["fortune"])
karma = pytest.mark.parametrize("game", ["karma"])

ASSIGNED = {
    "name": "Wren",
    "fortune-origin": "assigned",
    "fortune-reason": "Born under a ladder",
    "fortune-nature": "stable",
    "fortune-level": "-1",
    "fortune-dice": "waxing",
}
KNACKS = {
    "name": "Wren",
    "karma-trope": "con artist",
    "karma-trope_sides": "10",
    "karma-trademark": "marked cards",
    "karma-trademark_sides": "4",
}


@pytest.fixture
def noor(cast):
    return cast.join("Noor")


def luck_of(person):
    return tuple(person.sheet[each] for each in ("origin", "level", "dice", "nature"))


def assert_refused_beside(person, typed, field, message):
    with nothing_written():
        response = person.post("new-character", **typed)
    page = read(response)
    assert response.status_code == 422
    assert message in page.problem_with(field), typed
    others = {name: value for name, value in typed.items() if name != field}
    assert others.items() <= page.fields.items()
    return page


@fortune
def test_a_name_is_enough_for_neutral_luck(noor):
    create(noor, {"name": "Wren"})
    assert luck_of(noor) == ("neutral", 0, "plain", None)
    assert noor.page().by_id("thrown-fortune").text == "3d10"


@fortune
def test_rolled_luck_is_one_d100_in_front_of_the_table_however_often_it_is_sent(cast, noor):
    form = noor.page().fields | ASSIGNED | {"fortune-origin": "rolled"}
    cast.dice.extend([41, 7])
    create(noor, form)
    with nothing_written():
        noor.post("new-character", **form)
    assert luck_of(noor) == ("rolled", 2, "plain", None)
    assert "Rolled 41 on the d100" in noor.page().by_id("sheet").text
    assert cast.other.page().entries[cast.cursor].dice == ["41 on a d100"]


@fortune
def test_assigned_luck_has_the_level_dice_nature_and_reason_that_were_chosen(noor):
    create(noor, ASSIGNED)
    assert luck_of(noor) == ("assigned", -1, "waxing", "stable")
    assert "Born under a ladder" in noor.page().by_id("sheet").text


@fortune
def test_what_was_left_in_the_assigned_fields_does_not_touch_neutral_luck(noor):
    create(noor, ASSIGNED | {"fortune-origin": "neutral", "fortune-nature": "doomed"})
    assert luck_of(noor) == ("neutral", 0, "plain", None)


@fortune
def test_luck_that_cannot_be_had_gets_a_message_and_what_was_typed_is_kept(noor):
    for field, bad, message in [
        ("fortune-reason", "", "Say what in their story"),
        ("fortune-reason", "x" * 81, "80"),
        ("name", "", "Give your character a name"),
    ]:
        page = assert_refused_beside(noor, ASSIGNED | {field: bad}, field, message)
        assert page.fields[field] == bad
    for nature, field, message in [
        ("doomed", "fortune-level", "Doomed luck starts at level −2."),
        ("fortunate", "fortune-level", "never below +1"),
        ("wild", "fortune-dice", "draws its own dice"),
    ]:
        page = assert_refused_beside(noor, ASSIGNED | {"fortune-nature": nature}, field, message)
        assert page.fields[field] == ASSIGNED[field]
    for field in ("fortune-origin", "fortune-nature", "fortune-level", "fortune-dice"):
        assert_refused_beside(noor, ASSIGNED | {field: "5"}, field, "valid choice")


@karma
def test_a_karma_character_throws_for_a_luck_die_and_story_luck_and_has_their_dice(cast, noor):
    cast.choose({"karma-starting_points": "1.5"})
    cast.dice.extend([20, 7])
    create(noor, KNACKS)
    page = noor.page()
    assert [(die["kind"], die["name"], die["sides"]) for die in noor.sheet["dice"]] == [
        ("trope", "con artist", 10),
        ("trademark", "marked cards", 4),
    ]
    assert page.by_id(f"story_luck-{noor.character}").text.startswith("7 ")
    assert page.by_id(f"tenths-{noor.character}").text.startswith("1.5 ")
    assert cast.other.page().entries[cast.cursor].dice == ["20 on a d20", "7 on a d8"]


@karma
def test_a_name_is_enough_for_karma_too(noor):
    create(noor, {"name": "Wren"})
    assert (noor.sheet["dice"], noor.sheet["hero_factor"], noor.sheet["tenths"]) == ([], 1, 0)


@karma
def test_a_bad_karma_die_gets_a_message_and_what_was_typed_is_kept(noor):
    for field, bad, message in [
        ("karma-trope", "x" * 81, "80"),
        ("karma-trademark", "\0", "not allowed"),
        ("karma-trope_sides", "20", "valid choice"),
    ]:
        assert_refused_beside(noor, KNACKS | {field: bad}, field, message)


@pytest.mark.parametrize("game", ["mixed"])
def test_one_form_makes_all_four_sheets_in_one_entry_or_none_of_them(cast, noor):
    typed = WORDS | placed(1, 2, 3, 4) | ASSIGNED | KNACKS | {"lucky6-trait0": "drifter"}
    mistakes = {"lucky6-trait0": "", "fortune-reason": ""}
    page = assert_refused_beside(noor, typed | mistakes, "fortune-reason", "Say what")
    assert page.problem_with("lucky6-trait0")
    cursor = cast.cursor
    create(noor, typed)
    assert (set(noor.row.sheets), cast.cursor) == (set(GAMES), cursor + 1)
