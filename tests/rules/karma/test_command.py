"""A pool on the command line."""

from argparse import ArgumentError

import pytest

from rules.dice import ScriptedDice
from tests.support.rules.karma.command import COMMAND, flags


@pytest.mark.parametrize(
    ("line", "dice", "result", "outcome", "costly"),
    [
        ("", [5], 1, "success", False),
        ("", [4], 0, "failure", False),
        ("--sides d6,d12 --target 4", [4, 12], 2, "success", False),
        ("--sides 6,6,6", [6, 1, 1], 1, "success", True),
        ("--sides 6,6,6 --needed 2", [6, 1, 1], 1, "failure", False),
        ("--sides 6,6,6,6 --discord", [6, 5, 5, 1, 5], 1, "success", False),
    ],
)
def test_a_roll_reports_its_fields_for_programs(line, dice, result, outcome, costly):
    report = COMMAND.roll(flags(line), ScriptedDice(dice))
    assert report.fields == {"result": result, "outcome": outcome, "costly": costly}


def test_a_roll_shows_people_the_successes_and_the_dice_that_were_eliminated():
    report = COMMAND.roll(flags("--sides 6,6,6,6 --discord"), ScriptedDice([6, 5, 1, 1, 5]))
    assert report.text == "Costly success (1)\nDice: [6] x5 1 1\nDiscord Die: 5"


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("--sides 6,20", "give sides from 4, 6, 8, 10, 12"),
        ("--sides " + "6," * 31, "holds 30 dice, not 31"),
        ("--target 3", "from 4 to 6"),
        ("--needed 0", "from 1 to 30"),
    ],
    ids=["a d20", "31 dice", "target 3", "none needed"],
)
def test_a_flag_outside_the_rules_is_refused_with_what_would_do(line, saying):
    with pytest.raises(ArgumentError, match=saying):
        flags(line)
