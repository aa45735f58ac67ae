"""An adventure's end, the price of survival, and spending XP."""

import pytest

from rules.horror.aftermath import LeaveAftermath, PayPrice, Price
from rules.horror.corrections import SetScore
from rules.horror.sheet import HIGHEST_SCORE
from rules.horror.shop import BuyAcquisition, BuyAspect, BuyOffAspect, BuyReroll, RaiseScore
from rules.parts import COUNTER_CEILING, Retirement
from rules.refusal import Reason
from rules.requests import CancelRequest
from rules.standing import Retire, Standing
from tests.support.rules.cast import ADA, BEN, GM, PLAYER, refused
from tests.support.rules.horror.cast import (
    ASPECTS,
    BRAINS,
    BRAWN,
    CLASS,
    HOBBY,
    NERVE,
    OCCUPATION,
    REFLEX,
    SANITY,
    TERROR,
    WEAKNESS,
    WOUNDS,
    HorrorCampaign,
)


def pay(campaign, price, **which):
    return campaign.play(PLAYER, PayPrice(character=ADA, price=price, **which))


def buy(campaign, purchase, price):
    """One XP short is refused, and the exact price is all that is taken."""
    campaign.give(xp=price - 1)
    with refused(Reason.CANNOT_PAY, f"costs {price} XP"):
        campaign.play(PLAYER, purchase)
    campaign.give(xp=1)
    campaign.play(PLAYER, purchase)
    assert campaign.sheet().xp == 0


def names(campaign, kind):
    return [each.name for each in campaign.sheet().aspects if each.kind is kind]


def test_h12_two_of_3_wounds_and_one_of_2_sanity_earn_3_xp_and_a_fresh_start(campaign):
    campaign.adjust(WOUNDS, -2)
    campaign.fright()
    assert "Ada earns 3 XP" in campaign.log(campaign.end_adventure())
    assert (campaign.sheet().xp, campaign.sheet(BEN).xp) == (3, 0)
    assert (campaign.wounds(), campaign.sanity(), campaign.episodes()) == (3, 2, [])


def test_h12_healing_does_not_lower_the_count_and_each_adventure_counts_its_own(campaign):
    for amount in (-2, +2, -2):
        campaign.adjust(WOUNDS, amount)
    campaign.end_adventure()
    assert campaign.sheet().xp == 4
    campaign.adjust(SANITY, -1)
    campaign.end_adventure()
    assert campaign.sheet().xp == 5


@pytest.mark.parametrize("track", [WOUNDS, SANITY])
def test_h12_one_who_reached_zero_earns_nothing_even_if_healed(campaign, track):
    campaign.adjust(track, -3)
    campaign.adjust(track, +3)
    campaign.end_adventure()
    assert (campaign.sheet().xp, campaign.sheet().aftermath.price_due) == (0, True)


def test_h12_an_undone_loss_lowers_the_count_and_restores_the_right_to_xp(campaign):
    first = campaign.adjust(WOUNDS, -1)
    campaign.adjust(WOUNDS, -2)
    campaign.undo(first)
    campaign.end_adventure()
    assert (campaign.sheet().xp, campaign.sheet().aftermath.price_due) == (2, False)


def test_h12_the_dead_earn_nothing_and_their_sheets_stay_as_they_were(campaign):
    campaign.fright()
    campaign.adjust(WOUNDS, -3)
    campaign.choose("Dead")
    before = campaign.sheet()
    campaign.end_adventure()
    assert campaign.sheet() == before


def test_c2_a_one_shot_has_no_advancement():
    campaign = HorrorCampaign(one_shot=True)
    campaign.adjust(WOUNDS, -2)
    campaign.end_adventure()
    assert (campaign.sheet().xp, campaign.sheet().aftermath) == (0, None)
    campaign.give(xp=10)
    with refused(Reason.INVALID, "one-shot"):
        campaign.play(PLAYER, BuyReroll(character=ADA))


@pytest.fixture
def broken(campaign):
    """The adventure has ended with Ada mad."""
    campaign.adjust(SANITY, -2)
    campaign.end_adventure()
    return campaign


@pytest.mark.parametrize(("price", "kind"), [(Price.WEAKNESS, WEAKNESS), (Price.TERROR, TERROR)])
def test_h12_a_new_weakness_or_terror_buys_survival_and_lifts_the_madness(broken, price, kind):
    with refused(Reason.INVALID, "Name the new"):
        pay(broken, price)
    pay(broken, price, name="the dark")
    assert names(broken, kind) == [ASPECTS[kind], "the dark"]
    assert (broken.standing().standing, broken.sanity()) == (Standing.IN_PLAY, 2)
    with refused(Reason.OUTDATED, "owes no price"):
        pay(broken, price, name="the cold")


def test_h12_lost_equipment_buys_survival_for_one_who_has_some(broken):
    with refused(Reason.MISSING):
        pay(broken, Price.EQUIPMENT)
    pay(broken, Price.EQUIPMENT, item=broken.give_item())
    assert (broken.sheet().equipment, broken.standing().standing) == ((), Standing.IN_PLAY)


def test_h12_a_character_may_retire_instead(broken):
    pay(broken, Price.RETIRE)
    assert broken.character(ADA).retired is Retirement.LOST


def test_h12_an_unpaid_price_incapacitates_and_waits_through_later_adventures(broken):
    broken.end_adventure()
    assert broken.standing().standing is Standing.INCAPACITATED
    leaving = LeaveAftermath(character=ADA)
    with refused(Reason.CANNOT_PAY):
        broken.play(PLAYER, leaving)
    pay(broken, Price.TERROR, name="the dark")
    broken.play(PLAYER, leaving)
    with refused(Reason.OUTDATED):
        broken.play(PLAYER, leaving)


@pytest.mark.parametrize(
    ("attribute", "to", "price"), [(REFLEX, 2, 8), (BRAINS, 3, 12), (BRAWN, 4, 16), (CLASS, 5, 20)]
)
def test_h13_a_raise_costs_4_times_the_new_level_and_may_tie_or_pass_4(attribute, to, price):
    campaign = HorrorCampaign(one_shot=False)
    purchase = RaiseScore(character=ADA, attribute=attribute, to=to)
    buy(campaign, purchase, price)
    assert campaign.sheet().scores[attribute] == to
    with refused(Reason.OUTDATED):
        campaign.play(PLAYER, purchase)


def test_h12_a_raise_cannot_buy_a_way_back_from_zero(campaign):
    campaign.give(xp=16)
    campaign.adjust(WOUNDS, -3)
    with refused(Reason.NOT_IN_PLAY, "reached zero"):
        campaign.play(PLAYER, RaiseScore(character=ADA, attribute=BRAWN, to=4))


@pytest.mark.parametrize(("lost", "brawn", "xp"), [(2, 2, 2), (3, 4, 0)])
def test_h12_a_corrected_attribute_does_not_change_whether_zero_was_reached(
    campaign, lost, brawn, xp
):
    campaign.adjust(WOUNDS, -lost)
    campaign.adjust(WOUNDS, lost)
    campaign.play(GM, SetScore(character=ADA, attribute=BRAWN, score=brawn))
    campaign.end_adventure()
    assert (campaign.sheet().xp, campaign.sheet().aftermath.price_due) == (xp, not xp)


def test_h8_the_ruling_closes_the_roll_that_took_the_last_wound(campaign):
    campaign.adjust(WOUNDS, -2)
    defence = campaign.roll(BRAWN, 1, defend=True)
    campaign.choose("Dead")
    assert not campaign.record(defence).open


def test_h13_a_test_that_was_paid_for_cannot_be_cancelled(campaign):
    campaign.end_adventure()
    buy(campaign, BuyAcquisition(character=ADA, name="rope"), 10)
    with refused(Reason.CANNOT_PAY, "paid for"):
        campaign.play(GM, CancelRequest(request=campaign.table.requests[0].id))


def test_h3_an_unread_aftermath_does_not_price_acquisitions_in_later_scenes(campaign):
    campaign.end_adventure()
    campaign.end_scene()
    assert campaign.record(campaign.roll(CLASS, 6, item="rope")).item_due


def test_c7_the_wound_that_killed_is_not_undone_before_the_death(campaign):
    wound = campaign.adjust(WOUNDS, -3)
    death = campaign.choose("Dead")
    with refused(Reason.IN_THE_WAY, f"Entry {death} is in the way"):
        campaign.undo(wound)


def test_h13_sanity_and_nerve_follow_a_raise(campaign):
    buy(campaign, RaiseScore(character=ADA, attribute=BRAINS, to=3), 12)
    assert (campaign.sanity(), campaign.total(NERVE, 6)) == (3, 6 + 3)


def test_h13_a_reroll_costs_10_and_is_saved_until_needed(campaign):
    buy(campaign, BuyReroll(character=ADA), 10)
    campaign.end_adventure()
    assert campaign.sheet().rerolls == 1


@pytest.mark.parametrize(("kind", "price"), [(HOBBY, 10), (OCCUPATION, 25)])
def test_h13_a_new_hobby_costs_10_and_a_new_occupation_25(campaign, kind, price):
    buy(campaign, BuyAspect(character=ADA, kind=kind, name="diver"), price)
    assert names(campaign, kind) == [ASPECTS[kind], "diver"]


@pytest.mark.parametrize(("kind", "price"), [(WEAKNESS, 10), (TERROR, 25)])
def test_h13_losing_a_weakness_costs_10_and_losing_a_terror_25(campaign, kind, price):
    buy(campaign, BuyOffAspect(character=ADA, aspect=campaign.aspect(kind)), price)
    assert names(campaign, kind) == []


def test_h13_between_adventures_an_acquisition_test_costs_10_and_is_kept_until_made(campaign):
    campaign.end_adventure()
    with refused(Reason.CANNOT_PAY, "10 XP"):
        campaign.roll(CLASS, 6, item="flare")
    buy(campaign, BuyAcquisition(character=ADA, name="flare"), 10)
    campaign.end_scene()
    campaign.answer(3)
    campaign.choose("Grant")
    assert ([each.name for each in campaign.sheet().equipment], campaign.prompts) == (["flare"], [])


def test_h13_nothing_else_is_for_sale_and_nothing_to_the_retired(campaign):
    campaign.give(xp=200)
    for purchase in (
        RaiseScore(character=ADA, attribute=NERVE, to=3),
        BuyAspect(character=ADA, kind=TERROR, name="masks"),
        BuyOffAspect(character=ADA, aspect=campaign.aspect(HOBBY)),
        BuyAcquisition(character=ADA, name="a flare, in the middle of an adventure"),
    ):
        with refused(Reason.INVALID):
            campaign.play(PLAYER, purchase)
    campaign.play(GM, SetScore(character=ADA, attribute=CLASS, score=20))
    with refused(Reason.LIMIT):
        campaign.play(PLAYER, RaiseScore(character=ADA, attribute=CLASS, to=21))
    campaign.play(GM, Retire(character=ADA, how=Retirement.DEAD))
    with refused(Reason.NOT_IN_PLAY):
        campaign.play(PLAYER, BuyReroll(character=ADA))


def test_h12_one_who_reached_zero_is_shown_no_xp_and_retires_only_once():
    campaign = HorrorCampaign(one_shot=False)
    campaign.adjust(WOUNDS, -3)
    campaign.end_adventure()
    assert campaign.sheet().aftermath.earned == 0
    campaign.play(PLAYER, PayPrice(character=ADA, price=Price.RETIRE))
    with refused(Reason.OUTDATED):
        campaign.play(PLAYER, PayPrice(character=ADA, price=Price.TERROR, name="cellars"))


def test_h13_an_attribute_can_be_raised_to_the_highest_score_and_no_further():
    campaign = HorrorCampaign(one_shot=False)
    campaign.give(xp=200)
    campaign.play(GM, SetScore(character=ADA, attribute=CLASS, score=HIGHEST_SCORE - 1))
    campaign.play(PLAYER, RaiseScore(character=ADA, attribute=CLASS, to=HIGHEST_SCORE))
    with refused(Reason.LIMIT):
        campaign.play(PLAYER, RaiseScore(character=ADA, attribute=CLASS, to=HIGHEST_SCORE + 1))
    assert campaign.sheet().xp == 200 - 4 * HIGHEST_SCORE


def test_c6_no_xp_is_taken_for_a_reroll_that_there_is_no_room_for():
    campaign = HorrorCampaign(one_shot=False)
    campaign.give(xp=10, rerolls=COUNTER_CEILING)
    with refused(Reason.LIMIT):
        campaign.play(PLAYER, BuyReroll(character=ADA))


def test_h13_an_acquisition_test_that_was_paid_for_is_rolled_between_adventures():
    campaign = HorrorCampaign(one_shot=False)
    campaign.give(xp=10)
    campaign.end_adventure()
    campaign.play(PLAYER, BuyAcquisition(character=ADA, name="a lantern"))
    assert campaign.sheet().aftermath
    assert campaign.record(campaign.answer(3)).item_due
