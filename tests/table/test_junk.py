"""Whatever a request holds, it gets an answer and never a crash."""

from itertools import product

import pytest
from django.urls import reverse

from rules.registry import GAMES, moves_of
from tests.support.cast import entry_of, nothing_written, rehearsal
from tests.support.junk import JUNK, assert_answered
from tests.support.moves import MOVES, every_game, every_move

pytestmark = [pytest.mark.slow, pytest.mark.postgres]


def draw_if_new(cast, response, drawn):
    """What was accepted must also draw. Junk that comes to the same entry is drawn once."""
    if response.status_code == 204:
        entry = cast.entry(entry_of(response))
        if (effect := (entry.changes, entry.lines)) not in drawn:
            drawn.append(effect)
            cast.gm.follow(entry.number - 1)


@every_move
def test_junk_in_any_argument_of_a_move_is_answered(cast, move):
    arguments, drawn = MOVES[move][1](cast), []
    for name in moves_of(GAMES)[move].__struct_fields__:
        for junk in JUNK:
            with rehearsal():
                response = cast.gm.attempt(move, **arguments | {name: junk})
                assert_answered(response, (name, junk))
                draw_if_new(cast, response, drawn)


@every_game
def test_junk_in_any_argument_of_the_odds_is_answered(cast):
    with nothing_written():
        for name in cast.game.main_roll.__struct_fields__:
            for junk in JUNK:
                sent = {"character": cast.player.character, name: junk}
                assert_answered(cast.player.post("odds", cast.game.main_roll.key, **sent), sent)
        assert cast.gm.post("odds", "end-scene", scene=1).status_code == 404


@every_game
def test_junk_in_a_request_or_a_new_npc_is_answered(cast, game):
    good = {"characters": cast.player.character, "name": "Purser"}
    for_npcs, drawn = getattr(cast.game.create_npc, "__struct_fields__", ()), []
    for route, names in (
        (("ask", game), ("characters", *cast.game.main_roll.__struct_fields__)),
        (("add-npcs",), ("name", *for_npcs)),
    ):
        for name, junk in product(names, JUNK):
            with rehearsal():
                response = cast.gm.post(*route, **good | {name: junk})
                assert_answered(response, (route, name, junk))
                draw_if_new(cast, response, drawn)


@pytest.mark.parametrize("route", ["move", "odds"])
def test_a_pool_takes_twenty_advantages_and_no_more(cast, route):
    def send(count):
        picks = [f"typed:thing {number}" for number in range(count)]
        return cast.player.post(
            route, "lucky6.roll", character=cast.player.character, advantage=picks
        )

    assert send(20).status_code < 300
    assert "up to 20" in send(21).text
    assert send(2000).status_code == 400


def test_bad_words_in_a_move_are_refused_in_plain_text_with_the_reason(cast):
    with nothing_written():
        for move, arguments, reason in [
            ("lucky6.add-gear", {"name": "  "}, "This can't be empty."),
            ("lucky6.add-trait", {"name": "t" * 81}, "Keep this to 80 characters; it has 81."),
            ("lucky6.roll", {"question": "q" * 201}, "Keep this to 200 characters; it has 201."),
        ]:
            response = cast.player.attempt(move, **arguments)
            assert (response.status_code, response.text) == (422, reason)
            assert response["Content-Type"].startswith("text/plain")


@pytest.mark.parametrize("key", ["\0", "k" * 65, "line\nbreak"])
def test_a_key_that_no_page_would_send_is_refused(cast, key):
    gift = cast.give_luck(1)
    with nothing_written():
        assert cast.gm.attempt("lucky6.roll", key=key).status_code == 400
        assert cast.gm.post("undo", gift, key=key).status_code == 400
        assert cast.gm.post("start-session", key=key).status_code == 400
        joining = cast.stranger.client.post(cast.invitation, {"name": "Noor", "key": key})
        assert joining.status_code == 422


def test_junk_in_any_step_of_a_place_is_refused(cast):
    cast.harm("light")
    affliction = cast.player.sheet["afflictions"][0]["id"]
    good = cast.player.field("afflictions", affliction, "name").split(".")
    places = [
        *JUNK,
        "1.5",
        *(".".join(good[:length]) for length in range(1, len(good))),
        *(".".join([*good[:at], junk, *good[at + 1 :]]) for at in range(6) for junk in JUNK),
        ".".join([*good, "more"]),
        f"character.{'9' * 5000}..name",
        f"sheet.{cast.player.character}.lucky6.out.cause",
        "scene.2..title",
    ]
    with nothing_written():
        for place in places:
            assert cast.gm.reword(place, "words").status_code in (404, 422), place


def test_junk_as_text_or_base_is_answered(cast):
    for junk in JUNK:
        for field in ("name", "notes"):
            with rehearsal():
                place, now = cast.player.field(field), getattr(cast.player.row, field)
                assert cast.player.reword(place, "words", junk or "?").status_code == 409
                assert_answered(cast.player.reword(place, junk, now), junk)


def test_junk_in_a_query_string_is_answered(cast):
    with nothing_written():
        for junk in JUNK:
            assert cast.player.stream(junk).status_code == 400
            assert cast.player.stream(0, page=junk).status_code == 400
            assert cast.player.stream(0, character=junk).status_code in (400, 404)
            assert cast.player.get("log", before=junk).status_code == (400 if junk else 200)
            assert cast.player.get("table", seat=junk).status_code == 302
            history = cast.player.history("luck", "lucky6", before=junk)
            assert history.status_code == (422 if junk else 200)


@pytest.mark.parametrize("number", [0, 2**31, 2**63, 10**30])
def test_an_address_with_a_number_that_nothing_has_is_not_found(cast, number):
    with nothing_written():
        assert cast.gm.client.get(reverse("table", args=[number])).status_code == 404
        assert cast.stranger.client.get(reverse("table", args=[number])).status_code == 404
        assert cast.gm.get("sheet", number).status_code == 404
        assert cast.gm.get("finish-character", number).status_code == 404
        assert cast.gm.get("counter-history", number, "lucky6", "luck").status_code == 404
        assert cast.gm.post("undo", number).status_code == 404


def test_junk_as_a_moves_key_is_not_found(cast):
    for key in filter(None, JUNK):
        assert cast.gm.attempt(key).status_code == cast.gm.post("odds", key).status_code == 404


@every_game
def test_another_campaigns_character_and_roll_do_not_exist_here(cast, game):
    sam = cast.join("Sam", "Miner", campaign=cast.elsewhere.campaign)
    while (roll := sam.roll(4, visibility="blind")) <= cast.cursor:
        pass
    with nothing_written():
        responses = [
            cast.gm.get("sheet", sam.character),
            cast.gm.get("finish-character", sam.character),
            cast.gm.history("luck", game, of=sam),
            cast.gm.stream(0, page="sheet", character=sam.character),
            cast.gm.post("odds", cast.game.main_roll.key, character=sam.character),
            cast.gm.post("ask", game, characters=sam.character),
            cast.gm.reword(sam.field("notes"), "words"),
            cast.gm.post("undo", roll),
        ]
        if cast.game.start_combat:
            attack = {"attribute": "brawn", "target": sam.character}
            responses.append(cast.player.attempt(cast.game.main_roll.key, **attack))
        plausible = {"name": "x", "how": "dead", "severity": "light", "amount": 1}
        plausible |= {"kind": "hobby", "stakes": 1, "track": "wounds", "face": 1, "answer": "No"}
        plausible |= {"step": 1, "wounds": 1, "attribute": "brawn", "score": 1, "to": 2}
        plausible |= {"purse": "xp", "price": "retire"}
        plausible |= {
            "fortune": {"level": 1, "target": 1, "count": 1, "sides": 4},
            "karma": {"purse": "karma", "price": 1, "pot": 1, "kind": "trope", "target": 4}
            | {"trope": "combat", "sides": 4},
        }.get(game, {})
        plausible |= {"field": "any", "saved": "any", "notation": "d6"}
        plausible |= {"ware": "success", "words": "x", "characters": sam.character}
        unlike = {f"karma.{verb}-trait": {"kind": "hook"} for verb in ("add", "remove")}
        for move, kind in moves_of([game]).items():
            if {"character", "characters", "roll"} & set(kind.__struct_fields__):
                sent = plausible | unlike.get(move, {})
                responses.append(cast.gm.attempt(move, character=sam.character, roll=roll, **sent))
    assert {response.status_code for response in responses} == {404}
    assert not any("Miner" in response.text for response in responses)


def test_a_factor_must_be_on_the_rollers_own_sheet(cast):
    with nothing_written():
        assert cast.player.attempt("lucky6.roll", advantage=cast.other.trait).status_code == 404
