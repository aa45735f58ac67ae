"""Rolls that belong to no game, and those that a sheet keeps under a name."""

from fractions import Fraction

import pytest

from rules.audience import Visibility
from rules.free import ForgetRoll, FreeRoll, SaveRoll
from rules.lucky6.luck import SpendLuck
from rules.moves import RollMove
from rules.parts import MOST_ITEMS, NOBODY
from rules.refusal import Reason, Refusal
from rules.registry import GAMES
from rules.rolls import CloseRoll, DiscardRoll, RevealRoll
from rules.words import Reword
from tests.support.rules.cast import ADA, BEN, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.horror.cast import NERVE, HorrorCampaign
from tests.support.rules.mixed import KARMA, LUCKY6, MixedCampaign
from tests.support.rules.mixed_sequences import IMPROVISERS
from tests.support.rules.sequences import with_npcs

BLIND = Visibility.BLIND
with_or_without_a_character = pytest.mark.parametrize(
    ("character", "name"), [(ADA, "Ada"), (NOBODY, "Pat")]
)


def throw(campaign, *dice, notation="d20", by=PLAYER, character=ADA, **arguments):
    roll = FreeRoll(notation=notation, character=character, thrower="Pat", **arguments)
    return campaign.play(by, roll, dice)


def save(campaign, notation="2d6 + 1", label="Sword", by=PLAYER, character=ADA):
    return campaign.play(by, SaveRoll(character=character, notation=notation, label=label))


def saved(campaign):
    return {each.name: each.notation for each in campaign.character(ADA).saved}


def test_a_free_roll_keeps_every_die_and_is_neither_a_success_nor_a_failure(campaign):
    roll = campaign.record(throw(campaign, 3, 1, 6, 5, notation="4D6k3 \u2212 20"))
    assert [(die.face, die.kept) for die in roll.dice] == [
        (3, True),
        (1, False),
        (6, True),
        (5, True),
    ]
    assert (roll.verdict.result, roll.verdict.outcome, roll.verdict.success) == (-6, "−6", None)
    assert roll.odds()[-2] == Fraction(21, 1296)


@with_or_without_a_character
def test_a_free_roll_goes_by_its_character_or_else_by_its_thrower(campaign, character, name):
    roll = campaign.record(throw(campaign, 7, character=character))
    assert campaign.table.whose(roll).name == name


@pytest.mark.parametrize(
    ("notation", "label", "kept"),
    [("d20 # Spot", "", "Spot"), ("d20", "Hide", "Hide"), ("d20 #Spot #2", "Hide", "Spot #2")],
)
def test_a_label_after_the_hash_wins_over_one_beside_it(campaign, notation, label, kept):
    assert campaign.record(throw(campaign, 7, notation=notation, label=label)).question == kept


def test_a_label_that_is_too_long_is_refused(campaign):
    with refused(Reason.INVALID, "Keep the label to 200 characters"):
        throw(campaign, notation="d20 #" + "x" * 201)


def test_an_exploding_real_die_is_asked_for_again(campaign):
    roll = FreeRoll(notation="2d6!")
    with refused(Reason.INVALID, "Throw d6. Then"):
        campaign.type_in(PLAYER, roll, "6 2")
    assert campaign.record(campaign.type_in(PLAYER, roll, "6 2 6 1")).verdict.result == 15


def test_only_the_gm_throws_for_somebody_elses_character(campaign):
    with refused(Reason.FORBIDDEN, "Ben is not your character"):
        throw(campaign, character=BEN)
    assert campaign.record(throw(campaign, 7, by=GM, character=BEN)).by_gm


def test_an_npc_neither_throws_nor_saves_and_a_hidden_one_is_not_there(campaign):
    npc = campaign.npc(hidden=True)
    for attempt in (throw, save):
        with refused(Reason.INVALID, "NPCs never roll"):
            attempt(campaign, by=GM, character=npc)
        with refused(Reason.MISSING, "no such character"):
            attempt(campaign, character=npc)


def test_a_character_who_is_out_may_still_throw_dice(campaign):
    campaign.put_out()
    assert campaign.record(throw(campaign, 7)).verdict.result == 7


@pytest.mark.parametrize("visibility", Visibility)
def test_a_free_roll_leaves_an_open_roll_open_and_a_request_waiting(campaign, visibility):
    campaign.adjust_luck(1)
    roll = campaign.roll(3)
    campaign.ask(ADA)
    before = campaign.state
    throw(campaign, 7, visibility=visibility)
    assert campaign.state == before
    campaign.spend(roll)
    assert campaign.record(roll).verdict.result == 4


def test_a_free_roll_does_not_land_a_loss_that_waits_for_a_re_roll():
    campaign = HorrorCampaign()
    campaign.give(rerolls=1)
    roll = campaign.roll(NERVE, 1)
    throw(campaign, 7)
    assert (campaign.record(roll).held, campaign.sanity()) == (True, 2)


def test_a_free_roll_does_not_close_the_roll_of_a_game_that_is_switched_off_and_on():
    campaign = MixedCampaign(LUCKY6, KARMA)
    roll = campaign.roll_in(LUCKY6)
    campaign.switch_to(KARMA)
    throw(campaign, 7)
    campaign.switch_to(LUCKY6, KARMA)
    assert campaign.record(roll).open


def test_a_free_roll_is_not_undone_and_is_in_the_way_of_no_undo(campaign):
    end = campaign.end_scene()
    roll = throw(campaign, 7)
    with pytest.raises(Refusal):
        campaign.undo(roll)
    campaign.undo(end)
    assert (campaign.scene.id, campaign.record(roll).void) == (1, False)


@with_or_without_a_character
def test_nothing_is_spent_on_a_free_roll_and_there_is_nothing_to_close(campaign, character, name):
    campaign.adjust_luck(1)
    roll = throw(campaign, 3, notation="d6", character=character)
    for move in (SpendLuck(roll=roll), CloseRoll(roll=roll)):
        with refused(Reason.ROLL_CLOSED):
            campaign.play(PLAYER, move)


@with_or_without_a_character
@pytest.mark.parametrize("game", GAMES)
def test_no_game_takes_a_free_roll_for_one_of_its_own(game, character, name):
    campaign = with_npcs(MixedCampaign(game))
    roll = throw(campaign, 7, character=character, visibility=BLIND)
    campaign.play(GM, RevealRoll(roll=roll))
    moves = set()
    for seed, kind in enumerate(GAMES[game].moves):
        if issubclass(kind, RollMove):
            improviser = IMPROVISERS[game](campaign[game], seed)
            with pytest.raises(Refusal):
                campaign.play(GM, improviser.make(kind, roll=roll))
            moves.add(kind)
    assert moves


@with_or_without_a_character
def test_a_blind_free_roll_waits_through_scenes_until_it_is_revealed(campaign, character, name):
    roll = throw(campaign, 17, character=character, label="Spot", visibility=BLIND)
    campaign.end_scene()
    campaign.end_scene()
    assert [item.title for item in campaign.waiting] == [f"{name} rolled blind: 17."]
    assert campaign.record(roll).seen_by(PLAYER).verdict is None
    assert "17" not in campaign.known_to(PLAYER)
    with refused(Reason.IN_THE_WAY, "Reveal or discard"):
        campaign.end_adventure()
    assert campaign.log(campaign.choose("Reveal")) == [
        f"{name} has a secret roll revealed (“Spot”): 17"
    ]
    assert campaign.record(roll).seen_by(OTHER_PLAYER).verdict.result == 17
    campaign.end_adventure()
    assert campaign.scene.adventure == 2


@with_or_without_a_character
def test_a_discarded_blind_free_roll_waits_again_once_that_is_undone(campaign, character, name):
    roll = throw(campaign, 17, character=character, visibility=BLIND)
    discard = campaign.choose("Discard")
    assert campaign.log(discard) == [f"{name} has a blind roll discarded"]
    assert (campaign.readers(discard), campaign.waiting) == ({GM, PLAYER}, [])
    with refused(Reason.ROLL_CLOSED, "no longer counts"):
        campaign.play(GM, RevealRoll(roll=roll))
    assert campaign.readers(campaign.undo(discard)) == {GM, PLAYER}
    assert len(campaign.waiting) == 1
    campaign.play(GM, DiscardRoll(roll=roll))
    campaign.end_adventure()
    assert campaign.record(roll).seen_by(PLAYER).verdict is None


def test_a_roll_is_saved_under_its_name_or_else_under_its_label(campaign):
    save(campaign, "2d6 + 1 # Slash", "Sword")
    save(campaign, " d8 # Bow ", "")
    assert saved(campaign) == {"Sword": "2d6 + 1", "Bow": "d8"}


@pytest.mark.parametrize(
    ("notation", "label", "saying"),
    [
        ("d6", "", "Give the roll a name"),
        ("d6", "sWORD", "has a roll called “sWORD” already"),
        ("d6 #" + "x" * 81, "", "Keep the name to 80 characters"),
        ("4d6zz1", "Axe", "zz1"),
        ("# Axe", "", "nothing to roll"),
    ],
)
def test_a_roll_needs_dice_and_a_name_of_its_own_to_be_saved(campaign, notation, label, saying):
    save(campaign)
    with refused(Reason.INVALID, saying):
        save(campaign, notation, label)


def test_a_label_after_a_phones_wide_hash_is_not_saved_with_the_dice(campaign):
    save(campaign, "d8 \uff03 Bow", "")
    assert saved(campaign) == {"Bow": "d8"}


def test_a_sheet_holds_only_so_many_saved_rolls(campaign):
    for number in range(MOST_ITEMS):
        save(campaign, label=f"Roll {number}")
    with refused(Reason.LIMIT, "full"):
        save(campaign)


def test_a_saved_roll_is_renamed_and_then_forgotten_once(campaign):
    save(campaign)
    who = campaign.character(ADA)
    (sword,) = who.saved
    campaign.play(
        PLAYER, Reword(place=who.place / "saved" / sword.id / "name", text="Axe", base="Sword")
    )
    assert saved(campaign) == {"Axe": "2d6 + 1"}
    forget = ForgetRoll(character=ADA, saved=sword.id)
    with refused(Reason.FORBIDDEN):
        campaign.play(OTHER_PLAYER, forget)
    campaign.play(PLAYER, forget)
    assert saved(campaign) == {}
    with refused(Reason.MISSING):
        campaign.play(PLAYER, forget)


def test_saved_rolls_are_between_their_player_and_the_gm(campaign):
    assert campaign.readers(save(campaign)) == {GM, PLAYER}
    known = ["Sword" in campaign.known_to(actor) for actor in (GM, PLAYER, OTHER_PLAYER)]
    assert known == [True, True, False]
    with refused(Reason.FORBIDDEN, "not your character"):
        save(campaign, label="Axe", by=OTHER_PLAYER)
