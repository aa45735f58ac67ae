"""A link to a character who has left play."""

import pytest

from rules.casting import Reassign
from rules.fortune.hundred import DiceSet
from rules.fortune.natures import Nature
from rules.fortune.sheet import Debt
from rules.horror.sheet import Track
from rules.lucky6.harm import BringBack
from rules.parts import Retirement
from rules.refusal import Reason
from rules.standing import MarkAbsent, Recall, Retire
from tests.support.rules.cast import ADA, BEN, CARETAKER, GM, PLAYER, refused
from tests.support.rules.fortune.printed import D10S
from tests.support.rules.mixed import FORTUNE, HORROR, LUCKY6, MixedCampaign

BENS, NEUTRAL = (3, (20, 20, 20)), (0, D10S)


def retiring(how):
    return lambda campaign, who=BEN: campaign.play(GM, Retire(character=who, how=how))


def put_out(campaign, who=BEN):
    return campaign[LUCKY6].put_out(who)


def take_from_the_story(campaign, who=BEN):
    return campaign.play(GM, Reassign(character=who, seat=None))


EXITS = {
    **{how.label: retiring(how) for how in Retirement},
    "out": put_out,
    "not in the story": take_from_the_story,
}


@pytest.fixture
def campaign():
    """Ada is Connected to Ben, on a table where two other games can put him out."""
    campaign = MixedCampaign(FORTUNE, HORROR, LUCKY6, sheets=(ADA, BEN, CARETAKER))
    campaign[FORTUNE].assign(character=BEN, level=3, dice=DiceSet.GREAT)
    campaign[FORTUNE].assign(Nature.CONNECTED)
    campaign[FORTUNE].link(BEN, by=PLAYER)
    return campaign


def questions(campaign):
    return [item for item in campaign.waiting if item.id.startswith("link-")]


def answer(campaign, label):
    (item,) = questions(campaign)
    return campaign.play(GM, next(each.move for each in item.choices if each.label == label))


@pytest.mark.parametrize("how", EXITS)
@pytest.mark.parametrize("nature", [Nature.CONNECTED, Nature.INDEBTED])
def test_w6_a_link_to_somebody_who_has_left_is_neutral_and_the_gm_is_asked(campaign, nature, how):
    fortune = campaign[FORTUNE]
    fortune.assign(nature)
    fortune.link(BEN)
    EXITS[how](campaign)
    (item,) = questions(campaign)
    assert item.title == f"Ben is {how}. To whom is Ada's luck {nature.label} now?"
    labels = [choice.label for choice in item.choices]
    assert labels == ["The caretaker", "A thing", "Nobody", "Keep the link"]
    wind = fortune.rolled(1, 2, 4).wind
    assert (wind.level, wind.sides, wind.sources) == (*NEUTRAL, (f"Ben is {how}, so neutral",))


@pytest.mark.parametrize("how", EXITS)
@pytest.mark.parametrize(
    ("choice", "wind"),
    [
        ("The caretaker", (-1, D10S)),
        ("A thing", NEUTRAL),
        ("Nobody", NEUTRAL),
        ("Keep the link", BENS),
    ],
)
def test_w6_each_answer_settles_the_link_until_it_is_undone(campaign, how, choice, wind):
    campaign[FORTUNE].set_level(-1, CARETAKER)
    EXITS[how](campaign)
    entry = answer(campaign, choice)
    assert (campaign[FORTUNE].wind(), questions(campaign)) == (wind, [])
    campaign.undo(entry)
    assert (campaign[FORTUNE].wind(), len(questions(campaign))) == (NEUTRAL, 1)


def test_w6_an_unanswered_link_resumes_when_the_other_returns(campaign):
    EXITS["lost"](campaign)
    campaign.play(GM, Recall(character=BEN))
    assert (campaign[FORTUNE].wind(), questions(campaign)) == (BENS, [])


def test_w6_the_gm_is_asked_again_when_a_kept_link_loses_its_character_anew(campaign):
    put_out(campaign)
    answer(campaign, "Keep the link")
    campaign.end_scene()
    assert questions(campaign) == []
    EXITS["lost"](campaign)
    answer(campaign, "Keep the link")
    campaign.play(GM, Recall(character=BEN))
    campaign.play(GM, BringBack(character=BEN))
    campaign.end_scene()
    EXITS["lost"](campaign)
    assert len(questions(campaign)) == 1


def test_w6_keeping_a_link_to_somebody_who_is_out_lasts_for_that_adventure(campaign):
    put_out(campaign)
    answer(campaign, "Keep the link")
    campaign.end_adventure()
    assert (campaign[FORTUNE].wind(), questions(campaign)) == (BENS, [])
    put_out(campaign)
    assert len(questions(campaign)) == 1


def test_w6_the_gm_is_asked_when_horror_puts_the_other_out_and_when_it_retires_them(campaign):
    campaign[HORROR].adjust(Track.SANITY, -campaign[HORROR].sanity(BEN), BEN)
    answer(campaign, "Keep the link")
    campaign.end_adventure()
    (item,) = questions(campaign)
    assert item.title.startswith("Ben is lost.")


def test_w6_a_link_to_somebody_who_is_absent_or_incapacitated_holds(campaign):
    campaign.play(GM, MarkAbsent(character=BEN, absent=True))
    campaign[HORROR].adjust(Track.WOUNDS, -campaign[HORROR].wounds(BEN), BEN)
    assert (campaign[FORTUNE].wind(), questions(campaign)) == (BENS, [])


@pytest.mark.parametrize("how", EXITS)
def test_w6_a_swap_stops_without_a_question_when_its_debtor_leaves(campaign, how):
    campaign[FORTUNE].assign(Nature.INDEBTED)
    campaign[FORTUNE].link(BEN, debt=Debt.SWAP)
    EXITS[how](campaign, ADA)
    assert (campaign[FORTUNE].wind(BEN), questions(campaign)) == (BENS, [])


@pytest.mark.parametrize("how", EXITS)
def test_a_player_cannot_link_to_somebody_who_has_left(campaign, how):
    campaign[FORTUNE].assign(Nature.CONNECTED)
    EXITS[how](campaign)
    with refused(Reason.NOT_IN_PLAY, f"Ben is {how}"):
        campaign[FORTUNE].link(BEN, by=PLAYER)
    (item,) = questions(campaign)
    assert "Ben" not in [choice.label for choice in item.choices]
