"""What may still change once luck has been given or a roll made, and what may not."""

from rules.audience import Visibility
from rules.fortune.natures import Nature
from rules.fortune.sheet import Origin
from rules.fortune.starting import GrantHundred, ThrowHundred
from rules.fortune.tuning import SetCycle
from rules.refusal import Reason
from tests.support.rules.cast import ADA, GM, PLAYER, refused
from tests.support.rules.fortune.cast import NO_TRIPLE


def test_c7_an_amendment_is_not_undone_from_under_a_later_one(campaign):
    campaign.assign(Nature.DIALECTICAL)
    roll = campaign.roll(1, 5, 9, difficulty=5)
    first = campaign.amend(roll, difficulty=6)
    campaign.amend(roll, modifier=-1)
    with refused(Reason.IN_THE_WAY):
        campaign.undo(first)


def test_c7_an_amendment_to_a_blind_roll_is_not_undone_after_the_reveal(campaign):
    campaign.assign(Nature.DIALECTICAL)
    roll = campaign.roll(1, 2, 4, visibility=Visibility.BLIND)
    amendment = campaign.amend(roll, difficulty=2)
    campaign.reveal(roll)
    with refused(Reason.IN_THE_WAY):
        campaign.undo(amendment)


def test_c7_new_luck_is_not_undone_once_its_level_has_moved(campaign):
    campaign.assign(Nature.FATED)
    plain_luck = campaign.assign(rolled=True)
    campaign.roll(7, 7, 7)
    with refused(Reason.IN_THE_WAY):
        campaign.undo(plain_luck)


def test_c7_a_roll_at_a_critical_level_is_undone_from_the_next_scene(campaign):
    campaign.set_level(4)
    roll = campaign.roll(*NO_TRIPLE)
    campaign.end_scene()
    campaign.undo(roll)
    assert campaign.record(roll).undone


def test_a_player_does_not_rewrite_a_cycle_that_the_d100_gave(campaign):
    campaign.come_by(Nature.CYCLICAL, Origin.ROLLED)
    with refused(Reason.FORBIDDEN):
        campaign.play(PLAYER, SetCycle(character=ADA, levels="3 3"))


def test_a_player_may_turn_a_new_d100_down(campaign):
    campaign.throw_hundred(7)
    campaign.play(GM, GrantHundred(character=ADA))
    campaign.play(PLAYER, ThrowHundred(character=ADA, keep=True))
    assert (campaign.level(), campaign.sheet().hundred_due, campaign.waiting) == (4, False, [])


def test_an_omen_that_is_never_narrated_lapses_with_the_adventure(campaign):
    campaign.assign(Nature.MIRACULOUS)
    campaign.roll(3, 3, 3)
    campaign.end_scene()
    assert len(campaign.waiting) == 1
    campaign.end_adventure()
    assert campaign.waiting == []


def test_a_late_reveal_does_not_let_wild_luck_repeat_its_last_size(campaign):
    campaign.assign(Nature.WILD)
    blind = campaign.roll(1, 1, 2, 3, visibility=Visibility.BLIND)
    campaign.roll(2, 1, 2, 3)
    campaign.reveal(blind)
    assert campaign.sheet().last_size == 6
