"""The d100 table, and the ways to come by one's luck."""

import pytest

from rules.fortune.hundred import ROWS, DiceSet, luck_on
from rules.fortune.natures import Nature
from rules.fortune.sheet import Origin, Sheet
from rules.fortune.starting import Assign, Create, GrantHundred, ThrowHundred
from rules.refusal import Reason
from tests.support.rules.cast import ADA, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.fortune.cast import FortuneCampaign
from tests.support.rules.fortune.printed import D10S, DICE_SETS, HUNDRED


def created(*dice, by=PLAYER, **arguments):
    campaign = FortuneCampaign(sheets=())
    campaign.play(by, Create(character=ADA, **arguments), dice)
    return campaign


def assigned(**luck):
    return created(origin=Origin.ASSIGNED, reason="born so", **luck)


def luck_of(holder):
    return holder.level, holder.dice, holder.nature


def test_w2_each_face_of_the_d100_has_exactly_one_row():
    faces = [face for first, last, _ in ROWS for face in range(first, last + 1)]
    assert sorted(faces) == list(range(1, 101))


def test_w2_every_row_gives_the_printed_luck_and_leaves_the_rest_neutral():
    assert [(face, *luck_of(luck_on(face))) for face in range(1, 101)] == HUNDRED


def test_w2_there_are_twenty_six_sets_of_dice_and_twenty_one_natures():
    assert set(DiceSet) == set(DICE_SETS)
    assert (len(DiceSet), len(Nature)) == (26, 21)


@pytest.mark.parametrize(("name", "sides"), DICE_SETS.items())
def test_w2_a_roll_throws_the_dice_of_its_set(name, sides):
    assert assigned(dice=DiceSet(name)).wind() == (0, sides)


@pytest.mark.parametrize(
    ("face", "name"), [(78, "Reduced"), (79, "Strange I"), (84, "Strange K"), (94, "Strange P")]
)
def test_w2_the_misprinted_rows_are_read_as_ruled(face, name):
    campaign = created(face, origin=Origin.ROLLED)
    assert campaign.sheet().dice.label.startswith(f"{name} dice")


def test_w2_luck_starts_neutral_whatever_else_the_form_held():
    campaign = created(level=3, dice=DiceSet.GREAT, nature=Nature.EVEN)
    assert (campaign.sheet().origin, campaign.sheet().nature) == (Origin.NEUTRAL, None)
    assert campaign.wind() == (0, D10S)


def test_w2_assigned_luck_is_any_level_dice_and_nature_with_its_reason():
    campaign = assigned(level=-3, dice=DiceSet.BAD, nature=Nature.STABLE)
    assert luck_of(campaign.sheet()) == (-3, DiceSet.BAD, Nature.STABLE)
    assert (campaign.sheet().origin, campaign.sheet().reason) == (Origin.ASSIGNED, "born so")
    assert campaign.log(1) == ["Ada has Stable luck, level −3, Bad dice (3d6): born so"]


def test_w2_assigned_luck_needs_its_reason():
    with refused(Reason.INVALID, "in their story"):
        created(origin=Origin.ASSIGNED, level=2)


def test_w2_rolled_luck_is_one_d100_that_the_table_sees():
    campaign = created(42, origin=Origin.ROLLED, level=-4)
    sheet, (line,) = campaign.sheet(), campaign.journal[1].lines
    assert (sheet.origin, sheet.hundred, sheet.level) == (Origin.ROLLED, 42, 2)
    assert (line.die.face, line.die.sides) == (42, 100)
    assert campaign.read_by(OTHER_PLAYER) == ["Ada throws 42 on the d100: level +2"]


def test_w5_an_assigned_nature_starts_at_the_level_that_a_rolled_one_would():
    levels = {nature: level for _, level, _, nature in HUNDRED if nature}
    levels |= {"transitional": 0, "derivative": 0}
    assert {nature: assigned(nature=nature).level() for nature in Nature} == levels


@pytest.mark.parametrize(
    ("luck", "saying"),
    [
        ({"nature": Nature.FATED, "level": 1}, "starts at level 0"),
        ({"nature": Nature.DOOMED, "level": 0}, "starts at level −2"),
        ({"nature": Nature.CHAOTIC, "level": 2}, "starts at level 0"),
        ({"nature": Nature.FORTUNATE, "level": 0}, "never below"),
        ({"nature": Nature.WILD, "dice": DiceSet.GREAT}, "draws its own dice"),
        ({"nature": Nature.CHAOTIC, "dice": DiceSet.BAD}, "draws its own dice"),
    ],
)
def test_luck_that_goes_against_its_own_nature_is_refused(luck, saying):
    with refused(Reason.INVALID, saying):
        assigned(**luck)


def test_a_player_makes_only_their_own_sheet_and_only_once():
    with refused(Reason.FORBIDDEN, "not your"):
        created(by=OTHER_PLAYER)
    with refused(Reason.NO_EFFECT, "already has a sheet"):
        created().play(PLAYER, Create(character=ADA, origin=Origin.ROLLED))


def test_an_npc_gets_no_luck(campaign):
    with refused(Reason.INVALID, "NPCs"):
        campaign.play(GM, Create(character=campaign.npc()))


def test_w1_a_new_d100_is_thrown_once_for_each_that_the_gm_grants(campaign):
    throw, grant = ThrowHundred(character=ADA), GrantHundred(character=ADA)
    with refused(Reason.OUTDATED, "the GM's to grant"):
        campaign.play(PLAYER, throw)
    campaign.play(GM, grant)
    with refused(Reason.NO_EFFECT, "already"):
        campaign.play(GM, grant)
    campaign.play(PLAYER, throw, [13])
    assert (campaign.sheet().origin, campaign.level()) == (Origin.ROLLED, 3)
    with refused(Reason.OUTDATED, "one at a time"):
        campaign.play(PLAYER, throw)


def test_new_luck_leaves_nothing_of_the_old(campaign):
    campaign.assign(Nature.STABLE, level=3, dice=DiceSet.GREAT, reason="a charm")
    campaign.roll(2, 2, 2)
    campaign.throw_hundred(90)
    assert campaign.sheet() == created(90, origin=Origin.ROLLED).sheet()


def test_assigning_the_luck_that_a_character_has_is_refused(campaign):
    campaign.assign(level=2)
    with refused(Reason.NO_EFFECT, "has that luck already"):
        campaign.play(GM, Assign(character=ADA, level=2))


@pytest.mark.parametrize(
    "fields", [{"last_size": 7}, {"hundred": 101}, {"hundred": -1}, {"count": -1}, {"cycle": ()}]
)
def test_a_sheet_with_an_impossible_die_or_cycle_has_a_flaw(fields):
    assert Sheet(**fields).flaw()
