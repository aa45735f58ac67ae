"""Making a character, and their dice."""

import pytest

from rules.karma.hero import AddDie, Create, Knack, RemoveDie, StepLuckDie
from rules.karma.sheet import DieKind
from rules.refusal import Reason
from tests.support.rules.cast import ADA, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.karma.cast import KarmaCampaign


def created(*dice, knacks=(), **options):
    campaign = KarmaCampaign(sheets=(), **options)
    campaign.play(PLAYER, Create(character=ADA, knacks=knacks), dice)
    return campaign


def step(campaign, to):
    return campaign.play(PLAYER, StepLuckDie(character=ADA, to=to))


def test_k1_the_d20_gives_a_d4_on_1_a_d8_on_5_or_20_and_otherwise_a_d6():
    found = {face: created(face, 1).sheet().luck_die for face in range(1, 21)}
    assert found == dict.fromkeys(range(1, 21), 6) | {1: 4, 5: 8, 20: 8}


def test_k2_story_luck_starts_at_a_throw_of_the_new_luck_die():
    campaign = created(20, 8)
    assert campaign.history(1) == [
        ("story_luck", 8, "the Luck Die, for a new adventure"),
        ("tenths", 50, "to start with"),
    ]
    assert [(line.die.sides, line.die.face) for line in campaign.journal[1].lines] == [
        (20, 20),
        (8, 8),
    ]


def test_k9_a_new_sheet_has_hero_factor_1_and_5_character_points():
    sheet = created(10, 3).sheet()
    assert (sheet.hero_factor, sheet.karma, sheet.tenths, sheet.downtime) == (1, 0, 50, 0)


def test_k1_the_option_adds_starting_character_points():
    assert ("tenths", 75, "to start with") in created(10, 3, starting_tenths=25).history(1)


def test_k2_someone_who_joins_in_the_middle_throws_too():
    campaign = KarmaCampaign(sheets=())
    campaign.end_scene()
    campaign.play(PLAYER, Create(character=ADA), [10, 5])
    assert campaign.luck() == 5


def test_a_sheet_is_made_once(campaign):
    with refused(Reason.NO_EFFECT, "already has a sheet"):
        campaign.play(PLAYER, Create(character=ADA), [20, 8])


def test_a_player_makes_only_their_own_sheet():
    with refused(Reason.FORBIDDEN):
        KarmaCampaign(sheets=()).play(OTHER_PLAYER, Create(character=ADA), [20, 8])


def test_an_npc_is_given_no_sheet(campaign):
    with refused(Reason.INVALID, "NPCs"):
        campaign.play(GM, Create(character=campaign.npc()), [20, 8])


@pytest.mark.parametrize(("to", "left"), [(8, 2), (4, 22)])
def test_k1_a_step_up_costs_a_character_point_and_a_step_down_earns_one(campaign, to, left):
    entry = step(campaign.holding(tenths=12), to)
    assert (campaign.sheet().luck_die, campaign.sheet().tenths) == (to, left)
    assert campaign.history(entry) == [("tenths", left - 12, f"the Luck Die, from d6 to d{to}")]


def test_k1_nine_tenths_do_not_buy_a_step(campaign):
    with refused(Reason.CANNOT_PAY, "costs 1 Character Point; Ada has only 0.9"):
        step(campaign.holding(tenths=9), 8)


@pytest.mark.parametrize(("now", "to"), [(8, 10), (4, 2), (4, 8), (8, 4), (6, 6)])
def test_k1_the_luck_die_goes_a_step_at_a_time_from_d4_to_d8(campaign, now, to):
    campaign.holding(tenths=50).set_hero(hero_factor=2, luck_die=now)
    with refused(Reason.OUTDATED, "a step at a time"):
        step(campaign, to)


def test_a_step_down_is_refused_when_its_point_would_be_lost(campaign):
    with refused(Reason.LIMIT, "no room"):
        step(campaign.holding(tenths=9985), 4)


def test_c3_a_correction_changes_what_it_names_and_costs_nothing(campaign):
    campaign.set_hero(hero_factor=3)
    entry = campaign.set_hero(luck_die=8)
    assert campaign.log(entry) == ["Ada has Hero Factor 3 and a d8 as Luck Die"]
    assert campaign.history(entry) == []


@pytest.mark.parametrize(
    ("numbers", "reason"),
    [
        ({"luck_die": 10}, Reason.INVALID),
        ({"luck_die": 0}, Reason.INVALID),
        ({"hero_factor": 21}, Reason.INVALID),
        ({"hero_factor": 1}, Reason.NO_EFFECT),
    ],
)
def test_an_impossible_or_empty_correction_is_refused(campaign, numbers, reason):
    with refused(reason):
        campaign.set_hero(**numbers)


def test_k8_named_dice_come_and_go(campaign):
    campaign.play(PLAYER, AddDie(character=ADA, name="whip", kind=DieKind.TRADEMARK, sides=4))
    campaign.play(PLAYER, RemoveDie(character=ADA, die=campaign.sheet().dice[0].id))
    assert [(die.name, die.kind, die.sides) for die in campaign.sheet().dice] == [
        ("lucky coin", "trademark", 12),
        ("whip", "trademark", 4),
    ]


@pytest.mark.parametrize("sides", [0, 7, 20])
def test_k8_a_named_die_is_a_d4_to_a_d12(campaign, sides):
    with refused(Reason.INVALID, "d12"):
        campaign.play(PLAYER, AddDie(character=ADA, name="whip", sides=sides))
    with refused(Reason.INVALID, "d12"):
        created(10, 3, knacks=(Knack("whip", DieKind.TROPE, sides),))


def test_a_die_that_is_gone_is_not_removed_again(campaign):
    with refused(Reason.MISSING):
        campaign.play(PLAYER, RemoveDie(character=ADA, die="gone"))
