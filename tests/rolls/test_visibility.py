"""Who learns what of a roll, and of all that follows it, by every way there is of asking."""

import re
from functools import partial

import pytest

from table.live.updates import UpdateRequest, updates_for
from tests.support.cast import rehearsal, scrubbed
from tests.support.markup import read
from tests.support.visibility import EVERYBODY, QUESTION, WHO_SEES

FACTOR = "a guttering candle"


def throw(cast, visibility, roller):
    """A 2 is kept and a 1 dropped."""
    return getattr(cast, roller).roll(
        1, 2, advantage=f"typed:{FACTOR}", question=QUESTION, visibility=visibility
    )


def amend(cast, roll):
    return cast.gm.do("lucky6.amend", roll=roll, words="the fog", role="disadvantage")


def assert_known(cast, cursor, roll, *, dice, thrown, follow_ups):
    """Who gets the dice, who only the throw, and who each entry that followed. Nobody else."""
    for name in sorted(EVERYBODY):
        expected = {number for number, readers in follow_ups.items() if name in readers}
        expected |= {roll} if name in dice | thrown else set()
        for source, html in getattr(cast, name).everything(cursor).items():
            where = f"{name}'s {source}"
            shown = {int(number) for number in re.findall(r'<article id="entry-(\d+)"', html)}
            assert {number for number in shown if number >= roll} == expected, where
            assert (QUESTION in html) == (name in dice | thrown), where
            assert (FACTOR in html) == (name in dice), where
            assert (', kept"' in html) == (name in dice), where
            assert name in dice or not re.search("outcome (good|bad)|data-gist|dropped", html), (
                where
            )


@pytest.mark.parametrize(("visibility", "roller"), WHO_SEES)
def test_a_roll_and_what_follows_it_reach_only_those_who_may_see_it(cast, visibility, roller):
    dice, thrown = WHO_SEES[visibility, roller]
    cast.give_luck(1)
    roll = throw(cast, visibility, roller)
    follow_ups = {}
    check = partial(
        assert_known, cast, roll - 1, roll, dice=dice, thrown=thrown, follow_ups=follow_ups
    )
    check()
    if visibility == "self":
        return
    if visibility == "blind":
        follow_ups[amend(cast, roll)] = dice
        follow_ups[discard := cast.gm.do("discard-roll", roll=roll)] = dice | thrown
        follow_ups[cast.gm.undo(discard)] = dice | thrown
    else:
        follow_ups[cast.gm.do("lucky6.complicate", roll=roll)] = dice
        follow_ups[getattr(cast, roller).do("lucky6.spend-luck", roll=roll)] = dice
        follow_ups[amendment := amend(cast, roll)] = dice
        follow_ups[cast.gm.undo(amendment)] = dice
    follow_ups[cast.gm.undo(roll)] = dice | thrown
    check()


@pytest.mark.parametrize("roller", ["player", "gm"])
@pytest.mark.parametrize("visibility", ["gm", "blind"])
def test_a_reveal_brings_the_roll_and_all_that_followed_it_to_everyone(cast, visibility, roller):
    roll = throw(cast, visibility, roller)
    amendment = amend(cast, roll)
    reveal = cast.gm.do("reveal-roll", roll=roll)
    follow_ups = {amendment: EVERYBODY, reveal: EVERYBODY}
    assert_known(cast, amendment, roll, dice=EVERYBODY, thrown=set(), follow_ups=follow_ups)


def test_a_reveal_brings_out_no_other_secret(cast):
    kept_secret = throw(cast, "gm", "player")
    revealed = cast.player.roll(6, visibility="gm")
    cast.gm.do("reveal-roll", roll=revealed)
    for html in cast.other.everything().values():
        assert QUESTION not in html
        assert kept_secret not in read(html).entries


@pytest.mark.parametrize("closer", ["a public roll", "the scene's end"])
def test_a_public_entry_that_closes_secret_rolls_does_not_bring_them_out(cast, closer):
    throw(cast, "gm", "player")
    cursor = throw(cast, "self", "player")
    number = cast.player.roll(6) if closer == "a public roll" else cast.end("scene")
    assert [entry.id for entry in cast.other.follow(cursor).entries] == [f"entry-{number}"]
    assert f"entry-{cursor}" not in [entry.id for entry in cast.gm.follow(cursor).entries]


def test_a_hidden_entry_does_not_redraw_the_public_roll_that_it_closed(cast):
    public = cast.player.roll(6)
    throw(cast, "gm", "player")
    assert cast.other.follow(public).entries == []


def test_screens_that_are_drawn_together_each_get_what_they_would_alone(cast):
    cursor = cast.cursor
    cast.player.reword(cast.player.field("notes"), "Forty-two")
    for visibility, roller in WHO_SEES:
        throw(cast, visibility, roller)
    people = (cast.gm, cast.player, cast.other)
    asks = [UpdateRequest(person.screen, cursor, person.seat.token) for person in people]
    together = updates_for(cast.campaign.pk, asks, present=())
    assert [together[ask] for ask in asks] == [person.follow(cursor) for person in people]


def test_a_practice_roll_changes_nothing_and_nothing_can_follow_it(cast):
    cast.give_luck(1)
    real = cast.player.roll(3)
    before = cast.gm.everything(real)
    practice = cast.player.roll(1, 1, disadvantage=cast.player.trait, visibility="self")
    after = cast.gm.everything(real)
    assert cast.player.luck == 1
    assert [after[source] for source in ("stream", "log")] == [before["stream"], before["log"]]
    assert cast.player.attempt("lucky6.spend-luck", roll=practice).status_code == 409
    assert cast.player.do("lucky6.spend-luck", roll=real)


def test_asking_about_a_hidden_roll_is_like_asking_about_none(cast):
    def answers(roll):
        responses = [
            cast.other.attempt("lucky6.spend-luck", roll=roll),
            cast.player.attempt("lucky6.spend-luck", roll=roll),
        ]
        return [(each.status_code, each.text) for each in responses]

    for visibility in ("gm", "blind", "self"):
        assert answers(throw(cast, visibility, "gm")) == answers(999)


def test_the_gm_cannot_reach_a_players_practice_roll(cast):
    practice = throw(cast, "self", "player")
    for move in ("reveal-roll", "close-roll", "lucky6.complicate", "lucky6.amend"):
        assert cast.gm.attempt(move, roll=practice, words="fog").status_code == 404
    assert cast.gm.post("undo", practice).status_code == 404


def all_that_players_receive(cast, cursor, roll):
    received = []
    for person in (cast.player, cast.other):
        responses = [
            person.attempt("lucky6.spend-luck", roll=roll),
            person.attempt("lucky6.spend-luck", roll=roll, spent=1),
            person.attempt("lucky6.complicate", roll=roll),
            person.reword(f"roll.{roll}..question", "Another"),
            person.post("odds", "lucky6.roll", character=cast.player.character),
            person.home(),
            person.get("log"),
            person.stream(cursor),
        ]
        received += [(each.status_code, sorted(each.headers), each.text) for each in responses]
        live = person.follow(cursor)
        received += [(each.id, live.cursor, each.html) for each in (*live.regions, *live.entries)]
    return [(*about, scrubbed(text)) for *about, text in received]


def test_players_receive_the_same_bytes_for_the_best_and_the_worst_blind_roll(cast):
    cast.give_luck(2)

    def evening(face):
        blind = {"disadvantage": cast.player.trait, "question": QUESTION, "visibility": "blind"}
        with rehearsal():
            by_gm = cast.gm.roll(face, face, **blind)
            roll = cast.player.roll(face, face, **blind)
            received = all_that_players_receive(cast, by_gm - 1, roll)
            cast.dice.append(face)
            amend(cast, roll)
            cast.gm.attempt("lucky6.complicate", roll=roll)
            received += all_that_players_receive(cast, roll, roll)
            cursor = cast.cursor
            cast.end("scene")
            cast.gm.undo(cast.gm.do("discard-roll", roll=roll))
            cast.gm.undo(roll)
            cast.gm.do("discard-roll", roll=by_gm)
            received += all_that_players_receive(cast, cursor, roll)
            return received, cast.player.sheet, scrubbed(cast.gm.get("log").text)

    (*best, gm_saw_best), (*worst, gm_saw_worst) = evening(6), evening(1)
    assert best == worst
    assert gm_saw_best != gm_saw_worst


def test_a_blind_rolls_dropped_one_is_offered_only_once_it_is_revealed(cast):
    roll = throw(cast, "blind", "player")
    assert "dropped a 1" not in cast.gm.page().by_id("waiting").text
    cast.end("scene")
    cast.end("scene")
    assert "Ines rolled blind: No." in cast.gm.page().by_id("waiting").text
    cast.gm.do("reveal-roll", roll=roll)
    assert "Ines dropped a 1" in cast.gm.page().by_id("waiting").text


def test_a_discarded_blind_roll_can_never_be_revealed(cast):
    roll = throw(cast, "blind", "player")
    cast.gm.do("discard-roll", roll=roll)
    assert cast.gm.attempt("reveal-roll", roll=roll).status_code == 409
    assert cast.player.page().entries[roll].dice == []
