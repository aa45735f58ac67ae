import pytest

from rules.audience import Visibility
from rules.parts import Retirement
from rules.refusal import Reason
from rules.standing import Retire, Standing
from rules.story import (
    AddSceneTrait,
    EndAdventure,
    EndScene,
    Preview,
    RemoveSceneTrait,
    SetScene,
    preview,
)
from rules.turn import Line
from rules.words import Reword
from tests.support.rules.cast import ADA, BEN, GM, OTHER_PLAYER, refused
from tests.support.rules.lucky6.cast import HEAVY, LIGHT, MEDIUM, NURSE, Lucky6Campaign

ENDINGS = pytest.mark.parametrize("ending", [EndScene, EndAdventure])


def test_c2_ending_a_scene_or_an_adventure_opens_the_next(campaign):
    scenes = [campaign.scene]
    for end in (campaign.end_scene, campaign.end_adventure, campaign.end_scene):
        end()
        scenes.append(campaign.scene)
    assert [(each.adventure, each.number) for each in scenes] == [(1, 1), (1, 2), (2, 1), (2, 2)]
    assert [each.id for each in scenes] == [1, 2, 3, 4]


@ENDINGS
def test_c2_an_ending_closes_every_open_roll(campaign, ending):
    rolls = campaign.roll(3), campaign.roll(3, by=OTHER_PLAYER, character=BEN)
    campaign.play(GM, ending(scene=1))
    assert not any(campaign.record(roll).open for roll in rolls)


@ENDINGS
def test_a_stale_page_cannot_end_the_next_scene(campaign, ending):
    campaign.end_scene()
    with refused(Reason.OUTDATED):
        campaign.play(GM, ending(scene=1))


def test_a_scenes_title_and_traits_stay_behind_with_it(campaign):
    campaign.play(GM, Reword(place=campaign.scene.place / "title", text="The pier", base=""))
    campaign.play(GM, AddSceneTrait(name="fog"))
    assert campaign.log(campaign.end_scene()) == ["Scene 1 ends: The pier"]
    assert (campaign.scene.title, campaign.scene.traits) == ("", ())


def test_the_gm_adds_and_removes_a_scenes_traits(campaign):
    for name in ("fog", "dusk"):
        campaign.play(GM, AddSceneTrait(name=name))
    removal = RemoveSceneTrait(trait=campaign.scene.traits[0].id)
    assert campaign.log(campaign.play(GM, removal)) == ["The scene loses a trait: fog"]
    assert [trait.name for trait in campaign.scene.traits] == ["dusk"]
    with refused(Reason.MISSING):
        campaign.play(GM, removal)


@pytest.mark.parametrize("choice", ["Reveal", "Discard"])
def test_c2_an_adventure_ends_only_once_its_blind_rolls_are_dealt_with(campaign, choice):
    campaign.roll(3, visibility=Visibility.BLIND)
    campaign.end_scene()
    with refused(Reason.IN_THE_WAY, "Reveal or discard"):
        campaign.end_adventure()
    campaign.choose(choice)
    campaign.end_adventure()
    assert campaign.scene.adventure == 2


def test_a_gm_only_roll_does_not_hold_up_an_adventures_end(campaign):
    roll = campaign.roll(3, visibility=Visibility.GM)
    campaign.end_adventure()
    assert campaign.record(roll).secret


def test_c2_an_adventure_ends_its_scene_then_the_games_part_and_then_clears_out(campaign):
    campaign.harm(LIGHT, "winded")
    campaign.put_out()
    assert campaign.log(campaign.end_adventure()) == [
        "Adventure 1 ends",
        "Ada recovers from winded (light)",
        "Ada recovers from crushed (heavy)",
        "Ada lives, since the GM has not said otherwise",
        "Ada is no longer out",
    ]
    assert campaign.standing().standing is Standing.IN_PLAY


def test_c2_the_dead_stay_out_when_the_adventure_ends(campaign):
    campaign.put_out()
    campaign.choose("Dead")
    campaign.end_adventure()
    assert campaign.sheet().out
    assert campaign.standing().standing is Standing.RETIRED


def test_c2_a_character_who_is_out_and_only_put_aside_is_not_out_in_the_next_adventure(campaign):
    campaign.put_out()
    campaign.play(GM, Retire(character=ADA, how=Retirement.ASIDE))
    campaign.end_adventure()
    assert campaign.sheet().out is None


@ENDINGS
def test_an_ending_leaves_a_retired_characters_sheet_as_it_was(campaign, ending):
    campaign.harm(LIGHT)
    campaign.harm(HEAVY)
    campaign.play(GM, Retire(character=ADA, how=Retirement.LOST))
    sheet = campaign.sheet()
    campaign.play(GM, ending(scene=1))
    assert campaign.sheet() == sheet


def test_a_preview_of_a_quiet_scenes_end_is_empty(campaign):
    assert preview(campaign.table, EndScene(scene=1), GM) == Preview()


def test_a_preview_tells_what_would_clear_close_and_lapse(campaign):
    campaign.harm(LIGHT, "winded")
    campaign.harm(MEDIUM, "cut")
    campaign.roll(1, 4, advantages=1)
    campaign.roll(4, visibility=Visibility.SELF)
    campaign.roll(4, by=OTHER_PLAYER, character=BEN)
    seen = preview(campaign.table, EndScene(scene=1), GM)
    assert seen.lines == (Line("recovers from winded (light)", ADA),)
    assert seen.rolls_closed == 2
    assert [item.title for item in seen.lapses] == ["Ada dropped a 1."]


def test_a_preview_does_not_count_what_goes_on_waiting_as_lapsing():
    campaign = Lucky6Campaign(rewards_wait=True)
    campaign.roll(4, forces=(NURSE,), visibility=Visibility.BLIND)
    campaign.put_out(BEN)
    assert len(campaign.waiting) == 3
    assert preview(campaign.table, EndScene(scene=1), GM).lapses == ()


def test_a_preview_warns_that_an_undecided_fate_lapses_with_the_adventure(campaign):
    campaign.put_out()
    seen = preview(campaign.table, EndAdventure(scene=1), GM)
    assert [item.title for item in seen.lapses] == ["Ada is out of the adventure."]


def test_a_preview_names_what_keeps_an_adventure_from_ending(campaign):
    campaign.roll(3, visibility=Visibility.BLIND)
    assert "blind rolls" in preview(campaign.table, EndAdventure(scene=1), GM).obstacle


def test_a_prepared_scene_brings_its_title_its_npcs_and_the_traits_that_are_lacking(campaign):
    campaign.play(GM, AddSceneTrait(name="dark"))
    campaign.play(GM, AddSceneTrait(name="damp"))
    ghoul = campaign.offstage()
    arrivals = (campaign.introducing(ghoul),)
    entry = campaign.play(
        GM, SetScene(title="The crypt", traits=("dark", "cold"), arrivals=arrivals)
    )
    assert campaign.log(entry)[0] == "The scene is set: The crypt"
    assert [trait.name for trait in campaign.scene.traits] == ["dark", "damp", "cold"]
    assert [who.id for who in campaign.table.npcs] == [ghoul]
    campaign.play(GM, SetScene(title=""))
    assert campaign.scene.title == "The crypt"
