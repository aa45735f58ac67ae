import pytest

from rules.dice import ScriptedDice
from rules.refusal import Reason
from tests.support.rules.cast import refused


def test_scripted_faces_come_in_the_order_given():
    dice = ScriptedDice([6, 1, 20])
    assert [dice(6), dice(6), dice(20)] == [6, 1, 20]


@pytest.mark.parametrize("face", [0, 7, -1])
def test_a_face_that_the_die_lacks_is_refused(face):
    with refused(Reason.INVALID, f"A d6 can't show {face}"):
        ScriptedDice([face])(6)


def test_running_out_of_faces_is_refused():
    with refused(Reason.INVALID, "more dice"):
        ScriptedDice()(6)
