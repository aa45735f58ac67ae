from argparse import ArgumentParser
from fractions import Fraction

import pytest

from rules.dice import ScriptedDice
from rules.lucky6.command import Lucky6Command

COMMAND = Lucky6Command()


def flags(line):
    parser = ArgumentParser()
    COMMAND.add_flags(parser)
    return parser.parse_args(line.split())


@pytest.mark.parametrize(
    ("line", "dice", "result", "outcome", "complications"),
    [
        ("", [6], 6, "Yes, and", 0),
        ("--advantages 2 --disadvantages 1", [1, 5, 4, 3], 4, "Yes, but", 1),
        ("--advantages 2 --disadvantages 1 --spend-luck", [1, 5, 4, 3], 5, "Yes", 0),
        ("--disadvantages 1", [1, 1], 1, "No, and", 1),
    ],
)
def test_a_roll_reports_its_fields_for_programs(line, dice, result, outcome, complications):
    report = COMMAND.roll(flags(line), ScriptedDice(dice))
    assert report.fields == {"result": result, "outcome": outcome, "complications": complications}


def test_a_roll_shows_people_every_die_and_marks_the_one_kept():
    report = COMMAND.roll(flags("--advantages 2 --disadvantages 1"), ScriptedDice([1, 5, 4, 3]))
    assert report.text == "Yes, but (4)\nDice: 1 5 [4] 3\nComplications on offer: 1"


def test_the_odds_are_keyed_by_result_and_follow_the_flags():
    assert COMMAND.odds(flags("--advantages 1 --disadvantages 1"))[4].odds == Fraction(13, 54)
    with_luck = COMMAND.odds(flags("--spend-luck"))
    assert (with_luck[1].odds, with_luck[6].odds) == (0, Fraction(1, 3))


@pytest.mark.parametrize("count", ["21", "-1", "1.5", "two"])
def test_a_count_that_is_not_from_zero_to_twenty_is_refused(count, capsys):
    with pytest.raises(SystemExit):
        flags(f"--advantages={count}")
    assert "from 0 to 20" in capsys.readouterr().err
