"""The page of one roll: its dice, factors and odds, what it caused and what became of it."""

import json

import pytest

from tests.support.desk import done, name_scene
from tests.support.markup import read
from tests.support.reviewing import HTMX, figures, free_roll, opened


def odds_on(page):
    return {name.removesuffix(" ← thrown"): exactly for name, _, exactly in figures(page)}


def thrown_on(page):
    return [name.removesuffix(" ← thrown") for name, *_ in figures(page) if "thrown" in name]


def missing_from(page, *phrases):
    return [each for each in phrases if each not in page.text]


def course_on(page):
    """The steps under its last heading."""
    return [step.text for step in page.all("ol")[-1].all("li")]


def test_a_lucky_six_roll_has_who_why_where_its_dice_and_its_odds(cast):
    done(cast.gm.post("start-session"))
    name_scene(cast, "The car deck")
    roll = cast.player.roll(2, 5, advantage=cast.player.trait, question="Is <b>it</b> shut?")
    page = opened(cast.other, "roll", roll)
    assert page.all("h1")[0].text == "Is <b>it</b> shut?"
    where = ("Session 1", "Scene 1: The car deck")
    assert not missing_from(page, *where, "Ines", "Pat", "customs officer", "75% to succeed")
    assert page.dice == ["2, dropped", "5, kept", "2", "5"]
    assert list(odds_on(page).values()) == ["1/36", "1/12", "5/36", "7/36", "1/4", "11/36"]
    assert thrown_on(page) == ["Yes"]


def test_later_changes_are_told_in_order_and_leave_the_odds_as_they_were(cast):
    cast.give_luck(1)
    roll = cast.player.roll(3)
    cast.player.do("lucky6.spend-luck", roll=roll)
    cast.dice.append(1)
    cast.gm.undo(cast.gm.do("lucky6.amend", roll=roll, words="the fog", role="disadvantage"))
    page = opened(cast.other, "roll", roll)
    first, spend, amendment, undo = course_on(page)
    assert "Ines rolls: No, but" in first
    assert all(words in spend for words in ("luck", "Yes, but", "Pat"))
    assert all(words in amendment for words in ("the fog", "undone", "greta"))
    assert "greta" in undo
    assert (set(odds_on(page).values()), thrown_on(page)) == ({"1/6"}, ["No, but"])
    assert page.dice == ["4, kept", "3", "1"]


@pytest.mark.parametrize("game", ["horror"])
def test_a_failed_nerve_test_has_its_loss_and_the_episodes_die(cast):
    page = opened(cast.other, "roll", cast.player.roll(1, 4, attribute="nerve"))
    assert odds_on(page) == {"Failure": "1/2", "Partial": "1/6", "Success": "1/3", "Critical": "0"}
    assert not missing_from(page, "Nerve test", "Nerve 3", "Ines loses 1 Sanity", "Rigid")
    assert page.dice[:3] == ["1, kept", "1", "4"]


@pytest.mark.parametrize("game", ["horror"])
@pytest.mark.parametrize("closer", ["the scene's end", "her next roll"])
def test_a_loss_that_lands_in_another_entry_is_told_with_the_roll_that_caused_it(cast, closer):
    cast.give("rerolls", 1)
    roll = cast.player.roll(1, attribute="nerve")
    assert "loses 1 Sanity" not in opened(cast.other, "roll", roll).text
    if closer == "the scene's end":
        cast.end()
    else:
        following = cast.player.do("horror.test", attribute="brains")
        assert "Sanity" not in opened(cast.other, "roll", following).text
    page = opened(cast.other, "roll", roll)
    assert page.text.count("Ines loses 1 Sanity") == 1
    assert "3" in page.dice
    assert "ends" not in " ".join(course_on(page))


@pytest.mark.parametrize("game", ["horror"])
def test_an_initiative_roll_has_odds_among_which_is_the_one_thrown(cast):
    cast.fight(6)
    page = opened(cast.other, "roll", cast.campaign.rolls.get().number)
    assert odds_on(page) == {f"Initiative {total}": "1/6" for total in range(2, 8)}
    assert thrown_on(page) == ["Initiative 7"]


@pytest.mark.parametrize("game", ["fortune"])
def test_a_roll_of_fortune_has_the_odds_of_its_level_before_a_triple_moved_it(cast):
    cast.assign(rolled=True)
    page = opened(cast.other, "roll", cast.player.roll(10, 10, 10, modifier=-1, difficulty=9))
    assert odds_on(page) == {"Failure": "243/250", "Success": "7/250"}
    assert not missing_from(page, "difficulty 9", "modifier −1", "goes from level 0 to +2")
    assert page.dice.count("10 on a d10") == 3


@pytest.mark.parametrize("game", ["karma"])
def test_a_pool_has_its_eliminated_dice_its_discord_die_and_its_reward(cast):
    page = opened(
        cast.other, "roll", cast.player.roll(5, 6, 7, 8, 5, bonus=[6, 8, 8], discord=True)
    )
    assert page.dice[0] == "5, eliminated"
    assert not missing_from(
        page, "target 5", "for the pool", "for the Discord Die", "gains 1 Karma"
    )
    assert thrown_on(page) == ["Success"]


def test_a_free_roll_has_its_place_among_all_totals(cast):
    page = opened(cast.other, "roll", free_roll(cast.gm, "2D6 - 12 # Fare", 4, 6))
    assert not missing_from(page, "Fare", "greta", "2d6")
    assert figures(page) == [
        ("Exactly −2", "8%"),
        ("That or more", "17%"),
        ("That or less", "92%"),
        ("On average, from -10 to 0", "-5"),
    ]


def test_a_free_roll_too_big_to_work_out_still_has_every_die(cast):
    page = opened(cast.other, "roll", free_roll(cast.player, "60d10000kh30"))
    assert "too many ways" in page.text
    assert len([die for die in page.dice if die.endswith(("kept", "dropped"))]) == 60


def test_real_dice_are_marked(cast):
    typed, thrown = cast.player.roll(faces="5"), cast.player.roll(5)
    marked = ["real dice" in opened(cast.other, "roll", roll).text for roll in (typed, thrown)]
    assert marked == [True, False]


@pytest.mark.parametrize("game", ["horror"])
def test_the_gm_reveals_a_blind_roll_from_its_page_and_everybody_reads_what_it_caused(cast):
    roll = cast.player.roll(1, attribute="nerve", visibility="blind")
    assert opened(cast.player, "roll", roll).by_id("reveal") is None
    assert cast.other.get("roll", roll).status_code == 404
    button = opened(cast.gm, "roll", roll).by_id("reveal")
    done(cast.gm.client.post(button["hx-post"], json.loads(button["hx-vals"])))
    page = opened(cast.other, "roll", roll)
    assert not missing_from(page, "Blind, revealed", "Failure", "Ines loses 1 Sanity")
    assert opened(cast.gm, "roll", roll).by_id("reveal") is None


def test_an_open_page_fetches_the_same_account_again(cast):
    roll = cast.player.roll(4)
    for person in (cast.gm, cast.player):
        account = opened(person, "roll", roll).by_id("detail")
        assert read(person.client.get(account["hx-get"], headers=HTMX)).text == account.text


def test_an_entry_that_is_no_roll_has_no_page(cast):
    for number in (cast.give_luck(1), 0, 999, 10**30):
        assert cast.gm.get("roll", number).status_code == 404, number
