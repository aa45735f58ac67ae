"""C10: who is on stage, who leaves with a scene, and how they come back."""

import pytest
from msgspec import structs

from rules.lucky6.factors import npc_factors
from rules.npcs import BringOn, DismissNpc, RevealNpc, opponents
from rules.parts import Retirement
from rules.refusal import Reason
from rules.standing import Retire, Standing
from rules.story import EndAdventure, EndScene, SetScene
from tests.support.rules.cast import ADA, GM, PLAYER, refused
from tests.support.rules.horror.cast import WOUNDS, HorrorCampaign
from tests.support.rules.lucky6.cast import HEAVY, LIGHT, MEDIUM


def on_stage(campaign):
    return [who.name for who in campaign.table.npcs]


def clear(campaign, *stay, ending=EndScene):
    return campaign.play(GM, ending(scene=campaign.scene.id, clear=True, stay=stay))


def battered(campaign):
    """A revealed NPC with all three slots full, who has just left."""
    danny = campaign.npc("Danny")
    for severity in (LIGHT, MEDIUM, HEAVY):
        campaign.harm(severity, character=danny)
    campaign.play(GM, DismissNpc(character=danny))
    return danny


@pytest.mark.parametrize("ending", [EndScene, EndAdventure])
def test_c10_npcs_leave_with_the_scene_unless_the_gm_says_that_they_stay(campaign, ending):
    danny, _ = campaign.npc("Danny"), campaign.npc("Sal", traits="sly")
    before, entry = campaign.state, clear(campaign, danny, ending=ending)
    assert on_stage(campaign) == ["Danny"]
    assert "Sal leaves the stage" in campaign.read_by(PLAYER)
    assert [who.id for who in opponents(campaign.table, None, fighting=False)] == [danny]
    assert npc_factors(campaign.table) == {}
    campaign.undo(entry)
    assert campaign.state == before


def test_c10_an_ending_that_says_nothing_of_the_stage_keeps_everybody(campaign):
    campaign.npc("Danny")
    campaign.end_scene()
    campaign.end_adventure()
    assert on_stage(campaign) == ["Danny"]


def test_c10_a_hidden_npc_leaves_unseen(campaign):
    campaign.npc("Lurker", hidden=True)
    assert "Lurker leaves the stage, unseen" in campaign.log(clear(campaign))
    assert "Lurker" not in campaign.known_to(PLAYER)


@pytest.mark.parametrize(
    ("meanwhile", "left"),
    [(None, {LIGHT, MEDIUM, HEAVY}), ("end_scene", {MEDIUM, HEAVY}), ("end_adventure", {MEDIUM})],
)
def test_c10_a_person_comes_back_with_the_healing_that_they_missed(campaign, meanwhile, left):
    danny = battered(campaign)
    if meanwhile:
        getattr(campaign, meanwhile)()
    assert len(campaign.slots(danny)) == 3
    before, heard = campaign.state, campaign.read_by(PLAYER)
    entry = campaign.play(GM, BringOn(character=danny))
    assert set(campaign.slots(danny)) == left
    assert campaign.read_by(PLAYER) == heard
    campaign.undo(entry)
    assert campaign.state == before


def test_c10_an_adventures_end_brings_back_somebody_who_was_out_but_not_the_dead(campaign):
    lives, dies = campaign.npc("Danny"), campaign.npc("Sal")
    for npc in (lives, dies):
        campaign.put_out(npc)
    campaign.play(GM, Retire(character=dies, how=Retirement.DEAD))
    clear(campaign)
    campaign.end_adventure()
    for npc in (lives, dies):
        campaign.play(GM, BringOn(character=npc))
    assert campaign.standing(lives).standing is Standing.IN_PLAY
    assert campaign.sheet(dies).out
    assert campaign.standing(dies).standing is Standing.RETIRED


def test_c10_an_enemy_keeps_its_wounds_as_it_would_have_on_stage():
    campaign = HorrorCampaign()
    away, stays = campaign.npc("Danny", wounds=3), campaign.npc("Sal", wounds=3)
    for npc in (away, stays):
        campaign.adjust(WOUNDS, -1, npc)
    clear(campaign, stays)
    campaign.end_adventure()
    campaign.play(GM, BringOn(character=away))
    assert campaign.sheet(away).wounds.left == campaign.sheet(stays).wounds.left == 2


def test_c10_to_players_a_person_who_is_back_but_hidden_is_still_off_stage(campaign):
    danny = campaign.npc("Danny")
    clear(campaign)
    known = campaign.table.seen_by(PLAYER).character(danny)
    campaign.play(GM, BringOn(character=danny))
    assert campaign.table.seen_by(PLAYER).character(danny) == known
    assert opponents(campaign.table, None, fighting=False) == []
    campaign.play(GM, RevealNpc(character=danny))
    assert [who.name for who in campaign.table.seen_by(PLAYER).npcs] == ["Danny"]


def test_c10_only_a_named_npc_who_has_left_comes_back(campaign):
    copy, danny = campaign.npc("Cultist 1"), campaign.npc("Danny")
    who = campaign.character(copy)
    campaign.parts[who.place] = structs.replace(who, copy=True)
    clear(campaign, danny)
    for gone in (copy, ADA):
        with refused(Reason.INVALID, "Only a named NPC"):
            campaign.play(GM, BringOn(character=gone))
    with refused(Reason.NO_EFFECT, "on stage already"):
        campaign.play(GM, BringOn(character=danny))


def test_c10_no_two_on_stage_have_one_name(campaign):
    first = campaign.npc("Danny")
    clear(campaign)
    campaign.npc("danny")
    campaign.play(GM, BringOn(character=first))
    assert on_stage(campaign) == ["Danny 2", "danny"]


def test_c10_somebody_can_leave_with_one_scene_and_arrive_with_the_next(campaign):
    danny = campaign.npc("Danny")
    before, ending = campaign.state, EndScene(scene=1, clear=True)
    move = SetScene(title="The cellar", ending=ending, arrivals=(BringOn(character=danny),))
    entry = campaign.play(GM, move)
    assert (on_stage(campaign), campaign.table.seen_by(PLAYER).npcs) == (["Danny"], [])
    campaign.undo(entry)
    assert campaign.state == before
