"""Simultaneous rounds, and the harm that attacks and defences do."""

import pytest

from rules.audience import Visibility
from rules.lucky6.blows import Combat
from rules.lucky6.combat import AdjustBlow, Declare, EndCombat, EndRound, LandBlow
from rules.lucky6.factors import Role
from rules.lucky6.sheet import place_of
from rules.lucky6.weapons import Level, Weapon
from rules.npcs import DismissNpc
from rules.refusal import Reason
from rules.standing import Standing
from rules.words import Reword
from tests.support.rules.cast import ADA, BEN, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.lucky6.cast import HEAVY, LIGHT, MEDIUM, NURSE

FIST, KNIFE, GUN = Weapon


@pytest.fixture
def fight(campaign):
    campaign.start_combat()
    return campaign


def pending(campaign):
    return [(blow.victim, blow.level) for blow in campaign.combat.blows]


def harm_by_result(fight, victim, **clash):
    """What a round leaves the victim with, for each result from 1 to 6."""
    harms = []
    for result in range(1, 7):
        trial = fight.fork()
        trial.roll(result, **clash)
        trial.end_round()
        harms.append(next(iter(trial.slots(victim)), None))
    return harms


@pytest.mark.parametrize(
    ("weapon", "harms"),
    [
        (FIST, [LIGHT, LIGHT, MEDIUM]),
        (KNIFE, [LIGHT, MEDIUM, HEAVY]),
        (GUN, [MEDIUM, HEAVY, HEAVY]),
    ],
)
def test_l11_an_attack_harms_on_4_to_6_a_step_either_side_of_its_weapon(fight, weapon, harms):
    ghoul = fight.npc()
    assert harm_by_result(fight, ghoul, target=ghoul, weapon=weapon) == [None] * 3 + harms


@pytest.mark.parametrize(
    ("weapon", "harms"),
    [
        (FIST, [MEDIUM, LIGHT, LIGHT]),
        (KNIFE, [HEAVY, MEDIUM, LIGHT]),
        (GUN, [HEAVY, HEAVY, MEDIUM]),
    ],
)
def test_l11_a_defence_suffers_on_1_to_3_a_step_either_side_of_the_weapon(fight, weapon, harms):
    for target in (None, fight.npc()):
        defence = {"defend": True, "target": target, "weapon": weapon}
        assert harm_by_result(fight, ADA, **defence) == harms + [None] * 3


def test_l10_two_characters_take_each_other_out_in_one_round(fight):
    for character in (ADA, BEN):
        fight.harm(HEAVY, "crushed", character)
    fight.end_round()
    for character in (ADA, BEN):
        fight.treat(HEAVY, character)
    fight.roll(6, target=BEN, weapon=GUN)
    assert fight.standing(BEN).standing is Standing.IN_PLAY
    fight.roll(5, by=OTHER_PLAYER, character=BEN, target=ADA, weapon=GUN)
    fight.end_round()
    assert {fight.standing(who).standing for who in (ADA, BEN)} == {Standing.OUT}
    for item in fight.waiting:
        fight.play(GM, next(each.move for each in item.choices if each.label == "Dead"))
    assert {fight.standing(who).why for who in (ADA, BEN)} == {"dead"}


def test_l10_harm_with_no_roll_waits_too_and_lands_in_the_order_caused(fight):
    fight.harm(MEDIUM, "first")
    fight.roll(3, defend=True)
    fight.harm(LIGHT, "third")
    assert fight.slots() == {}
    fight.end_round()
    assert fight.slots() == {MEDIUM: "first", LIGHT: "", HEAVY: "third"}


def test_l10_declarations_are_public_can_be_changed_and_last_one_round(fight):
    fight.play(OTHER_PLAYER, Declare(character=BEN, words="hide"))
    for words in ("charge", "run"):
        fight.play(PLAYER, Declare(character=ADA, words=words))
    fight.play(GM, Declare(character=fight.npc(), words="bite"))
    for viewer, seen in ((GM, ["hide", "run", "bite"]), (OTHER_PLAYER, ["hide", "run"])):
        assert [intent.words for intent in fight.combat.seen_by(viewer).intents] == seen
    fight.end_round()
    assert fight.combat == Combat(round=2)


def test_a_declaration_needs_a_round_some_words_and_a_character_in_play(campaign):
    with refused(Reason.OUTDATED):
        campaign.play(PLAYER, Declare(character=ADA, words="run"))
    campaign.harm(HEAVY, character=BEN)
    campaign.start_combat()
    with refused(Reason.INVALID):
        campaign.play(PLAYER, Declare(character=ADA))
    with refused(Reason.NOT_IN_PLAY):
        campaign.play(OTHER_PLAYER, Declare(character=BEN, words="run"))


def test_a_stale_page_neither_starts_combat_again_nor_ends_the_next_round(fight):
    fight.end_round()
    with refused(Reason.OUTDATED):
        fight.start_combat()
    for move in (EndRound(round=1), EndCombat(round=1)):
        with refused(Reason.OUTDATED):
            fight.play(GM, move)


@pytest.mark.parametrize(
    ("level", "slots", "standing"),
    [
        (Level.NONE, {}, Standing.IN_PLAY),
        (Level.HEAVY, {HEAVY: ""}, Standing.INCAPACITATED),
        (Level.OUT, {}, Standing.OUT),
    ],
)
def test_l11_the_gm_picks_another_severity_or_none_or_out(fight, level, slots, standing):
    adjusting = AdjustBlow(blow=str(fight.roll(5, target=BEN)), level=level)
    assert fight.readers(fight.play(GM, adjusting)) == {GM}
    with refused(Reason.NO_EFFECT):
        fight.play(GM, adjusting)
    fight.end_round()
    assert (fight.slots(BEN), fight.standing(BEN).standing) == (slots, standing)
    with refused(Reason.OUTDATED):
        fight.play(GM, adjusting)


def test_l11_naming_the_affliction_can_wait(fight):
    fight.roll(2, defend=True)
    fight.end_round()
    place = place_of(fight.character(ADA)) / "afflictions" / fight.sheet().slot(LIGHT).id
    fight.play(PLAYER, Reword(place=place / "name", text="black eye", base=""))
    assert fight.slots() == {LIGHT: "black eye"}


@pytest.mark.parametrize(
    ("die", "defend", "after"),
    [(3, False, [(BEN, "light")]), (5, False, [(BEN, "heavy")]), (3, True, [])],
)
def test_c4_spending_luck_works_the_pending_harm_out_again(fight, die, defend, after):
    fight.adjust_luck(1)
    fight.spend(fight.roll(die, target=BEN, defend=defend, weapon=KNIFE))
    assert pending(fight) == after


def test_c4_an_amendment_works_the_pending_harm_out_again_with_the_same_dice(fight):
    roll = fight.roll(5, target=BEN, weapon=KNIFE)
    fight.amend(roll, "typed:dark", Role.DISADVANTAGE, [2])
    assert pending(fight) == []
    fight.amend(roll, "typed:dark", Role.ADVANTAGE)
    assert pending(fight) == [(BEN, "medium")]


def test_c4_another_roll_does_not_land_the_harm_and_the_rounds_end_closes_both(fight):
    fight.adjust_luck(1)
    fight.roll(1, defend=True, weapon=GUN)
    roll = fight.roll(4, target=BEN)
    assert fight.slots() == {}
    fight.end_round()
    with refused(Reason.ROLL_CLOSED):
        fight.spend(roll)


def test_c8_practice_harms_nobody_and_a_blind_attack_nobody_until_revealed(fight):
    fight.roll(6, target=BEN, visibility=Visibility.SELF)
    roll = fight.roll(6, target=BEN, visibility=Visibility.BLIND)
    fight.amend(roll, "typed:close", Role.ADVANTAGE, [2])
    assert pending(fight) == []
    fight.choose("Reveal")
    assert pending(fight) == [(BEN, "medium")]


def test_l10_a_round_does_not_end_without_a_blind_attack_that_was_made_in_it(fight):
    fight.roll(6, target=BEN, visibility=Visibility.BLIND)
    with refused(Reason.IN_THE_WAY, "Reveal or discard"):
        fight.play(GM, EndRound(round=1))


def test_c8_pending_harm_does_not_give_a_gm_only_roll_away(fight):
    before = fight.known_to(OTHER_PLAYER)
    fight.roll(6, target=BEN, visibility=Visibility.GM)
    assert fight.known_to(OTHER_PLAYER) == before


def test_l11_outside_combat_a_blow_lands_as_the_gm_confirms_it(campaign):
    roll = campaign.roll(5, target=BEN, weapon=KNIFE)
    assert (campaign.slots(BEN), campaign.waiting[0].choices[0].label) == ({}, "Medium")
    campaign.choose("Light")
    assert (campaign.slots(BEN), campaign.record(roll).open) == ({LIGHT: ""}, False)
    campaign.undo(roll)
    assert (campaign.slots(BEN), campaign.waiting) == ({}, [])


def test_l10_in_combat_no_blow_lands_early(fight):
    roll = fight.roll(5, target=BEN)
    assert fight.waiting == []
    with refused(Reason.OUTDATED, "when the round ends"):
        fight.play(GM, LandBlow(blow=str(roll), level=Level.LIGHT))


def test_ending_combat_lands_what_is_pending_and_later_harm_lands_at_once(fight):
    fight.harm(LIGHT, "winded")
    fight.play(GM, EndCombat(round=1))
    fight.harm(MEDIUM, "cut")
    assert (fight.slots(), fight.combat) == ({LIGHT: "winded", MEDIUM: "cut"}, Combat())


def test_c2_at_a_scenes_end_pending_harm_lands_before_the_light_slot_clears(fight):
    fight.harm(LIGHT, "winded")
    fight.harm(LIGHT, "dazed")
    fight.end_scene()
    assert (fight.slots(), fight.combat) == ({MEDIUM: "dazed"}, Combat())


def test_harm_to_an_npc_that_has_left_comes_to_nothing(fight):
    ghoul = fight.npc()
    fight.roll(6, target=ghoul)
    fight.play(GM, DismissNpc(character=ghoul))
    fight.end_round()
    assert fight.slots(ghoul) == {}


def test_c1_no_harm_is_left_pending_for_a_character_with_no_sheet_to_take_it(fight):
    del fight.parts[place_of(fight.character(BEN))]
    with refused(Reason.MISSING):
        fight.harm(LIGHT, character=BEN)
    with refused(Reason.MISSING):
        fight.roll(6, target=BEN)
    with refused(Reason.MISSING):
        fight.roll(1, by=OTHER_PLAYER, character=BEN, defend=True)


def test_c7_an_attack_whose_harm_has_landed_is_undone_only_after_the_rounds_end(fight):
    roll = fight.roll(6, target=BEN)
    ending = fight.end_round()
    with refused(Reason.IN_THE_WAY, f"Entry {ending}"):
        fight.undo(roll)
    fight.undo(ending)
    fight.undo(roll)
    assert (fight.slots(BEN), fight.combat) == ({}, Combat(round=1))


def test_l10_no_round_ends_outside_combat(campaign):
    with refused(Reason.OUTDATED):
        campaign.play(GM, EndRound(round=0))


def test_l11_pending_harm_names_its_attacker(campaign):
    ghoul = campaign.npc()
    campaign.start_combat()
    campaign.roll(5, target=ghoul)
    campaign.roll(2, target=ghoul, defend=True)
    campaign.roll(2, defend=True)
    sources = [blow.source for blow in campaign.combat.blows]
    assert sources == ["Ada, unarmed", "Ghoul, unarmed", "an attack, unarmed"]


def test_l11_a_miss_leaves_no_harm_to_confirm(campaign):
    campaign.roll(3, target=campaign.npc())
    assert (campaign.combat.blows, campaign.waiting) == ((), [])


def test_l11_the_gms_pick_stands_until_the_roll_proposes_other_harm(campaign):
    ghoul = campaign.npc()
    campaign.adjust_luck(1)
    campaign.start_combat()
    roll = campaign.roll(4, target=ghoul, weapon=Weapon.HAND)
    campaign.spend(roll)
    campaign.play(GM, AdjustBlow(blow=str(roll), level=Level.OUT))
    campaign.amend(roll, NURSE, Role.ENABLES)
    assert [(blow.proposed, blow.level) for blow in campaign.combat.blows] == [
        (Level.MEDIUM, Level.OUT)
    ]


@pytest.mark.parametrize(("choice", "readers"), [("Light", 3), ("None", 1)])
def test_l11_the_table_hears_of_confirmed_harm_only_if_there_is_any(campaign, choice, readers):
    campaign.roll(2, defend=True)
    assert len(campaign.readers(campaign.choose(choice))) == readers
