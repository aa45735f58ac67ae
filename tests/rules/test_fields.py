"""The text fields and counters that a GM adds to every sheet."""

from rules.fields import MOST_FIELDS, AddField, CountField, RemoveField
from rules.refusal import Reason
from rules.words import Reword
from tests.support.rules.cast import ADA, BEN, GM, OTHER_PLAYER, PLAYER, refused


def add(campaign, name="Debt", **shape):
    campaign.play(GM, AddField(name=name, **shape))
    return campaign.table.fields[-1].id


def count(campaign, field, step, character=ADA, by=PLAYER):
    return campaign.play(by, CountField(character=character, field=field, step=step))


def test_a_counter_moves_for_one_character_between_zero_and_its_most(campaign):
    debt = add(campaign, counter=True, start=1, most=2)
    assert campaign.log(count(campaign, debt, 1)) == ["Ada has Debt go from 1 to 2"]
    count(campaign, debt, -1, BEN, OTHER_PLAYER)
    with refused(Reason.NO_EFFECT, "Debt stays at 2"):
        count(campaign, debt, 1)
    with refused(Reason.NO_EFFECT, "Debt stays at 0"):
        count(campaign, debt, -1, BEN, OTHER_PLAYER)


def test_neither_a_text_field_nor_an_npc_nor_a_removed_field_counts(campaign):
    oath, debt = add(campaign, "Oath"), add(campaign, counter=True)
    with refused(Reason.NO_EFFECT):
        count(campaign, oath, 1)
    with refused(Reason.MISSING):
        count(campaign, debt, 1, campaign.npc(), GM)
    campaign.play(GM, RemoveField(field=debt))
    with refused(Reason.MISSING, "no longer on the sheet"):
        count(campaign, debt, 1)
    with refused(Reason.MISSING):
        campaign.play(GM, RemoveField(field=debt))


def test_a_field_needs_a_name_of_its_own_a_start_within_reach_and_room(campaign):
    add(campaign)
    with refused(Reason.INVALID, "called “DEBT” already"):
        add(campaign, "DEBT")
    with refused(Reason.INVALID, "can't start above its most, which is 2"):
        add(campaign, "Dread", counter=True, start=3, most=2)
    for number in range(MOST_FIELDS - 1):
        add(campaign, f"Field {number}")
    with refused(Reason.LIMIT, f"full at {MOST_FIELDS}"):
        add(campaign, "One more")


def test_what_a_field_holds_is_between_its_player_and_the_gm_even_when_undone(campaign):
    oath, debt = add(campaign, "Oath"), add(campaign, counter=True)
    place = campaign.character(ADA).place / "extras" / oath / "text"
    campaign.play(PLAYER, Reword(place=place, text="never again", base=""))
    counted = count(campaign, debt, 1)
    assert campaign.readers(counted) == campaign.readers(campaign.undo(counted)) == {GM, PLAYER}
    knowing = [
        each for each in (GM, PLAYER, OTHER_PLAYER) if "never again" in campaign.known_to(each)
    ]
    assert knowing == [GM, PLAYER]


def test_an_undo_never_leaves_two_fields_of_one_name(campaign):
    removal = campaign.play(GM, RemoveField(field=add(campaign)))
    add(campaign, "debt")
    with refused(Reason.IN_THE_WAY):
        campaign.undo(removal)
