"""What a roll causes when it is secret or practice, and when it is taken back."""

import pytest

from rules.audience import Visibility
from rules.fortune.hundred import DiceSet
from rules.fortune.natures import Nature
from rules.fortune.sheet import Pace
from rules.fortune.starting import ThrowHundred
from rules.fortune.tuning import Flip, SetCycle, SetTarget
from rules.refusal import Reason
from rules.rolls import DiscardRoll
from tests.support.rules.cast import ADA, BEN, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.fortune.cast import NO_TRIPLE, FortuneCampaign

# Ada's luck, the dice of her roll, and the dice that are thrown once it has been read.
EVENTFUL = {
    "triple": ({"level": 2, "dice": DiceSet.GREAT}, (5, 5, 5), ()),
    "to critical": ({}, (7, 7, 7), ()),
    "critical used": ({"level": 4}, NO_TRIPLE, ()),
    "miracle": ({"nature": Nature.MIRACULOUS}, (3, 3, 3), ()),
    "stable": ({"nature": Nature.STABLE}, (3, 3, 3), ()),
    "unstable": ({"nature": Nature.UNSTABLE}, NO_TRIPLE, ()),
    "erratic": ({"nature": Nature.ERRATIC}, NO_TRIPLE, (6,)),
    "chaotic": ({"nature": Nature.CHAOTIC}, (40, *NO_TRIPLE), ()),
    "wild": ({"nature": Nature.WILD}, (1, *NO_TRIPLE), ()),
    "dialectical": ({"nature": Nature.DIALECTICAL}, NO_TRIPLE, ()),
}


@pytest.fixture(params=EVENTFUL)
def eventful(request):
    luck, dice, later = EVENTFUL[request.param]
    campaign = FortuneCampaign(sheets=[ADA], criticals_fade=True)
    campaign.assign(rolled=True, **luck)
    return campaign, dice, later


def effects(campaign):
    return campaign.sheet(), [item for item in campaign.waiting if "blind" not in item.id]


def test_c8_a_blind_roll_does_nothing_until_revealed_and_then_what_any_roll_does(eventful):
    campaign, dice, later = eventful
    before, in_the_open = effects(campaign), campaign.fork()
    in_the_open.roll(*dice, *later)
    roll = campaign.roll(*dice, visibility=Visibility.BLIND)
    assert (effects(campaign), campaign.log(roll)) == (before, [])
    assert "faces" not in campaign.known_to(PLAYER)
    campaign.reveal(roll, *later)
    assert effects(campaign) == effects(in_the_open) != before


def test_c8_a_discarded_blind_roll_never_does_anything(eventful):
    campaign, dice, _ = eventful
    before = campaign.sheet(), campaign.waiting
    campaign.play(GM, DiscardRoll(roll=campaign.roll(*dice, visibility=Visibility.BLIND)))
    campaign.end_scene()
    assert (campaign.sheet(), campaign.waiting) == before


def test_c8_a_practice_roll_changes_nothing(eventful):
    campaign, dice, _ = eventful
    before = campaign.state, campaign.waiting
    roll = campaign.roll(*dice, visibility=Visibility.SELF)
    assert (campaign.state, campaign.waiting) == before
    assert campaign.readers(roll) == {PLAYER}


def test_c8_a_gm_only_roll_acts_at_once_in_private_and_not_again_when_revealed(eventful):
    campaign, dice, later = eventful
    before, read = effects(campaign), campaign.read_by(OTHER_PLAYER)
    roll = campaign.roll(*dice, *later, visibility=Visibility.GM)
    after = effects(campaign)
    assert (campaign.readers(roll), campaign.read_by(OTHER_PLAYER)) == ({GM, PLAYER}, read)
    campaign.reveal(roll)
    assert effects(campaign) == after != before


def test_c8_an_amended_blind_roll_swings_once_by_the_outcome_that_is_revealed(campaign):
    campaign.assign(Nature.DIALECTICAL)
    roll = campaign.roll(*NO_TRIPLE, visibility=Visibility.BLIND)
    entry = campaign.amend(roll, difficulty=1)
    assert (campaign.level(), campaign.readers(entry)) == (0, {GM})
    campaign.reveal(roll)
    assert campaign.level() == -1


def test_c8_a_blind_roll_keeps_its_reading_and_moves_the_level_that_it_finds(campaign):
    campaign.assign(rolled=True)
    roll = campaign.roll(3, 3, 3, visibility=Visibility.BLIND)
    campaign.end_scene()
    campaign.set_level(2)
    campaign.reveal(roll)
    assert (campaign.record(roll).total, campaign.level()) == (3, 3)


def test_w1_a_blind_roll_has_not_used_a_critical_level_that_came_after_it():
    campaign = FortuneCampaign(criticals_fade=True)
    campaign.assign(level=-4)
    roll = campaign.roll(*NO_TRIPLE, visibility=Visibility.BLIND)
    campaign.throw_hundred(7)
    campaign.reveal(roll)
    campaign.end_scene()
    assert campaign.level() == 4


@pytest.mark.parametrize("blind", [False, True])
def test_c7_undoing_a_roll_takes_back_all_that_it_caused(eventful, blind):
    campaign, dice, later = eventful
    before = campaign.state, campaign.waiting
    if blind:
        roll = campaign.roll(*dice, visibility=Visibility.BLIND)
        campaign.reveal(roll, *later)
    else:
        roll = campaign.roll(*dice, *later)
    campaign.undo(roll)
    assert (campaign.state, campaign.waiting) == before


@pytest.mark.parametrize(("undone", "level"), [("amendment", 1), ("roll", 0)])
def test_c7_a_swing_is_undone_with_the_amendment_or_with_the_whole_roll(campaign, undone, level):
    campaign.assign(Nature.DIALECTICAL)
    roll = campaign.roll(*NO_TRIPLE)
    entries = {"roll": roll, "amendment": campaign.amend(roll, difficulty=1)}
    campaign.undo(entries[undone])
    assert campaign.level() == level


def test_c7_a_triple_is_not_undone_once_the_level_has_changed_again(campaign):
    campaign.assign(rolled=True)
    first, second = campaign.roll(3, 3, 3), campaign.roll(10, 10, 10)
    with refused(Reason.IN_THE_WAY, f"Entry {second} is in the way"):
        campaign.undo(first)
    campaign.undo(second)
    campaign.undo(first)
    assert campaign.level() == 0


def test_c7_undoing_one_characters_triple_leaves_anothers(campaign):
    for who in (ADA, BEN):
        campaign.assign(character=who, rolled=True)
    hers = campaign.roll(3, 3, 3)
    campaign.roll(4, 4, 4, character=BEN)
    campaign.undo(hers)
    assert (campaign.level(), campaign.level(BEN)) == (0, -2)


def test_c7_an_undone_d100_is_there_to_be_thrown_again(campaign):
    campaign.undo(campaign.throw_hundred(59))
    assert (campaign.level(), campaign.sheet().nature) == (0, None)
    campaign.play(PLAYER, ThrowHundred(character=ADA), [13])
    assert campaign.level() == 3


def test_c7_undoing_a_scenes_end_takes_back_an_arrival(campaign):
    campaign.assign(Nature.TRANSITIONAL)
    campaign.play(PLAYER, SetTarget(character=ADA, target=1))
    campaign.undo(campaign.end_scene())
    assert (campaign.level(), campaign.sheet().nature) == (0, Nature.TRANSITIONAL)


def test_c7_no_undo_leaves_fortunate_luck_below_one(campaign):
    campaign.assign(Nature.FORTUNATE)
    entry = campaign.assign(level=1)
    campaign.set_level(-2)
    with refused(Reason.IN_THE_WAY, "Ada is set to level −2"):
        campaign.undo(entry)


def test_c7_no_undo_leaves_a_cycle_past_its_end(campaign):
    campaign.assign(Nature.CYCLICAL)
    campaign.play(GM, SetCycle(character=ADA, levels="0 1", pace=Pace.SESSION))
    entry = campaign.play(GM, SetCycle(character=ADA, levels="0 1 2", pace=Pace.SESSION))
    campaign.end_session()
    campaign.end_session()
    with refused(Reason.IN_THE_WAY, "past the end of its cycle"):
        campaign.undo(entry)


def test_c8_fading_does_not_tell_others_the_level_that_a_secret_roll_gave():
    campaign = FortuneCampaign(criticals_fade=True)
    campaign.assign(rolled=True)
    for dice in ((7, 7, 7), NO_TRIPLE):
        campaign.roll(*dice, visibility=Visibility.GM)
    campaign.end_scene()
    assert "Ada goes from level +4 to +3 as critical luck fades" in campaign.read_by(PLAYER)
    assert not [line for line in campaign.read_by(OTHER_PLAYER) if "+4" in line]


def test_c8_a_flip_does_not_tell_others_the_level_that_a_secret_roll_gave(campaign):
    campaign.assign(Nature.DIALECTICAL)
    campaign.roll(*NO_TRIPLE, visibility=Visibility.GM)
    assert campaign.readers(campaign.play(GM, Flip(character=ADA, level=1))) == {GM, PLAYER}
