"""Real dice as a page sends them: asked for, typed in, and marked in the log."""

import json

import pytest

from tests.support.cast import KEY, entry_of, nothing_written
from tests.support.creation import create
from tests.support.desk import refused
from tests.support.markup import read

MARK = "real dice"
TWO_DICE = {"advantage": "typed:a torch"}
mixed = pytest.mark.parametrize("game", ["mixed"])


def needed(send, /, *args, **fields):
    """What the reply asks the page for, having written nothing."""
    with nothing_written():
        response = send(*args, **fields)
    assert response.status_code == 422, response.text
    asked = json.loads(response["Dice-Needed"])
    assert response.text.startswith(asked["request"])
    return asked


def marked(person):
    """The numbers of the entries that this person's log marks as thrown with real dice."""
    return {number for number, each in read(person.get("log")).entries.items() if MARK in each.text}


def falls_of(cast, roll):
    return [(fall.faces, fall.typed) for fall in cast.entry(roll).roll.falls]


@mixed
def test_every_games_roll_is_asked_for_typed_in_and_marked_for_everybody(cast):
    real = set()
    for move, faces, sides in [
        ("lucky6.roll", "6", [6]),
        ("horror.test", "6", [6]),
        ("fortune.roll", "0 0 9", [10, 10, 10]),
        ("karma.roll", "6", [6]),
    ]:
        assert needed(cast.player.attempt, move, faces="")["sides"] == sides
        real.add(roll := cast.player.do(move, faces=faces))
        assert (cast.entry(roll).roll.typed, cast.entry(roll).roll.success) == (True, True)
        assert not cast.entry(cast.player.do(move)).roll.typed
    assert marked(cast.gm) == marked(cast.player) == marked(cast.other) == real


def test_luck_is_spent_on_real_dice_as_on_any_and_the_roll_stays_marked(cast):
    cast.give_luck(1)
    roll = cast.player.do("lucky6.roll", faces="2 3", **TWO_DICE)
    cast.player.do("lucky6.spend-luck", roll=roll, faces="")
    row = cast.entry(roll).roll
    assert (row.first_outcome, row.outcome, cast.player.luck) == ("No, but", "Yes, but", 0)
    assert (marked(cast.other), falls_of(cast, roll)) == ({roll}, [((2, 3), True)])


@pytest.mark.parametrize("game", ["horror"])
def test_a_page_sends_one_key_until_every_die_is_typed_and_one_roll_is_made(cast):
    fright = {"attribute": "nerve", "key": KEY}
    cast.player.reword(cast.player.field("name"), "Inès “Fog”", "Ines")
    assert needed(cast.player.attempt, "horror.test", faces="1", **fright) == {
        "request": "Throw d6 for Inès “Fog”'s episode",
        "sides": [6],
        "taken": [1],
        "given": 0,
    }
    assert needed(cast.player.attempt, "horror.test", faces="1 5", **fright)["taken"] == [1, 5]
    roll = cast.player.do("horror.test", faces=["1 5", "2"], **fright)
    with nothing_written():
        assert cast.player.attempt("horror.test", faces="1 5 2", **fright).status_code == 204
    assert falls_of(cast, roll) == [((1,), True), ((5,), True), ((2,), True)]
    assert cast.left("sanity") == "3 of 4"


@pytest.mark.parametrize("game", ["horror"])
def test_a_real_episode_die_is_kept_with_the_roll_that_the_next_one_closed(cast):
    cast.give("rerolls", 1)
    held = cast.player.roll(1, attribute="nerve")
    roll = cast.player.do("horror.test", faces="2 6")
    assert falls_of(cast, held) == [((1,), False), ((2,), True)]
    assert falls_of(cast, roll) == [((6,), True)]


@pytest.mark.parametrize("game", ["horror"])
def test_a_public_entry_is_not_marked_for_the_real_episode_die_of_a_secret_roll(cast):
    cast.give("rerolls", 1)
    secret = cast.player.roll(1, attribute="nerve", visibility="gm")
    cast.gm.do("end-scene", scene=1, faces="2")
    assert falls_of(cast, secret)[-1] == ((2,), True)
    assert marked(cast.other) == set()


@pytest.mark.parametrize("game", ["karma"])
def test_a_real_die_outside_any_roll_marks_its_line(cast):
    entry = cast.player.do("karma.buy-karma", faces="5")
    assert (cast.player.sheet["karma"], marked(cast.other)) == (5, {entry})


def test_too_few_faces_are_asked_for_again_and_wrong_ones_are_refused(cast):
    asked = needed(cast.player.attempt, "lucky6.roll", faces="4", **TWO_DICE)
    assert (asked["sides"], asked["taken"], asked["given"]) == ([6, 6], [], 1)
    for faces, reason in [
        ("4 7", "A d6 can't show 7."),
        ("4 x", "A d6 can't show “x”."),
        ("4 5 6", "That takes 2 dice, and you typed 3."),
    ]:
        with nothing_written():
            response = cast.player.attempt("lucky6.roll", faces=faces, **TWO_DICE)
        assert (response.status_code, response.text) == (422, reason)
        assert "Dice-Needed" not in response


def test_free_rolls_take_real_dice_from_the_box_and_from_the_tray(cast):
    assert needed(cast.player.post, "say", text="/r d% + dF", faces="")["sides"] == [100]
    said = entry_of(cast.player.post("say", text="/r d% + dF", faces="00 -"))
    thrown = entry_of(cast.gm.post("free-roll", notation="2d10", faces="0 1"))
    entry_of(cast.player.post("say", text="Just talk", faces=""))
    assert [cast.entry(roll).roll.result for roll in (said, thrown)] == [99, 11]
    assert marked(cast.other) == {said, thrown}


def test_a_blind_roll_is_thrown_by_the_app_even_for_a_page_that_uses_real_dice(cast):
    status, reason = refused(cast.player.attempt, "lucky6.roll", visibility="blind", faces="6")
    assert (status, reason) == (422, "A blind roll takes no real dice. The app throws it.")
    roll = cast.player.roll(2, visibility="blind", faces="")
    assert (falls_of(cast, roll), marked(cast.gm)) == ([((2,), False)], set())


def test_the_gm_forbids_real_dice_and_allows_them_again(cast):
    cast.choose({"app_dice_only": True})
    forbidden = (403, "At this table, the app throws every die.")
    assert refused(cast.player.attempt, "lucky6.roll", faces="6") == forbidden
    assert refused(cast.gm.post, "say", text="/r d6", faces="6") == forbidden
    cast.player.roll(2, faces="")  # from a page that has not heard yet
    assert cast.player.page().by_id("real-on-sheet") is None
    cast.choose({"app_dice_only": False})
    assert cast.player.page().by_id("real-on-sheet") is not None
    assert {cast.player.do("lucky6.roll", faces="6")} == marked(cast.gm)


WREN = {"name": "Wren", "fortune-origin": "rolled"}


def luck_of(person):
    sheets = person.row.sheets
    return sheets["fortune"]["hundred"], sheets["karma"]["luck_die"], sheets["karma"]["story_luck"]


@pytest.mark.parametrize("game", ["fortune"])
def test_a_new_character_takes_the_d100_the_d20_and_the_luck_die_in_the_games_order(cast):
    cast.switch_to("fortune", "karma")
    noor = cast.join("Noor")
    for faces, reason in [
        ("00 20", "Throw d8 for Wren's Story Luck"),
        ("00 1 5", "A d4 can't show 5."),
        ("00 20 8 1", "That takes 3 dice, and you typed 4."),
    ]:
        with nothing_written():
            page = read(create(noor, WREN | {"faces": faces}))
        assert reason in page.text
        assert (page.form.fields["name"], page.form.fields["faces"]) == ("Wren", faces)
    create(noor, WREN | {"faces": "00 20 8"})
    assert (luck_of(noor), marked(cast.other)) == ((100, 8, 8), {cast.cursor})


@pytest.mark.parametrize("game", ["fortune"])
def test_a_game_that_is_switched_on_later_takes_real_dice_or_else_the_apps(cast):
    cast.switch_to("fortune", "karma")
    for person, faces in ((cast.other, ""), (cast.player, "1 4")):
        person.submit(person.url("finish-character", person.character), {"faces": faces})
    assert [luck_of(person)[1:] for person in (cast.other, cast.player)] == [(6, 3), (4, 4)]
    assert marked(cast.gm) == {cast.cursor}


@pytest.mark.parametrize("game", ["karma"])
def test_creation_neither_offers_nor_takes_real_dice_where_they_are_forbidden(cast):
    cast.choose({"app_dice_only": True})
    noor = cast.join("Noor")
    assert "faces" not in noor.page().form.fields
    with nothing_written():
        assert "the app throws every die" in create(noor, {"name": "Wren", "faces": "20 8"}).text
