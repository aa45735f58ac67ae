"""Faces of real dice that are typed without spaces."""

from itertools import product

import pytest

from rules.cup import Cup, DiceNeeded, faces_in
from rules.dice import FATE, ScriptedDice
from rules.refusal import Reason
from tests.support.rules.cast import refused

D10S, D20S = (10, 10, 10), (20, 20, 20)


def read(text, *handfuls):
    cup = Cup(ScriptedDice(), faces_in(text))
    faces = tuple(face for sides in handfuls for face in cup.handful(sides, "the roll"))
    cup.demand_empty()
    return faces


@pytest.mark.parametrize(
    ("text", "sides", "faces"),
    [
        ("101010", D10S, (10, 10, 10)),
        ("000", D10S, (10, 10, 10)),
        ("0010", D10S, (10, 10, 10)),
        ("012", D10S, (10, 1, 2)),
        ("105", D10S, (1, 10, 5)),
        ("1056", D10S, (10, 5, 6)),
        ("1010 5", D10S, (10, 10, 5)),
        ("10 56", D10S, (10, 5, 6)),
        ("05 06 07", D10S, (5, 6, 7)),
        ("202020", D20S, (20, 20, 20)),
        ("345", D20S, (3, 4, 5)),
        ("4812", (4, 8, 12), (4, 8, 12)),
        ("1111", (4, 8, 12), (1, 1, 11)),
        ("0007", (100, 100), (100, 7)),
        ("+1-1", (FATE, FATE), (1, -1)),
        pytest.param("6" * 100, (6,) * 100, (6,) * 100, id="100d6"),
    ],
)
def test_faces_that_run_together_are_read_if_they_have_one_reading(text, sides, faces):
    assert read(text, sides) == faces


def test_every_throw_of_three_d10s_can_be_typed_without_spaces():
    for faces in product(range(1, 11), repeat=3):
        assert read("".join(map(str, faces)), D10S) == faces


@pytest.mark.parametrize(
    ("text", "sides", "saying"),
    [
        ("1010", D10S, "“1010” could be 1 10 10 or 10 1 10. Put spaces between the faces"),
        ("111", (20, 20), "“111” could be 1 11 or 11 1"),
        pytest.param("1" * 60, (20,) * 40, "could be", id="billions of readings"),
        ("101011", D10S, "can't show 101011, and what you typed doesn't split into .* 3d10"),
        ("1234", (6, 6, 6), "doesn't split into the faces of 3d6"),
        ("11 4 5", D10S, "A d10 can't show 11.$"),
        ("25 3", (20, 20), "A d20 can't show 25.$"),
        pytest.param("10" * 41, (10,) * 41, "more than 40 dice need spaces", id="41d10"),
        pytest.param("1" * 5000, D10S, "can't show 1{12}, and", id="5000 digits"),
    ],
)
def test_faces_with_several_readings_or_none_are_refused_with_the_cause(text, sides, saying):
    with refused(Reason.INVALID, saying):
        read(text, sides)


@pytest.mark.parametrize(
    ("text", "sides", "given"), [("10", (10, 10), 1), ("10 5", D10S, 2), ("12", (20, 20), 1)]
)
def test_a_number_that_the_die_can_show_is_one_face(text, sides, given):
    with pytest.raises(DiceNeeded) as needed:
        read(text, sides)
    assert needed.value.given == given


def test_faces_after_those_that_run_together_go_to_the_next_dice():
    assert read("101010 7", D10S, (10,)) == (10, 10, 10, 7)
    assert read("14 101010", (100,), D10S) == (14, 10, 10, 10)
