import pytest

from rules.lucky6.sheet import Category
from rules.lucky6.traits import AddGear, AddTrait, Create, RemoveGear, RemoveTrait, reveal_used_by
from rules.parts import MOST_ITEMS
from rules.refusal import Reason
from tests.support.rules.cast import ADA, BEN, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.lucky6.cast import Lucky6Campaign

CATEGORIES = (Category("Job", ("nurse", "driver")), Category("Vice", ("gambles",)))


def create(campaign, *traits, by=PLAYER):
    return campaign.play(by, Create(character=ADA, traits=traits))


def reveal(campaign, character=ADA, by=PLAYER):
    return campaign.play(by, AddTrait(character=character, name="brave"))


def traits(campaign):
    return [(trait.category, trait.name) for trait in campaign.sheet().traits]


def test_l12_a_one_shot_character_starts_with_a_high_concept_and_no_luck():
    campaign = Lucky6Campaign(sheets=False, categories=CATEGORIES)
    assert campaign.log(create(campaign, "coroner")) == ["Ada enters the story: coroner"]
    assert traits(campaign) == [("High concept", "coroner")]
    assert (campaign.luck(), campaign.slots()) == (0, {})


def test_l13_a_campaign_character_has_a_trait_in_each_category_and_the_starting_luck():
    campaign = Lucky6Campaign(sheets=False, one_shot=False, categories=CATEGORIES, starting_luck=3)
    create(campaign, "pilot", "drinks")
    assert traits(campaign) == [("Job", "pilot"), ("Vice", "drinks")]
    assert campaign.luck() == 3


def test_l13_a_campaign_with_no_categories_asks_for_a_high_concept():
    campaign = Lucky6Campaign(sheets=False, one_shot=False, categories=())
    create(campaign, "coroner")
    assert traits(campaign) == [("High concept", "coroner")]


@pytest.mark.parametrize(
    ("one_shot", "count", "needed"),
    [
        (True, 0, "High concept"),
        (True, 2, "High concept"),
        (False, 1, "Job, Vice"),
        (False, 3, "Job, Vice"),
    ],
)
def test_the_wrong_number_of_traits_is_refused_with_what_is_needed(one_shot, count, needed):
    campaign = Lucky6Campaign(sheets=False, one_shot=one_shot, categories=CATEGORIES)
    with refused(Reason.INVALID, needed):
        create(campaign, *["pilot"] * count)


@pytest.mark.parametrize("name", ["", "x" * 81])
def test_a_trait_needs_a_name_that_fits(name):
    with refused(Reason.INVALID):
        create(Lucky6Campaign(sheets=False), name)


def test_a_player_cannot_make_another_players_sheet():
    with refused(Reason.FORBIDDEN):
        create(Lucky6Campaign(sheets=False), "coroner", by=OTHER_PLAYER)


def test_a_sheet_is_made_only_once(campaign):
    with refused(Reason.NO_EFFECT):
        create(campaign, "coroner")


def test_a_character_without_a_sheet_does_not_hold_up_the_table():
    campaign = Lucky6Campaign(sheets=False)
    create(campaign, "coroner")
    reveal(campaign)
    campaign.end_adventure()
    assert campaign.waiting == []
    with refused(Reason.MISSING):
        campaign.adjust_luck(1, BEN)


def test_l12_by_default_the_whole_table_shares_one_reveal_a_scene(campaign):
    assert campaign.log(reveal(campaign)) == ["Ada reveals a trait: brave"]
    assert reveal_used_by(campaign.table, campaign.character(BEN)).id == ADA
    for character, player in ((ADA, PLAYER), (BEN, OTHER_PLAYER)):
        with refused(Reason.LIMIT, "Ada has used this scene's reveal"):
            reveal(campaign, character, player)


def test_l12_with_the_option_each_character_has_one_reveal_a_scene():
    campaign = Lucky6Campaign(reveal_each=True)
    reveal(campaign)
    reveal(campaign, BEN, OTHER_PLAYER)
    with refused(Reason.LIMIT, "Ben has used"):
        reveal(campaign, BEN, OTHER_PLAYER)


def test_l12_each_new_scene_brings_a_new_reveal_even_a_first_scene(campaign):
    for end in (campaign.end_adventure, campaign.end_scene):
        reveal(campaign)
        end()
    reveal(campaign)
    assert len(traits(campaign)) == 4


def test_c3_a_trait_that_the_gm_adds_neither_uses_nor_needs_the_reveal(campaign):
    reveal(campaign, by=GM)
    reveal(campaign)
    assert campaign.log(reveal(campaign, by=GM)) == ["Ada gains a trait: brave"]


def test_l12_reveals_are_not_rationed_in_a_campaign():
    campaign = Lucky6Campaign(one_shot=False, categories=CATEGORIES)
    reveal(campaign)
    reveal(campaign)
    assert len(traits(campaign)) == 4
    assert reveal_used_by(campaign.table, campaign.character(ADA)) is None


def test_a_trait_is_removed_once(campaign):
    removal = RemoveTrait(character=ADA, trait=campaign.sheet().traits[0].id)
    assert campaign.log(campaign.play(GM, removal)) == ["Ada loses a trait: night nurse"]
    assert traits(campaign) == []
    with refused(Reason.MISSING):
        campaign.play(GM, removal)


def test_two_pieces_of_gear_with_one_name_come_and_go_separately(campaign):
    for _ in range(2):
        campaign.play(PLAYER, AddGear(character=ADA, name="flare"))
    first, second = campaign.sheet().gear
    removal = RemoveGear(character=ADA, gear=second.id)
    assert campaign.log(campaign.play(PLAYER, removal)) == ["Ada no longer carries: flare"]
    assert campaign.sheet().gear == (first,)
    with refused(Reason.MISSING):
        campaign.play(PLAYER, removal)


def test_a_full_list_takes_no_more(campaign):
    for _ in range(MOST_ITEMS):
        campaign.play(PLAYER, AddGear(character=ADA, name="flare"))
    with refused(Reason.LIMIT, "full"):
        campaign.play(PLAYER, AddGear(character=ADA, name="flare"))


def test_l13_a_trait_added_in_a_campaign_is_no_reveal():
    campaign = Lucky6Campaign(one_shot=False)
    entry = campaign.play(PLAYER, AddTrait(character=ADA, name="a limp"))
    assert campaign.log(entry) == ["Ada gains a trait: a limp"]
