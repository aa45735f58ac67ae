"""Who learns of a Horror test, and of the Sanity, the episode and the question that it brings."""

import re

import pytest

from tests.support.cast import rehearsal, scrubbed
from tests.support.visibility import EVERYBODY, WHO_SEES

QUESTION = "What is under the tarpaulin?"
NERVE = {"attribute": "nerve", "question": QUESTION}
LOSS = ("loses 1 Sanity", "has an episode", "is owed a true answer")


@pytest.fixture
def game():
    return "horror"


def all_that_reaches(person, cursor):
    return {source: scrubbed(html) for source, html in person.everything(cursor).items()}


@pytest.mark.parametrize(("visibility", "roller"), WHO_SEES)
def test_a_failed_nerve_test_reaches_only_those_who_may_see_it(cast, visibility, roller):
    dice, thrown = WHO_SEES[visibility, roller]
    lands = visibility in ("everyone", "gm")
    faces = (1, 4) if lands else (1,)
    roll = getattr(cast, roller).roll(*faces, visibility=visibility, **NERVE)
    for name in EVERYBODY:
        for source, html in getattr(cast, name).everything(roll - 1).items():
            where = f"{name}'s {source}"
            assert (QUESTION in html) == (name in dice | thrown), where
            assert (f'id="entry-{roll}"' in html) == (name in dice | thrown), where
            assert name in dice or not re.search("outcome (good|bad)|data-gist|, kept", html), where
            assert all((line in html) == (lands and name in dice) for line in LOSS), where
    assert cast.left("sanity") == ("3 of 4" if lands else "4 of 4")


@pytest.mark.parametrize("rerolls", [0, 1], ids=["landing at once", "held to the scene's end"])
def test_another_player_cannot_tell_a_secret_failure_from_a_secret_success(cast, rerolls):
    if rerolls:
        cast.give("rerolls", rerolls)

    def evening(face):
        with rehearsal():
            cast.dice.extend([face, 4])
            roll = cast.player.do("horror.test", visibility="gm", **NERVE)
            received = [all_that_reaches(cast.other, roll - 1)]
            for step in (cast.end, lambda: cast.gm.undo(cast.cursor)):
                cursor = cast.cursor
                step()
                received.append(all_that_reaches(cast.other, cursor))
            cast.dice.clear()
            return received

    for passed, failed in zip(evening(6), evening(1), strict=True):
        assert passed == failed


def test_a_held_loss_lands_in_a_public_scenes_end_but_only_its_witnesses_read_of_it(cast):
    cast.give("rerolls", 1)
    cast.player.roll(1, visibility="gm", **NERVE)
    assert cast.left("sanity") == "4 of 4"
    end = cast.end("scene")
    assert cast.left("sanity") == "3 of 4"
    for name in EVERYBODY:
        text = getattr(cast, name).page().entries[end].text
        assert all((line in text) == (name != "other") for line in LOSS), name


def test_a_secret_question_and_its_answer_stay_between_the_player_and_the_gm(cast):
    roll = cast.player.roll(1, 4, visibility="gm", **NERVE)
    cast.player.do("horror.ask-question", question=roll, words="Is it breathing?")
    cast.gm.do("horror.answer-question", question=roll, answer="Yes")
    cast.gm.do("horror.come-round", episode=roll)
    cast.gm.do("horror.lift-episode", episode=roll)
    assert "Is it breathing?" in cast.player.page().text
    for html in cast.other.everything().values():
        assert "breathing" not in html
        assert "Rigid" not in html


def test_the_party_view_shows_who_a_character_is_but_not_their_notes(cast):
    cast.player.reword(cast.player.field("notes"), "Forty-two")
    glance = cast.other.page().by_id(f"glance-{cast.player.character}").text
    assert all(words in glance for words in ("Ines", "customs officer", "Brains 4"))
    assert not any("Forty-two" in html for html in cast.other.everything().values())


def blind_test(cast, face, asked):
    if not asked:
        return cast.player.roll(face, visibility="blind", **NERVE)
    cast.ask(cast.player, cast.other, visibility="blind", **NERVE)
    return cast.player.roll(face, request=cast.player.request, visibility="everyone")


def all_that_players_receive(cast, cursor, roll):
    received = []
    for person in (cast.player, cast.other):
        responses = [
            person.attempt("horror.reroll", roll=roll),
            person.attempt("horror.ask-question", question=roll, words="Is it?"),
            person.post("odds", "horror.test", character=cast.player.character, **NERVE),
            person.post("odds", "horror.test", character=cast.player.character),
        ]
        received += [(each.status_code, sorted(each.headers), each.text) for each in responses]
        received.append(all_that_reaches(person, cursor))
    return received


@pytest.mark.parametrize("asked", [True, False], ids=["asked for", "self-started"])
def test_players_receive_the_same_for_the_best_and_the_worst_blind_nerve_test(cast, asked):
    cast.give("rerolls", 1)

    def evening(face):
        with rehearsal():
            roll = blind_test(cast, face, asked)
            received = all_that_players_receive(cast, roll - 1, roll)
            cast.gm.do("horror.amend-modifier", roll=roll, kind="hobby", applies=True)
            received.append(cast.player.attempt("close-roll", roll=roll).status_code)
            cast.end("scene")
            cast.gm.do("discard-roll", roll=roll)
            received += all_that_players_receive(cast, roll, roll)
            return received, cast.player.sheet, scrubbed(cast.gm.get("log").text)

    (*best, gm_saw_best), (*worst, gm_saw_worst) = evening(6), evening(1)
    assert best == worst
    assert gm_saw_best != gm_saw_worst


@pytest.mark.parametrize("asked", [True, False], ids=["asked for", "self-started"])
def test_a_reveal_throws_the_episode_and_lands_the_loss_even_two_scenes_later(cast, asked):
    roll = blind_test(cast, 1, asked)
    cast.end("scene")
    cast.end("scene")
    assert cast.left("sanity") == "4 of 4"
    cast.dice.extend([6, 3])
    reveal = cast.gm.do("reveal-roll", roll=roll)
    assert not cast.dice
    assert cast.left("sanity") == "3 of 4"
    entries = cast.other.page().entries
    assert all(words in entries[reveal].text for words in (*LOSS, "3 minutes"))
    assert entries[roll].dice
    assert cast.gm.attempt("reveal-roll", roll=roll).status_code == 409


def test_closing_a_blind_roll_that_the_gm_made_is_like_closing_none(cast):
    roll = cast.gm.roll(1, visibility="blind", **NERVE)
    real, imagined = (cast.player.attempt("close-roll", roll=each) for each in (roll, 999))
    assert (real.status_code, real.text) == (imagined.status_code, imagined.text)
