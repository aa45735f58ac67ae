"""Fortune on the command line."""

from argparse import ArgumentParser

import pytest

from rules.dice import ScriptedDice
from rules.fortune.command import FortuneCommand
from tests.support.rules.fortune.enumeration import enumerated, succeeds

COMMAND = FortuneCommand()


def flags(line):
    parser = ArgumentParser()
    COMMAND.add_flags(parser)
    return parser.parse_args(line.split())


@pytest.mark.parametrize(
    ("line", "dice", "result", "outcome", "level_after"),
    [
        ("", [2, 9, 6], 6, "success", 0),
        ("--level -3", [2, 9, 6], -1, "failure", -3),
        ("--level +1", [9, 9, 9], 10, "success", -1),
        ("--modifier -2 --difficulty 4", [2, 9, 6], 4, "success", 0),
        ("--level 4 --modifier -99", [2, 2, 2], None, "success", 3),
        ("--level -4", [8, 9, 10], None, "failure", -4),
        ("--level 2 --sides d20,d20,d20", [17, 17, 17], 17, "success", 4),
        ("--sides 12", [7], 7, "success", 0),
        ("--sides 6,6,6,6,6", [3, 6, 3, 1, 3], 3, "failure", 1),
    ],
)
def test_a_roll_reports_its_fields_for_programs(line, dice, result, outcome, level_after):
    report = COMMAND.roll(flags(line), ScriptedDice(dice))
    assert report.fields == {"result": result, "outcome": outcome, "level_after": level_after}


@pytest.mark.parametrize(
    ("line", "dice", "text"),
    [
        ("--level -3", [2, 9, 6], "Failure (-1)\nDice: [2] 9 6, low die -3"),
        ("--level 4", [2, 9, 6], "Success\nDice: 2 9 6, the player narrates a success"),
        ("", [4, 4, 4], "Failure (4)\nDice: 4 [4] 4, middle die\nA triple: the level is now -2"),
    ],
)
def test_a_roll_tells_people_in_ascii_which_die_was_read(line, dice, text):
    assert COMMAND.roll(flags(line), ScriptedDice(dice)).text == text


@pytest.mark.parametrize("level", range(-4, 5))
@pytest.mark.parametrize("sides", [(20, 4, 8), (12,), (4, 6, 6, 6, 8)], ids=str)
def test_the_odds_agree_with_going_through_every_throw(level, sides):
    line = f"--level {level} --sides {','.join(map(str, sides))} --modifier -2 --difficulty 3"
    odds = COMMAND.odds(flags(line))
    expected = enumerated([(level, sides)], modifier=-2)
    assert [(total, each.odds, each.success) for total, each in odds.items()] == [
        (total, expected[total], succeeds(total, 3)) for total in sorted(expected)
    ]


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("--level 5", "from -4 to 4"),
        ("--modifier 100", "from -99 to 99"),
        ("--difficulty hard", "from -99 to 99"),
        ("--sides 10,10", "give three dice"),
        ("--sides 7,10,10", "give sides from 4, 6, 8, 10, 12, 20"),
    ],
)
def test_a_flag_out_of_range_is_refused_with_what_would_do(line, saying, capsys):
    with pytest.raises(SystemExit):
        flags(line)
    assert saying in capsys.readouterr().err
