"""The odds, against counting every way that the dice can fall."""

from collections import Counter
from fractions import Fraction

import pytest

from tests.support.rules.karma.cast import KarmaCampaign
from tests.support.rules.karma.command import COMMAND, flags
from tests.support.rules.karma.odds import enumerated, forecast

POOLS = pytest.mark.parametrize(
    ("bonus", "target", "needed", "discord"),
    [
        ((), 5, 1, False),
        ((), 6, 2, True),
        ((4, 4), 6, 1, True),
        ((4, 8, 12), 4, 1, False),
        ((4, 6, 6), 4, 1, True),
        ((4, 8, 10), 5, 2, True),
    ],
)


@POOLS
@pytest.mark.parametrize("any_one", [False, True])
def test_the_forecast_is_exact(bonus, target, needed, discord, any_one):
    expected = dict.fromkeys(["Failure", "Costly", "Clean", "+ Karma"], 0)
    for (successes, ones), chance in enumerated((6, *bonus), target, discord).items():
        if successes < needed:
            expected["Failure"] += chance
        elif ones > successes or (any_one and ones):
            expected["Costly"] += chance
        else:
            expected["+ Karma" if successes >= needed + 2 else "Clean"] += chance
    campaign = KarmaCampaign(any_one_is_costly=any_one)
    found = forecast(campaign, bonus=bonus, target=target, needed=needed, discord=discord)
    assert {chance.outcome: chance.odds for chance in found.chances} == expected
    assert found.success == 1 - expected["Failure"]


@POOLS
def test_the_commands_odds_are_exact(bonus, target, needed, discord):
    sides, expected = (6, *bonus), Counter()
    for (successes, _), chance in enumerated(sides, target, discord).items():
        expected[successes, successes >= needed] += chance
    line = f"--sides {','.join(map(str, sides))} --target {target} --needed {needed}"
    odds = COMMAND.odds(flags(line + " --discord" * discord))
    assert {(count, each.success): each.odds for count, each in odds.items()} == expected


def test_the_forecast_counts_hero_named_and_bought_dice(campaign):
    campaign.holding(karma=1).set_hero(hero_factor=3, luck_die=8)
    found = forecast(campaign, dice=(campaign.sheet().dice[0].id,), bought=1)
    assert (found.dice, found.success) == ("2d6 2d8", 1 - Fraction(4, 6) ** 2 * Fraction(4, 8) ** 2)


def test_thirty_ones_in_a_full_pool_are_not_taken_for_a_success(campaign):
    assert forecast(campaign, bonus=(6,) * 29).success == 1 - Fraction(4, 6) ** 30
