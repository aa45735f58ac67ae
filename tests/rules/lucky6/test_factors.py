import pytest

from rules.lucky6.factors import Role, Source, npc_factors, on_offer
from rules.lucky6.traits import AddGear
from rules.npcs import DismissNpc
from rules.refusal import Reason
from rules.story import AddSceneTrait
from tests.support.rules.cast import ADA, BEN, GM, PLAYER, refused
from tests.support.rules.lucky6.cast import HEAVY, LIGHT, NURSE


def test_l3_traits_afflictions_gear_the_scene_and_typed_words_each_add_a_die(campaign):
    campaign.harm(LIGHT)
    campaign.play(PLAYER, AddGear(character=ADA, name="torch"))
    campaign.play(GM, AddSceneTrait(name="fog"))
    picks = (*on_offer(campaign.table, campaign.character(ADA)), "typed:a head start")
    roll = campaign.roll(1, 2, 3, 4, 5, 6, advantage=picks)
    assert [(each.source, each.name) for each in campaign.record(roll).factors] == [
        (Source.TRAIT, "night nurse"),
        (Source.AFFLICTION, "a light affliction"),
        (Source.GEAR, "torch"),
        (Source.SCENE, "fog"),
        (Source.TYPED, "a head start"),
    ]


def test_l8_a_treated_heavy_affliction_can_still_be_a_factor(campaign):
    campaign.harm(HEAVY, "broken leg")
    campaign.treat(HEAVY)
    roll = campaign.roll(5, 2, disadvantage=(campaign.affliction_pick(HEAVY),))
    assert campaign.record(roll).outcome == "No"


@pytest.mark.parametrize("role", [Role.ENABLES, Role.FORCES])
def test_l4_a_prerequisite_is_recorded_and_adds_no_die(campaign, role):
    record = campaign.record(campaign.roll(4, **{role.value: (NURSE,)}))
    assert [(each.name, each.role) for each in record.factors] == [("night nurse", role)]
    assert record.thrown == (4,)


@pytest.mark.parametrize("role", ["enables", "forces"])
def test_l4_typed_words_cannot_be_a_prerequisite(campaign, role):
    with refused(Reason.INVALID):
        campaign.roll(4, **{role: ("typed:a hunch",)})


@pytest.mark.parametrize(
    "picks",
    [
        {"advantage": (NURSE, NURSE)},
        {"advantage": (NURSE,), "disadvantage": (NURSE,)},
        {"disadvantage": (NURSE,), "forces": (NURSE,)},
        {"advantage": ("typed:Thick fog",), "disadvantage": ("typed: thick  FOG ",)},
    ],
)
def test_l3_a_factor_has_one_role_in_a_roll(campaign, picks):
    with refused(Reason.INVALID, "only one role"):
        campaign.roll(3, 3, 3, **picks)


@pytest.mark.parametrize("pick", ["trait:9-9", "gear:1-1", "typed:", "typed:  ", "trait", "moon:1"])
def test_a_pick_that_names_nothing_is_refused(campaign, pick):
    with refused(Reason.MISSING):
        campaign.roll(3, 3, advantage=(pick,))


def test_another_characters_trait_cannot_be_picked(campaign):
    with refused(Reason.MISSING):
        campaign.roll(3, 3, advantage=(f"trait:{campaign.sheet(BEN).traits[0].id}",))


def test_a_trait_of_the_last_scene_cannot_be_picked(campaign):
    campaign.play(GM, AddSceneTrait(name="fog"))
    pick = f"scene:{campaign.scene.traits[0].id}"
    campaign.end_scene()
    with refused(Reason.MISSING):
        campaign.roll(3, 3, advantage=(pick,))


def test_l1_a_roll_takes_twenty_advantages_and_twenty_disadvantages(campaign):
    roll = campaign.roll(*[6] * 20, 3, *[1] * 20, advantages=20, disadvantages=20)
    assert campaign.record(roll).verdict.result == 3


@pytest.mark.parametrize("role", ["advantages", "disadvantages"])
def test_l1_a_twenty_first_of_either_is_refused(campaign, role):
    with refused(Reason.LIMIT, f"up to 20 {role}"):
        campaign.roll(*[3] * 22, **{role: 21})


@pytest.fixture
def cultists(campaign):
    return [campaign.npc(f"Cultist {number}", traits="wiry") for number in (1, 2)]


def factors_of(campaign, roll):
    return [factor.label for factor in campaign.record(roll).factors]


def test_l3_a_request_keeps_a_shared_trait_while_any_npc_has_it(campaign, cultists):
    campaign.ask(ADA, disadvantage=tuple(npc_factors(campaign.table)))
    campaign.play(GM, DismissNpc(character=cultists[0]))
    (prompt,) = campaign.prompts
    assert (prompt.forecast.factors, prompt.changes) == (("− wiry",), ())
    assert factors_of(campaign, campaign.answer(6, 2)) == ["− wiry"]


def test_l3_a_request_says_so_when_its_factor_has_gone(campaign, cultists):
    campaign.ask(ADA, disadvantage=tuple(npc_factors(campaign.table)))
    for cultist in cultists:
        campaign.play(GM, DismissNpc(character=cultist))
    (prompt,) = campaign.prompts
    assert prompt.changes == ("“wiry” is gone, and doesn't count",)
    assert factors_of(campaign, campaign.answer(6)) == []


def test_l3_a_shared_trait_counts_once_whichever_npc_it_was_picked_from(campaign, cultists):
    campaign.ask(ADA, disadvantage=tuple(npc_factors(campaign.table)))
    campaign.play(GM, DismissNpc(character=cultists[0]))
    (wiry,) = npc_factors(campaign.table)
    assert factors_of(campaign, campaign.answer(6, 2, disadvantage=(wiry,))) == ["− wiry"]


def test_l3_amending_a_shared_trait_changes_its_role_and_adds_no_second(campaign, cultists):
    roll = campaign.roll(6, 2, disadvantage=tuple(npc_factors(campaign.table)))
    campaign.play(GM, DismissNpc(character=cultists[0]))
    (wiry,) = npc_factors(campaign.table)
    campaign.amend(roll, wiry, Role.ADVANTAGE)
    assert factors_of(campaign, roll) == ["+ wiry"]
