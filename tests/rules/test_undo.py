"""Undoing changes to sheets and to the story."""

import pytest

from rules.audience import Visibility
from rules.lucky6.traits import AddGear, AddTrait, RemoveGear
from rules.parts import COUNTER_CEILING
from rules.refusal import Reason
from rules.standing import MarkAbsent, Standing
from rules.story import AddSceneTrait
from rules.words import Reword
from tests.support.rules.cast import ADA, BEN, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.lucky6.cast import HEAVY, LIGHT, MEDIUM


def undo_restores_once(campaign, act):
    before = campaign.sheets, campaign.scene
    entry = act()
    assert (campaign.sheets, campaign.scene) != before
    campaign.undo(entry)
    assert (campaign.sheets, campaign.scene) == before
    with refused(Reason.OUTDATED, "already been undone"):
        campaign.undo(entry)


def blocked_by(entry):
    return refused(Reason.IN_THE_WAY, f"Entry {entry} is in the way")


def test_a_heal_is_undone_once(campaign):
    campaign.harm(MEDIUM, "cut")
    campaign.harm(LIGHT, "winded")
    undo_restores_once(campaign, lambda: campaign.heal(MEDIUM))


def test_a_treatment_is_undone_once(campaign):
    campaign.harm(HEAVY)
    undo_restores_once(campaign, lambda: campaign.treat(HEAVY))
    assert campaign.standing().standing is Standing.INCAPACITATED


@pytest.mark.parametrize(("start", "amount"), [(2, -5), (COUNTER_CEILING - 1, 5)])
def test_a_capped_change_is_undone_once_by_what_it_really_moved(campaign, start, amount):
    campaign.adjust_luck(start)
    undo_restores_once(campaign, lambda: campaign.adjust_luck(amount))


def test_an_affliction_that_overflowed_is_undone_once(campaign):
    campaign.harm(LIGHT, "winded")
    campaign.harm(MEDIUM, "cut")
    undo_restores_once(campaign, lambda: campaign.harm(LIGHT, "dazed"))
    assert campaign.standing().standing is Standing.IN_PLAY


def test_harm_that_put_a_character_out_is_undone_once(campaign):
    campaign.harm(HEAVY)
    undo_restores_once(campaign, lambda: campaign.harm(HEAVY))
    assert campaign.waiting == []


def test_a_scenes_end_is_undone_once(campaign):
    campaign.play(GM, AddSceneTrait(name="fog"))
    campaign.harm(LIGHT, "winded")
    campaign.harm(LIGHT, "dazed", BEN)
    undo_restores_once(campaign, campaign.end_scene)


def test_an_adventures_end_is_undone_once(campaign):
    campaign.harm(LIGHT)
    campaign.put_out()
    undo_restores_once(campaign, campaign.end_adventure)


def test_c7_only_the_gm_undoes(campaign):
    entry = campaign.play(PLAYER, AddGear(character=ADA, name="torch"))
    with refused(Reason.FORBIDDEN):
        campaign.undo(entry, PLAYER)


def test_c7_an_undo_is_an_entry_of_its_own_and_the_undone_one_stays(campaign):
    award = campaign.adjust_luck(2)
    undo = campaign.undo(award)
    assert campaign.log(undo) == ["Undone: Ada gains 2 luck", "Ada gives back 2 luck"]
    assert campaign.readers(undo) == {GM, PLAYER, OTHER_PLAYER}
    assert campaign.journal[award].undone


def test_creation_rewording_practice_and_undo_itself_cannot_be_undone(campaign):
    name = campaign.character(ADA).place / "name"
    for entry in (
        min(campaign.journal),
        campaign.play(PLAYER, Reword(place=name, text="Adah", base="Ada")),
        campaign.roll(3, visibility=Visibility.SELF),
        campaign.undo(campaign.adjust_luck(1)),
    ):
        with refused(Reason.INVALID):
            campaign.undo(entry)


def test_c7_undo_reaches_the_last_scene_and_no_further(campaign):
    older = campaign.adjust_luck(1)
    campaign.end_scene()
    last = campaign.adjust_luck(2)
    campaign.end_scene()
    campaign.undo(last)
    with refused(Reason.OUTDATED, "by hand"):
        campaign.undo(older)
    assert campaign.luck() == 1


def test_c7_a_trait_of_the_last_scene_can_be_undone(campaign):
    entry = campaign.play(GM, AddSceneTrait(name="fog"))
    first = campaign.scene.place
    campaign.end_scene()
    campaign.undo(entry)
    assert campaign.parts[first].traits == ()


def test_c7_an_undo_leaves_every_other_entrys_effects_alone(campaign):
    award, harm = campaign.adjust_luck(2), campaign.harm(LIGHT, "winded")
    campaign.adjust_luck(3)
    campaign.adjust_luck(1, BEN)
    campaign.harm(LIGHT, "dazed", BEN)
    campaign.harm(LIGHT, "grazed")
    bens = campaign.sheet(BEN)
    campaign.undo(award)
    campaign.undo(harm)
    assert (campaign.luck(), campaign.slots()) == (3, {MEDIUM: "grazed"})
    assert campaign.sheet(BEN) == bens


def test_c7_a_counter_that_falls_short_stops_at_zero_and_the_log_says_so(campaign):
    award = campaign.adjust_luck(3)
    campaign.adjust_luck(-2)
    assert campaign.log(campaign.undo(award))[1:] == [
        "Ada gives back 1 luck",
        "Ada is short of 2 luck, so that much is not undone",
    ]
    assert campaign.luck() == 0


def test_c7_a_counter_with_no_room_stops_at_its_ceiling_and_the_log_says_so(campaign):
    campaign.adjust_luck(3)
    loss = campaign.adjust_luck(-3)
    campaign.adjust_luck(COUNTER_CEILING - 1)
    assert "Ada has no room for 2 luck" in campaign.log(campaign.undo(loss))[-1]
    assert campaign.luck() == COUNTER_CEILING


def test_c7_a_value_that_has_changed_since_is_undone_only_after_that_change(campaign):
    harm = campaign.harm(HEAVY, "crushed")
    treatment = campaign.treat(HEAVY)
    campaign.adjust_luck(1)
    with blocked_by(treatment) as refusal:
        campaign.undo(harm)
    assert "(Ada is treated for crushed (heavy)). Undo that first." in str(refusal.value)
    campaign.undo(treatment)
    campaign.undo(harm)
    assert campaign.slots() == {}


def test_c7_a_value_that_was_changed_and_changed_back_still_counts_as_changed(campaign):
    first, _, last = (
        campaign.play(GM, MarkAbsent(character=ADA, absent=absent))
        for absent in (True, False, True)
    )
    with blocked_by(last):
        campaign.undo(first)


def test_c7_a_heal_is_not_undone_into_a_slot_that_has_filled_again(campaign):
    campaign.harm(LIGHT, "winded")
    heal = campaign.heal(LIGHT)
    refill = campaign.harm(LIGHT, "dazed")
    with blocked_by(refill):
        campaign.undo(heal)
    campaign.undo(refill)
    campaign.undo(heal)
    assert campaign.slots() == {LIGHT: "winded"}


def test_c7_the_entry_named_is_the_one_that_filled_the_slot_not_a_later_one(campaign):
    campaign.harm(LIGHT, "winded")
    heal = campaign.heal(LIGHT)
    campaign.harm(LIGHT, "grazed")
    campaign.heal(LIGHT)
    refill = campaign.harm(LIGHT, "dazed")
    campaign.harm(HEAVY, "crushed")
    campaign.treat(HEAVY)
    campaign.harm(LIGHT, "bruised", BEN)
    with blocked_by(refill):
        campaign.undo(heal)


def test_c7_a_slot_that_another_undo_refilled_blocks_an_undo_too(campaign):
    heals = []
    for name in ("winded", "dazed"):
        campaign.harm(LIGHT, name)
        heals.append(campaign.heal(LIGHT))
    campaign.undo(heals[0])
    with refused(Reason.IN_THE_WAY, "the light slot would hold two"):
        campaign.undo(heals[1])


def test_c7_a_death_is_undone_before_the_harm_that_led_to_it(campaign):
    harm = campaign.put_out()
    death = campaign.choose("Dead")
    with blocked_by(death):
        campaign.undo(harm)
    campaign.undo(death)
    assert campaign.standing().standing is Standing.OUT
    assert len(campaign.waiting) == 1


def test_an_affliction_that_was_named_afterwards_can_still_be_undone(campaign):
    harm = campaign.harm(LIGHT)
    name = campaign.journal[harm].changes[0].place / "name"
    campaign.play(PLAYER, Reword(place=name, text="winded", base=""))
    campaign.undo(harm)
    assert campaign.slots() == {}


def test_undoing_a_removal_puts_the_item_back_where_it_stood(campaign):
    for name in ("torch", "rope", "key"):
        campaign.play(PLAYER, AddGear(character=ADA, name=name))
    removal = RemoveGear(character=ADA, gear=campaign.sheet().gear[1].id)
    undo_restores_once(campaign, lambda: campaign.play(PLAYER, removal))


def test_undoing_a_reveal_frees_the_scenes_reveal(campaign):
    campaign.undo(campaign.play(PLAYER, AddTrait(character=ADA, name="brave")))
    campaign.play(OTHER_PLAYER, AddTrait(character=BEN, name="wary"))
    assert len(campaign.sheet(BEN).traits) == 2


@pytest.mark.parametrize("end", ["end_scene", "end_adventure"])
def test_c7_an_ending_stands_while_the_next_scene_has_a_change_of_its_own(campaign, end):
    ending = getattr(campaign, end)()
    change = campaign.roll(4)
    with blocked_by(change):
        campaign.undo(ending)
    campaign.undo(change)
    campaign.undo(ending)
    assert campaign.scene.id == 1


def test_c7_practice_and_rewording_do_not_make_an_ending_stand(campaign):
    ending = campaign.end_adventure()
    campaign.roll(4, visibility=Visibility.SELF)
    campaign.play(GM, Reword(place=campaign.scene.place / "title", text="The pier", base=""))
    campaign.undo(ending)
    campaign.end_scene()
    scene = campaign.scene
    assert (scene.adventure, scene.number, scene.title) == (1, 2, "The pier")


def test_c7_endings_are_undone_one_after_another_and_made_again(campaign):
    endings = [campaign.end_scene() for _ in range(3)]
    for ending in reversed(endings):
        campaign.undo(ending)
    assert campaign.scene.number == 1
    for _ in endings:
        campaign.end_scene()
    assert campaign.scene.number == 4


def test_c7_an_undo_cannot_itself_be_undone(campaign):
    undo = campaign.undo(campaign.adjust_luck(1))
    with refused(Reason.INVALID, "not one that can be undone"):
        campaign.undo(undo)
