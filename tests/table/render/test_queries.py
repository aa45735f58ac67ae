"""A bigger table and a longer log cost no more queries."""

import pytest

from rules.lucky6.rolling import MakeRoll
from table.live.updates import UpdateRequest, updates_for
from table.play.moves import make_move
from table.play.store import load_table
from tests.support.cast import queries
from tests.support.moves import games_with_npcs

pytestmark = pytest.mark.postgres


def roll_often(people, times):
    for person in people * times:
        make_move(person.seat, MakeRoll(character=person.character, advantage=("typed:torch",)))


def costs(cast, people):
    cast.dice.extend([1, 4] * len(people))
    roll_often(people, 1)
    cursor = cast.cursor
    roll_often(people, 1)
    asks = [
        UpdateRequest(person.screen, cursor, person.seat.token) for person in (cast.gm, *people)
    ]
    return {
        "sheet": queries(lambda: cast.player.get("sheet", cast.player.character)),
        "dashboard": queries(lambda: cast.gm.get("table")),
        "earlier log": queries(lambda: cast.gm.get("log", before=cursor)),
        "catching up": queries(lambda: cast.player.stream(cursor)),
        "an update for every screen": queries(lambda: updates_for(cast.campaign.pk, asks, ())),
        "a roll": queries(lambda: cast.player.roll(4)),
    }


def test_query_counts_stay_flat_as_players_and_rolls_grow(cast):
    few = [cast.player, cast.other]
    small = costs(cast, few)
    many = few + [cast.join(f"Player {n}", f"Character {n}") for n in range(5)]
    roll_often(many, 5)
    assert costs(cast, many) == small


@games_with_npcs
def test_query_counts_stay_flat_as_npcs_and_requests_grow(cast):
    def costs_with(count):
        cursor = cast.cursor
        cast.npc(f"cultist x{count}")
        cast.gm.do("reveal-all-npcs")
        cast.npc(f"lurker x{count}")
        cast.ask(cast.player, cast.other)
        return {
            "two more": queries(lambda: cast.gm.post("add-npcs", name="rat x2")),
            "sheet": queries(cast.player.home),
            "dashboard": queries(lambda: cast.gm.get("table")),
            "catching up": queries(lambda: cast.gm.stream(cursor)),
            "a roll": queries(lambda: cast.player.roll(6)),
        }

    costs_with(1)
    assert costs_with(2) == costs_with(12)


def test_old_rolls_are_not_loaded_and_do_not_lengthen_the_page(cast):
    roll_often([cast.player], 35)
    elements = len(list(cast.gm.page()))
    roll_often([cast.player], 15)
    assert len(list(cast.gm.page())) == elements
    assert len(load_table(cast.now).rolls) == 1


@pytest.mark.parametrize("game", ["mixed"])
def test_query_counts_stay_flat_as_players_and_histories_grow_in_a_mix_of_games(cast):
    def costs_with(people):
        cursor, party = cast.cursor, [person.character for person in people]
        for person in people:
            cast.gm.do("karma.award", characters=party)
            person.do("fortune.roll")
        asks = [
            UpdateRequest(person.screen, cursor, person.seat.token) for person in (cast.gm, *people)
        ]
        return {
            "sheet": queries(cast.player.home),
            "dashboard": queries(lambda: cast.gm.get("table")),
            "history": queries(lambda: cast.player.history("karma")),
            "an update for every screen": queries(lambda: updates_for(cast.campaign.pk, asks, ())),
            "a roll of Fortune": queries(lambda: cast.player.do("fortune.roll")),
            "a roll of Karma": queries(lambda: cast.player.do("karma.roll", bought=1)),
        }

    few = [cast.player, cast.other]
    small = costs_with(few)
    cast.end("scene")
    assert costs_with(few + [cast.join(f"Player {n}", f"Character {n}") for n in range(4)]) == small


def test_a_sheet_takes_nine_queries_and_the_dashboard_as_many_for_twelve_players_as_for_two(cast):
    cast.player.roll(4)
    cast.gm.post("add-handout", title="The manifest")
    for_two = queries(cast.gm.home)
    roll_often([cast.join(f"Player {n}", f"Character {n}") for n in range(10)], 1)
    assert queries(cast.gm.home) == for_two
    assert queries(cast.player.home) <= 9
