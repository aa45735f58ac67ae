"""What a roll records of the change that it made to its character's level."""

from rules.audience import Visibility
from rules.fortune.game import Fortune
from rules.fortune.natures import Nature
from rules.fortune.record import Record
from rules.game import stored
from tests.support.rules.fortune.cast import NO_TRIPLE


def change(campaign, roll):
    record = campaign.record(roll)
    return None if record.level_after is None else (record.own_level, record.level_after)


def test_w3_a_roll_is_not_credited_with_a_later_change(campaign):
    campaign.assign(level=-1)
    unmoved = campaign.roll(8, 8, 8)
    campaign.assign(level=1, rolled=True)
    moved = campaign.roll(9, 9, 9)
    campaign.set_level(3)
    assert (change(campaign, unmoved), change(campaign, moved)) == (None, (1, -1))


def test_w4_a_roll_records_its_shift(campaign):
    campaign.assign(Nature.ERRATIC, level=2)
    assert change(campaign, campaign.roll(*NO_TRIPLE, 5)) == (2, 0)


def test_c8_a_blind_roll_records_the_level_that_it_changed_when_it_was_revealed(campaign):
    campaign.assign(rolled=True)
    roll = campaign.roll(3, 3, 3, visibility=Visibility.BLIND)
    campaign.set_level(2)
    assert change(campaign, roll) is None
    campaign.reveal(roll)
    assert change(campaign, roll) == (2, 3)


def test_c4_the_recorded_swing_follows_an_amendment_and_its_undo(campaign):
    campaign.assign(Nature.DIALECTICAL)
    roll = campaign.roll(*NO_TRIPLE)
    amendment = campaign.amend(roll, difficulty=1)
    assert change(campaign, roll) == (0, -1)
    campaign.undo(amendment)
    assert change(campaign, roll) == (0, 1)
    campaign.set_level(3)
    campaign.amend(roll, difficulty=1)
    assert change(campaign, roll) == (3, 1)


def test_a_roll_stored_without_its_change_reads_the_same_and_claims_none(campaign):
    campaign.assign(level=1, rolled=True)
    record = campaign.rolled(9, 9, 9)
    earlier = {field: value for field, value in stored(record).items() if field != "level_after"}
    read = Fortune().read(Record, earlier)
    assert (read.verdict, read.level_after) == (record.verdict, None)
