"""Who gets what from every address and every move. A new one fails here until it is listed."""

from typing import NamedTuple

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from campaigns.models import Campaign
from rules.registry import GAMES, moves_of
from tests.cast import entry_of, nothing_written, rehearsal
from tests.table.moves import GM, MOVES, OWNER, every_game, every_move
from toughluck import accounts


def route_names(patterns):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from route_names(each.url_patterns)
        else:
            yield each.name or str(each.pattern)


class Visit(NamedTuple):
    """A request, and the status that a stranger, another campaign's GM and a player each get."""

    method: str
    statuses: tuple
    args: tuple = ()
    fields: dict | None = None


ANYBODY = (200, 200, 200)
GM_ONLY = (404, 404, 403)


def members(status):
    return (404, 404, status)


def visits(cast):
    here, own, others = cast.campaign.pk, cast.player.character, cast.other.character
    sign_in = {"username": "greta", "password": "a wrong guess"}
    new_account = {"username": "mallory", "password1": "x y z 1 2 3", "password2": "x y z 1 2 3"}

    def words(place):
        return {"place": place, "text": "Changed", "base": ""}

    def stream(page, character=""):
        return {"page": page, "character": character, "cursor": 0}

    return {
        "health": [Visit("get", ANYBODY)],
        "front": [Visit("get", ANYBODY)],
        "sign-in": [Visit("get", ANYBODY), Visit("post", ANYBODY, (), sign_in)],
        "sign-out": [Visit("post", (302, 302, 302))],
        "first-account": [
            Visit("get", (410, 410, 410), (accounts._token(),)),
            Visit("post", (410, 410, 410), (accounts._token(),), new_account),
            Visit("post", (404, 404, 404), ("a-guess",), new_account),
        ],
        "new-campaign": [Visit("get", (302, 200, 302)), Visit("post", (302, 422, 302))],
        "join": [
            Visit("get", (200, 200, 302), (cast.campaign.invitation,)),
            Visit("post", (404, 404, 404), ("a-guess",), {"name": "Mallory"}),
        ],
        "take-seat": [
            Visit("get", (404, 404, 404), ("a-guess",)),
            Visit("get", (404, 404, 404), (cast.gm.seat.token,)),
            Visit("get", (302, 302, 302), (cast.player.seat.token,)),
        ],
        "table": [Visit("get", members(302), (here,))],
        "new-character": [Visit(method, members(302), (here,)) for method in ("get", "post")],
        "sheet": [Visit("get", members(200), (here, own)), Visit("get", GM_ONLY, (here, others))],
        "finish-character": [
            *(Visit(method, members(302), (here, own)) for method in ("get", "post")),
            *(Visit(method, GM_ONLY, (here, others)) for method in ("get", "post")),
        ],
        "counter-history": [
            Visit("get", members(200), (here, own, "lucky6", "luck")),
            Visit("get", GM_ONLY, (here, others, "lucky6", "luck")),
            Visit("get", members(404), (here, own, "karma", "karma")),
        ],
        "campaign-settings": [Visit(method, GM_ONLY, (here,)) for method in ("get", "post")],
        "start-session": [Visit("post", GM_ONLY, (here,))],
        "end-session": [Visit("post", GM_ONLY, (here,))],
        "undo": [Visit("post", GM_ONLY, (here, cast.give_luck(1)))],
        "move": [
            Visit("post", members(204), (here, "lucky6.roll"), {"character": own}),
            Visit("post", members(404), (here, "no-such-move")),
        ],
        "odds": [
            Visit("post", members(200), (here, "lucky6.roll"), {"character": own}),
            Visit("post", GM_ONLY, (here, "lucky6.roll"), {"character": others}),
        ],
        "ask": [Visit("post", GM_ONLY, (here, "lucky6"), {"characters": own})],
        "add-npcs": [Visit("post", GM_ONLY, (here,), {"name": "cultist x4"})],
        "reword": [
            Visit("post", members(200), (here,), words(cast.player.field("notes"))),
            Visit("post", GM_ONLY, (here,), words(cast.other.field("notes"))),
            Visit("post", GM_ONLY, (here,), words("scene.1..title")),
        ],
        "log": [Visit("get", members(200), (here,))],
        "stream": [
            Visit("get", members(200), (here,), stream("sheet", own)),
            Visit("get", members(200), (here,), stream("lobby")),
            Visit("get", GM_ONLY, (here,), stream("sheet", others)),
            Visit("get", GM_ONLY, (here,), stream("dashboard")),
        ],
    }


ROUTES = list(route_names(get_resolver().url_patterns))


def pay(visit, client, route):
    return getattr(client, visit.method)(reverse(route, args=visit.args), visit.fields)


@pytest.mark.parametrize("route", ROUTES)
def test_every_route_answers_a_stranger_another_gm_and_a_player_as_listed(cast, route):
    known = visits(cast)
    assert route in known, "List this route, with what each visitor gets from it."
    assert ROUTES.count(route) == 1, "Two addresses share this name, so one would go unvisited."
    visitors = (cast.stranger, cast.rival, cast.player)
    for visit in known[route]:
        for visitor, status in zip(visitors, visit.statuses, strict=True):
            acts = visit.method == "post" and status < 300 and route in ("move", "reword")
            with rehearsal() if acts else nothing_written():
                response = pay(visit, visitor.client, route)
            assert response.status_code == status, (visit, visitors.index(visitor))
            if status == 404:
                assert "Night Ferry" not in response.text


def test_no_route_takes_a_post_without_the_csrf_token(cast):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(cast.gm.seat.user)
    known = visits(cast)
    with nothing_written():
        for route, (visit, *_) in known.items():
            response = pay(visit._replace(method="post"), browser, route)
            assert response.status_code == 403, route
            assert "That form has expired" in response.text


def test_a_route_for_actions_does_nothing_on_a_get(cast):
    known = visits(cast)
    with nothing_written():
        for route, listed in known.items():
            if all(visit.method == "post" for visit in listed):
                response = pay(listed[0]._replace(method="get"), cast.gm.client, route)
                assert response.status_code == 405, route


@every_move
def test_every_move_is_open_only_to_those_listed(cast, move):
    assert move in MOVES, "List this move, with who may make it."
    right, arrange = MOVES[move]
    arguments = {"character": cast.player.character, **arrange(cast)}

    def refused(*expected):
        with nothing_written():
            for visitor, status in expected:
                assert visitor.attempt(move, **arguments).status_code == status

    def allowed(visitor):
        with rehearsal():
            entry_of(visitor.attempt(move, **arguments))

    refused((cast.stranger, 404), (cast.rival, 404), (cast.other, 403))
    allowed(cast.gm)
    if right != OWNER:
        refused((cast.player, 403))
        Campaign.objects.update(house={"players_correct": True})
        refused((cast.other, 403))
    if right == GM:
        refused((cast.player, 403))
    else:
        allowed(cast.player)


def test_nothing_is_listed_that_no_longer_exists(cast):
    assert set(visits(cast)) <= set(ROUTES)
    assert set(MOVES) <= set(moves_of(GAMES))


@every_game
def test_a_move_that_has_a_route_of_its_own_cannot_be_sent_by_key(cast):
    with nothing_written():
        for inner in (
            *("undo", "reword", "create-character", "ask-for-roll", "add-npcs"),
            *("lucky6.create", "lucky6.create-npc", "horror.create", "horror.create-enemy"),
            *("change-setup", "end-session", "fortune.create", "karma.create"),
        ):
            assert cast.gm.attempt(inner).status_code == 404, inner


@every_game
def test_a_game_that_the_campaign_does_not_play_is_not_found(cast, game):
    with nothing_written():
        for other in GAMES.keys() - {game}:
            assert cast.gm.post("ask", other, characters=cast.player.character).status_code == 404
            for move in GAMES[other].moves:
                assert cast.gm.attempt(move.key).status_code == 404, move.key


def test_an_outsider_cannot_tell_a_campaign_from_none(cast):
    real = cast.stranger.get("table")
    imagined = cast.stranger.client.get(reverse("table", args=[cast.campaign.pk + 1000]))
    assert (real.status_code, real.content) == (imagined.status_code, imagined.content)
