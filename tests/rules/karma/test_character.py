"""Tropes, trademarks, skills and the other lists: making them, buying them and correcting them."""

from itertools import combinations

import pytest

from rules.karma.advancement import BuyTrademark, KeepTrope, RaiseTrademark, RaiseTrope
from rules.karma.corrections import SetTrademark
from rules.karma.hero import Create
from rules.karma.sheet import TraitKind, Tropes
from rules.karma.traits import RemoveTrait
from rules.refusal import Reason
from rules.waiting import waiting_for_gm
from tests.support.rules.cast import ADA, GM, PLAYER, refused
from tests.support.rules.karma.cast import (
    BRAINS,
    COMBAT,
    CREATION_DICE,
    HEROICS,
    KarmaCampaign,
    set_trope,
)

TROPE_PRICES = {0: -1, 4: 0, 6: 1, 8: 3, 10: 6, 12: 10}
TRADEMARK_PRICES = {4: 1, 6: 2, 8: 4, 10: 6, 12: 8}


def created(hero_factor=1, by=PLAYER, **choices):
    campaign = KarmaCampaign(sheets=(), starting_hero_factor=hero_factor)
    campaign.play(by, Create(character=ADA, **choices), CREATION_DICE)
    return campaign


def raise_trope(campaign, trope, to, **seen):
    return campaign.play(PLAYER, RaiseTrope(character=ADA, trope=trope, to=to, **seen))


def test_k9_hero_factor_3_with_combat_d8_and_a_trademark_d6_leaves_10_points_and_3_skills():
    campaign = created(3, tropes=Tropes(combat=8), trademarks=(("whip", 6),))
    sheet = campaign.sheet()
    assert (sheet.hero_dice, sheet.tenths, sheet.skills_left) == (2, 100, 3)
    assert campaign.log(1)[2:] == ["Ada starts with Combat d8 and whip d6"]
    assert campaign.history(1)[1:] == [
        ("tenths", 150, "to start with"),
        ("tenths", -30, "Combat, from d4 to d8"),
        ("tenths", -20, "a trademark: whip d6"),
    ]


def test_k9_hero_dice_and_starting_points_follow_the_hero_factor():
    sheets = [created(hero_factor).sheet() for hero_factor in range(1, 21)]
    assert [sheet.hero_dice for sheet in sheets] == [1] * 2 + [2] * 3 + [3] * 5 + [4] * 5 + [5] * 5
    assert [sheet.tenths for sheet in sheets] == list(range(50, 1001, 50))


def test_k9_everybody_starts_with_the_same_five_tropes_at_d4(campaign):
    names = ["Brains", "Combat", "Heroics", "Savoir-Faire", "Skulduggery"]
    dice = campaign.sheet().tropes.dice
    assert [(trope.label, sides) for trope, sides in dice] == [(name, 4) for name in names]


def test_k9_spending_later_gives_the_sheet_that_spending_at_creation_gives():
    skills = ("maps", "knots", "cards", "poise", "latin", "chess")
    at_once, later = created(tropes=Tropes(brains=8), skills=skills), created()
    raise_trope(later, BRAINS, 6)
    raise_trope(later, BRAINS, 8)
    for name in skills:
        later.trait(name)
    for sheet in (at_once.sheet(), later.sheet()):
        assert (sheet.tropes.brains, sheet.tenths, len(sheet.skills)) == (8, 20, 6)


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"tropes": Tropes(combat=10)}, Reason.CANNOT_PAY),
        ({"tropes": Tropes(combat=8), "trademarks": (("whip", 8),)}, Reason.CANNOT_PAY),
        ({"tropes": Tropes(combat=0, brains=0)}, Reason.LIMIT),
        ({"tropes": Tropes(combat=7)}, Reason.INVALID),
        ({"trademarks": (("whip", 20),)}, Reason.INVALID),
        ({"trademarks": (("whip", 4), ("Whip", 4))}, Reason.NO_EFFECT),
        ({"skills": ("a", "b", "c", "d")}, Reason.LIMIT),
    ],
)
def test_k9_a_character_that_the_rules_do_not_allow_is_not_made(choices, reason):
    with refused(reason):
        created(**choices)


def test_k9_raising_a_trope_costs_the_difference(campaign):
    for now, to in combinations(TROPE_PRICES, 2):
        set_trope(campaign.holding(tenths=113), COMBAT, now)
        raise_trope(campaign, COMBAT, to)
        left = 113 - 10 * (TROPE_PRICES[to] - TROPE_PRICES[now])
        assert (campaign.sheet().tropes.combat, campaign.sheet().tenths) == (to, left)


def test_k9_a_trademark_costs_its_price_and_raising_it_the_difference(campaign):
    for now, to in combinations(TRADEMARK_PRICES, 2):
        campaign.holding(tenths=80)
        campaign.play(PLAYER, BuyTrademark(character=ADA, name=f"{now} to {to}", sides=now))
        assert campaign.sheet().tenths == 80 - 10 * TRADEMARK_PRICES[now]
        trademark = campaign.sheet().trademarks[-1].id
        campaign.play(PLAYER, RaiseTrademark(character=ADA, trademark=trademark, to=to))
        sheet = campaign.sheet()
        assert (sheet.trademarks[-1].sides, sheet.tenths) == (to, 80 - 10 * TRADEMARK_PRICES[to])


def test_k9_a_raise_that_is_stale_unaffordable_or_no_raise_is_refused(campaign):
    raise_trope(campaign.holding(tenths=29), COMBAT, 6, price=1)
    with refused(Reason.CANNOT_PAY, "costs 2 Character Points; Ada has only 1.9"):
        raise_trope(campaign, COMBAT, 8)
    for to, seen in ((6, {}), (4, {}), (8, {"price": 3})):
        with refused(Reason.OUTDATED):
            raise_trope(campaign, COMBAT, to, **seen)


def test_c2_points_kept_from_creation_can_be_spent_in_a_one_shot():
    campaign = KarmaCampaign(one_shot=True)
    raise_trope(campaign, COMBAT, 8)
    assert campaign.sheet().tenths == 20


@pytest.mark.parametrize(("answer", "sides", "tenths"), [("Allow", 0, 60), ("Decline", 4, 50)])
def test_k9_a_trope_is_lowered_only_with_the_gms_permission(answer, sides, tenths):
    later = created()
    later.lower(COMBAT)
    for campaign in (created(tropes=Tropes(combat=0)), later):
        assert (campaign.sheet().tropes.combat, campaign.sheet().tenths) == (4, 50)
        (item,) = waiting_for_gm(campaign.table)
        campaign.play(GM, next(each.move for each in item.choices if each.label == answer))
        assert (campaign.sheet().tropes.combat, campaign.sheet().tenths) == (sides, tenths)
        assert not waiting_for_gm(campaign.table)


def test_k9_only_one_trope_is_lowered_and_only_from_a_d4(campaign):
    raise_trope(campaign, HEROICS, 6)
    with refused(Reason.INVALID, "Only a d4"):
        campaign.lower(HEROICS)
    campaign.lower(COMBAT, by=GM)
    with refused(Reason.LIMIT, "Combat has no die"):
        campaign.lower(BRAINS)


def test_k9_raising_a_trope_drops_the_request_to_lower_it(campaign):
    campaign.lower(COMBAT)
    raise_trope(campaign, COMBAT, 6)
    with refused(Reason.OUTDATED):
        campaign.play(GM, KeepTrope(character=ADA))


def test_k9_brains_is_not_lowered_while_it_holds_three_skills():
    with refused(Reason.IN_THE_WAY, "Remove one first"):
        created(skills=("maps", "knots", "cards")).lower(BRAINS)


@pytest.mark.parametrize(("brains", "most"), [(0, 2), (4, 3), (6, 4), (8, 6), (10, 8), (12, 10)])
def test_k9_brains_says_how_many_skills_a_player_chooses_and_the_gm_can_add_more(brains, most):
    campaign = created(20, by=GM, tropes=Tropes(brains=brains))
    for number in range(most):
        campaign.trait(f"skill {number}")
    with refused(Reason.LIMIT, f"can have {most} skills"):
        campaign.trait("one more")
    campaign.trait("one more", by=GM)
    assert len(campaign.sheet().skills) == most + 1


def test_k9_c3_the_gms_corrections_are_logged_and_cost_nothing(campaign):
    trademark = campaign.trademark("whip", 12)
    entries = [set_trope(campaign, BRAINS, 12)]
    for sides in (4, 0):
        entries += [
            campaign.play(GM, SetTrademark(character=ADA, trademark=trademark, sides=sides))
        ]
    assert [line for entry in entries for line in campaign.log(entry)] == [
        "Ada has Brains corrected from d4 to d12",
        "Ada has whip corrected from d12 to d4",
        "Ada has whip corrected from d4 to no die",
    ]
    assert (campaign.sheet().tenths, campaign.sheet().trademarks) == (50, ())


@pytest.mark.parametrize("kind", TraitKind)
def test_k9_each_list_takes_a_name_once_and_keeps_it_until_it_is_removed(campaign, kind):
    trait = campaign.trait("soaked", kind)
    with refused(Reason.NO_EFFECT):
        campaign.trait("Soaked", kind)
    campaign.end_scene()
    assert [each for each in TraitKind if campaign.sheet().traits(each)] == [kind]
    campaign.play(PLAYER, RemoveTrait(character=ADA, kind=kind, trait=trait))
    assert campaign.sheet().traits(kind) == ()


def test_c7_raises_are_undone_newest_first_and_refunded(campaign):
    first, second = raise_trope(campaign, COMBAT, 6), raise_trope(campaign, COMBAT, 8)
    raise_trope(campaign, BRAINS, 6)
    with refused(Reason.IN_THE_WAY):
        campaign.undo(first)
    campaign.undo(second)
    campaign.undo(first)
    assert (campaign.sheet().tropes, campaign.sheet().tenths) == (Tropes(brains=6), 40)
