"""Tests, their modifiers and help, and their odds."""

from argparse import ArgumentParser
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.dice import ScriptedDice
from rules.horror.changing import AmendHelp, AmendStakes, AmendWeapon
from rules.horror.command import HorrorCommand
from rules.horror.corrections import AddAspect, RemoveAspect
from rules.horror.reading import Odds
from rules.refusal import Reason
from tests.support.rules.cast import ADA, BEN, GM, OTHER_PLAYER, refused
from tests.support.rules.horror.cast import (
    BRAINS,
    BRAWN,
    EQUIPMENT,
    HOBBY,
    OCCUPATION,
    REELING,
    REFLEX,
    SHAKING,
    TERROR,
    WEAKNESS,
)

OUTCOMES = {
    "Failure": range(-9, 7),
    "Partial": range(7, 8),
    "Success": range(8, 12),
    "Critical": range(12, 30),
}


def flags(line):
    parser = ArgumentParser()
    HorrorCommand().add_flags(parser)
    return parser.parse_args(line.split())


@pytest.mark.parametrize(
    ("die", "outcome"), [(1, "Partial"), (2, "Success"), (5, "Success"), (6, "Critical")]
)
def test_h4_brawn_4_with_an_occupation_is_read_by_its_total(campaign, die, outcome):
    roll = campaign.roll(BRAWN, die, by=OTHER_PLAYER, character=BEN, modifier=(OCCUPATION,))
    verdict = campaign.record(roll).verdict
    assert (verdict.result, verdict.outcome, verdict.success) == (die + 6, outcome, True)


def test_h4_a_6_fails_and_a_plain_failure_costs_nothing(campaign):
    before = campaign.sheets
    verdict = campaign.record(campaign.roll(BRAWN, 3)).verdict
    assert (verdict.result, verdict.outcome, verdict.success) == (6, "Failure", False)
    assert campaign.sheets == before


@pytest.mark.parametrize(
    ("picks", "modifier"),
    [
        ((), 0),
        ((OCCUPATION,), +2),
        ((HOBBY,), +1),
        ((EQUIPMENT,), +1),
        ((WEAKNESS,), -1),
        ((TERROR,), -2),
        ((OCCUPATION, HOBBY, EQUIPMENT, WEAKNESS, TERROR), +1),
    ],
)
def test_h4_only_picked_modifiers_count_and_different_kinds_add_up(campaign, picks, modifier):
    assert campaign.total(BRAINS, 3, modifier=picks) == 3 + 2 + modifier


def test_h4_each_kind_counts_once(campaign):
    campaign.play(GM, AddAspect(character=ADA, kind=HOBBY, name="boxing"))
    hobbies = [each.id for each in campaign.sheet().aspects if each.kind is HOBBY]
    items = [campaign.give_item("rope"), campaign.give_item("torch")]
    assert campaign.total(BRAINS, 3, modifier=(*hobbies, HOBBY, *items)) == 3 + 2 + 1 + 1


def test_h4_a_modifier_must_be_on_the_rollers_own_sheet(campaign):
    campaign.play(GM, RemoveAspect(character=ADA, aspect=campaign.aspect(HOBBY)))
    for pick in (HOBBY, campaign.sheet(BEN).aspects[0].id):
        with refused(Reason.MISSING):
            campaign.roll(BRAINS, 3, modifier=(pick,))


def test_h4_a_test_that_cannot_succeed_says_so_beforehand_and_can_still_be_made(campaign):
    assert campaign.forecast(REFLEX).success == Fraction(1, 6)
    assert campaign.forecast(REFLEX, modifier=(WEAKNESS,)).success == 0
    assert campaign.total(REFLEX, 6, modifier=(WEAKNESS,)) == 6


def test_h4_the_gm_strikes_or_adds_a_modifier_and_the_first_result_is_kept(campaign):
    roll = campaign.roll(BRAINS, 4, modifier=(OCCUPATION,))
    assert "Success → Failure" in campaign.log(campaign.amend(roll, OCCUPATION, False))[0]
    assert "Failure → Partial" in campaign.log(campaign.amend(roll, HOBBY))[0]
    assert (campaign.record(roll).first_total, campaign.record(roll).total) == (8, 7)


def test_an_amendment_must_change_an_open_test_that_it_fits(campaign):
    roll = campaign.roll(BRAINS, 4, modifier=(HOBBY,))
    for kind, applies in ((HOBBY, True), (TERROR, False)):
        with refused(Reason.NO_EFFECT):
            campaign.amend(roll, kind, applies)
    for move in (AmendStakes(roll=roll, stakes=2), AmendWeapon(roll=roll, armed=True)):
        with refused(Reason.INVALID):
            campaign.play(GM, move)
    campaign.roll(BRAINS, 4)
    with refused(Reason.ROLL_CLOSED):
        campaign.amend(roll, TERROR)


def test_a_test_has_one_purpose(campaign):
    with refused(Reason.INVALID, "can't be both"):
        campaign.roll(BRAWN, 4, defend=True, item="flare")


@pytest.mark.parametrize("dice", [(2, 6), (6, 2), (6, 6)])
def test_h5_with_a_helper_the_higher_of_two_counts(campaign, dice):
    record = campaign.record(campaign.roll(BRAINS, *dice, helped=True))
    assert (record.total, [die.face for die in record.dice if die.kept]) == (8, [6])


@pytest.mark.parametrize("episodes", [1, 2])
def test_h5_when_shaking_a_reflex_test_keeps_the_lower_of_two_and_no_more(campaign, episodes):
    for _ in range(episodes):
        campaign.give_episode(SHAKING)
    assert campaign.total(REFLEX, 6, 2) == 2 + 1


def test_h5_help_and_episodes_cancel_to_one_die(campaign):
    campaign.give_episode(SHAKING)
    campaign.give_episode(SHAKING)
    assert campaign.total(REFLEX, 5, helped=True) == 5 + 1


def test_c4_a_helper_who_is_added_again_reuses_the_die_already_thrown(campaign):
    roll = campaign.roll(BRAINS, 2)
    for helped, dice, total in ((True, [6], 8), (False, [], 4), (True, [], 8)):
        campaign.play(GM, AmendHelp(roll=roll, helped=helped), dice)
        assert campaign.record(roll).total == total


@pytest.mark.parametrize(("helped", "shaken"), list(product([False, True], repeat=2)))
def test_the_odds_agree_with_counting_every_throw(helped, shaken):
    keep = {(True, False): max, (False, True): min}.get((helped, shaken), lambda dice: dice[0])
    for bonus in range(-2, 13):
        totals = Counter(keep(dice) + bonus for dice in product(range(1, 7), repeat=2))
        odds = Odds(bonus=bonus, helped=helped, shaken=shaken)
        assert {total: each.odds * 36 for total, each in odds.by_total().items()} == totals
        assert {each.outcome: each.odds * 36 for each in odds.by_band()} == {
            outcome: sum(totals[total] for total in span) for outcome, span in OUTCOMES.items()
        }


@pytest.mark.parametrize("helped", [False, True])
def test_a_forecast_agrees_with_making_every_throw(campaign, helped):
    campaign.give_episode(REELING)
    test = {"modifier": (OCCUPATION,), "helped": helped}
    throws = list(product(range(1, 7), repeat=1 if helped else 2))
    passes = sum(campaign.fork().total(BRAINS, *dice, **test) >= 7 for dice in throws)
    assert campaign.forecast(BRAINS, **test).success == Fraction(passes, len(throws))


@pytest.mark.parametrize(
    ("line", "dice", "result", "outcome"),
    [
        ("--score 4 --modifier 2", [1], 7, "partial"),
        ("--score 4 --modifier 2 --helped", [1, 6], 12, "critical"),
        ("--score 3 --episode", [6, 2], 5, "failure"),
        ("--score 3 --modifier -1 --helped --episode", [6], 8, "success"),
    ],
)
def test_the_command_line_makes_a_test(line, dice, result, outcome):
    report = HorrorCommand().roll(flags(line), ScriptedDice(dice))
    assert report.fields == {"result": result, "outcome": outcome}


def test_the_command_line_gives_the_odds_of_each_total():
    assert HorrorCommand().odds(flags("--score 2 --helped"))[8].odds == Fraction(11, 36)


def test_h5_a_helper_that_the_gm_named_in_a_request_counts(campaign):
    campaign.ask(ADA, attribute=BRAWN, helped=True)
    assert campaign.record(campaign.answer(2, 5)).total == 5 + 3


def test_h4_a_modifier_picked_by_kind_is_named_only_if_there_is_just_one(campaign):
    campaign.give_item("axe")
    campaign.play(GM, AddAspect(character=ADA, kind=HOBBY, name="boxing"))
    roll = campaign.roll(BRAWN, 1, modifier=(OCCUPATION, HOBBY, EQUIPMENT))
    assert campaign.record(roll).test.factors == ("+2 nurse", "+1 hobby", "+1 equipment")
    assert campaign.record(roll).traits == ("nurse", "hobby")


@pytest.mark.parametrize(
    ("face", "arguments", "turning_point"),
    [
        (5, {}, ""),
        (6, {"modifier": (OCCUPATION, HOBBY)}, "a Brawn test"),
        (1, {"defend": True}, "a melee defence"),
    ],
)
def test_a_critical_or_a_loss_is_a_turning_point(campaign, face, arguments, turning_point):
    assert campaign.record(campaign.roll(BRAWN, face, **arguments)).turning_point == turning_point
