"""The natures that act on their bearer's own rolls, whether rolled or assigned."""

import pytest

from rules.fortune.hundred import DiceSet
from rules.fortune.natures import Nature
from rules.fortune.record import Decree, Omen
from rules.fortune.rolling import Declare, Narrate
from rules.fortune.sheet import Origin, place_of
from rules.fortune.starting import Assign
from rules.fortune.tuning import Flip, SetLevel
from rules.refusal import Reason
from rules.words import Reword
from tests.support.rules.cast import ADA, GM, PLAYER, refused
from tests.support.rules.fortune.cast import NO_TRIPLE, FortuneCampaign
from tests.support.rules.fortune.printed import D10S, FACE_OF, TRIPLES

SUCCESS, FAILURE = (10, 10, 9), (1, 1, 2)


@pytest.fixture(params=[Origin.ROLLED, Origin.ASSIGNED])
def having(request):
    def campaign_with(nature, **options):
        campaign = FortuneCampaign(sheets=[ADA], **options)
        campaign.come_by(nature, request.param)
        return campaign

    return campaign_with


@pytest.mark.parametrize(
    "nature",
    [
        *("fated", "narrative", "miraculous", "doomed", "misfortunate", "unstable"),
        *("connected", "indebted", "cyclical", "transitional", "derivative"),
    ],
)
def test_w5_no_triple_moves_fixed_luck_even_where_triples_move_everyones(nature):
    campaign = FortuneCampaign(triples_move_all=True)
    campaign.assign(Nature(nature), rolled=True)
    assert campaign.levels_after((7, 7, 7)) == [-2 if nature in ("doomed", "misfortunate") else 0]


@pytest.mark.parametrize(
    ("nature", "by"), [(Nature.FATED, "destiny"), (Nature.NARRATIVE, "the plot")]
)
@pytest.mark.parametrize(
    ("dice", "decree"), [(FAILURE, Decree.SUCCESS), (SUCCESS, Decree.FAILURE)], ids=["win", "lose"]
)
def test_w5_the_gm_declares_a_fated_or_narrative_outcome(having, nature, by, dice, decree):
    campaign = having(nature)
    roll = campaign.roll(*dice)
    entry = campaign.play(GM, Declare(roll=roll, outcome=decree))
    assert campaign.record(roll).verdict.success is (decree is Decree.SUCCESS)
    assert f"settled by {by}" in campaign.log(entry)[0]


def test_a_declared_outcome_outranks_an_amendment_until_it_is_left_to_the_dice(campaign):
    campaign.assign(Nature.FATED)
    roll = campaign.roll(*FAILURE)
    campaign.play(GM, Declare(roll=roll, outcome=Decree.FAILURE))
    campaign.amend(roll, modifier=9)
    assert not campaign.record(roll).success
    campaign.play(GM, Declare(roll=roll))
    assert campaign.record(roll).success


@pytest.mark.parametrize("nature", [None, Nature.MIRACULOUS])
def test_no_other_luck_takes_a_declared_outcome(campaign, nature):
    campaign.assign(nature)
    with refused(Reason.INVALID, "Only Fated and Narrative"):
        campaign.play(GM, Declare(roll=campaign.roll(*FAILURE), outcome=Decree.SUCCESS))


@pytest.mark.parametrize(
    ("nature", "omen", "result"),
    [(Nature.MIRACULOUS, "a miracle", 2), (Nature.DOOMED, "a disaster", 1)],
)
def test_w5_a_miraculous_or_doomed_triple_waits_for_the_gm(having, nature, omen, result):
    campaign = having(nature)
    assert (campaign.rolled(*NO_TRIPLE).total, campaign.waiting) == (result, [])
    campaign.roll(3, 3, 3)
    assert [item.title for item in campaign.waiting] == [f"Ada brings about {omen}."]


def test_an_omen_outlasts_its_scene_and_is_narrated_once(campaign):
    campaign.assign(Nature.MIRACULOUS)
    roll = campaign.roll(3, 3, 3)
    for _ in range(3):
        campaign.end_scene()
    campaign.choose("Narrated")
    assert (campaign.waiting, campaign.table.rolls) == ([], [])
    with refused(Reason.OUTDATED, "nothing left"):
        campaign.play(GM, Narrate(roll=roll))


@pytest.mark.parametrize("nature", [Nature.MISFORTUNATE, Nature.DERIVATIVE])
@pytest.mark.parametrize("rolled", [False, True])
@pytest.mark.parametrize("kind", [SetLevel, Assign])
def test_w5_only_the_gm_changes_misfortunate_or_derivative_luck(nature, rolled, kind):
    campaign = FortuneCampaign(players_correct=True)
    campaign.assign(nature, rolled=rolled)
    with refused(Reason.FORBIDDEN, "Only the GM changes"):
        campaign.play(PLAYER, kind(character=ADA, level=2))
    campaign.play(GM, kind(character=ADA, level=2))
    assert campaign.rolled(*NO_TRIPLE).total == 4


def test_w5_the_sheet_names_what_derivative_luck_follows(campaign):
    campaign.assign(Nature.DERIVATIVE)
    about = place_of(campaign.character(ADA)) / "about"
    campaign.play(PLAYER, Reword(place=about, text="her debts", base=""))
    campaign.set_level(-1)
    assert (campaign.sheet().about, campaign.wind()) == ("her debts", (-1, D10S))


def test_w5_fortunate_luck_follows_triples_but_never_below_one(having):
    campaign = having(Nature.FORTUNATE)
    triples = [(face,) * 3 for face in (1, 10, 2, 9, 6, 5)]
    assert campaign.levels_after(*triples) == [1, 3, 2, 1, 4, 1]
    with refused(Reason.INVALID, "below"):
        campaign.set_level(0)


@pytest.mark.parametrize(("nature", "level"), [(Nature.SERENDIPITOUS, 3), (Nature.CALAMITOUS, -1)])
def test_w5_triples_move_luck_that_spreads(having, nature, level):
    assert having(nature).levels_after((3, 3, 3)) == [level]


def test_w5_stable_luck_heeds_every_seventh_triple(having):
    seven_triples = [(3, 3, 3)] * 6 + [NO_TRIPLE, (3, 3, 3)]
    levels = having(Nature.STABLE).levels_after(*seven_triples * 2)
    assert levels == [0] * 7 + [1] * 8 + [2]


def test_w5_unstable_luck_shifts_after_every_second_roll(having):
    rolls = NO_TRIPLE, (*NO_TRIPLE, 10), NO_TRIPLE, (*NO_TRIPLE, 9)
    assert having(Nature.UNSTABLE).levels_after(*rolls) == [0, 2, 2, -2]


def test_w5_erratic_luck_shifts_after_every_roll_and_ignores_its_triple(having):
    campaign = having(Nature.ERRATIC)
    assert (campaign.rolled(7, 7, 7, 2).total, campaign.level()) == (7, -1)
    assert (campaign.rolled(7, 7, 7, 6).total, campaign.level()) == (6, 2)


@pytest.mark.parametrize("face", TRIPLES)
def test_w4_a_shift_is_a_d10_on_the_triples_row_that_stops_at_three(face):
    for level, unstopped in zip((-1, 2), TRIPLES[face], strict=True):
        campaign = FortuneCampaign(sheets=[ADA])
        campaign.assign(Nature.ERRATIC, level=level)
        assert campaign.levels_after((*NO_TRIPLE, face)) == [max(-3, min(3, unstopped))]


@pytest.mark.parametrize(
    ("face", "level", "sides"), [(13, 3, D10S), (87, -4, D10S), (91, 0, (4, 10, 20))]
)
def test_w5_chaotic_luck_draws_a_d100_for_that_roll_only(having, face, level, sides):
    campaign = having(Nature.CHAOTIC)
    before = campaign.sheet()
    wind = campaign.rolled(face, 3, 3, 3).wind
    assert (wind.level, wind.sides, wind.hundred.face) == (level, sides, face)
    assert (campaign.sheet(), campaign.waiting) == (before, [])


def test_w5_a_chaotic_draw_of_any_nature_is_neutral_with_a_wild_effect(having):
    campaign = having(Nature.CHAOTIC)
    records = [campaign.rolled(face, *NO_TRIPLE) for face in FACE_OF.values()]
    drawn = {(record.total, record.wind.sides, record.omen) for record in records}
    assert drawn == {(2, D10S, Omen.WILD_EFFECT)}
    assert len(campaign.waiting) == len(records)


def test_w5_wild_luck_draws_any_size_but_the_last_which_is_at_first_a_d10(having):
    campaign = having(Nature.WILD)

    def drawable():
        return [campaign.fork().rolled(draw, *NO_TRIPLE).wind.sides for draw in range(1, 6)]

    assert drawable() == [(size,) * 3 for size in (4, 6, 8, 12, 20)]
    assert campaign.levels_after((5, 16, 16, 16)) == [3]
    assert drawable() == [(size,) * 3 for size in (4, 6, 8, 10, 12)]


def test_w5_risky_lucks_one_die_is_low_middle_and_high_and_never_a_triple(having):
    campaign = having(Nature.RISKY, triples_move_all=True)
    for level, result in ((-3, 4), (1, 8), (2, 7)):
        campaign.set_level(level)
        assert (campaign.rolled(7).total, campaign.level()) == (result, level)


def test_w5_even_luck_reads_the_lowest_middle_or_highest_of_five(having):
    campaign = having(Nature.EVEN)
    for level, result in ((-2, 1), (2, 10), (0, 5)):
        campaign.set_level(level)
        assert campaign.rolled(8, 1, 10, 5, 3).total == result


def test_w5_even_luck_moves_only_when_its_three_middle_dice_match(having):
    rolls = (3, 3, 3, 8, 9), (1, 2, 3, 3, 3), (3, 9, 3, 1, 3), (3,) * 5
    assert having(Nature.EVEN).levels_after(*rolls) == [0, 0, 1, 2]


@pytest.mark.parametrize(
    ("nature", "sides"), [(Nature.RISKY, (8,)), (Nature.EVEN, (4, 8, 8, 8, 12))]
)
def test_one_die_or_five_are_made_up_from_the_middle_of_a_mixed_set(campaign, nature, sides):
    campaign.assign(nature, dice=DiceSet.STRANGE_A)
    assert campaign.wind() == (0, sides)


@pytest.mark.parametrize(("modifier", "levels"), [(20, [-1, -2, -3, -3]), (-20, [1, 2, 3, 3])])
def test_w5_dialectical_luck_swings_against_each_outcome_up_to_three(having, modifier, levels):
    campaign = having(Nature.DIALECTICAL)
    for level in levels:
        campaign.roll(7, 7, 7, modifier=modifier)
        assert campaign.level() == level


@pytest.mark.parametrize(("level", "won", "lost"), [(0, -1, 1), (3, 2, 3), (-3, -3, -2)])
def test_c4_a_dialectical_swing_is_worked_out_again_when_the_outcome_changes(level, won, lost):
    campaign = FortuneCampaign()
    campaign.assign(Nature.DIALECTICAL, level=level)
    roll = campaign.roll(*NO_TRIPLE, modifier=20)
    for modifier, after in ((19, won), (-20, lost), (-19, lost), (20, won)):
        campaign.amend(roll, modifier=modifier)
        assert campaign.level() == after


def test_w5_the_gm_flips_the_dialectical_level_that_they_were_looking_at(having):
    campaign = having(Nature.DIALECTICAL)
    with refused(Reason.NO_EFFECT, "its own opposite"):
        campaign.play(GM, Flip(character=ADA, level=0))
    campaign.roll(*FAILURE)
    campaign.play(GM, Flip(character=ADA, level=1))
    assert campaign.level() == -1
    with refused(Reason.OUTDATED, "just changed"):
        campaign.play(GM, Flip(character=ADA, level=1))


@pytest.mark.parametrize(
    ("nature", "level"),
    [
        (Nature.FATED, 0),
        (Nature.NARRATIVE, 0),
        (Nature.MIRACULOUS, 0),
        (Nature.DOOMED, -2),
        (Nature.MISFORTUNATE, -2),
    ],
)
def test_w5_a_nature_that_is_fixed_at_a_level_is_assigned_at_no_other(campaign, nature, level):
    with refused(Reason.INVALID, "starts at level"):
        campaign.assign(nature, level=+1)
    campaign.assign(nature, level=level)
    assert campaign.level() == level


@pytest.mark.parametrize("level", [+1, +3])
def test_w5_fortunate_luck_can_be_assigned_at_any_level_from_plus_1(campaign, level):
    campaign.assign(Nature.FORTUNATE, level=level)
    assert campaign.level() == level


def test_w5_stable_luck_counts_its_triples_up_from_none(campaign):
    campaign.assign(Nature.STABLE, level=+1)
    campaign.roll(3, 3, 3)
    assert campaign.log(campaign.roll(3, 3, 3)) == ["Ada holds steady through triple 2 of 7"]
    assert campaign.sheet().count == 2


def test_c3_a_player_who_may_correct_sets_the_level_of_plain_luck():
    campaign = FortuneCampaign(players_correct=True)
    campaign.play(PLAYER, SetLevel(character=ADA, level=+2))
    assert campaign.level() == +2
    with refused(Reason.NO_EFFECT):
        campaign.play(PLAYER, SetLevel(character=ADA, level=+2))
