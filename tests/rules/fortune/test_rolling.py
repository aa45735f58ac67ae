"""Reading a roll, amending it, and asking for one."""

import pytest

from rules.audience import Visibility
from rules.fortune.hundred import DiceSet
from rules.fortune.natures import Nature
from rules.fortune.record import Decree
from rules.fortune.rolling import Declare
from rules.fortune.starting import LetStand
from rules.refusal import Reason
from rules.rolls import CloseRoll
from tests.support.rules.cast import ADA, BEN, GM, OTHER_PLAYER, refused
from tests.support.rules.fortune.cast import NO_TRIPLE


@pytest.mark.parametrize(
    ("level", "result", "read", "success"),
    [
        (-4, None, [], False),
        (-3, -1, [2], False),
        (-2, 2, [2], False),
        (-1, 5, [6], False),
        (0, 6, [6], True),
        (+1, 7, [6], True),
        (+2, 9, [9], True),
        (+3, 12, [9], True),
        (+4, None, [], True),
    ],
)
def test_w1_each_level_reads_its_die_and_nothing_is_clamped(campaign, level, result, read, success):
    campaign.assign(level=level)
    record = campaign.rolled(2, 9, 6)
    assert (record.total, record.success) == (result, success)
    assert [die.face for die in record.cast.dice if die.kept] == read
    assert [die.face for die in record.cast.dice] == [2, 9, 6]


def test_of_two_equal_dice_only_one_is_shown_as_read(campaign):
    assert [die.face for die in campaign.rolled(7, 3, 7).cast.dice if die.kept] == [7]


def test_mixed_dice_are_ranked_by_face_and_not_by_size(campaign):
    campaign.assign(level=2, dice=DiceSet.STRANGE_N)
    (read,) = (die for die in campaign.rolled(4, 3, 1).cast.dice if die.kept)
    assert (read.face, read.sides) == (4, 4)


@pytest.mark.parametrize(
    ("terms", "total", "outcome"),
    [
        ({}, 5, "Failure"),
        ({"modifier": 1}, 6, "Success"),
        ({"difficulty": 5}, 5, "Success"),
        ({"modifier": -7, "difficulty": -1}, -2, "Failure"),
    ],
)
def test_w1_a_roll_succeeds_when_it_meets_its_difficulty(campaign, terms, total, outcome):
    verdict = campaign.rolled(5, 1, 10, **terms).verdict
    assert (verdict.result, verdict.outcome) == (total, outcome)


@pytest.mark.parametrize(("level", "modifier", "success"), [(4, -99, True), (-4, 99, False)])
def test_w1_no_modifier_outweighs_a_critical_level(campaign, level, modifier, success):
    campaign.assign(level=level)
    assert campaign.rolled(*NO_TRIPLE, modifier=modifier).success is success


def test_c4_an_amended_roll_is_read_again_and_keeps_its_first_outcome(campaign):
    roll = campaign.roll(5, 1, 10)
    entry = campaign.amend(roll, modifier=1)
    record = campaign.record(roll)
    assert (record.total, record.outcome, record.first_outcome) == (6, "Success", "Failure")
    assert campaign.log(entry) == [
        "Ada has a roll amended to difficulty 6, modifier +1: Failure → Success"
    ]


def test_an_amendment_leaves_what_it_does_not_name(campaign):
    roll = campaign.roll(5, 1, 10, modifier=2, difficulty=9)
    entry = campaign.amend(roll, difficulty=8)
    assert campaign.log(entry)[0].endswith("difficulty 8, modifier +2: still a failure")
    campaign.amend(roll, modifier=0)
    assert (campaign.record(roll).modifier, campaign.record(roll).difficulty) == (0, 8)


def test_an_amendment_that_changes_nothing_is_refused(campaign):
    with refused(Reason.NO_EFFECT, "like that already"):
        campaign.amend(campaign.roll(*NO_TRIPLE), difficulty=6)


def test_an_amendment_neither_repeats_a_triple_nor_reads_the_level_it_led_to(campaign):
    campaign.assign(rolled=True)
    roll = campaign.roll(3, 3, 3)
    campaign.amend(roll, modifier=3)
    assert (campaign.record(roll).total, campaign.level()) == (6, 1)


@pytest.mark.parametrize(
    "close",
    [
        lambda it, roll: it.roll(*NO_TRIPLE),
        lambda it, roll: it.play(GM, CloseRoll(roll=roll)),
        lambda it, roll: it.end_scene(),
    ],
    ids=["rolled again", "closed by the GM", "scene ended"],
)
def test_c4_a_closed_roll_is_neither_amended_nor_declared(campaign, close):
    campaign.assign(Nature.FATED)
    roll = campaign.roll(*NO_TRIPLE)
    close(campaign, roll)
    with refused(Reason.ROLL_CLOSED):
        campaign.amend(roll, modifier=5)
    with refused(Reason.ROLL_CLOSED):
        campaign.play(GM, Declare(roll=roll, outcome=Decree.SUCCESS))


def test_an_answer_adds_its_modifier_and_takes_the_rest_from_the_request(campaign):
    campaign.ask(ADA, modifier=-2, difficulty=9, visibility=Visibility.GM, question="A key?")
    record = campaign.record(campaign.answer(5, 1, 10, modifier=3, difficulty=1))
    assert (record.total, record.difficulty, record.question) == (6, 9, "A key?")
    assert (record.visibility, campaign.table.requests) == (Visibility.GM, ())


def test_an_answer_cannot_take_the_modifier_beyond_its_bounds(campaign):
    campaign.ask(ADA, modifier=99)
    with refused(Reason.INVALID, "beyond 99"):
        campaign.answer(modifier=1)


def test_those_who_are_asked_roll_with_their_own_luck_as_it_is_by_then(campaign):
    campaign.ask(ADA, BEN)
    campaign.assign(level=-4)
    campaign.assign(Nature.RISKY, BEN)
    assert [prompt.forecast.success for prompt in campaign.prompts] == [0, 0.5]
    hers, his = campaign.answer(8, 9, 10), campaign.answer(6, by=OTHER_PLAYER, character=BEN)
    assert (campaign.record(hers).success, campaign.record(his).success) == (False, True)


def test_a_triple_in_an_answer_moves_the_level(campaign):
    campaign.assign(rolled=True)
    campaign.ask(ADA)
    campaign.answer(6, 6, 6)
    assert campaign.level() == 3


def test_w1_a_level_that_is_not_critical_takes_no_ruling(campaign):
    with refused(Reason.OUTDATED):
        campaign.play(GM, LetStand(character=ADA))


@pytest.mark.parametrize(
    ("luck", "dice", "turning_point"),
    [
        ({"level": +1}, NO_TRIPLE, ""),
        ({"level": +1}, (2, 2, 2), "on a triple"),
        ({"level": +4}, NO_TRIPLE, "on critical luck"),
        ({"nature": Nature.DOOMED}, (2, 2, 2), "with a disaster"),
    ],
)
def test_a_triple_or_critical_luck_is_a_turning_point(campaign, luck, dice, turning_point):
    campaign.assign(**luck)
    assert campaign.rolled(*dice).turning_point == turning_point
