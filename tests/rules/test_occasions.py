"""Switching games off and on, and ending a session."""

import pytest

from rules.audience import Visibility
from rules.fortune.natures import Nature
from rules.fortune.sheet import Pace
from rules.fortune.tuning import SetCycle
from rules.horror.combat import StartFight
from rules.horror.sheet import Enemy
from rules.lucky6.sheet import Sheet
from rules.moves import CharacterMove
from rules.npcs import DismissNpc
from rules.occasions import ChangeSetup, EndSession
from rules.refusal import Reason, Refusal
from rules.registry import GAMES
from rules.rolls import CloseRoll
from rules.standing import Standing
from rules.story import EndAdventure
from tests.support.rules.cast import ADA, BEN, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.horror.cast import BRAWN
from tests.support.rules.lucky6.cast import HEAVY, LIGHT, MEDIUM
from tests.support.rules.mixed import FORTUNE, HORROR, KARMA, LUCKY6, MixedCampaign
from tests.support.rules.mixed_sequences import IMPROVISERS

each_game = pytest.mark.parametrize("game", GAMES)


def all_but(game):
    return [key for key in GAMES if key != game]


def switched_on_late(game):
    """Ben has made his sheet for it, and Ada has not."""
    campaign = MixedCampaign(*all_but(game))
    campaign.switch_to(*GAMES)
    campaign.create(game, BEN)
    return campaign


@pytest.fixture
def campaign():
    return MixedCampaign(*GAMES)


@pytest.mark.parametrize("move", [ChangeSetup(), EndSession(session="Session 1")])
def test_an_occasion_is_the_gms_to_call_is_told_to_all_and_is_never_undone(campaign, move):
    with refused(Reason.FORBIDDEN, "Only the GM"):
        campaign.play(PLAYER, move)
    entry = campaign.play(GM, move)
    assert campaign.readers(entry) == {GM, PLAYER, OTHER_PLAYER}
    with refused(Reason.INVALID, "not one that can be undone"):
        campaign.undo(entry)


def test_new_settings_name_the_games_with_the_main_one_first(campaign):
    assert campaign.log(campaign.switch_to(FORTUNE, LUCKY6)) == [
        "The campaign's settings are changed. It plays Winds of Fortune, Lucky 6"
    ]


def test_c1_a_game_that_is_off_keeps_its_sheets_and_has_no_say(campaign):
    campaign[LUCKY6].harm(LIGHT)
    campaign[LUCKY6].put_out()
    kept, waiting = campaign.parts_of(LUCKY6), campaign.waiting
    campaign.switch_to(FORTUNE)
    assert (campaign.standing().standing, campaign.waiting) == (Standing.IN_PLAY, [])
    campaign.end_adventure()
    campaign.switch_to(FORTUNE, LUCKY6)
    assert (campaign.parts_of(LUCKY6), campaign.waiting) == (kept, waiting)
    assert campaign.standing().standing is Standing.OUT


@each_game
def test_c1_a_game_switched_on_later_asks_each_player_for_a_sheet(game):
    campaign = switched_on_late(game)
    assert campaign.table.lacking(campaign.character(ADA)) == [GAMES[game]]
    with refused(Reason.MISSING, f"Ada has no {GAMES[game].short} sheet"):
        campaign.roll_in(game, by=PLAYER)
    campaign.create(game)
    assert campaign.table.lacking(campaign.character(ADA)) == []
    assert campaign.record(campaign.roll_in(game, by=PLAYER)).game == game


@each_game
def test_every_move_of_a_game_is_refused_for_a_character_without_its_sheet(game):
    campaign = switched_on_late(game)
    improviser = IMPROVISERS[game](campaign[game], seed=0)
    for kind in GAMES[game].moves:
        if issubclass(kind, CharacterMove):
            with pytest.raises(Refusal):
                campaign.play_with(GM, improviser.make(kind, character=ADA), improviser.dice)


@each_game
def test_a_character_without_a_games_sheet_cannot_be_asked_for_its_roll(game):
    campaign = switched_on_late(game)
    with refused(Reason.MISSING, "Ada has no"):
        campaign[game].ask(BEN, ADA)


@pytest.mark.parametrize(
    ("game", "attack"), [(LUCKY6, {}), (HORROR, {"attribute": BRAWN})], ids=[LUCKY6, HORROR]
)
def test_a_character_without_a_games_sheet_cannot_be_attacked_in_it(game, attack):
    with refused(Reason.MISSING, "Ada has no"):
        switched_on_late(game).roll_in(game, BEN, target=ADA, **attack)


def test_a_fight_starts_without_a_character_who_has_no_horror_sheet():
    campaign = switched_on_late(HORROR)
    campaign.play(GM, StartFight())
    assert [prompt.who.id for prompt in campaign.prompts] == [BEN]


@each_game
def test_every_ending_passes_over_a_character_without_a_games_sheet(game):
    campaign = switched_on_late(game)
    campaign.end_session()
    campaign.end_scene()
    campaign.play_with(GM, EndAdventure(scene=2), lambda sides: 3)
    assert (campaign.scene.adventure, campaign.waiting) == (2, [])
    assert campaign.table.lacking(campaign.character(ADA)) == [GAMES[game]]


def test_npcs_get_a_sheet_in_each_new_game_that_has_one_for_them_and_stay_hidden():
    campaign = MixedCampaign(FORTUNE)
    lurker = campaign.character(campaign.npc("Lurker", hidden=True))
    campaign.switch_to(*GAMES)
    sheets = [(game.key, sheet) for game, sheet in campaign.table.sheets(lurker)]
    assert sheets == [(LUCKY6, Sheet()), (HORROR, Enemy(most=2))]
    assert "Lurker" not in campaign.known_to(PLAYER)
    assert all(place.character != lurker.id for place in campaign.table.seen_by(PLAYER).parts)


def test_an_npc_keeps_the_sheet_that_it_had_when_its_game_was_switched_off():
    campaign = MixedCampaign(HORROR)
    ghoul = campaign.npc(wounds=7)
    campaign.switch_to(KARMA)
    campaign.switch_to(KARMA, HORROR)
    assert campaign[HORROR].wounds(ghoul) == 7


def test_a_dismissed_npc_has_the_new_games_sheet_when_an_undo_brings_it_back():
    campaign = MixedCampaign(KARMA)
    ghoul = campaign.npc()
    dismissal = campaign.play(GM, DismissNpc(character=ghoul))
    campaign.switch_to(KARMA, HORROR)
    campaign.undo(dismissal)
    assert campaign[HORROR].wounds(ghoul) == 2


@each_game
def test_c4_a_roll_closes_when_its_game_is_back_if_its_character_has_rolled_since(campaign, game):
    adas, bens = campaign.roll_in(game), campaign.roll_in(game, BEN)
    campaign.switch_to(*all_but(game))
    since = campaign.roll_in(campaign.focus)
    campaign.roll_in(campaign.focus, BEN, visibility=Visibility.SELF)
    campaign.switch_to(*GAMES)
    assert [campaign.record(roll).open for roll in (adas, bens, since)] == [False, True, True]


def test_c4_a_roll_whose_scene_ended_while_its_game_was_off_closes_and_its_loss_lands(campaign):
    campaign[HORROR].give(rerolls=1)
    roll = campaign[HORROR].roll(BRAWN, 1, defend=True)
    campaign.switch_to(LUCKY6)
    campaign.end_scene()
    assert campaign[HORROR].wounds() == 3
    campaign.switch_to(LUCKY6, HORROR)
    assert (campaign.record(roll).open, campaign[HORROR].wounds()) == (False, 2)


def test_a_roll_of_a_game_that_is_off_takes_no_moves(campaign):
    roll = campaign.roll_in(KARMA)
    campaign.switch_to(LUCKY6)
    with refused(Reason.MISSING, "no such roll"):
        campaign.play(GM, CloseRoll(roll=roll))


def test_a_request_waits_unseen_while_its_game_is_off_and_lapses_with_the_scene(campaign):
    campaign[KARMA].ask(ADA)
    campaign.switch_to(LUCKY6)
    assert campaign.prompts == []
    back_on = campaign.fork()
    back_on.switch_to(LUCKY6, KARMA)
    assert [prompt.who.id for prompt in back_on.prompts] == [ADA]
    campaign.end_scene()
    assert campaign.table.requests == ()


@pytest.mark.parametrize("games", [(LUCKY6, HORROR), (HORROR, LUCKY6)])
def test_c1_a_combat_that_comes_back_with_its_game_gives_way_to_the_one_under_way(campaign, games):
    campaign[LUCKY6].start_combat()
    campaign[LUCKY6].harm(MEDIUM)
    campaign.switch_to(HORROR)
    campaign.play(GM, StartFight())
    campaign.switch_to(*games)
    assert (campaign.combats, campaign[LUCKY6].slots()) == ([HORROR], {MEDIUM: ""})


@each_game
def test_c7_a_roll_is_not_undone_while_its_game_is_off(campaign, game):
    roll = campaign.roll_in(game)
    campaign.switch_to(*all_but(game))
    with refused(Reason.IN_THE_WAY, "switched off. Switch it on first"):
        campaign.undo(roll)
    campaign.switch_to(*GAMES)
    campaign.undo(roll)
    assert campaign.record(roll).undone


def test_c7_a_change_to_a_sheet_or_a_combat_is_not_undone_while_its_game_is_off(campaign):
    entries = campaign[LUCKY6].harm(HEAVY), campaign[LUCKY6].start_combat()
    campaign.switch_to(KARMA)
    for entry in entries:
        with refused(Reason.IN_THE_WAY, "switched off"):
            campaign.undo(entry)


def test_c7_a_roll_is_undone_though_it_closed_a_roll_of_a_game_that_is_now_off(campaign):
    campaign[HORROR].give(rerolls=1)
    campaign[HORROR].roll(BRAWN, 1, defend=True)
    roll = campaign[KARMA].roll(6, 6, 6)
    campaign.switch_to(KARMA)
    campaign.undo(roll)
    assert (campaign[KARMA].karma(), campaign[HORROR].wounds()) == (0, 2)


def test_c2_a_sessions_end_ends_no_scene_roll_request_or_combat(campaign):
    campaign[KARMA].holding(karma=5)
    campaign[FORTUNE].assign(Nature.CYCLICAL)
    campaign[LUCKY6].harm(LIGHT)
    campaign.play(GM, StartFight())
    campaign.roll_in(KARMA)
    before = dict(campaign.parts)
    assert campaign.log(campaign.end_session()) == ["Session 1 ends"]
    assert campaign.parts == before


def test_a_sessions_end_turns_a_cycle_that_goes_by_sessions_only_while_its_game_is_on(campaign):
    campaign[FORTUNE].assign(Nature.CYCLICAL)
    campaign.play(GM, SetCycle(character=ADA, levels="0 1 2", pace=Pace.SESSION))
    campaign.end_session()
    assert campaign[FORTUNE].level() == 1
    campaign.switch_to(LUCKY6)
    campaign.end_session()
    assert campaign[FORTUNE].level() == 1
