"""Rolls that the GM asks for."""

from functools import partial

import pytest

from tests.support.cast import KEY, at_once, nothing_written
from tests.support.markup import read
from tests.support.moves import every_game


def answer(person, request, **more):
    return person.attempt(person.cast.game.main_roll.key, request=request, **more)


def still_out(cast):
    names = cast.gm.page().by_id("still-out")
    return [name.text for name in names.all("b")] if names else []


@every_game
def test_each_player_is_prompted_and_answers_once_while_the_gm_sees_who_is_still_out(cast):
    asked = cast.ask(cast.player, cast.other, question="Who hears the bell?")
    assert still_out(cast) == ["Ines", "Teodor"]
    live = {region.id: region.html for region in cast.player.follow(asked - 1).regions}
    assert "Who hears the bell?" in live["prompt"]
    request = cast.player.request
    roll = cast.player.roll(4, request=request, question="Something else")
    assert "Who hears the bell?" in cast.other.page().entries[roll].text
    assert (still_out(cast), cast.player.request) == (["Teodor"], None)
    with nothing_written():
        again = answer(cast.player, request)
    assert (again.status_code, again.text) == (409, "That request has been answered or withdrawn.")


@pytest.mark.parametrize("game", ["lucky6", "horror"])
@pytest.mark.django_db(transaction=True)
def test_a_request_answered_by_two_tabs_and_the_gm_at_once_makes_one_roll(cast):
    cast.ask(cast.player)
    people = (cast.player, cast.player.second_tab(), cast.gm)
    responses = at_once(*(partial(answer, person, cast.player.request) for person in people))
    assert sorted(each.status_code for each in responses) == [204, 409, 409]
    assert cast.campaign.rolls.count() == 1


def test_a_double_tap_asks_once(cast):
    assert cast.ask(cast.player, key=KEY) == cast.ask(cast.player, key=KEY)
    assert still_out(cast) == ["Ines"]


@every_game
def test_a_cancelled_request_cannot_be_answered_until_the_cancelling_is_undone(cast):
    cast.ask(cast.player, cast.other)
    request = cast.player.request
    cancelling = cast.gm.do("cancel-request", request=request)
    assert still_out(cast) == ["Teodor"]
    assert answer(cast.player, request).status_code == 409
    assert cast.gm.attempt("cancel-request", request=request).status_code == 409
    cast.gm.undo(cancelling)
    assert answer(cast.player, request).status_code == 204


@every_game
def test_the_gm_can_roll_for_a_player_and_undoing_that_brings_the_request_back(cast):
    cast.ask(cast.player)
    request = cast.player.request
    roll = cast.gm.roll(4, request=request)
    assert cast.player.request is None
    cast.gm.undo(roll)
    assert cast.player.request == request


@every_game
def test_nobody_answers_a_request_that_was_put_to_another(cast):
    cast.ask(cast.player)
    request = cast.player.request
    assert cast.other.request is None
    with nothing_written():
        assert answer(cast.other, request).status_code == 409
        assert answer(cast.other, request, character=cast.player.character).status_code == 403


@every_game
@pytest.mark.parametrize("wish", ["everyone", "self"])
def test_an_answer_cannot_change_the_visibility(cast, wish):
    cast.ask(cast.player, visibility="blind")
    roll = cast.player.roll(4, request=cast.player.request, visibility=wish)
    assert cast.gm.page().entries[roll].dice
    assert not cast.player.page().entries[roll].dice
    assert roll not in cast.other.page().entries


@pytest.mark.parametrize("game", ["horror"])
def test_an_answer_adds_factors_to_those_asked_for_and_the_odds_count_both(cast):
    cast.ask(cast.player, attribute="nerve", modifier="terror")
    assert "33%" not in cast.player.page().text  # 3 − 2 passes only on a 6
    assert "17%" in cast.player.page().text
    sent = {"request": cast.player.request, "modifier": "hobby", "attribute": "brains"}
    odds = cast.player.post("odds", "horror.test", character=cast.player.character, **sent)
    assert "33%" in read(odds).text
    roll = cast.player.roll(5, **sent)
    card = cast.player.page().entries[roll].text
    assert all(words in card for words in ("Nerve 3", "bilge water", "chess", "Partial"))


@every_game
def test_a_request_that_cannot_be_made_asks_nobody(cast, game):
    npc, ines = cast.npc(), cast.player.character
    cast.gm.do("retire", character=cast.other.character, how="dead")
    with nothing_written():
        for sent, reason in [
            ({}, "Choose who"),
            ({"characters": [ines], "visibility": "self"}, "practice"),
            ({"characters": [ines, npc]}, "NPCs never roll"),
            ({"characters": [ines, cast.other.character]}, "Teodor is"),
        ]:
            assert reason in cast.gm.post("ask", game, **sent).text


@every_game
def test_requests_lapse_with_the_scene_and_return_if_its_end_is_undone(cast):
    cast.ask(cast.player)
    end = cast.end("scene")
    assert still_out(cast) == []
    cast.gm.undo(end)
    assert still_out(cast) == ["Ines"]
