"""What a player proposes and the GM prices, scene details among it."""

import pytest

from rules.karma.sheet import Wish
from rules.karma.spending import Drop, RemoveDetail
from rules.refusal import Reason
from rules.story import EndAdventure
from tests.support.rules.cast import ADA, BEN, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.karma.cast import KARMA, STORY_LUCK


@pytest.mark.parametrize(
    ("wish", "purse", "why"),
    [
        (Wish.RARE_RESOURCE, STORY_LUCK, "a resource beyond any roll"),
        (Wish.SHORTCUT, STORY_LUCK, "a shortcut"),
        (Wish.COINCIDENCE, STORY_LUCK, "a coincidence"),
        (Wish.KEEPING, STORY_LUCK, "keeping a Karma benefit"),
        (Wish.OTHER, STORY_LUCK, "something else"),
        (Wish.DETAIL, KARMA, "a detail in the scene"),
    ],
)
def test_k3_k6_the_gms_price_is_paid_only_when_the_player_takes_it(campaign, wish, purse, why):
    proposal = campaign.holding(story_luck=4, karma=4).priced(4, wish, "a rope")
    assert (campaign.luck(), campaign.karma()) == (4, 4)
    assert campaign.history(campaign.take(proposal, 4)) == [(purse, -4, f"{why}: a rope")]
    assert campaign.sheet().proposals == ()


@pytest.mark.parametrize(
    ("wish", "kept"), [(Wish.RARE_RESOURCE, 1), (Wish.KEEPING, 1), (Wish.COINCIDENCE, 0)]
)
def test_only_what_lasts_is_written_on_the_sheet(campaign, wish, kept):
    campaign.take(campaign.holding(story_luck=4).priced(4, wish, "a jet"), 4)
    assert [item.name for item in campaign.sheet().resources] == ["a jet"] * kept


@pytest.mark.parametrize(("wish", "least"), [(Wish.RARE_RESOURCE, 4), (Wish.COINCIDENCE, 1)])
def test_k3_some_prices_have_a_floor_which_is_the_first_on_offer(campaign, wish, least):
    proposal = campaign.propose(wish)
    assert campaign.waiting[0].choices[0].label == str(least)
    with refused(Reason.INVALID, f"costs {least} or more"):
        campaign.price(proposal, least - 1)


def test_a_proposal_waits_for_the_gm_until_it_is_priced(campaign):
    campaign.propose()
    assert campaign.waiting[0].title == "Ada proposes a coincidence: a passing cab"
    campaign.choose("2")
    assert (campaign.sheet().proposals[0].price, campaign.waiting) == (2, [])


def test_the_gm_declines_a_proposal_at_no_cost(campaign):
    campaign.propose()
    assert campaign.log(campaign.choose("Decline")) == [
        "Ada has a proposal declined: a passing cab"
    ]
    assert (campaign.sheet().proposals, campaign.luck()) == ((), 3)


def test_k3_a_player_drops_a_proposal_at_no_cost(campaign):
    campaign.play(PLAYER, Drop(character=ADA, proposal=campaign.priced(2)))
    assert (campaign.sheet().proposals, campaign.luck()) == ((), 3)


def test_a_proposal_with_no_price_cannot_be_taken_for_nothing(campaign):
    with refused(Reason.OUTDATED, "not the GM's price"):
        campaign.take(campaign.propose(), 0)


def test_a_proposal_that_is_priced_again_is_taken_only_at_the_new_price(campaign):
    proposal = campaign.priced(1)
    campaign.price(proposal, 3)
    with refused(Reason.NO_EFFECT):
        campaign.price(proposal, 3)
    with refused(Reason.OUTDATED, "not the GM's price"):
        campaign.take(proposal, 1)
    campaign.take(proposal, 3)
    assert campaign.luck() == 0


def test_a_proposal_is_paid_for_once(campaign):
    proposal = campaign.priced(1)
    campaign.take(proposal, 1)
    with refused(Reason.OUTDATED, "taken or dropped"):
        campaign.take(proposal, 1)


def test_c6_a_price_beyond_the_purse_is_refused(campaign):
    with refused(Reason.CANNOT_PAY, "costs 4 Story Luck; Ada has only 3"):
        campaign.take(campaign.priced(4), 4)


def test_k3_only_a_shortcut_gets_better_for_paying_more(campaign):
    with refused(Reason.INVALID, "Only a shortcut"):
        campaign.take(campaign.priced(1), 1, extra=2)
    campaign.take(campaign.priced(1, Wish.SHORTCUT), 1, extra=2)
    assert campaign.luck() == 0


def test_a_proposal_needs_words(campaign):
    with refused(Reason.INVALID, "Say what"):
        campaign.propose(words="")


def test_a_sheet_holds_ten_proposals(campaign):
    for _ in range(10):
        campaign.propose()
    with refused(Reason.LIMIT):
        campaign.propose()


def test_proposals_about_the_scene_lapse_with_it_and_the_rest_with_the_adventure(campaign):
    for wish in Wish:
        campaign.priced(4, wish)
    campaign.end_scene()
    left = {proposal.wish for proposal in campaign.sheet().proposals}
    assert set(Wish) - left == {Wish.DETAIL, Wish.KEEPING}
    campaign.play(GM, EndAdventure(scene=2), [1, 1, 1])
    assert (campaign.sheet().proposals, campaign.sheet().pot) == ((), 3)


def test_k6_a_detail_ends_with_the_scene(campaign):
    campaign.detail("a loose plank")
    assert campaign.details == ["a loose plank"]
    assert "A detail is gone: a loose plank" in campaign.log(campaign.end_scene())
    assert campaign.details == []


def test_k3_story_luck_keeps_a_detail_until_the_gm_removes_it(campaign):
    campaign.detail("fog")
    plank = campaign.detail("a loose plank")
    entry = campaign.take(campaign.priced(2, detail=plank), 2)
    assert campaign.history(entry) == [(STORY_LUCK, -2, "keeping a Karma benefit: a loose plank")]
    campaign.end_scene()
    campaign.end_scene()
    assert campaign.details == ["a loose plank"]
    campaign.play(GM, RemoveDetail(detail=plank))
    assert campaign.details == []


def test_keeping_a_detail_is_proposed_once(campaign):
    plank = campaign.detail()
    proposal = campaign.priced(1, detail=plank)
    with refused(Reason.NO_EFFECT):
        campaign.propose(detail=plank)
    campaign.take(proposal, 1)
    with refused(Reason.NO_EFFECT):
        campaign.propose(detail=plank)


def test_two_players_never_both_pay_to_keep_one_detail(campaign):
    plank = campaign.detail()
    his = campaign.priced(1, detail=plank, character=BEN)
    campaign.take(campaign.priced(1, detail=plank), 1)
    with refused(Reason.NO_EFFECT, "paid to keep that already"):
        campaign.take(his, 1, by=OTHER_PLAYER, character=BEN)


def test_nothing_is_paid_to_keep_a_detail_that_is_gone(campaign):
    plank = campaign.detail()
    proposal = campaign.priced(1, detail=plank)
    campaign.play(GM, RemoveDetail(detail=plank))
    with refused(Reason.OUTDATED, "no longer in the scene"):
        campaign.take(proposal, 1)
