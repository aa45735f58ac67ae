"""What each seat sees of the table."""

import pytest

from rules.audience import ANY_PLAYER, Visibility
from rules.refusal import Reason
from rules.rolls import RevealRoll
from rules.words import Reword
from tests.support.rules.cast import ADA, CARETAKER, GM, OTHER_PLAYER, PLAYER, refused

VIEWERS = (GM, PLAYER, OTHER_PLAYER, ANY_PLAYER)
DICE, VEILED, NOTHING = "dice", "veiled", "nothing"


def sight_of_the_roll(campaign, viewer):
    rolls = campaign.table.seen_by(viewer).rolls
    if not rolls:
        return NOTHING
    return DICE if rolls[0].verdict else VEILED


@pytest.mark.parametrize(
    ("visibility", "roller", "sights"),
    [
        (Visibility.EVERYONE, PLAYER, [DICE, DICE, DICE, DICE]),
        (Visibility.GM, PLAYER, [DICE, DICE, NOTHING, NOTHING]),
        (Visibility.GM, GM, [DICE, NOTHING, NOTHING, NOTHING]),
        (Visibility.BLIND, PLAYER, [DICE, VEILED, NOTHING, NOTHING]),
        (Visibility.BLIND, GM, [DICE, NOTHING, NOTHING, NOTHING]),
        (Visibility.SELF, PLAYER, [NOTHING, DICE, NOTHING, NOTHING]),
        (Visibility.SELF, GM, [DICE, NOTHING, NOTHING, NOTHING]),
    ],
)
def test_c8_each_viewer_sees_this_much_of_a_roll(campaign, visibility, roller, sights):
    campaign.roll(4, by=roller, visibility=visibility)
    assert [sight_of_the_roll(campaign, viewer) for viewer in VIEWERS] == sights


@pytest.mark.parametrize("visibility", [Visibility.GM, Visibility.BLIND])
def test_c8_everyone_sees_the_dice_of_a_revealed_roll(campaign, visibility):
    campaign.play(GM, RevealRoll(roll=campaign.roll(4, visibility=visibility)))
    assert {sight_of_the_roll(campaign, viewer) for viewer in VIEWERS} == {DICE}


def test_a_veiled_roll_keeps_its_question_and_holds_no_dice(campaign):
    campaign.roll(4, visibility=Visibility.BLIND, question="Is it safe?")
    (roll,) = campaign.table.seen_by(PLAYER).rolls
    assert roll.question == "Is it safe?"
    assert not hasattr(roll, "thrown")


@pytest.mark.parametrize(("character", "readers"), [(ADA, {GM, PLAYER}), (CARETAKER, {GM})])
def test_a_characters_notes_are_for_its_player_and_the_gm(campaign, character, readers):
    notes = campaign.character(character).place / "notes"
    campaign.play(GM, Reword(place=notes, text="Has the key", base=""))
    seen = {viewer: campaign.table.seen_by(viewer).character(character) for viewer in VIEWERS}
    assert {viewer for viewer, who in seen.items() if who.notes} == readers


def test_asking_for_a_game_that_is_off_is_refused(campaign):
    with refused(Reason.MISSING, "not switched on"):
        campaign.table.game("chess")
