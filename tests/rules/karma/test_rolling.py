"""Putting a pool together, reading it, and being asked for it."""

import pytest
from msgspec import ValidationError, convert

from rules.karma.hero import RemoveDie
from rules.karma.rolling import MakeRoll
from rules.parts import Verdict
from rules.refusal import Reason
from tests.support.rules.cast import ADA, BEN, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.karma.cast import KARMA, PROTECTION, SUCCESS, KarmaCampaign


def pool_of(campaign, roll):
    return [(die.name, die.sides) for die in campaign.record(roll).pool]


def test_k8_a_pool_is_hero_dice_then_named_bonus_and_bought_dice(campaign):
    campaign.holding(karma=1).set_hero(hero_factor=3, luck_die=4)
    coin = campaign.sheet().dice[1].id
    roll = campaign.roll(1, 2, 12, 10, 4, dice=(coin,), bonus=(10,), bought=1)
    assert pool_of(campaign, roll) == [
        *[("hero", 6)] * 2,
        ("lucky coin", 12),
        ("bonus", 10),
        ("Luck Die", 4),
    ]


def test_a_die_that_is_named_twice_is_thrown_once(campaign):
    pilot = campaign.sheet().dice[0].id
    roll = campaign.roll(1, 8, dice=(pilot, pilot), bonus=())
    assert pool_of(campaign, roll) == [("hero", 6), ("pilot", 8)]


@pytest.mark.parametrize(
    ("arguments", "gist"),
    [
        ({}, "Success (3)"),
        ({"target": 4}, "Success (4)"),
        ({"target": 6}, "Success (2)"),
        ({"needed": 3}, "Success (3)"),
        ({"needed": 4}, "Failure (3)"),
    ],
)
def test_k8_each_die_that_reaches_the_target_is_one_success(campaign, arguments, gist):
    assert campaign.gist(campaign.roll(3, 4, 5, 6, 12, bonus=(6, 6, 6, 12), **arguments)) == gist


@pytest.mark.parametrize(
    ("discord", "struck", "gist"),
    [
        (5, [5, 5], "Costly success (1)"),
        (6, [6], "Success (2)"),
        (1, [1, 1], "Success (3)"),
        (2, [], "Success (3)"),
    ],
)
def test_k8_the_discord_die_eliminates_each_die_with_its_number(campaign, discord, struck, gist):
    record = campaign.record(campaign.roll(6, 5, 5, 1, 1, discord=discord))
    assert ([die.face for die in record.dice if die.struck], record.gist) == (struck, gist)


@pytest.mark.parametrize(
    ("pool", "discord", "more_ones", "any_one"),
    [
        ((6, 2), None, "Success", "Success"),
        ((6, 1), None, "Success", "Costly success"),
        ((6, 1, 1), None, "Costly success", "Costly success"),
        ((6, 1, 1), 1, "Success", "Success"),
        ((2, 1, 1), None, "Failure", "Failure"),
    ],
)
def test_k8_the_option_says_how_many_ones_make_a_success_costly(pool, discord, more_ones, any_one):
    for options, outcome in (({}, more_ones), ({"any_one_is_costly": True}, any_one)):
        campaign = KarmaCampaign(**options)
        assert campaign.record(campaign.roll(*pool, discord=discord)).outcome == outcome


@pytest.mark.parametrize(("bought", "why"), [(1, "a Luck Die"), (2, "2 Luck Dice")])
def test_k6_each_luck_die_in_the_pool_costs_one_karma(campaign, bought, why):
    roll = campaign.holding(karma=2).roll(2, 2, 2, bought=bought)
    assert campaign.history(roll) == [(KARMA, -bought, f"{why} in a pool")]


def test_k8_dice_are_bought_before_the_throw_so_its_spares_cannot_pay_for_them(campaign):
    with refused(Reason.CANNOT_PAY, "costs 1 Karma; Ada has none"):
        campaign.roll(6, 6, 6, bought=1)


def test_k8_a_pool_holds_thirty_dice(campaign):
    assert campaign.gist(campaign.roll(*[6] * 30, discord=2)) == "Success (30)"
    with refused(Reason.LIMIT, "this has 31"):
        campaign.roll(*[6] * 31, bought=1)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [({"bonus": (20,)}, Reason.INVALID), ({"dice": ("gone",)}, Reason.MISSING)],
)
def test_a_pool_with_a_die_that_cannot_be_had_is_refused(campaign, arguments, reason):
    with refused(reason):
        campaign.roll(6, 6, **arguments)


def test_c4_a_roll_keeps_its_first_result_beside_what_was_spent(campaign):
    roll = campaign.holding(karma=2).roll(5, 2, bought=1, discord=5)
    campaign.buy(roll, PROTECTION)
    record = campaign.record(roll)
    assert (record.first_outcome, record.verdict) == ("Failure (0)", Verdict(1, "Success", True, 2))


def test_an_answer_adds_dice_but_keeps_the_gms_terms(campaign):
    campaign.holding(karma=1).ask(ADA, target=6, needed=2, discord=True, bonus=(4,))
    pilot = campaign.sheet().dice[0].id
    roll = campaign.answer(6, 8, 4, 5, 5, 6, dice=(pilot,), bonus=(10,), bought=1, target=4)
    assert [sides for _, sides in pool_of(campaign, roll)] == [6, 8, 4, 10, 6]
    assert (campaign.gist(roll), campaign.karma(), campaign.prompts) == ("Failure (1)", 0, [])


def test_a_request_never_spends_the_players_karma(campaign):
    campaign.holding(karma=2).ask(ADA, bought=2)
    assert (pool_of(campaign, campaign.answer(2)), campaign.karma()) == ([("hero", 6)], 2)


def test_a_request_gives_a_named_die_only_to_one_who_still_has_it(campaign):
    pilot = campaign.sheet().dice[0].id
    campaign.ask(ADA, BEN, dice=(pilot,))
    assert [prompt.forecast.dice for prompt in campaign.prompts] == ["d6 d8", "d6"]
    campaign.play(PLAYER, RemoveDie(character=ADA, die=pilot))
    assert [prompt.forecast.dice for prompt in campaign.prompts] == ["d6", "d6"]


def test_k7_the_gm_calls_a_damage_phase_in_which_karma_is_spent_as_usual(campaign):
    campaign.holding(karma=2).ask(ADA, damage=True)
    assert campaign.log(campaign.latest) == ["The GM asks Ada for a Damage Phase roll"]
    roll = campaign.answer(2, 6, bought=1)
    campaign.buy(roll, SUCCESS)
    assert campaign.record(roll).damage
    assert (campaign.gist(roll), campaign.karma()) == ("Success (2)", 0)


def test_k7_only_the_gm_calls_a_damage_phase(campaign):
    with refused(Reason.FORBIDDEN, "Damage Phase"):
        campaign.roll(6, damage=True)
    campaign.ask(BEN)
    answer = campaign.answer(6, by=OTHER_PLAYER, character=BEN, damage=True)
    assert not campaign.record(answer).damage
    assert campaign.record(campaign.roll(6, by=GM, damage=True)).damage


def test_k6_a_request_spends_no_karma_for_the_player(campaign):
    campaign.holding(karma=2)
    campaign.ask(ADA, bought=2)
    (prompt,) = campaign.prompts
    assert prompt.throw.bought == 0
    campaign.answer(5)
    assert campaign.karma() == 2


@pytest.mark.parametrize("target", [3, 7])
def test_k8_no_target_is_taken_but_4_5_or_6(target):
    with pytest.raises(ValidationError):
        convert({"character": ADA, "target": target}, MakeRoll)


@pytest.mark.parametrize(
    ("pool", "turning_point"),
    [((5,), ""), ((5, 1, 1), "at a cost"), ((5, 5, 5), "with room to spare")],
)
def test_a_cost_or_spare_karma_is_a_turning_point(campaign, pool, turning_point):
    assert campaign.record(campaign.roll(*pool)).turning_point == turning_point
