"""Open and closed rolls, and the four ways of showing one."""

from fractions import Fraction

import pytest

from rules.audience import Visibility
from rules.lucky6.factors import Role
from rules.lucky6.luck import can_spend
from rules.refusal import Reason
from rules.rolls import Chance, CloseRoll, DiscardRoll, RevealRoll, added_up, open_rolls
from tests.support.rules.cast import ADA, BEN, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.lucky6.cast import NURSE, Lucky6Campaign

EVERYONE = {GM, PLAYER, OTHER_PLAYER}


def test_c4_a_roll_stays_open_while_others_roll(campaign):
    roll = campaign.roll(3)
    campaign.roll(5, by=OTHER_PLAYER, character=BEN)
    assert open_rolls(campaign.table, campaign.character(ADA)) == [campaign.record(roll)]


@pytest.mark.parametrize("roller", [PLAYER, GM])
def test_c4_a_roll_closes_when_its_character_rolls_again(campaign, roller):
    first, second = campaign.roll(3), campaign.roll(5, by=roller)
    assert not campaign.record(first).open
    assert campaign.record(second).open


def test_c4_the_gm_closes_a_roll_once(campaign):
    roll = campaign.roll(3)
    campaign.play(GM, CloseRoll(roll=roll))
    assert open_rolls(campaign.table, campaign.character(ADA)) == []
    with refused(Reason.ROLL_CLOSED):
        campaign.play(GM, CloseRoll(roll=roll))


def test_a_closed_roll_with_nothing_to_settle_leaves_the_table(campaign):
    *_, last = (campaign.roll(3) for _ in range(5))
    assert [roll.id for roll in campaign.table.rolls] == [last]


def test_c3_a_roll_that_the_gm_made_for_a_player_says_so(campaign):
    own, made_for = campaign.record(campaign.roll(3)), campaign.record(campaign.roll(3, by=GM))
    assert (own.character, own.roller, own.by_gm) == (ADA, PLAYER.seat, False)
    assert (made_for.character, made_for.roller, made_for.by_gm) == (ADA, GM.seat, True)


@pytest.mark.parametrize(
    ("visibility", "roller", "readers"),
    [
        (Visibility.EVERYONE, PLAYER, EVERYONE),
        (Visibility.GM, PLAYER, {GM, PLAYER}),
        (Visibility.GM, GM, {GM}),
        (Visibility.BLIND, PLAYER, {GM, PLAYER}),
        (Visibility.BLIND, GM, {GM}),
        (Visibility.SELF, PLAYER, {PLAYER}),
        (Visibility.SELF, GM, {GM}),
    ],
)
def test_c8_only_these_seats_learn_that_a_roll_was_made(campaign, visibility, roller, readers):
    assert campaign.readers(campaign.roll(3, by=roller, visibility=visibility)) == readers


def test_c8_what_follows_a_gm_only_roll_is_as_secret_as_the_roll():
    campaign = Lucky6Campaign(starting_luck=1)
    roll = campaign.roll(1, 3, advantages=1, visibility=Visibility.GM)
    for entry in (campaign.complicate(roll), campaign.spend(roll), campaign.undo(roll)):
        assert campaign.readers(entry) == {GM, PLAYER}


def test_c8_the_roller_is_not_told_how_an_amendment_changed_a_blind_roll(campaign):
    roll = campaign.roll(2, visibility=Visibility.BLIND)
    amendment = campaign.amend(roll, "typed:torch", Role.ADVANTAGE, [6])
    assert campaign.readers(amendment) == campaign.readers(campaign.undo(amendment)) == {GM}


@pytest.mark.parametrize("visibility", [Visibility.GM, Visibility.BLIND])
def test_c8_the_gm_reveals_a_secret_roll_however_old(campaign, visibility):
    roll = campaign.roll(5, visibility=visibility, question="Is it locked?")
    for _ in range(3):
        campaign.end_scene()
    entry = campaign.play(GM, RevealRoll(roll=roll))
    assert campaign.log(entry) == ["Ada has a secret roll revealed (“Is it locked?”): Yes"]
    assert campaign.readers(entry) == EVERYONE
    assert campaign.record(roll).audience.includes(OTHER_PLAYER)


def test_a_roll_that_everyone_sees_cannot_be_revealed(campaign):
    public, secret = campaign.roll(5), campaign.roll(5, visibility=Visibility.GM)
    campaign.play(GM, RevealRoll(roll=secret))
    for roll in (public, secret):
        with refused(Reason.NO_EFFECT):
            campaign.play(GM, RevealRoll(roll=roll))


def test_c8_a_blind_roll_waits_for_the_gm_from_scene_to_scene(campaign):
    campaign.roll(6, visibility=Visibility.BLIND, question="Are we followed?")
    campaign.end_scene()
    campaign.end_scene()
    (item,) = campaign.waiting
    assert (item.title, item.detail) == ("Ada rolled blind: Yes, and.", "Are we followed?")
    campaign.choose("Reveal")
    assert campaign.waiting == []


def test_c8_a_blind_rolls_complication_is_offered_only_once_it_is_revealed(campaign):
    roll = campaign.roll(1, 4, advantages=1, visibility=Visibility.BLIND)
    with refused(Reason.OUTDATED):
        campaign.complicate(roll)
    campaign.end_scene()
    campaign.choose("Reveal")
    campaign.choose("Complicate")
    assert campaign.luck() == 1


def test_revealing_a_gm_only_roll_does_not_renew_its_lapsed_complication(campaign):
    roll = campaign.roll(1, 4, advantages=1, visibility=Visibility.GM)
    campaign.end_scene()
    campaign.play(GM, RevealRoll(roll=roll))
    assert campaign.waiting == []


def test_a_player_cannot_close_a_blind_roll_before_the_gm_has_had_a_say(campaign):
    roll = campaign.roll(4, visibility=Visibility.BLIND)
    with refused(Reason.FORBIDDEN):
        campaign.play(PLAYER, CloseRoll(roll=roll))


def test_c8_a_discarded_blind_roll_never_causes_anything(campaign):
    roll = campaign.roll(1, 4, advantages=1, visibility=Visibility.BLIND)
    entry = campaign.choose("Discard")
    assert campaign.log(entry) == ["Ada has a blind roll discarded"]
    assert campaign.readers(entry) == {GM, PLAYER}
    assert campaign.waiting == []
    with refused(Reason.ROLL_CLOSED):
        campaign.play(GM, RevealRoll(roll=roll))
    with refused(Reason.ROLL_CLOSED):
        campaign.complicate(roll)


def test_only_a_blind_roll_that_is_still_secret_can_be_discarded(campaign):
    rolls = [campaign.roll(3, visibility=each) for each in Visibility if each != Visibility.SELF]
    campaign.choose("Reveal")
    for roll in rolls:
        with refused(Reason.INVALID):
            campaign.play(GM, DiscardRoll(roll=roll))


def test_c8_a_blind_roll_takes_no_spend_even_once_revealed():
    campaign = Lucky6Campaign(starting_luck=1)
    roll = campaign.roll(3, visibility=Visibility.BLIND)
    campaign.choose("Reveal")
    for spender in (PLAYER, GM):
        with refused(Reason.INVALID, "blind"):
            campaign.spend(roll, by=spender)


def test_a_hindering_trait_pays_at_once_on_a_blind_roll(campaign):
    campaign.roll(3, 4, disadvantage=(NURSE,), visibility=Visibility.BLIND)
    assert campaign.luck() == 1


def all_that_reaches_the_player_of_a_blind_roll(*dice):
    campaign = Lucky6Campaign(starting_luck=1)
    roll = campaign.roll(*dice, disadvantage=(NURSE,), visibility=Visibility.BLIND)
    campaign.amend(roll, "typed:torch", Role.ADVANTAGE, dice[:1])
    with refused(Reason.INVALID) as spend:
        campaign.spend(roll)
    tables = [campaign.table.seen_by(PLAYER)]
    offered = can_spend(tables[0], tables[0].rolls[0])
    for step in (
        campaign.end_scene,
        lambda: campaign.choose("Discard"),
        lambda: campaign.undo(roll),
    ):
        step()
        tables.append(campaign.table.seen_by(PLAYER))
    entries = [past for past in campaign.journal.values() if past.audience.includes(PLAYER)]
    return tables, entries, offered, str(spend.value)


def test_the_best_and_the_worst_blind_roll_look_the_same_to_the_player():
    best = all_that_reaches_the_player_of_a_blind_roll(6, 6)
    assert best == all_that_reaches_the_player_of_a_blind_roll(1, 1)


def test_c8_practice_pays_nothing_offers_nothing_and_closes_no_real_roll(campaign):
    real = campaign.roll(3)
    sheets = campaign.sheets
    practice = campaign.roll(1, 1, disadvantage=(NURSE,), visibility=Visibility.SELF)
    assert campaign.record(practice).outcome == "No, and"
    assert campaign.sheets == sheets
    assert campaign.waiting == []
    assert campaign.record(real).open


def test_c8_luck_cannot_be_spent_on_practice():
    campaign = Lucky6Campaign(starting_luck=1)
    roll = campaign.roll(3, visibility=Visibility.SELF)
    assert not can_spend(campaign.table, campaign.record(roll))
    with refused(Reason.NO_EFFECT, "practice"):
        campaign.spend(roll)


def test_c8_the_gm_cannot_reveal_a_players_practice(campaign):
    roll = campaign.roll(3, visibility=Visibility.SELF)
    with refused(Reason.MISSING):
        campaign.play(GM, RevealRoll(roll=roll))


def test_practice_replaces_only_the_same_seats_practice(campaign):
    campaign.roll(1, visibility=Visibility.SELF)
    gms = campaign.roll(2, by=GM, visibility=Visibility.SELF)
    players = campaign.roll(3, visibility=Visibility.SELF)
    assert [roll.id for roll in campaign.table.rolls] == [gms, players]


def test_a_real_roll_clears_practice_off_the_table(campaign):
    campaign.roll(1, visibility=Visibility.SELF)
    real = campaign.roll(3)
    assert [roll.id for roll in campaign.table.rolls] == [real]


def test_c8_a_discarded_blind_roll_is_closed_and_no_longer_to_be_revealed(campaign):
    roll = campaign.roll(4, visibility=Visibility.BLIND)
    campaign.play(GM, DiscardRoll(roll=roll))
    assert (campaign.record(roll).open, campaign.record(roll).secret) == (False, False)


def test_c4_a_closed_roll_that_still_has_an_offer_is_not_among_the_open_ones(campaign):
    campaign.roll(1, 5, advantages=1)
    latest = campaign.roll(4)
    assert [roll.id for roll in open_rolls(campaign.table, campaign.character(ADA))] == [latest]


def test_the_chances_of_one_outcome_are_added_up():
    sixth = Fraction(1, 6)
    chances = [Chance("Yes", sixth, True), Chance("No", sixth, False), Chance("Yes", sixth, True)]
    assert added_up(chances) == (Chance("Yes", 2 * sixth, True), Chance("No", sixth, False))
