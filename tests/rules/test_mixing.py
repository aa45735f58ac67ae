"""Several games at one table: what they keep apart, and what they share."""

from itertools import permutations

import pytest

from rules.audience import Visibility
from rules.fortune.natures import Nature
from rules.horror.changing import AmendStakes
from rules.horror.combat import EndFight, StartFight
from rules.karma.purses import BuyKarma
from rules.lucky6.combat import EndCombat, EndRound, StartCombat
from rules.lucky6.luck import SpendLuck
from rules.moves import RollMove
from rules.npcs import DismissNpc
from rules.refusal import Reason
from rules.registry import GAMES
from rules.rolls import RevealRoll
from rules.standing import Cause, Standing
from rules.story import EndAdventure, EndScene
from tests.support.rules.cast import ADA, BEN, GM, PLAYER, refused
from tests.support.rules.horror.cast import BRAWN, NERVE, SANITY, SHAKING, WOUNDS
from tests.support.rules.lucky6.cast import HEAVY, LIGHT, NURSE
from tests.support.rules.mixed import FORTUNE, HORROR, KARMA, LUCKY6, MixedCampaign
from tests.support.rules.mixed_sequences import IMPROVISERS

# How each game's combat starts and ends.
COMBATS = {LUCKY6: (StartCombat(), EndCombat(round=1)), HORROR: (StartFight(), EndFight())}

each_pair = pytest.mark.parametrize(("game", "other"), list(permutations(GAMES, 2)))
either_combat = pytest.mark.parametrize(("game", "other"), list(permutations(COMBATS)))
either_way_round = pytest.mark.parametrize("games", [tuple(GAMES), tuple(GAMES)[::-1]])


@pytest.fixture
def campaign():
    return MixedCampaign(*GAMES)


def test_c1_luck_points_and_story_luck_are_two_counters(campaign):
    lucky6, karma = campaign[LUCKY6], campaign[KARMA]
    with refused(Reason.CANNOT_PAY, "No luck points left"):
        lucky6.spend(lucky6.roll(2))
    lucky6.spend(lucky6.roll(2, forces=(NURSE,)))
    lucky6.adjust_luck(5)
    assert (lucky6.luck(), karma.luck()) == (5, 3)
    campaign.play(PLAYER, BuyKarma(character=ADA), [4])
    assert (lucky6.luck(), karma.luck()) == (5, 2)


def test_c1_one_games_fortunes_and_episodes_change_no_other_games_dice(campaign):
    def forecasts():
        throws = (GAMES[game].main_roll(character=ADA) for game in (LUCKY6, KARMA))
        return [throw.forecast(campaign.table, campaign.character(ADA)) for throw in throws]

    before, brawn = forecasts(), campaign[HORROR].forecast(BRAWN)
    campaign[FORTUNE].set_level(-4)
    campaign[HORROR].give_episode(SHAKING)
    assert forecasts() == before
    assert campaign[HORROR].forecast(BRAWN) == brawn


def test_c1_luck_is_not_spent_on_another_games_roll(campaign):
    campaign[LUCKY6].adjust_luck(1)
    with refused(Reason.INVALID, "not a Lucky 6 roll"):
        campaign.play(PLAYER, SpendLuck(roll=campaign.roll_in(HORROR)))


@each_pair
def test_c1_no_game_acts_on_another_games_roll(campaign, game, other):
    roll = campaign.roll_in(other)
    improviser = IMPROVISERS[game](campaign[game], seed=0)
    for kind in GAMES[game].moves:
        if issubclass(kind, RollMove):
            with refused(Reason.INVALID, "That is not a"):
                campaign.play(GM, improviser.make(kind, roll=roll))


@each_pair
def test_c4_a_roll_closes_the_same_characters_roll_in_another_game(campaign, game, other):
    first, bens = campaign.roll_in(game), campaign.roll_in(game, BEN)
    practice = campaign.roll_in(other, visibility=Visibility.SELF)
    assert campaign.record(first).open
    second = campaign.roll_in(other)
    still_open = [roll for roll in (first, bens, practice, second) if campaign.record(roll).open]
    assert still_open == [bens, second]


def test_c4_a_held_loss_lands_when_another_games_roll_closes_it_and_outlives_its_undo(campaign):
    horror = campaign[HORROR]
    horror.give(rerolls=1)
    horror.roll(BRAWN, 1, defend=True)
    assert horror.wounds() == 3
    campaign.undo(campaign.roll_in(KARMA))
    assert horror.wounds() == 2


@pytest.mark.parametrize("game", [LUCKY6, FORTUNE, KARMA])
def test_c4_a_held_loss_that_would_fell_a_character_bars_a_roll_in_any_game(campaign, game):
    horror = campaign[HORROR]
    horror.give(rerolls=1)
    horror.adjust(WOUNDS, -2)
    horror.roll(BRAWN, 1, defend=True)
    with refused(Reason.IN_THE_WAY, "would put Ada down"):
        campaign.roll_in(game, by=PLAYER)


def test_c4_the_end_of_a_round_closes_every_games_rolls(campaign):
    campaign[LUCKY6].start_combat()
    rolls = campaign.roll_in(FORTUNE), campaign.roll_in(KARMA, BEN)
    campaign[LUCKY6].end_round()
    assert [campaign.record(roll).open for roll in rolls] == [False, False]


@each_pair
def test_a_request_is_answered_only_by_its_own_games_roll(campaign, game, other):
    request = campaign[game].ask(ADA)
    with refused(Reason.OUTDATED):
        campaign.roll_in(other, request=request)
    assert campaign.record(campaign.roll_in(game, request=request)).game == game
    assert campaign.prompts == []


@either_combat
def test_c1_one_combat_is_fought_at_a_time(campaign, game, other):
    start, end = COMBATS[game]
    campaign.play(GM, start)
    with refused(Reason.OUTDATED, "already started"):
        campaign.play(GM, COMBATS[other][0])
    campaign.play(GM, end)
    campaign.play(GM, COMBATS[other][0])
    assert campaign.combats == [other]


@either_combat
def test_c7_a_combats_end_is_not_undone_in_the_middle_of_another_games(campaign, game, other):
    _, ended = (campaign.play(GM, move) for move in COMBATS[game])
    started = campaign.play(GM, COMBATS[other][0])
    with refused(Reason.IN_THE_WAY, f"another combat has started. Entry {started} is in the way"):
        campaign.undo(ended)
    campaign.undo(started)
    campaign.undo(ended)
    assert campaign.combats == [game]


@either_way_round
def test_c5_standing_is_the_worst_cause_in_any_game_until_each_is_healed(games):
    campaign = MixedCampaign(*games)
    campaign[LUCKY6].harm(HEAVY, "crushed")
    campaign[HORROR].adjust(SANITY, -2)
    assert campaign.standing() == Cause(Standing.OUT, "catatonic, with no Sanity left")
    campaign[HORROR].adjust(SANITY, 1)
    assert campaign.standing() == Cause(Standing.INCAPACITATED, "crushed")
    campaign[LUCKY6].treat(HEAVY)
    assert campaign.standing() == Cause()


@pytest.mark.parametrize("game", GAMES)
def test_c5_harm_from_one_game_keeps_a_player_but_not_the_gm_from_rolling_in_any(campaign, game):
    campaign[HORROR].adjust(WOUNDS, -3)
    with refused(Reason.NOT_IN_PLAY, "unconscious"):
        campaign.roll_in(game, by=PLAYER)
    assert campaign.record(campaign.roll_in(game, by=GM)).by_gm


def test_c5_somebody_felled_in_another_game_is_not_asked_for_initiative(campaign):
    campaign[LUCKY6].harm(HEAVY)
    campaign.play(GM, StartFight())
    assert [prompt.who.id for prompt in campaign.prompts] == [BEN]


@either_way_round
def test_c2_a_scene_closes_rolls_then_lands_harm_and_then_each_game_does_its_part(games):
    campaign = MixedCampaign(*games)
    campaign[KARMA].holding(karma=5)
    campaign[FORTUNE].assign(Nature.CYCLICAL)
    campaign[HORROR].give(rerolls=1)
    campaign[LUCKY6].start_combat()
    campaign[LUCKY6].harm(LIGHT, "a graze")
    campaign[HORROR].roll(BRAWN, 1, defend=True)
    own_parts = {
        LUCKY6: "Ada recovers from a graze (light)",
        FORTUNE: "Ada goes from level 0 to +1 with the cycle",
        KARMA: "Ada trades 5 Karma for 1 Story Luck",
    }
    assert campaign.log(campaign.end_scene()) == [
        "Scene 1 ends",
        "Ada loses 1 Wound",
        "Ada suffers a graze (light)",
        "Combat is over",
        *(own_parts[game] for game in games if game in own_parts),
    ]


@either_way_round
def test_c2_an_adventure_counts_what_its_last_scene_did_in_every_game(games):
    campaign = MixedCampaign(*games, sheets=(ADA,), one_shot=False)
    lucky6, horror, karma = campaign[LUCKY6], campaign[HORROR], campaign[KARMA]
    karma.holding(karma=10)
    horror.give(rerolls=1)
    lucky6.start_combat()
    lucky6.harm(HEAVY)
    lucky6.harm(HEAVY)
    horror.roll(NERVE, 1)
    before = campaign.state
    entry = campaign.play(GM, EndAdventure(scene=1), [SHAKING, 6])
    assert "Ada is no longer out" in campaign.log(entry)
    assert (campaign.standing(), lucky6.slots()) == (Cause(), {})
    assert (horror.sheet().xp, horror.sanity()) == (1, 2)
    assert (karma.sheet().pot, karma.luck(), karma.karma()) == (5, 6, 0)
    campaign.undo(entry)
    changed = [place.game for place, part in campaign.state.items() if before[place] != part]
    assert (changed, horror.sanity()) == ([], 2), "the loss waits for the round again"


@pytest.mark.parametrize("game", GAMES)
def test_c2_a_blind_roll_in_any_game_holds_up_the_adventures_end(campaign, game):
    campaign.roll_in(game, visibility=Visibility.BLIND)
    with refused(Reason.IN_THE_WAY, "blind rolls first"):
        campaign.end_adventure()


def test_c7_undoing_a_scenes_end_brings_back_a_roll_that_the_ending_put_away():
    campaign = MixedCampaign(LUCKY6, KARMA, rewards_wait=True)
    campaign[KARMA].roll(6, 6, 6)
    (reward,) = campaign.waiting
    ending = campaign.end_scene()
    assert campaign.table.rolls == []
    campaign.undo(ending)
    assert campaign.waiting == [reward]


@pytest.mark.parametrize("ending", [EndRound(round=1), EndCombat(round=1), EndScene(scene=1)])
@either_way_round
def test_c4_in_a_lucky6_round_a_horror_loss_waits_even_past_another_roll(games, ending):
    campaign = MixedCampaign(*games)
    campaign.play(GM, StartCombat())
    campaign[HORROR].roll(NERVE, 1)
    campaign[LUCKY6].roll(4)
    assert campaign[HORROR].sanity() == 2
    campaign.play(GM, ending, [SHAKING])
    assert campaign[HORROR].sanity() == 1
    assert campaign.table.rolls == []


def test_c4_a_loss_lands_when_the_game_whose_round_it_waits_for_is_switched_off(campaign):
    campaign.play(GM, StartCombat())
    campaign[HORROR].roll(NERVE, 1)
    campaign.switch_to(HORROR, dice=[SHAKING])
    assert campaign[HORROR].sanity() == 1


def test_c4_the_gm_is_told_of_a_waiting_loss_even_if_its_round_is_undone(campaign):
    start = campaign.play(GM, StartCombat())
    campaign[HORROR].roll(BRAWN, 1, defend=True)
    (item,) = campaign.waiting
    assert item.title == "Ada is about to lose 1 Wound."
    campaign.undo(start)
    assert [each.detail for each in campaign.waiting] == ["It lands when you end the scene."]
    assert "Ada loses 1 Wound" in campaign.log(campaign.end_scene())


def test_c4_a_loss_from_before_the_round_is_amended_at_once(campaign):
    roll = campaign[HORROR].roll(BRAWN, 1, defend=True)
    campaign.play(GM, StartCombat())
    assert "Ada loses 2 Wounds" in campaign.log(campaign.play(GM, AmendStakes(roll=roll, stakes=2)))


def test_c4_an_enemy_who_has_left_by_the_rounds_end_takes_nothing(campaign):
    ghoul = campaign[HORROR].npc(wounds=1)
    campaign.play(GM, StartCombat())
    campaign[HORROR].roll(BRAWN, 6, target=ghoul)
    campaign.play(GM, DismissNpc(character=ghoul))
    assert campaign.log(campaign.play(GM, EndRound(round=1))) == ["Round 1 ends"]
    assert campaign.waiting == []


def test_c4_an_enemy_who_will_fall_in_a_lucky6_round_stands_until_it_ends(campaign):
    ghoul = campaign[HORROR].npc(wounds=1)
    campaign.play(GM, StartCombat())
    campaign[HORROR].roll(BRAWN, 6, target=ghoul)
    assert not campaign.standing(ghoul).lost
    campaign.play(GM, EndRound(round=1))
    assert campaign.standing(ghoul).lost


def test_l10_a_round_waits_for_a_blind_attack_of_horror_but_not_for_a_blind_fright(campaign):
    ghoul = campaign[HORROR].npc(wounds=1)
    campaign.play(GM, StartCombat())
    campaign[HORROR].roll(NERVE, 1, visibility=Visibility.BLIND)
    campaign[FORTUNE].roll(1, 2, 3, visibility=Visibility.BLIND)
    attack = campaign[HORROR].roll(BRAWN, 6, target=ghoul, visibility=Visibility.BLIND)
    with refused(Reason.IN_THE_WAY, "blind attacks"):
        campaign.play(GM, EndRound(round=1))
    campaign.play(GM, RevealRoll(roll=attack))
    campaign.play(GM, EndRound(round=1))
    assert campaign.standing(ghoul).lost


@pytest.mark.parametrize("landed", [False, True])
def test_c7_undoing_a_test_takes_back_the_loss_that_waited_for_the_round(campaign, landed):
    campaign.play(GM, StartCombat())
    roll = campaign[HORROR].roll(NERVE, 1)
    if landed:
        campaign.play(GM, EndRound(round=1), [SHAKING])
    campaign.undo(roll)
    campaign.end_scene()
    assert campaign[HORROR].sanity() == 2


def test_c2_an_adventure_brings_back_an_npc_who_was_out_but_heals_no_enemy(campaign):
    ghoul, cultist = campaign[HORROR].npc(wounds=1), campaign.npc("Cultist")
    campaign[HORROR].adjust(WOUNDS, -1, ghoul)
    campaign[LUCKY6].put_out(cultist)
    campaign.play(GM, EndAdventure(scene=1), [1, 1])
    assert (campaign.standing(ghoul).lost, campaign.standing(cultist).lost) == (True, False)


def test_w6_somebody_who_is_out_in_another_game_gives_no_aura(campaign):
    campaign[FORTUNE].assign(Nature.SERENDIPITOUS, BEN)
    campaign[LUCKY6].put_out(BEN)
    assert campaign[FORTUNE].wind() == (0, (10, 10, 10))


@pytest.mark.parametrize("game", GAMES)
def test_c7_making_a_character_is_not_undone(game):
    campaign = MixedCampaign(game, sheets=())
    with refused(Reason.INVALID, "not one that can be undone"):
        campaign.undo(campaign.create(game))
