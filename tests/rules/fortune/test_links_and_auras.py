"""How one character's luck bears on another's rolls, and in what order."""

import pytest

from rules.fortune.hundred import DiceSet
from rules.fortune.natures import Nature
from rules.fortune.sheet import Debt, Origin
from rules.fortune.winds import Wind
from rules.parts import Retirement
from rules.refusal import Reason
from rules.standing import MarkAbsent, Retire
from tests.support.rules.cast import ADA, BEN, CARETAKER, GM, PLAYER, refused
from tests.support.rules.fortune.cast import NO_TRIPLE, FortuneCampaign
from tests.support.rules.fortune.printed import D10S

D6S, D20S = (6, 6, 6), (20, 20, 20)
GOOD, BAD = Nature.SERENDIPITOUS, Nature.CALAMITOUS
SEALED = {
    Nature.FATED: 0,
    Nature.NARRATIVE: 0,
    Nature.MIRACULOUS: 0,
    Nature.DOOMED: -2,
    Nature.MISFORTUNATE: -2,
    Nature.FORTUNATE: 1,
}


@pytest.fixture
def campaign():
    """Ben has something to borrow."""
    campaign = FortuneCampaign()
    campaign.assign(character=BEN, level=3, dice=DiceSet.GREAT, rolled=True)
    return campaign


def swap(campaign, debtor, creditor, **luck):
    campaign.assign(Nature.INDEBTED, debtor, **luck)
    campaign.link(creditor, debtor, debt=Debt.SWAP)


@pytest.mark.parametrize("origin", [Origin.ROLLED, Origin.ASSIGNED])
def test_w5_connected_luck_rolls_with_the_others_level_and_dice_as_they_change(campaign, origin):
    campaign.come_by(Nature.CONNECTED, origin)
    campaign.link(BEN, by=PLAYER)
    record = campaign.rolled(11, 11, 11)
    assert (record.total, record.wind.sources) == (14, ("connected to Ben",))
    assert (campaign.level(), campaign.wind(BEN)) == (0, (3, D20S))
    campaign.roll(5, 5, 5, character=BEN)
    assert campaign.wind() == (0, D10S)


@pytest.mark.parametrize(
    ("origin", "hers", "his"),
    [(Origin.ASSIGNED, (-3, D10S), (3, D20S)), (Origin.ROLLED, (3, D20S), (0, D10S))],
)
def test_w5_a_debt_is_the_opposite_when_assigned_and_a_swap_when_rolled(
    campaign, origin, hers, his
):
    campaign.come_by(Nature.INDEBTED, origin)
    campaign.link(BEN)
    assert (campaign.wind(), campaign.wind(BEN)) == (hers, his)


def test_w5_either_kind_of_debt_can_be_chosen(campaign):
    campaign.come_by(Nature.INDEBTED, Origin.ROLLED)
    campaign.link(BEN, debt=Debt.OPPOSITE)
    assert (campaign.wind(), campaign.wind(BEN)) == ((-3, D10S), (3, D20S))
    swap(campaign, ADA, BEN, level=-1, dice=DiceSet.BAD)
    assert (campaign.wind(), campaign.wind(BEN)) == ((3, D20S), (-1, D6S))


@pytest.mark.parametrize(("nature", "level"), [(Nature.CONNECTED, 2), (Nature.INDEBTED, -2)])
def test_w5_the_gm_alone_sets_the_level_of_a_linked_thing(campaign, nature, level):
    campaign.assign(nature, dice=DiceSet.BAD)
    with refused(Reason.FORBIDDEN, "level of a thing"):
        campaign.link(thing_level=2, by=PLAYER)
    campaign.link(thing_level=2)
    assert campaign.wind() == (level, D6S)


@pytest.mark.parametrize("nature", [Nature.CONNECTED, Nature.INDEBTED])
def test_w6_with_no_link_luck_is_neutral_and_the_gm_is_asked_for_one(campaign, nature):
    campaign.assign(nature, level=2)
    (item,) = campaign.waiting
    assert [choice.label for choice in item.choices] == ["Ben", "The caretaker", "A thing"]
    assert campaign.wind() == (0, D10S)
    campaign.choose("Ben")
    assert (campaign.waiting, abs(campaign.wind()[0])) == ([], 3)
    campaign.link(None)
    assert (campaign.waiting, campaign.wind()) == ([], (0, D10S))


def test_a_link_is_to_another_character_who_has_luck(campaign):
    campaign.assign(Nature.CONNECTED)
    for other, reason, saying in (
        (None, Reason.INVALID, "Choose whose"),
        (ADA, Reason.INVALID, "their own luck"),
        (campaign.npc(), Reason.MISSING, "no Fortune sheet"),
        (campaign.npc("Lurker", hidden=True), Reason.MISSING, "no such character"),
    ):
        with refused(reason, saying):
            campaign.link(other, by=PLAYER)


@pytest.mark.parametrize(("nature", "sides"), [(Nature.RISKY, (10,)), (Nature.EVEN, (10,) * 5)])
def test_a_link_borrows_risky_lucks_one_die_and_even_lucks_five(campaign, nature, sides):
    campaign.assign(nature, BEN)
    campaign.assign(Nature.CONNECTED)
    campaign.link(BEN)
    assert campaign.wind() == (0, sides)


@pytest.mark.parametrize(
    ("onward", "wind"), [(BEN, (3, D20S)), (ADA, (-1, D10S))], ids=["chain", "loop"]
)
def test_w6_a_link_looks_one_step_at_the_others_own_luck(campaign, onward, wind):
    campaign.assign(Nature.CONNECTED, level=-1)
    campaign.assign(Nature.CONNECTED, CARETAKER, level=1)
    campaign.link(CARETAKER)
    campaign.link(onward, CARETAKER)
    assert (campaign.wind(), campaign.wind(CARETAKER)) == ((1, D10S), wind)


def test_ones_own_link_wins_over_anothers_swap(campaign):
    campaign.assign(Nature.CONNECTED)
    campaign.link(BEN)
    swap(campaign, CARETAKER, ADA, level=-1)
    assert (campaign.wind(), campaign.wind(CARETAKER)) == ((3, D20S), (0, D10S))


def test_a_swap_ends_when_the_debtor_retires(campaign):
    swap(campaign, ADA, BEN)
    campaign.play(GM, Retire(character=ADA, how=Retirement.DEAD))
    assert campaign.wind(BEN) == (3, D20S)


@pytest.mark.parametrize("origin", [Origin.ROLLED, Origin.ASSIGNED])
@pytest.mark.parametrize(
    ("nature", "levels"),
    [(GOOD, [2, 2, 2, 2, 2, 2, 2, 3, 4]), (BAD, [-4, -3, -2, -2, -2, -2, -2, -2, -2])],
)
def test_w5_an_aura_gives_others_two_unless_their_own_goes_further(
    campaign, origin, nature, levels
):
    campaign.come_by(nature, origin, BEN)
    for own, level in zip(range(-4, 5), levels, strict=True):
        campaign.assign(level=own, dice=DiceSet.BAD)
        assert campaign.wind() == (level, D6S)


@pytest.mark.parametrize(
    ("nature", "bearers", "others"),
    [(GOOD, 1, 2), (GOOD, 0, 0), (GOOD, -1, 0), (BAD, -1, -2), (BAD, 0, 0), (BAD, 1, 0)],
)
def test_w6_an_aura_skips_its_bearer_and_lasts_while_they_are_on_its_side_of_zero(
    campaign, nature, bearers, others
):
    campaign.assign(nature, BEN, level=bearers)
    assert (campaign.wind(BEN)[0], campaign.wind()[0]) == (bearers, others)


@pytest.mark.parametrize(
    "move",
    [
        MarkAbsent(character=BEN, absent=True),
        MarkAbsent(character=ADA, absent=True),
        Retire(character=BEN, how=Retirement.LOST),
    ],
    ids=["bearer absent", "roller absent", "bearer retired"],
)
def test_w6_an_aura_needs_both_to_be_in_the_scene(campaign, move):
    campaign.assign(GOOD, BEN)
    campaign.play(GM, move)
    assert campaign.wind() == (0, D10S)


def test_w6_a_good_and_a_bad_aura_cancel_and_the_card_says_so(campaign):
    campaign.assign(level=1)
    campaign.assign(GOOD, BEN)
    campaign.assign(BAD, CARETAKER)
    wind = campaign.rolled(*NO_TRIPLE).wind
    assert (wind.level, wind.sources) == (1, ("the auras of Ben and The caretaker cancel",))


@pytest.mark.parametrize(("nature", "level"), SEALED.items())
def test_w6_neither_an_aura_nor_a_swap_reaches_the_first_six_natures(campaign, nature, level):
    campaign.assign(nature)
    swap(campaign, BEN, ADA, level=3, dice=DiceSet.GREAT)
    assert (campaign.wind(), campaign.wind(BEN)) == ((level, D10S), (level, D10S))
    for aura in (GOOD, BAD):
        campaign.assign(aura, CARETAKER)
        assert campaign.wind() == (level, D10S)


def test_w6_an_aura_reaches_every_other_nature(campaign):
    campaign.assign(GOOD, BEN)
    for nature in set(Nature) - set(SEALED):
        campaign.assign(nature, level=0)
        assert campaign.wind()[0] == 2, nature


def test_w6_a_link_comes_before_an_aura_and_the_card_names_each(campaign):
    swap(campaign, BEN, ADA, level=1, dice=DiceSet.BAD)
    campaign.assign(BAD, CARETAKER)
    wind = campaign.rolled(*NO_TRIPLE).wind
    assert (wind.level, wind.sides) == (-2, D6S)
    assert wind.sources == ("swapped with Ben", "the aura of The caretaker: −2")


def test_w6_a_draw_comes_before_an_aura_which_the_forecast_names_too(campaign):
    campaign.assign(Nature.CHAOTIC)
    campaign.assign(BAD, CARETAKER)
    aura = "the aura of The caretaker: −2"
    assert campaign.forecast().factors == ("level from the d100", "difficulty 6", aura)
    wind = campaign.rolled(7, *NO_TRIPLE).wind
    assert (wind.level, wind.sources) == (-2, ("Chaotic, 7 on the d100: level +4", aura))


@pytest.mark.parametrize("nature", [Nature.WILD, Nature.CHAOTIC])
def test_w6_swapped_luck_draws_nothing_and_names_only_the_dice_that_it_throws(campaign, nature):
    campaign.assign(nature)
    swap(campaign, BEN, ADA, level=1, dice=DiceSet.BAD)
    before = campaign.sheet()
    assert campaign.forecast().dice == "3d6"
    wind = campaign.rolled(*NO_TRIPLE).wind
    assert wind == Wind(level=1, sides=D6S, sources=("swapped with Ben",), owner=BEN)
    assert [fall.sides for _, fall in campaign.outcome.falls] == [D6S]
    assert (campaign.sheet(), campaign.waiting) == (before, [])


def test_w6_a_triple_under_a_swap_and_an_aura_moves_the_rollers_own_level(campaign):
    swap(campaign, ADA, BEN, level=1)
    campaign.assign(BAD, CARETAKER)
    assert campaign.rolled(2, 2, 2, character=BEN).wind.level == -2
    assert [campaign.level(who) for who in (ADA, BEN, CARETAKER)] == [1, 2, -2]


@pytest.mark.parametrize(("nature", "sign"), [(Nature.SERENDIPITOUS, +1), (Nature.CALAMITOUS, -1)])
def test_w5_an_aura_spreads_from_one_level_off_neutral(campaign, nature, sign):
    campaign.assign(nature, BEN, level=sign)
    assert campaign.wind() == (2 * sign, (10, 10, 10))


def test_w6_the_card_names_the_aura_that_gave_the_level(campaign):
    campaign.assign(Nature.SERENDIPITOUS, BEN)
    assert campaign.rolled(*NO_TRIPLE).wind.sources == ("the aura of Ben: +2",)


def test_w5_a_link_to_wild_luck_borrows_the_three_dice_that_it_last_threw(campaign):
    campaign.assign(Nature.WILD, BEN)
    campaign.roll(1, *NO_TRIPLE, character=BEN)
    campaign.assign(Nature.CONNECTED)
    campaign.link(BEN)
    assert campaign.wind() == (0, (4, 4, 4))


def test_w6_anothers_swap_reaches_luck_whose_own_link_is_not_set(campaign):
    campaign.assign(Nature.CONNECTED)
    campaign.assign(Nature.INDEBTED, BEN, level=+3)
    campaign.link(ADA, character=BEN, debt=Debt.SWAP)
    assert campaign.wind() == (+3, (10, 10, 10))


def test_w1_the_critical_level_of_a_thing_does_not_fade():
    campaign = FortuneCampaign(criticals_fade=True)
    campaign.assign(Nature.CONNECTED)
    campaign.link(thing_level=+4)
    assert campaign.rolled(*NO_TRIPLE).wind.sources == ("connected to a thing",)
    campaign.end_scene()
    assert campaign.wind() == (+4, (10, 10, 10))
    assert not campaign.sheet().unlinked


def test_a_character_travels_without_a_link_and_may_choose_another(campaign):
    campaign.assign(Nature.CONNECTED)
    campaign.link(BEN)
    sheet = campaign.sheet().travelling()
    assert (sheet.link, sheet.tuned) == (None, False)


@pytest.mark.parametrize("nature", [Nature.SERENDIPITOUS, Nature.CALAMITOUS])
def test_w5_an_aura_does_not_spread_from_neutral(campaign, nature):
    campaign.assign(nature, BEN, level=0)
    assert campaign.wind() == (0, (10, 10, 10))


def test_w6_an_aura_that_changes_nothing_is_not_named_on_the_card(campaign):
    campaign.assign(Nature.SERENDIPITOUS, BEN)
    campaign.set_level(+3)
    assert campaign.rolled(*NO_TRIPLE).wind.sources == ()


def test_w5_a_thing_that_the_gm_picks_as_a_link_starts_at_neutral(campaign):
    campaign.assign(Nature.CONNECTED, level=+2)
    campaign.choose("A thing")
    assert campaign.wind() == (0, (10, 10, 10))


def test_w1_a_roll_on_a_borrowed_level_short_of_critical_marks_nothing_to_fade():
    campaign = FortuneCampaign(criticals_fade=True)
    campaign.assign(Nature.CONNECTED)
    campaign.link(BEN)
    campaign.set_level(+2, BEN)
    campaign.roll(*NO_TRIPLE)
    assert not campaign.sheet(BEN).used
