"""The pool of one trope, one trademark and a skill."""

from fractions import Fraction

import pytest

from rules.karma.rolling import MakeRoll
from rules.karma.sheet import GAME, TraitKind
from rules.karma.tables import Trope
from rules.karma.traits import RemoveTrait
from rules.refusal import Reason
from rules.requests import AskForRoll
from tests.rules.karma.test_character import COMBAT
from tests.support.rules.cast import ADA, BEN, GM, PLAYER, refused
from tests.support.rules.karma.cast import BRAINS, CLEANING, KarmaCampaign, set_trope
from tests.support.rules.karma.odds import enumerated, forecast


def pool_of(campaign, roll):
    return [(die.name, die.sides) for die in campaign.record(roll).pool]


def asked(campaign, character=ADA, **throw):
    ask = AskForRoll(game=GAME, characters=(character,), throw=MakeRoll(character=0, **throw))
    campaign.play(GM, ask)
    return campaign.table.requests[-1].id


@pytest.mark.parametrize(
    ("skilled", "gist"), [(True, "Success (1)"), (False, "Costly success (1)")]
)
def test_k9_at_hero_factor_2_a_skill_makes_6_1_1_1_a_clean_success(skilled, gist):
    campaign = KarmaCampaign(starting_hero_factor=2)
    roll = campaign.roll(6, 1, 1, 1, skill=campaign.trait() if skilled else "")
    assert (campaign.gist(roll), len(pool_of(campaign, roll))) == (gist, 4)


@pytest.mark.parametrize("any_one", [False, True])
@pytest.mark.parametrize("discord", [False, True])
@pytest.mark.parametrize(("hero_factor", "hero_dice"), [(1, 1), (2, 1), (3, 2)])
def test_k9_the_odds_with_a_skill_match_every_way_that_the_dice_fall(
    hero_factor, hero_dice, discord, any_one
):
    campaign = KarmaCampaign(starting_hero_factor=hero_factor, any_one_is_costly=any_one)
    set_trope(campaign, COMBAT, 8)
    picks = {"trope": COMBAT, "trademark": campaign.trademark(sides=4), "skill": campaign.trait()}
    expected = dict.fromkeys(["Failure", "Costly", "Clean", "+ Karma"], 0)
    for (successes, ones), chance in enumerated([6] * hero_dice + [8, 4, 4], 5, discord).items():
        if not successes:
            expected["Failure"] += chance
        elif ones - hero_factor > (0 if any_one else successes):
            expected["Costly"] += chance
        else:
            expected["+ Karma" if successes >= 3 else "Clean"] += chance
    found = forecast(campaign, bonus=(4,), discord=discord, **picks)
    assert {chance.outcome: chance.odds for chance in found.chances} == expected


def test_k9_on_4d6_at_hero_factor_2_a_skill_takes_the_odds_of_a_cost_from_80_in_1296_to_none():
    campaign = KarmaCampaign(starting_hero_factor=2)
    odds = [forecast(campaign, bonus=(6, 6, 6), skill=each) for each in ("", campaign.trait())]
    assert [each.chances[1].odds for each in odds] == [Fraction(80, 1296), 0]


def test_k9_ones_that_a_skill_ignores_need_no_cleaning():
    campaign = KarmaCampaign(starting_hero_factor=2).holding(karma=9)
    roll = campaign.roll(6, 1, 1, 1, 1, 1, skill=campaign.trait())
    assert campaign.offers(roll)[CLEANING] == 3
    campaign.buy(roll, CLEANING)
    assert (campaign.gist(roll), campaign.karma()) == ("Success (1)", 6)


def test_k9_a_roll_keeps_the_skill_and_hero_factor_that_it_was_made_with(campaign):
    skill = campaign.trait("fencing")
    roll = campaign.roll(6, 1, 1, 1, skill=skill)
    campaign.set_hero(hero_factor=5)
    campaign.play(PLAYER, RemoveTrait(character=ADA, kind=TraitKind.SKILL, trait=skill))
    assert campaign.gist(roll) == "Costly success (1)"
    assert "skill: fencing" in campaign.record(roll).particulars
    with refused(Reason.MISSING, "skill"):
        campaign.roll(6, 6, skill=skill)


@pytest.mark.parametrize("by", [PLAYER, GM])
def test_k8_the_pool_is_hero_dice_a_trope_a_trademark_and_any_other_named_dice(campaign, by):
    set_trope(campaign, Trope.SAVOIR_FAIRE, 10)
    campaign.trademark("hat", 4)
    picks = {"trope": Trope.SAVOIR_FAIRE, "trademark": campaign.trademark("whip", 6)}
    named = tuple(die.id for die in campaign.sheet().dice)
    roll = campaign.roll(1, 1, 1, 1, 1, by=by, dice=named, **picks)
    assert pool_of(campaign, roll) == [
        ("hero", 6),
        ("Savoir-Faire", 10),
        ("whip", 6),
        ("pilot", 8),
        ("lucky coin", 12),
    ]


def test_k8_a_second_trademark_cannot_be_sent_as_a_named_die(campaign):
    with refused(Reason.MISSING):
        campaign.roll(1, 1, 1, trademark=campaign.trademark(), dice=(campaign.trademark("hat"),))


def test_k9_a_roll_that_names_no_trope_or_one_with_no_die_throws_none(campaign):
    campaign.lower(COMBAT, by=GM)
    for trope in (None, COMBAT):
        roll = campaign.play(PLAYER, MakeRoll(character=ADA, trope=trope), [5])
        assert pool_of(campaign, roll) == [("hero", 6)]


@pytest.mark.parametrize("damage", [False, True])
@pytest.mark.parametrize(("by_gm", "thrown"), [(COMBAT, "Combat"), (None, "Brains")])
def test_k8_an_answer_adds_a_trademark_and_a_skill_and_a_trope_unless_the_gm_named_one(
    campaign, damage, by_gm, thrown
):
    picks = {"trope": BRAINS, "trademark": campaign.trademark(), "skill": campaign.trait()}
    roll = campaign.roll(6, 1, 1, request=asked(campaign, trope=by_gm, damage=damage), **picks)
    assert campaign.record(roll).factors == (f"{thrown} d4", "whip d6", "skill: fencing")
    assert campaign.gist(roll) == "Success (1)"


def test_k8_a_request_leaves_out_another_characters_trademark_and_skill(campaign):
    request = asked(campaign, BEN, trademark=campaign.trademark(), skill=campaign.trait())
    roll = campaign.play(GM, MakeRoll(character=BEN, request=request), [5])
    assert campaign.record(roll).factors == ()
