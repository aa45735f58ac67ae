"""Whatever is played, every id of a character or a seat can be found and changed."""

import json
import re
import sys
from importlib import import_module
from itertools import product
from unittest.mock import patch

import pytest
from msgspec import structs

from rules.audience import Actor
from rules.changes import plain
from rules.game import stored
from rules.horror.order import Fight
from rules.parts import Agenda, Character, Request
from rules.registry import GAMES
from rules.ties import retied, retied_change
from rules.turn import Line
from tests.support.rules.mixed_sequences import IMPROVISERS

# No die or counter reaches these, so a search of the text finds each id wherever it is.
SEATS, CHARACTERS, FAR = 7_100_000, 7_200_000, 1_000_000
OLD_ID = re.compile(r"7(?=[12]000\d\d)")


def moved_on(first):
    return {old: old + FAR for old in range(first, first + 100)}.__getitem__


NUMBERS = {"seat": moved_on(SEATS), "character": moved_on(CHARACTERS)}


@pytest.fixture(scope="module")
def evening_of():
    """`Evening`, imported again around a cast with such ids."""
    with patch.dict(sys.modules):
        for name in [name for name in sys.modules if name.partition(".")[0] == "tests"]:
            del sys.modules[name]
        cast = import_module("tests.support.rules.cast")
        for name in ("ADA", "BEN", "CARETAKER", "FIRST_NPC"):
            vars(cast)[name] += CHARACTERS
        for name in ("GM", "PLAYER", "OTHER_PLAYER"):
            actor = vars(cast)[name]
            vars(cast)[name] = Actor(actor.seat + SEATS, actor.gm)
        cast.CHARACTERS = [
            structs.replace(who, id=who.id + CHARACTERS, seat=who.seat and who.seat + SEATS)
            for who in cast.CHARACTERS
        ]
        cast.Campaign.answer.__kwdefaults__ = {"by": cast.PLAYER, "character": cast.ADA}
        return import_module("tests.support.rules.mixed_sequences").Evening


def with_new_ids(node):
    return json.loads(OLD_ID.sub("8", json.dumps(node)))


def assert_entry_is_retied(campaign, entry):
    past = campaign.journal[entry]
    for change in plain(past.changes):
        assert retied_change(change, NUMBERS) == with_new_ids(change)
    for value in (*past.lines, past.audience):
        assert retied(type(value), plain(value), NUMBERS) == with_new_ids(plain(value))
    for root in {change.place.root for change in past.changes}:
        part = campaign.parts[root]
        node = stored(part)
        if isinstance(part, Character):
            del node["id"]  # which is its row's
        assert retied(type(part), node, NUMBERS) == with_new_ids(node)


def test_every_id_that_any_move_leaves_is_changed_and_nothing_else(evening_of):
    made = set()
    for seed, game in product(range(40), GAMES):
        if seed < 2 or not made.issuperset(IMPROVISERS[game].deck):
            evening = evening_of((game,), seed)
            evening.made = made  # so that it favours what no evening has reached
            for _, entry, _ in evening.moves(200):
                assert_entry_is_retied(evening.campaign, entry)
    assert {kind for each in IMPROVISERS.values() for kind in each.deck} <= made


def test_ids_are_changed_too_where_games_are_mixed_and_switched(evening_of):
    evening = evening_of(tuple(GAMES), 0, switching=True)
    for _, entry, _ in evening.moves(300):
        assert_entry_is_retied(evening.campaign, entry)
    assert OLD_ID.search(json.dumps(plain(list(evening.campaign.journal.values()))))


@pytest.mark.parametrize("game", ["lucky6", "horror"])
def test_the_target_of_a_roll_that_is_asked_for_is_changed(game):
    throw = plain(GAMES[game].main_roll(character=0, target=CHARACTERS + 2))
    request = Request(id="1-1", game=game, character=CHARACTERS + 1, seat=SEATS + 1, throw=throw)
    agenda = plain(Agenda(requests=(request,)))
    assert retied(Agenda, agenda, NUMBERS) == with_new_ids(agenda)


@pytest.mark.parametrize(
    ("kind", "node"),
    [
        (Line, {"text": f"owes {CHARACTERS + 1}", "roll": CHARACTERS + 1}),
        (Line, {"character": 0, "audience": {"confidant": None}}),
        (Fight, {"acting": "", "slots": [{"id": "enemies"}]}),
    ],
)
def test_nobody_and_what_only_looks_like_an_id_are_left_alone(kind, node):
    assert retied(kind, node, NUMBERS) == node


@pytest.mark.parametrize(
    "node", [None, [], {"requests": 3}, {"requests": [7, {"game": [], "throw": 1, "seat": True}]}]
)
def test_what_has_the_wrong_shape_is_passed_over(node):
    assert retied(Agenda, node, NUMBERS) == node
