import pytest

from rules.changes import Add, Insert, Remove, Set, apply, opposite, value_at
from rules.parts import Item, Scene
from rules.refusal import Reason
from tests.support.rules.cast import refused

SCENE = Scene(traits=(Item(id="a", name="fog"), Item(id="b", name="dusk")))
TRAITS = SCENE.place / "traits"


@pytest.mark.parametrize(
    "edit",
    [
        Set(SCENE.place / "title", "", "The pier"),
        Set(TRAITS / "b" / "name", "dusk", "night"),
        Insert(TRAITS / "c", 1, {"id": "c", "name": "rain"}),
        Remove(TRAITS / "a", 0, {"id": "a", "name": "fog"}),
    ],
)
def test_an_edit_and_its_opposite_cancel(edit):
    changed = apply(SCENE, edit)
    assert changed != SCENE
    assert apply(changed, opposite(edit)) == SCENE


def test_a_counter_changes_by_the_difference():
    assert apply(Scene(number=3), Add(SCENE.place / "number", 2)).number == 5


def test_an_item_is_found_by_its_id_wherever_it_now_stands():
    changed = apply(SCENE, Remove(TRAITS / "b", 0, {"id": "b", "name": "dusk"}))
    assert [trait.name for trait in changed.traits] == ["fog"]


@pytest.mark.parametrize("path", [("weather",), ("traits", "z"), ("title", "a")])
def test_a_path_to_nothing_is_refused(path):
    with refused(Reason.MISSING):
        value_at(SCENE, path)


def test_a_value_of_the_wrong_type_is_refused():
    with refused(Reason.INVALID):
        apply(SCENE, Set(SCENE.place / "title", "", 4))
