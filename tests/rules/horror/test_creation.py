"""Making a character, what follows from the attributes, and equipment."""

from itertools import product

import pytest

from rules.audience import Visibility
from rules.dice import ScriptedDice
from rules.horror.corrections import AddAspect, RemoveAspect, SetScore
from rules.horror.creation import AT_ONE, Create, rolled_concept
from rules.horror.equipment import AddEquipment, DropEquipment, MarkWeapon, RuleOnItem
from rules.refusal import Reason
from rules.rolls import RevealRoll
from tests.support.rules.cast import ADA, BEN, CARETAKER, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.horror.cast import (
    ASPECTS,
    BRAINS,
    BRAWN,
    CLASS,
    EQUIPMENT,
    HOBBY,
    NERVE,
    REFLEX,
    TERROR,
    WOUNDS,
    HorrorCampaign,
    concept,
)


def create(made, by=PLAYER):
    campaign = HorrorCampaign(sheets=())
    campaign.play(by, Create(character=ADA, concept=made))
    return campaign.sheet()


def test_h1_a_player_places_one_to_four_and_names_four_aspects():
    sheet = create(concept((3, 1, 4, 2)))
    assert sheet.scores == {CLASS: 3, BRAINS: 1, BRAWN: 4, REFLEX: 2}
    assert {each.kind: each.name for each in sheet.aspects} == ASPECTS


@pytest.mark.parametrize("scores", [(1, 2, 3), (1, 1, 4, 4), (2, 3, 4, 5), (1, 2, 3, 4, 2)])
def test_h1_each_of_the_four_numbers_is_used_exactly_once(scores):
    with refused(Reason.INVALID, "each number once"):
        create(concept(scores))


@pytest.mark.parametrize("left_out", ASPECTS)
def test_h1_no_aspect_can_be_left_out(left_out):
    aspects = {kind: name for kind, name in ASPECTS.items() if kind is not left_out}
    with refused(Reason.INVALID, "needs an Occupation"):
        create(concept(aspects=aspects))


def test_a_sheet_is_made_once_and_never_by_another_player(campaign):
    with refused(Reason.FORBIDDEN):
        create(concept(), by=OTHER_PLAYER)
    with refused(Reason.NO_EFFECT):
        campaign.play(PLAYER, Create(character=ADA, concept=concept()))


def test_the_dice_can_make_each_of_the_24_spreads_and_every_one_is_lawful():
    throws = product(range(1, 5), range(1, 4), range(1, 3))
    sheets = [create(rolled_concept(ScriptedDice([*dice, 1, 1, 5, 9, 12]))) for dice in throws]
    assert len({tuple(sheet.scores.values()) for sheet in sheets}) == 24


def test_h1_creation_warns_what_brains_1_means():
    assert "rarely survives one fright" in AT_ONE[BRAINS]


def test_h1_a_character_can_gain_more_aspects_and_lose_them(campaign):
    campaign.play(GM, AddAspect(character=ADA, kind=TERROR, name="masks"))
    removal = RemoveAspect(character=ADA, aspect=campaign.aspect(HOBBY))
    campaign.play(GM, removal)
    names = [each.name for each in campaign.sheet().aspects]
    assert names == ["nurse", "a stiff hip", "moths", "masks"]
    with refused(Reason.MISSING):
        campaign.play(GM, removal)
    with refused(Reason.INVALID):
        campaign.play(GM, AddAspect(character=ADA, kind=EQUIPMENT, name="rope"))


@pytest.mark.parametrize(("option", "nerve"), [({}, 3), ({"halve_only_brawn": True}, 5)])
def test_h2_brains_4_and_brawn_3_give_nerve_sanity_and_wounds(option, nerve):
    campaign = HorrorCampaign(**option)
    assert (campaign.sanity(CARETAKER), campaign.wounds(CARETAKER)) == (4, 3)
    assert campaign.total(NERVE, 6, by=GM, character=CARETAKER) == 6 + nerve


def test_h2_the_derived_values_follow_a_corrected_attribute(campaign):
    campaign.adjust(WOUNDS, -1)
    campaign.play(GM, SetScore(character=ADA, attribute=BRAWN, score=6))
    assert (campaign.wounds(), campaign.total(NERVE, 6)) == (5, 10)
    with refused(Reason.INVALID, "Nerve follows"):
        campaign.play(GM, SetScore(character=ADA, attribute=NERVE, score=6))
    with refused(Reason.NO_EFFECT):
        campaign.play(GM, SetScore(character=ADA, attribute=BRAWN, score=6))


@pytest.mark.parametrize(
    ("by", "character", "allowance", "items"),
    [(PLAYER, ADA, 0, 3), (OTHER_PLAYER, BEN, 0, 0), (OTHER_PLAYER, BEN, 2, 2)],
)
def test_h3_a_player_names_class_minus_one_items_and_the_allowance(by, character, allowance, items):
    campaign = HorrorCampaign(base_allowance=allowance)
    campaign.give_item("a gift, which uses up none", character=character)
    naming = AddEquipment(character=character, name="rope")
    for _ in range(items):
        campaign.play(by, naming)
    with refused(Reason.LIMIT, "acquisition test"):
        campaign.play(by, naming)


def test_c3_players_who_correct_their_own_sheets_add_items_freely():
    campaign = HorrorCampaign(players_correct=True)
    campaign.play(OTHER_PLAYER, AddEquipment(character=BEN, name="rope"))
    assert len(campaign.sheet(BEN).equipment) == 1


def test_h3_an_item_can_be_a_weapon_and_dropping_it_frees_no_starting_item(campaign):
    campaign.play(PLAYER, AddEquipment(character=ADA, name="poker"))
    item = campaign.sheet().equipment[0].id
    marking = MarkWeapon(character=ADA, item=item, weapon=True)
    campaign.play(PLAYER, marking)
    assert campaign.sheet().equipment[0].weapon
    with refused(Reason.NO_EFFECT):
        campaign.play(PLAYER, marking)
    campaign.play(PLAYER, DropEquipment(character=ADA, item=item))
    assert (campaign.sheet().equipment, campaign.sheet().items_to_name) == ((), 2)
    with refused(Reason.MISSING):
        campaign.play(PLAYER, marking)


@pytest.mark.parametrize(
    ("ruling", "owned"),
    [("Grant", [("flare", False)]), ("As a weapon", [("flare", True)]), ("Refuse", [])],
)
def test_h3_on_7_the_gm_is_asked_once_to_grant_the_item(campaign, ruling, owned):
    roll = campaign.roll(CLASS, 3, item="flare")
    campaign.choose(ruling)
    assert [(each.name, each.weapon) for each in campaign.sheet().equipment] == owned
    with refused(Reason.OUTDATED):
        campaign.play(GM, RuleOnItem(roll=roll, granted=True))


def test_h3_an_acquisition_always_tests_class_and_a_6_gets_nothing(campaign):
    assert campaign.total(BRAWN, 2, item="flare") == 6
    assert campaign.waiting == []


def test_h3_a_won_item_waits_for_the_gm_through_later_scenes(campaign):
    campaign.roll(CLASS, 6, item="flare")
    campaign.end_scene()
    campaign.end_scene()
    campaign.choose("Grant")
    assert len(campaign.sheet().equipment) == 1


def test_c8_practice_wins_no_item_and_a_blind_test_none_until_it_is_revealed(campaign):
    campaign.roll(CLASS, 6, item="flare", visibility=Visibility.SELF)
    assert campaign.waiting == []
    roll = campaign.roll(CLASS, 6, item="flare", visibility=Visibility.BLIND)
    with refused(Reason.OUTDATED):
        campaign.play(GM, RuleOnItem(roll=roll, granted=True))
    campaign.play(GM, RevealRoll(roll=roll))
    campaign.choose("Grant")


@pytest.mark.parametrize(("halve_only_brawn", "nerve"), [(False, 3), (True, 4)])
def test_h2_brains_2_and_brawn_4_give_the_nerve_of_each_option(halve_only_brawn, nerve):
    campaign = HorrorCampaign(halve_only_brawn=halve_only_brawn)
    assert campaign.total(NERVE, 6, by=GM, character=BEN) == 6 + nerve


def test_h3_a_ruling_on_the_item_closes_its_test(campaign):
    roll = campaign.roll(CLASS, 3, item="a lantern")
    campaign.choose("Grant")
    with refused(Reason.ROLL_CLOSED):
        campaign.amend(roll, HOBBY)
    assert [(item.name, item.weapon) for item in campaign.sheet().equipment] == [
        ("a lantern", False)
    ]
