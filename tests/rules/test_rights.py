"""Who may make each move of Horror, Fortune and Karma."""

import pytest

from rules.refusal import Reason
from rules.registry import GAMES
from tests.support.rules.cast import GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.fortune import stagings as fortune
from tests.support.rules.horror import stagings as horror
from tests.support.rules.karma import stagings as karma

STAGINGS = {"horror": horror, "fortune": fortune, "karma": karma}


def each_of(*lists):
    kinds = [kind for game in STAGINGS.values() for name in lists for kind in getattr(game, name)]
    return pytest.mark.parametrize("kind", kinds, ids=lambda kind: kind.key)


def changes_something(kind, actor, **options):
    campaign, move = STAGINGS[kind.key.partition(".")[0]].staged(kind, **options)
    before = campaign.state, campaign.waiting
    campaign.play_with(actor, move, lambda sides: 4)
    return (campaign.state, campaign.waiting) != before


@pytest.mark.parametrize("game", STAGINGS)
def test_these_lists_hold_every_move(game):
    assert set(STAGINGS[game].STAGINGS) == set(GAMES[game].moves)


@each_of("STAGINGS")
def test_c3_the_gm_can_make_every_move(kind):
    assert changes_something(kind, GM)


@each_of("GM_MOVES")
def test_a_player_cannot_make_the_gms_moves_even_where_players_correct(kind):
    with refused(Reason.FORBIDDEN, "Only the GM"):
        changes_something(kind, PLAYER, players_correct=True)


@each_of("OWNER_MOVES")
def test_a_player_acts_for_their_own_character(kind):
    assert changes_something(kind, PLAYER)


@each_of("OWNER_MOVES", "CORRECTIONS")
def test_a_player_never_acts_for_another_players_character(kind):
    with refused(Reason.FORBIDDEN, "not your"):
        changes_something(kind, OTHER_PLAYER, players_correct=True)


@each_of("CORRECTIONS")
def test_c3_players_correct_their_own_numbers_only_with_the_option(kind):
    assert changes_something(kind, PLAYER, players_correct=True)
    with refused(Reason.FORBIDDEN, "only the GM corrects"):
        changes_something(kind, PLAYER)
