"""The odds that the rollers of Fortune and Karma show."""

from fractions import Fraction

import pytest

from tests.support.cast import nothing_written
from tests.support.markup import read


@pytest.fixture
def game():
    return "mixed"


def ask_odds(person, game, **throw):
    with nothing_written():
        return person.post("odds", f"{game}.roll", character=person.character, **throw)


def chance_in(element):
    return Fraction(element.by_class("chance")[0]["title"].removeprefix("Exactly "))


def chance(person, game, **throw):
    return chance_in(read(ask_odds(person, game, **throw)))


def test_fortunes_odds_follow_the_level_the_modifier_and_the_difficulty(cast):
    assert chance(cast.player, "fortune") == Fraction(1, 2)
    assert chance(cast.player, "fortune", modifier="−1", difficulty=9) == Fraction(28, 1000)
    for level, expected in {2: Fraction(7, 8), -2: Fraction(1, 8), 4: 1, -4: 0}.items():
        cast.gm.do("fortune.set-level", level=level)
        assert chance(cast.player, "fortune") == expected


def test_fortunes_odds_take_in_an_aura_a_link_and_the_draw_of_wild_dice(cast):
    teodor = cast.other.character
    cast.assign("calamitous", character=teodor)
    assert chance(cast.player, "fortune") == Fraction(1, 8)
    cast.assign(level=2, character=teodor)
    cast.assign("connected")
    cast.player.do("fortune.link", other=teodor)
    assert chance(cast.player, "fortune") == Fraction(7, 8)
    cast.assign("wild", level=2)
    assert chance(cast.player, "fortune", difficulty=20) == (1 - Fraction(19, 20) ** 3) / 5


def test_karmas_odds_count_every_die_of_the_pool_and_the_discord_die(cast):
    ines = cast.player
    trope = ines.row.sheets["karma"]["dice"][0]["id"]
    cast.adjust("karma", 1)
    for pool, expected in [
        ({}, Fraction(1, 3)),
        ({"target": 4}, Fraction(1, 2)),
        ({"discord": "true"}, Fraction(1, 3) * Fraction(5, 6)),
        ({"dice": trope, "needed": 2}, Fraction(1, 3) * Fraction(1, 2)),
        ({"bonus": 10, "bought": 1}, 1 - Fraction(2, 3) ** 2 * Fraction(4, 10)),
    ]:
        assert chance(ines, "karma", **pool) == expected, pool


def test_the_odds_rename_the_button_of_their_own_roller(cast):
    for game, throw, words in (("fortune", {}, "3d10"), ("karma", {"bonus": [6, 6]}, "3d6")):
        renaming, summary = read(ask_odds(cast.player, game, **throw)).all("hx-partial")
        assert summary["hx-target"] == f"#next-{game}"
        assert (renaming["hx-target"], renaming.text) == (f"#thrown-{game}", words)


def test_a_roll_that_could_not_be_made_has_a_reason_in_place_of_odds(cast):
    for game, throw, reason in [
        ("fortune", {"difficulty": "hard"}, "Difficulty: Enter a whole number."),
        ("fortune", {"modifier": 100}, "Modifier: "),
        ("karma", {"bought": 1}, "That costs 1 Karma; Ines has none."),
        ("karma", {"bonus": [6] * 30}, "A pool holds 30 dice; this has 31."),
        ("karma", {"bonus": 7}, "A die in a pool is"),
    ]:
        response = ask_odds(cast.player, game, **throw)
        assert response.status_code in (409, 422)
        assert response.text.startswith(reason)


def test_each_roller_opens_on_the_odds_of_what_the_gm_has_asked_in_its_own_game(cast):
    cast.ask(cast.player, game="fortune", difficulty=10)
    cast.ask(cast.player, game="karma", target=6)
    page = cast.player.page()
    shown = [chance_in(page.by_id(f"roller-{key}")) for key in ("lucky6", "fortune", "karma")]
    assert shown == [Fraction(1, 2), Fraction(28, 1000), Fraction(1, 6)]
    fortunes, karmas = cast.player.request
    assert chance(cast.player, "karma", request=karmas, bonus=6, target=4) == Fraction(11, 36)
    assert ask_odds(cast.player, "karma", request=fortunes).status_code == 409
