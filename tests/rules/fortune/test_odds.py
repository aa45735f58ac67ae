"""A forecast agrees with going through every throw."""

import re
from fractions import Fraction

import pytest

from rules.fortune.hundred import DiceSet
from rules.fortune.natures import Nature
from rules.fortune.rolling import MakeRoll
from rules.fortune.sheet import Debt
from tests.support.rules.cast import ADA, BEN, CARETAKER
from tests.support.rules.fortune.cast import NO_TRIPLE, FortuneCampaign
from tests.support.rules.fortune.enumeration import enumerated, succeeds
from tests.support.rules.fortune.printed import D10S, DICE_SETS, HUNDRED

TERMS = [(0, 6), (-7, -2), (3, 12), (0, 99), (99, -99)]
CHAOS = [(0, D10S) if nature else (level, DICE_SETS[dice]) for _, level, dice, nature in HUNDRED]


def totals_under(label):
    if label in ("Fail", "Win"):
        return ["failure" if label == "Fail" else "success"]
    ends = [int(each) for each in re.findall(r"-?\d+", label.replace("−", "-"))]
    return range(ends[0], ends[-1] + 1)


def assert_forecasts(campaign, winds, terms=TERMS):
    """Each bar holds the totals that it names, none is left out, and all fit on a phone."""
    for modifier, difficulty in terms:
        bars = campaign.forecast(modifier=modifier, difficulty=difficulty).chances
        expected = enumerated(winds, modifier)
        for bar in bars:
            totals = totals_under(bar.outcome)
            assert bar.odds == sum(expected.pop(total, 0) for total in totals)
            assert {succeeds(total, difficulty) for total in totals} == {bar.success}
        assert (expected, len(bars) <= 10) == ({}, True)


def test_w1_neutral_luck_succeeds_half_the_time_and_has_a_bar_for_each_result(campaign):
    forecast = campaign.forecast()
    assert [bar.outcome for bar in forecast.chances] == [str(each) for each in range(1, 11)]
    assert (forecast.success, forecast.chances[0].odds) == (Fraction(1, 2), Fraction(28, 1000))


@pytest.mark.parametrize("level", range(-4, 5))
def test_the_odds_of_each_level(campaign, level):
    campaign.assign(level=level)
    assert_forecasts(campaign, [(level, D10S)])


@pytest.mark.parametrize(("name", "sides"), DICE_SETS.items())
def test_the_odds_of_each_set_of_dice_read_low_middle_and_high(campaign, name, sides):
    for level in (-3, 0, 2):
        campaign.assign(level=level, dice=DiceSet(name))
        assert_forecasts(campaign, [(level, sides)], TERMS[:1])


@pytest.mark.parametrize("level", [-3, 1, 2])
@pytest.mark.parametrize(
    ("nature", "sides"), [(Nature.RISKY, (6,)), (Nature.EVEN, (4, 6, 6, 6, 8))]
)
def test_the_odds_of_one_die_and_of_five(campaign, nature, sides, level):
    campaign.assign(nature, level=level, dice=DiceSet.REDUCED)
    assert_forecasts(campaign, [(level, sides)])


def test_the_odds_of_wild_luck_leave_out_the_last_size(campaign):
    campaign.assign(Nature.WILD, level=-1)
    assert_forecasts(campaign, [(-1, (size,) * 3) for size in (4, 6, 8, 12, 20)])
    campaign.roll(1, *NO_TRIPLE)
    assert_forecasts(campaign, [(-1, (size,) * 3) for size in (6, 8, 10, 12, 20)])


def test_the_odds_of_chaotic_luck_cover_the_whole_d100(campaign):
    campaign.assign(Nature.CHAOTIC)
    assert_forecasts(campaign, CHAOS, TERMS[:3])
    forecast = campaign.forecast()
    assert (forecast.dice, *forecast.factors) == ("3 dice", "level from the d100", "difficulty 6")


@pytest.mark.parametrize(
    ("aura", "bend", "to"), [(Nature.SERENDIPITOUS, max, 2), (Nature.CALAMITOUS, min, -2)]
)
def test_an_aura_bends_the_odds_of_each_chaotic_draw(campaign, aura, bend, to):
    campaign.assign(Nature.CHAOTIC)
    campaign.assign(aura, BEN)
    assert_forecasts(campaign, [(bend(level, to), sides) for level, sides in CHAOS], TERMS[:1])


@pytest.mark.parametrize(
    ("nature", "debt", "wind"),
    [
        (Nature.CONNECTED, None, (1, (4, 6, 8))),
        (Nature.INDEBTED, Debt.SWAP, (1, (4, 6, 8))),
        (Nature.INDEBTED, Debt.OPPOSITE, (-1, D10S)),
    ],
)
def test_the_odds_follow_a_link(campaign, nature, debt, wind):
    campaign.assign(character=BEN, level=1, dice=DiceSet.REDUCED)
    campaign.assign(nature)
    campaign.link(BEN, debt=debt)
    assert_forecasts(campaign, [wind])


def test_a_swap_and_an_aura_override_a_wild_draw_and_the_forecast_names_them(campaign):
    campaign.assign(Nature.WILD)
    campaign.assign(Nature.INDEBTED, BEN, dice=DiceSet.BAD)
    campaign.link(ADA, BEN, debt=Debt.SWAP)
    campaign.assign(Nature.SERENDIPITOUS, CARETAKER)
    assert_forecasts(campaign, [(2, (6, 6, 6))])
    forecast = campaign.forecast(modifier=-1, difficulty=4)
    assert (forecast.dice, *forecast.factors) == (
        "3d6 −1",
        "level +2",
        "difficulty 4",
        "modifier −1",
        "swapped with Ben",
        "the aura of The caretaker: +2",
    )


def test_w1_the_odds_name_a_total_that_meets_the_difficulty_a_success():
    campaign = FortuneCampaign()
    campaign.set_level(+2)
    outcomes = MakeRoll(character=ADA).outcomes(campaign.table, campaign.character(ADA))
    named = {each.outcome: each.odds for each in outcomes}
    assert named == {"Failure": Fraction(1, 8), "Success": Fraction(7, 8)}
