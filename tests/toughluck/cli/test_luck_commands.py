"""`toughluck roll` and `toughluck odds` for Fortune and Karma."""

import json
from fractions import Fraction

import pytest


@pytest.mark.parametrize(
    ("flags", "result", "outcome", "level_after"),
    [
        ("--dice 2,9,6", 6, "success", 0),
        ("--level -3 --dice 2,9,6", -1, "failure", -3),
        ("--level +1 --dice 9,9,9", 10, "success", -1),
        ("--level 4 --dice 1,2,3", None, "success", 4),
        ("--level -4 --dice 7,7,7", None, "failure", 0),
        ("--modifier -2 --difficulty 5 --dice 2,9,6", 4, "failure", 0),
        ("--level 2 --sides d10,D12,20 --dice 1,12,20", 20, "success", 2),
        ("--sides 10 --dice 7", 7, "success", 0),
        ("--sides 10,10,10,10,10 --dice 1,3,3,3,9", 3, "failure", 1),
    ],
)
def test_a_roll_of_fortune_prints_its_fields(toughluck, flags, result, outcome, level_after):
    fields = json.loads(toughluck(f"roll fortune {flags} --json").stdout)
    assert fields == {"result": result, "outcome": outcome, "level_after": level_after}


@pytest.mark.parametrize(
    ("flags", "result", "outcome", "costly"),
    [
        ("--dice 4", 0, "failure", False),
        ("--target 4 --dice 4", 1, "success", False),
        ("--sides 6,6,6,6 --discord --dice 6,5,5,1,5", 1, "success", False),
        ("--sides 12,4,4 --dice 12,1,1", 1, "success", True),
        ("--sides 6,8,6 --needed 2 --dice 6,1,1", 1, "failure", False),
    ],
)
def test_a_pool_prints_its_fields(toughluck, flags, result, outcome, costly):
    fields = json.loads(toughluck(f"roll karma {flags} --json").stdout)
    assert fields == {"result": result, "outcome": outcome, "costly": costly}


def test_rolls_in_words_mark_their_dice_and_suit_any_terminal(toughluck):
    fortune = toughluck("roll fortune --level 1 --dice 9,9,9").stdout
    assert fortune.isascii()
    assert fortune.splitlines()[::2] == ["Success (10)", "A triple: the level is now -1"]
    assert toughluck("roll karma --sides 6,6,6 --discord --dice 6,5,1,5").stdout.splitlines() == [
        "Success (1)",
        "Dice: [6] x5 1",
        "Discord Die: 5",
    ]


def test_without_faces_the_dice_are_thrown(toughluck):
    assert 4 <= json.loads(toughluck("roll fortune --level 3 --json").stdout)["result"] <= 13
    assert 0 <= json.loads(toughluck("roll karma --sides 4,8 --json").stdout)["result"] <= 1


def test_odds_are_exact_fractions_keyed_by_result(toughluck):
    highest = {str(n + 1): str(Fraction(n**3 - (n - 1) ** 3, 1000)) for n in range(1, 11)}
    printed = toughluck("odds fortune --level 2 --modifier 1 --json").stdout
    assert json.loads(printed) == {"odds": highest}
    printed = toughluck("odds karma --sides 6,8 --json").stdout
    assert json.loads(printed) == {"odds": {"0": "1/3", "1": "1/2", "2": "1/6"}}


@pytest.mark.parametrize(
    ("flags", "success"),
    [
        ("fortune --level -2", "12.5% 1/8"),
        ("fortune --level 4", "100.0% 1"),
        ("fortune --level -4", "0.0% 0"),
        ("karma --sides 6,8 --needed 2", "16.7% 1/6"),
        ("karma --discord", "27.8% 5/18"),
    ],
)
def test_odds_in_words_end_with_the_chance_of_success(toughluck, flags, success):
    last_line = toughluck(f"odds {flags}").stdout.splitlines()[-1]
    assert last_line.split() == ["Success", *success.split()]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("roll fortune --level 5", "give a whole number from -4 to 4, not '5'"),
        ("odds fortune --difficulty hard", "give a whole number from -99 to 99, not 'hard'"),
        ("roll fortune --sides 10,10", "give three dice (or one, or five), not 2"),
        ("odds fortune --sides 10,10,7", "give sides from 4, 6, 8, 10, 12, 20"),
        ("roll fortune --dice 1,2,11", "A d10 can't show 11."),
        ("roll fortune --dice 1,2 --json", "This roll needs more dice than were given."),
        ("roll fortune --dice 1,2,3,4", "4 dice were given; this roll takes 3."),
        ("odds fortune --discord", "unrecognized arguments: --discord"),
        ("roll karma --target 3", "give a whole number from 4 to 6, not '3'"),
        ("odds karma --needed 0", "give a whole number from 1 to 30, not '0'"),
        ("roll karma --sides 20", "give sides from 4, 6, 8, 10, 12, with"),
        ("roll karma --sides ,", "give sides from"),
        ("odds karma --sides " + "6," * 31, "a pool holds 30 dice, not 31"),
        ("roll karma --sides 8 --discord --dice 8,7", "A d6 can't show 7."),
        ("roll karma --discord --dice 4", "This roll needs more dice than were given."),
    ],
)
def test_a_bad_flag_is_refused_in_words(toughluck, line, message):
    ended = toughluck(line)
    assert (ended.returncode, ended.stdout) == (2, "")
    assert message in ended.stderr.splitlines()[-1]
