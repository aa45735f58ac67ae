"""Who learns of a roll of Fortune or Karma, and of the level or the Karma that it brings."""

import re

import pytest

from tests.support.cast import rehearsal, scrubbed
from tests.support.markup import read
from tests.support.visibility import EVERYBODY, QUESTION, WHO_SEES

pytestmark = pytest.mark.parametrize("game", ["fortune", "karma"])

# The best roll moves Ines's level or pays her Karma.
BEST = {"fortune": (10, 10, 10), "karma": (6, 6, 6)}
WORST = {"fortune": (1, 1, 1), "karma": (1, 1, 1)}
POOL = {"fortune": {}, "karma": {"bonus": [6, 6]}}
CAUSED = {"fortune": "goes from level 0 to +2", "karma": "gains 1 Karma"}
RULING = {"fortune": {"modifier": 1}, "karma": {"target": 4}}


@pytest.fixture(autouse=True)
def something_at_stake(cast, game):
    """Triples move Ines's luck; or she has Karma to spend."""
    if game == "fortune":
        cast.assign(rolled=True)
    else:
        cast.adjust("karma", 2)


def all_that_reaches(person, cursor, roll):
    """Pages and streams, and the answers to whatever else a player could ask about the roll."""
    game = person.cast.game
    responses = [
        person.post("odds", game.main_roll.key, character=person.character),
        person.history("karma", game.key),
        *(person.attempt("karma.buy", roll=roll, ware=ware) for ware in ("success", "cleaning")),
    ]
    received = {source: scrubbed(html) for source, html in person.everything(cursor).items()}
    return received | {"answers": [(each.status_code, each.text) for each in responses]}


def test_a_roll_and_what_it_causes_reach_only_those_who_may_see_it(cast, game):
    for (visibility, roller), (dice, thrown) in WHO_SEES.items():
        lands = visibility in ("everyone", "gm")
        with rehearsal():
            throw = {"visibility": visibility, "question": QUESTION, **POOL[game]}
            roll = getattr(cast, roller).roll(*BEST[game], **throw)
            for name in EVERYBODY:
                for source, html in getattr(cast, name).everything(roll - 1).items():
                    where = f"{name}'s {source}, of the {roller}'s roll for {visibility}"
                    told = re.search('outcome (good|bad)|data-gist|, (read|a success)"', html)
                    assert bool(told) == (name in dice), where
                    assert (QUESTION in html) == (name in dice | thrown), where
                    assert (CAUSED[game] in html) == (lands and name in dice), where


def test_another_player_cannot_tell_the_best_secret_roll_from_the_worst(cast, game):
    def evening(faces):
        with rehearsal():
            roll = cast.player.roll(*faces, visibility="gm", **POOL[game])
            cast.gm.do(f"{game}.amend", roll=roll, **RULING[game])
            return all_that_reaches(cast.other, roll - 1, roll), cast.player.sheet

    (best, her_best), (worst, her_worst) = evening(BEST[game]), evening(WORST[game])
    assert best == worst
    assert her_best != her_worst


def test_a_scenes_end_does_not_give_a_secret_roll_away(cast, game):
    def told(faces):
        with rehearsal():
            cast.player.roll(*faces, visibility="gm", **POOL[game])
            end = cast.end("scene")
            return read(cast.other.get("log")).entries[end].by_class("told")[0].text

    assert told(BEST[game]) == told(WORST[game])


def test_players_receive_the_same_for_the_best_and_the_worst_blind_roll(cast, game):
    def evening(faces):
        with rehearsal():
            cast.ask(cast.player, visibility="blind", **POOL[game])
            roll = cast.player.roll(*faces, request=cast.player.request)
            cast.gm.do(f"{game}.amend", roll=roll, **RULING[game])
            people = (cast.player, cast.other)
            received = [all_that_reaches(person, roll - 1, roll) for person in people]
            cast.end("scene")
            cast.gm.do("discard-roll", roll=roll)
            received.append(all_that_reaches(cast.player, roll, roll))
            return received, cast.player.sheet, scrubbed(cast.gm.get("log").text)

    (*best, gm_saw_best), (*worst, gm_saw_worst) = evening(BEST[game]), evening(WORST[game])
    assert best == worst
    assert gm_saw_best != gm_saw_worst


def test_a_blind_roll_causes_nothing_until_it_is_revealed_to_everybody(cast, game):
    before = cast.player.sheet
    roll = cast.player.roll(*BEST[game], visibility="blind", **POOL[game])
    assert cast.player.sheet == before
    reveal = cast.gm.do("reveal-roll", roll=roll)
    entries = cast.other.page().entries
    assert len(entries[roll].dice) == 3
    assert CAUSED[game] in entries[reveal].text
