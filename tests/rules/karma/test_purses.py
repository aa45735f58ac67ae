"""Awards, corrections, and spends with a note."""

import pytest

from rules.karma.purses import Adjust, Award, Prize, SpendWithNote, read_amount
from rules.refusal import Reason
from tests.support.rules.cast import ADA, BEN, CARETAKER, GM, PLAYER, refused
from tests.support.rules.karma.cast import DOWNTIME, KARMA, POT, STORY_LUCK, TENTHS


def spend(campaign, purse, amount, note="lessons"):
    return campaign.play(
        PLAYER, SpendWithNote(character=ADA, purse=purse, amount=amount, note=note)
    )


@pytest.mark.parametrize(
    ("prize", "purse", "why"),
    [
        (Prize.KARMA, KARMA, "an award"),
        (Prize.STORY_LUCK, STORY_LUCK, "an award"),
        (Prize.OPERATIONAL, STORY_LUCK, "an award: Operational"),
        (Prize.ROLE_PLAYING, STORY_LUCK, "an award: Role-Playing"),
        (Prize.WORLD_BUILDING, STORY_LUCK, "an award: World Building"),
        (Prize.TEAM_PLAYER, STORY_LUCK, "an award: Team Player"),
    ],
)
def test_k2_k5_the_gm_awards_karma_or_story_luck_of_four_kinds(campaign, prize, purse, why):
    entry = campaign.play(GM, Award(characters=(ADA,), prize=prize, amount=2))
    assert campaign.history(entry) == [(purse, 2, why)]


def test_an_award_pays_each_one_named_once(campaign):
    entry = campaign.play(GM, Award(characters=(ADA, BEN, ADA), reason="a good plan"))
    assert [campaign.karma(who) for who in (ADA, BEN, CARETAKER)] == [1, 1, 0]
    assert campaign.log(entry) == ["1 Karma each to Ada and Ben: a good plan"]
    assert campaign.history(entry, BEN) == [(KARMA, 1, "an award: a good plan")]


def test_an_award_needs_somebody_with_a_sheet(campaign):
    with refused(Reason.INVALID, "Choose who"):
        campaign.play(GM, Award())
    with refused(Reason.MISSING, "Ghoul has no Karma sheet"):
        campaign.play(GM, Award(characters=(ADA, campaign.npc())))


def test_c6_the_log_tells_of_an_award_that_does_not_fit(campaign):
    entry = campaign.holding(karma=998).play(GM, Award(characters=(ADA,), amount=3))
    assert (campaign.karma(), campaign.log(entry)[-1]) == (999, "Ada has no room for 2 Karma")


@pytest.mark.parametrize(
    ("purse", "typed", "amount"),
    [
        (TENTHS, "1", 10),
        (TENTHS, "0.3", 3),
        (TENTHS, ".7", 7),
        (TENTHS, "2,5", 25),
        (TENTHS, "1.10", 11),
        (TENTHS, "-0.1", -1),
        (KARMA, "+4", 4),
        (KARMA, "− 2", -2),
        (DOWNTIME, "3.0", 3),
    ],
)
def test_k4_a_typed_amount_is_read_exactly(purse, typed, amount):
    assert read_amount(purse, typed) == amount


@pytest.mark.parametrize(
    ("purse", "typed"),
    [(KARMA, "0.5"), *((TENTHS, each) for each in ("", "-", ".", "0.25", "1e2", "nan", "²"))],
)
def test_an_amount_that_is_not_whole_in_its_unit_is_refused(purse, typed):
    with refused(Reason.INVALID, "give a"):
        read_amount(purse, typed)


@pytest.mark.parametrize(
    ("tenths", "words"),
    [(3, "0.3 Character Points"), (10, "1 Character Point"), (100, "10 Character Points")],
)
def test_tenths_are_told_as_character_points(tenths, words):
    assert TENTHS.counted(tenths) == words


@pytest.mark.parametrize(("reason", "why"), [("", "a correction"), ("miscounted", "miscounted")])
def test_c6_a_correction_stops_at_zero_and_says_why(campaign, reason, why):
    entry = campaign.play(GM, Adjust(character=ADA, purse=STORY_LUCK, amount="-9", reason=reason))
    assert campaign.history(entry) == [(STORY_LUCK, -3, why)]
    assert campaign.log(entry) == [f"Ada loses 3 Story Luck: {why}"]


def test_a_correction_that_changes_nothing_is_refused(campaign):
    with refused(Reason.NO_EFFECT, "has 0 Karma"):
        campaign.play(GM, Adjust(character=ADA, purse=KARMA, amount="-1"))


@pytest.mark.parametrize(
    ("purse", "typed", "paid", "words"),
    [(TENTHS, "1.2", 12, "1.2 Character Points"), (DOWNTIME, "2", 2, "2 Downtime")],
)
def test_k1_character_points_and_downtime_are_spent_with_a_note(
    campaign, purse, typed, paid, words
):
    entry = spend(campaign.holding(tenths=12, downtime=5), purse, typed)
    assert campaign.history(entry) == [(purse, -paid, "lessons")]
    assert campaign.log(entry) == [f"Ada spends {words}: lessons"]


@pytest.mark.parametrize(
    ("purse", "typed", "note", "reason"),
    [
        (TENTHS, "1.3", "lessons", Reason.CANNOT_PAY),
        (TENTHS, "-1", "lessons", Reason.INVALID),
        (TENTHS, "0", "lessons", Reason.INVALID),
        (TENTHS, "1", "", Reason.INVALID),
        *((purse, "1", "lessons", Reason.INVALID) for purse in (KARMA, STORY_LUCK, POT)),
    ],
)
def test_a_spend_needs_a_note_an_amount_and_a_purse_that_can_pay(
    campaign, purse, typed, note, reason
):
    with refused(reason):
        spend(campaign.holding(tenths=12, karma=1, pot=1), purse, typed, note)


def test_c6_character_points_stop_at_zero(campaign):
    campaign.holding(tenths=3)
    entry = campaign.play(GM, Adjust(character=ADA, purse=TENTHS, amount="-2"))
    assert campaign.sheet().tenths == 0
    assert campaign.log(entry) == ["Ada loses 0.3 Character Points: a correction"]


def test_k1_a_single_tenth_can_be_spent_with_a_note(campaign):
    campaign.holding(tenths=3)
    campaign.play(PLAYER, SpendWithNote(character=ADA, purse=TENTHS, amount="0.1", note="a map"))
    assert campaign.sheet().tenths == 2
