"""Triples, and the critical levels that they lead to."""

import pytest

from rules.fortune.hundred import DiceSet
from rules.fortune.natures import Nature
from rules.fortune.starting import LetStand, ThrowHundred
from rules.fortune.tuning import SetLevel
from rules.refusal import Reason
from tests.support.rules.cast import ADA, BEN, GM, PLAYER, refused
from tests.support.rules.fortune.cast import NO_TRIPLE, FortuneCampaign
from tests.support.rules.fortune.printed import D10S, TRIPLES


def after_triple(face, level, dice=DiceSet.PLAIN):
    campaign = FortuneCampaign(sheets=[ADA])
    campaign.assign(level=level, dice=dice, rolled=True)
    campaign.roll(face, face, face)
    return campaign


@pytest.mark.parametrize("face", range(1, 21))
def test_w3_a_triple_moves_rolled_luck_by_its_last_digit_and_stops_at_four(face):
    dice, row = (DiceSet.GREAT, face - 10) if face > 10 else (DiceSet.PLAIN, face)
    levels = [after_triple(face, level, dice).level() for level in (-1, 2)]
    assert levels == [max(-4, min(4, level)) for level in TRIPLES[row]]


def test_w3_the_change_comes_after_the_roll_is_read(campaign):
    campaign.throw_hundred(4)
    roll = campaign.roll(9, 9, 9)
    assert (campaign.record(roll).total, campaign.level()) == (10, -1)
    assert campaign.log(roll) == ["Ada goes from level +1 to −1 on a triple 9"]


def test_w3_luck_that_was_never_rolled_stays(campaign):
    assert (campaign.rolled(7, 7, 7).total, campaign.level()) == (7, 0)


@pytest.mark.parametrize("everyones", [False, True])
def test_w3_neutral_and_assigned_luck_move_only_with_the_option(everyones):
    campaign = FortuneCampaign(triples_move_all=everyones)
    campaign.assign(character=BEN, level=1)
    campaign.roll(6, 6, 6)
    campaign.roll(4, 4, 4, character=BEN)
    assert (campaign.level(), campaign.level(BEN)) == ((3, -1) if everyones else (0, 1))


@pytest.mark.parametrize("faces", [(7, 7, 1), (1, 7, 7), (7, 1, 7), (7, 17, 7)])
def test_w3_a_pair_is_no_triple_and_nor_is_a_shared_last_digit(campaign, faces):
    campaign.assign(dice=DiceSet.GREAT, rolled=True)
    assert campaign.levels_after(faces) == [0]


@pytest.mark.parametrize(("face", "level"), [(5, -3), (15, 3), (5, 0)])
def test_w3_three_fives_also_bring_back_three_d10s(face, level):
    assert after_triple(face, level, DiceSet.GREAT).wind() == (0, D10S)


def test_w3_any_other_triple_leaves_the_dice():
    assert after_triple(3, 0, DiceSet.STRANGE_A).wind() == (1, (4, 8, 12))


def test_w3_a_triple_never_changes_the_nature(campaign):
    campaign.assign(Nature.SERENDIPITOUS)
    campaign.roll(5, 5, 5)
    assert (campaign.level(), campaign.sheet().nature) == (0, Nature.SERENDIPITOUS)


@pytest.mark.parametrize(("level", "face", "after"), [(4, 2, 3), (-4, 9, 4), (-4, 1, -4)])
def test_w1_a_critical_level_settles_the_roll_and_its_triple_still_counts(level, face, after):
    campaign = after_triple(face, level)
    assert (campaign.record(campaign.latest).success, campaign.level()) == (level > 0, after)


@pytest.mark.parametrize(("face", "fortune"), [(7, "critically good"), (1, "critically bad")])
def test_w1_the_gm_is_told_when_a_triple_leads_to_a_critical_level(face, fortune):
    (item,) = after_triple(face, 0).waiting
    assert item.title == f"Ada's luck is {fortune}."


def test_w1_the_gm_can_grant_a_new_d100_and_is_told_again_if_it_is_as_bad(campaign):
    campaign.throw_hundred(87)
    campaign.choose("Grant a new d100")
    assert (campaign.waiting, campaign.level()) == ([], -4)
    campaign.play(PLAYER, ThrowHundred(character=ADA), [88])
    assert [item.id for item in campaign.waiting] == [f"critical-{ADA}"]


def test_a_critical_level_that_the_gm_lets_stand_waits_no_more_until_it_changes():
    campaign = after_triple(7, 0)
    campaign.choose("Let it stand")
    campaign.roll(7, 7, 7)
    assert (campaign.waiting, campaign.level()) == ([], 4)
    with refused(Reason.OUTDATED, "no ruling"):
        campaign.play(GM, LetStand(character=ADA))
    campaign.roll(9, 9, 9)
    assert [item.detail for item in campaign.waiting] == [
        "At −4, a roll on their own luck always fails."
    ]


@pytest.mark.parametrize(("actor", "told"), [(GM, 0), (PLAYER, 1)])
def test_the_gm_is_told_of_a_critical_level_set_by_hand_unless_it_was_theirs(actor, told):
    campaign = FortuneCampaign(players_correct=True)
    campaign.play(actor, SetLevel(character=ADA, level=4))
    assert len(campaign.waiting) == told


@pytest.mark.parametrize("level", [-4, 4])
@pytest.mark.parametrize(("fade", "used"), [(False, True), (True, False), (True, True)])
def test_w1_with_the_option_a_critical_level_fades_after_a_scene_that_used_it(level, fade, used):
    campaign = FortuneCampaign(criticals_fade=fade)
    campaign.assign(level=level)
    if used:
        campaign.roll(*NO_TRIPLE)
    campaign.end_session()
    assert campaign.level() == level
    campaign.end_scene()
    assert campaign.level() == ({-4: -3, 4: 3}[level] if fade and used else level)


def test_w1_the_roll_that_leads_to_a_critical_level_has_not_used_it():
    campaign = FortuneCampaign(criticals_fade=True)
    campaign.assign(level=-4, rolled=True)
    campaign.roll(9, 9, 9)
    campaign.end_scene()
    assert campaign.level() == 4


@pytest.mark.parametrize("nature", [Nature.CONNECTED, Nature.INDEBTED])
def test_w1_a_critical_level_that_another_rolls_with_has_been_used(nature):
    campaign = FortuneCampaign(criticals_fade=True)
    campaign.assign(character=BEN, level=4)
    campaign.assign(nature)
    campaign.link(BEN)
    campaign.roll(*NO_TRIPLE)
    campaign.end_adventure()
    assert campaign.level(BEN) == 3
