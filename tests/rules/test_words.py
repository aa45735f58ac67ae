import pytest

from rules.changes import value_at
from rules.lucky6.traits import AddGear
from rules.places import STORY, Kind, Place
from rules.refusal import Reason
from rules.story import AddSceneTrait
from rules.words import Clash, Reword
from tests.support.rules.cast import ADA, CARETAKER, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.lucky6.cast import LIGHT, NURSE

CHARACTER = Place(Kind.CHARACTER, ADA)
SHEET = Place(Kind.SHEET, ADA, "lucky6")
SCENE = Place(Kind.SCENE, 1)
TRAIT = SHEET / "traits" / "1-1"
AFFLICTION = SHEET / "afflictions" / "4-1"

OWN_WORDS = [
    *(CHARACTER / field for field in ("name", "pronouns", "description", "notes")),
    TRAIT / "name",
    AFFLICTION / "name",
    SHEET / "gear" / "5-1" / "name",
]
GMS_WORDS = [
    SCENE / "title",
    SCENE / "traits" / "6-1" / "name",
    Place(Kind.CHARACTER, CARETAKER) / "name",
]


@pytest.fixture
def campaign(campaign):
    campaign.harm(LIGHT)
    campaign.play(PLAYER, AddGear(character=ADA, name="torch"))
    campaign.play(GM, AddSceneTrait(name="fog"))
    return campaign


def words(campaign, place):
    return value_at(campaign.parts[place.root], place.path)


def reword(campaign, actor, place, text):
    return campaign.play(actor, Reword(place=place, text=text, base=words(campaign, place)))


@pytest.mark.parametrize("place", OWN_WORDS, ids=str)
def test_c3_a_characters_words_are_its_players_and_the_gms_to_change(campaign, place):
    for actor, text in ((PLAYER, "mine"), (GM, "the GM's")):
        reword(campaign, actor, place, text)
        assert words(campaign, place) == text
    with refused(Reason.FORBIDDEN):
        reword(campaign, OTHER_PLAYER, place, "theirs")


@pytest.mark.parametrize("place", GMS_WORDS, ids=str)
def test_only_the_gm_rewords_a_scene_or_an_npc(campaign, place):
    with refused(Reason.FORBIDDEN):
        reword(campaign, PLAYER, place, "mine")
    reword(campaign, GM, place, "the GM's")
    assert words(campaign, place) == "the GM's"


@pytest.mark.parametrize(
    "place",
    [
        SHEET,
        SHEET / "luck",
        SHEET / "traits",
        SHEET / "out" / "cause",
        AFFLICTION / "severity",
        TRAIT,
        TRAIT / "id",
        TRAIT / "category",
        TRAIT / "name" / "deeper",
        CHARACTER / "seat",
        CHARACTER / "retired",
        CHARACTER / "shoe_size",
        STORY / "scene",
    ],
    ids=str,
)
def test_c3_what_the_rules_govern_cannot_be_reworded(campaign, place):
    with refused(Reason.INVALID, "only through the rules"):
        campaign.play(GM, Reword(place=place, text="9", base=""))


def test_a_roll_keeps_the_words_it_was_made_with(campaign):
    roll = campaign.roll(3, 4, advantage=(NURSE,))
    reword(campaign, PLAYER, TRAIT / "name", "day nurse")
    assert campaign.record(roll).factors[0].name == "night nurse"
    with refused(Reason.INVALID, "keeps the words"):
        reword(campaign, GM, Place(Kind.ROLL, roll) / "question", "Well?")


@pytest.mark.parametrize(("field", "length"), [("name", 0), ("name", 81), ("notes", 20_001)])
def test_words_that_do_not_fit_their_field_are_refused(campaign, field, length):
    with refused(Reason.INVALID):
        reword(campaign, PLAYER, CHARACTER / field, "x" * length)


def test_rewording_something_that_is_gone_is_refused(campaign):
    campaign.heal(LIGHT)
    with refused(Reason.MISSING):
        campaign.play(PLAYER, Reword(place=AFFLICTION / "name", text="winded", base=""))


def test_edits_to_different_fields_both_survive(campaign):
    reword(campaign, PLAYER, CHARACTER / "name", "Adah")
    campaign.play(GM, Reword(place=CHARACTER / "pronouns", text="she", base=""))
    assert (campaign.character(ADA).name, campaign.character(ADA).pronouns) == ("Adah", "she")


def test_a_second_edit_from_the_same_start_clashes_and_carries_the_first(campaign):
    reword(campaign, GM, CHARACTER / "name", "Adah")
    with pytest.raises(Clash) as clash:
        campaign.play(PLAYER, Reword(place=CHARACTER / "name", text="Adeline", base="Ada"))
    assert clash.value.reason is Reason.OUTDATED
    assert clash.value.theirs == campaign.character(ADA).name == "Adah"


def test_the_same_edit_sent_twice_is_no_clash(campaign):
    for _ in range(2):
        campaign.play(PLAYER, Reword(place=CHARACTER / "name", text="Adah", base="Ada"))
    assert campaign.character(ADA).name == "Adah"


def test_a_rewordings_entry_names_the_field_holds_no_text_and_has_no_readers(campaign):
    number = reword(campaign, PLAYER, CHARACTER / "notes", "I took the key")
    entry = campaign.journal[number]
    assert [change.place for change in entry.changes] == [CHARACTER / "notes"]
    assert "took the key" not in repr(entry)
    assert campaign.readers(number) == set()
