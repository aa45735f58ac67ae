import pytest

from rules.places import STORY, Kind, Place

SHEET = Place(Kind.SHEET, 7, "lucky6")


@pytest.mark.parametrize("place", [STORY, SHEET, SHEET / "traits" / "4-1" / "name"], ids=str)
def test_a_place_reads_back_from_its_text(place):
    assert Place.parse(str(place)) == place


@pytest.mark.parametrize("text", ["", "sheet", "sheet.7", "sheet.seven.lucky6", "attic.7.lucky6"])
def test_text_that_names_no_place_is_a_value_error(text):
    with pytest.raises(ValueError, match=r"\w"):
        Place.parse(text)


@pytest.mark.parametrize(
    ("other", "overlaps"),
    [
        (SHEET, True),
        (SHEET / "traits" / "4-1", True),
        (SHEET / "traits" / "4-1" / "name", True),
        (SHEET / "traits" / "4-10", False),
        (SHEET / "gear" / "4-1", False),
        (Place(Kind.SHEET, 8, "lucky6") / "traits", False),
        (Place(Kind.SHEET, 7, "horror") / "traits", False),
    ],
    ids=str,
)
def test_places_overlap_only_when_one_holds_the_other(other, overlaps):
    trait = SHEET / "traits" / "4-1"
    assert trait.overlaps(other) is other.overlaps(trait) is overlaps


def test_only_characters_and_sheets_belong_to_a_character():
    owned = {kind for kind in Kind if Place(kind, 7).character == 7}
    assert owned == {Kind.CHARACTER, Kind.SHEET}
