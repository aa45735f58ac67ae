"""`toughluck roll` and `toughluck odds`, and flags that make no sense."""

import json
import os
import subprocess
import sys
from fractions import Fraction

import pytest

from tests.support.servers.server import PATIENCE, ROOT

WORKED_EXAMPLE = "roll lucky6 --advantages 2 --disadvantages 1 --dice 1,5,4,3"


@pytest.mark.parametrize(
    ("line", "result", "outcome", "complications"),
    [
        (WORKED_EXAMPLE, 4, "Yes, but", 1),
        (f"{WORKED_EXAMPLE} --spend-luck", 5, "Yes", 0),
        ("roll lucky6 --disadvantages 1 --dice 1,1", 1, "No, and", 1),
        ("roll lucky6 --dice 6 --spend-luck", 6, "Yes, and", 0),
    ],
)
def test_a_roll_prints_its_three_fields_as_json(toughluck, line, result, outcome, complications):
    fields = json.loads(toughluck(f"{line} --json").stdout)
    assert fields == {"result": result, "outcome": outcome, "complications": complications}


def test_a_roll_in_words_marks_the_kept_die(toughluck):
    assert toughluck(WORKED_EXAMPLE).stdout.splitlines() == [
        "Yes, but (4)",
        "Dice: 1 5 [4] 3",
        "Complications on offer: 1",
    ]


def test_without_faces_the_dice_are_thrown(toughluck):
    # The chance that a fair die shows some face in none of 150 throws is below 1 in 10^11.
    rolls = (json.loads(toughluck("roll lucky6 --json").stdout) for _ in range(150))
    assert {roll["result"] for roll in rolls} == {1, 2, 3, 4, 5, 6}


def test_odds_print_as_exact_fractions_keyed_by_result(toughluck):
    printed = toughluck("odds lucky6 --advantages 1 --disadvantages 1 --json").stdout
    ways = enumerate([16, 40, 52, 52, 40, 16], start=1)
    assert json.loads(printed) == {"odds": {str(face): str(Fraction(n, 216)) for face, n in ways}}


def test_odds_take_spent_luck_into_account(toughluck):
    odds = json.loads(toughluck("odds lucky6 --spend-luck --json").stdout)["odds"]
    assert (odds["1"], odds["2"], odds["6"]) == ("0", "1/6", "1/3")


def test_odds_in_words_end_with_the_chance_of_success(toughluck):
    *results, success = toughluck("odds lucky6 --advantages 1").stdout.splitlines()
    assert len(results) == 6
    assert success.split() == ["Success", "75.0%", "3/4"]


@pytest.mark.parametrize(
    ("flags", "result", "outcome"),
    [
        ("--score 3 --dice 3", 6, "failure"),
        ("--score 4 --modifier 2 --dice 1", 7, "partial"),
        ("--score 4 --modifier 2 --dice 2", 8, "success"),
        ("--score 4 --modifier 2 --dice 5", 11, "success"),
        ("--score 4 --modifier 2 --dice 6", 12, "critical"),
        ("--score 1 --modifier -3 --dice 1", -1, "failure"),
        ("--score 2 --helped --dice 2,6", 8, "success"),
        ("--score 2 --episode --dice 6,2", 4, "failure"),
        ("--score 2 --helped --episode --dice 5", 7, "partial"),
    ],
)
def test_a_horror_test_prints_its_total_and_its_outcome(toughluck, flags, result, outcome):
    fields = json.loads(toughluck(f"roll horror {flags} --json").stdout)
    assert fields == {"result": result, "outcome": outcome}


@pytest.mark.parametrize(
    ("flags", "ways"),
    [
        ("", [6] * 6),
        ("--helped", [1, 3, 5, 7, 9, 11]),
        ("--episode", [11, 9, 7, 5, 3, 1]),
        ("--helped --episode", [6] * 6),
    ],
)
def test_horror_odds_are_exact_fractions_keyed_by_total(toughluck, flags, ways):
    printed = toughluck(f"odds horror --score 4 --modifier -1 {flags} --json").stdout
    odds = {str(total): str(Fraction(n, 36)) for total, n in enumerate(ways, start=4)}
    assert json.loads(printed) == {"odds": odds}


def test_horror_odds_in_words_count_a_seven_as_a_success(toughluck):
    last_line = toughluck("odds horror --score 3").stdout.splitlines()[-1]
    assert last_line.split() == ["Success", "50.0%", "1/2"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "required: COMMAND"),
        ("roll", "required: GAME"),
        ("odds chess", "lucky6"),
        ("roll lucky6 --advantages -1", "give a whole number from 0 to 20, not '-1'"),
        ("odds lucky6 --disadvantages 21", "give a whole number from 0 to 20, not '21'"),
        ("roll lucky6 --dice 7", "A d6 can't show 7."),
        ("roll lucky6 --dice 0 --json", "A d6 can't show 0."),
        ("roll lucky6 --dice 1,two", "give whole numbers with commas between, not '1,two'"),
        ("roll lucky6 --dice 1,2", "2 dice were given; this roll takes 1."),
        ("roll lucky6 --advantages 1 --dice 4", "This roll needs more dice than were given."),
        ("odds lucky6 --dice 4", "unrecognized arguments: --dice"),
        ("roll horror --dice 7", "A d6 can't show 7."),
        ("roll horror --score high", "--score"),
        ("roll horror --helped --dice 4", "This roll needs more dice than were given."),
        ("roll horror --helped --episode --dice 4,5", "2 dice were given; this roll takes 1."),
        ("odds horror --advantages 1", "unrecognized arguments: --advantages"),
        ("serve --port 65536", "a port is a number up to 65535, not '65536'"),
    ],
)
def test_a_bad_flag_is_refused_in_words(toughluck, line, message):
    ended = toughluck(line)
    assert (ended.returncode, ended.stdout) == (2, "")
    assert message in ended.stderr.splitlines()[-1]


@pytest.mark.parametrize("line", [WORKED_EXAMPLE, "odds lucky6", "roll horror --dice 4"])
def test_dice_need_no_django_no_database_and_no_data_folder(toughluck, tmp_path, line):
    places = dict.fromkeys(["HOME", "XDG_DATA_HOME", "TOUGHLUCK_DATA"], str(tmp_path / "data"))
    ended = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "toughluck", *line.split()],
        cwd=tmp_path,
        env=os.environ | places | {"DATABASE_URL": "nonsense", "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert (ended.returncode, ended.stdout) == (0, toughluck(line).stdout)
    assert " django." not in ended.stderr
    assert not list(tmp_path.iterdir())
