"""Ready-made characters, claiming one, handing one over, and a player who leaves."""

import pytest

from rules.audience import Actor, Visibility
from rules.casting import Claim, MakeReady, Reassign, SetPortrait, Unseat
from rules.lucky6.traits import Create
from rules.parts import Character, Retirement
from rules.refusal import Reason
from rules.requests import CancelRequest
from rules.standing import Retire, on_hand
from tests.support.rules.cast import ADA, BEN, CARETAKER, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.lucky6.cast import Lucky6Campaign

WREN, NEWCOMER = 14, Actor(seat=4)
CLAIM = Claim(character=WREN, player="Noor")
TO_THE_OTHER = Reassign(character=ADA, seat=OTHER_PLAYER.seat, player="Olu")


def with_wren(**house):
    campaign, who = (
        Lucky6Campaign(**house),
        Character(id=WREN, seat=None, name="Wren", offstage=True),
    )
    campaign.parts[who.place] = who
    campaign.play(GM, MakeReady(character=WREN, steps=(Create(character=WREN, traits=("cook",)),)))
    return campaign


@pytest.fixture
def campaign():
    return with_wren()


def ids(characters):
    return [who.id for who in characters]


def asked(campaign, actor):
    return [request.character for request in campaign.table.seen_by(actor).requests]


def test_a_ready_made_character_has_a_sheet_but_is_not_in_the_story(campaign):
    assert campaign.log(campaign.latest) == ["A ready-made character is on offer: Wren"]
    assert campaign.sheet(WREN).traits[0].name == "cook"
    assert ids(campaign.table.ready_made) == [WREN]
    assert ids(on_hand(campaign.table)) == [ADA, BEN, CARETAKER]
    with refused(Reason.NOT_IN_PLAY, "no player yet"):
        campaign.roll(4, by=GM, character=WREN)
    with refused(Reason.NOT_IN_PLAY, "no player yet"):
        campaign.ask(WREN)


def test_a_claim_brings_the_character_in_for_good_and_the_next_one_is_too_late(campaign):
    entry = campaign.play(NEWCOMER, CLAIM)
    assert campaign.log(entry) == ["Wren enters the story, played by Noor"]
    assert (campaign.table.ready_made, WREN in ids(on_hand(campaign.table))) == ([], True)
    campaign.roll(4, by=NEWCOMER, character=WREN)
    with refused(Reason.OUTDATED, "just taken Wren"):
        campaign.play(Actor(seat=5), CLAIM)
    with refused(Reason.INVALID, "not one that can be undone"):
        campaign.undo(entry)


def test_nothing_can_be_claimed_but_what_is_on_offer(campaign):
    for character in (ADA, CARETAKER, campaign.npc()):
        with refused(Reason.OUTDATED):
            campaign.play(NEWCOMER, Claim(character=character, player="Noor"))
    for secret in (campaign.npc(hidden=True), campaign.offstage()):
        with refused(Reason.MISSING, "no such character"):
            campaign.play(NEWCOMER, Claim(character=secret, player="Noor"))


def test_a_player_claims_a_second_character_only_after_a_loss_or_by_house_rule(campaign):
    with refused(Reason.LIMIT, "already playing Ada"):
        campaign.play(PLAYER, CLAIM)
    campaign.play(GM, Retire(character=ADA, how=Retirement.DEAD))
    for allowing in (campaign, with_wren(several_characters=True)):
        allowing.play(PLAYER, CLAIM)
        assert allowing.character(WREN).seat == allowing.character(ADA).seat == PLAYER.seat


def test_a_reassigned_character_answers_to_the_new_player_and_takes_its_requests_along(campaign):
    campaign.ask(ADA, visibility=Visibility.GM)
    assert campaign.log(campaign.play(GM, TO_THE_OTHER)) == ["Ada is now played by Olu"]
    assert (asked(campaign, PLAYER), asked(campaign, OTHER_PLAYER)) == ([], [ADA])
    with refused(Reason.FORBIDDEN, "not your character"):
        campaign.answer(4)
    campaign.answer(4, by=OTHER_PLAYER)


@pytest.mark.parametrize("how", ["answered", "cancelled"])
def test_a_request_that_an_undo_brings_back_goes_to_whoever_has_the_character_now(campaign, how):
    request = campaign.ask(ADA)
    gone = (
        campaign.answer(4)
        if how == "answered"
        else campaign.play(GM, CancelRequest(request=request))
    )
    campaign.play(GM, TO_THE_OTHER)
    campaign.undo(gone)
    assert (asked(campaign, PLAYER), asked(campaign, OTHER_PLAYER)) == ([], [ADA])


def test_asking_can_still_be_undone_after_the_character_has_changed_hands(campaign):
    campaign.ask(ADA)
    asking = campaign.latest
    campaign.play(GM, TO_THE_OTHER)
    campaign.undo(asking)
    assert asked(campaign, GM) == []


def test_a_character_put_back_on_offer_leaves_the_party_and_is_no_longer_asked(campaign):
    campaign.ask(ADA, BEN)
    campaign.play(GM, Reassign(character=ADA, seat=None))
    assert (ids(campaign.table.ready_made), asked(campaign, GM)) == ([ADA, WREN], [BEN])


def test_only_the_gm_reassigns_and_neither_an_npc_nor_to_no_effect(campaign):
    with refused(Reason.FORBIDDEN, "Only the GM"):
        campaign.play(PLAYER, TO_THE_OTHER)
    with refused(Reason.INVALID, "An NPC has no player"):
        campaign.play(GM, Reassign(character=campaign.npc(), seat=PLAYER.seat))
    for character, seat in ((ADA, PLAYER.seat), (WREN, None)):
        with refused(Reason.NO_EFFECT):
            campaign.play(GM, Reassign(character=character, seat=seat))


def test_a_removed_players_character_stays_absent_until_it_is_handed_on(campaign):
    campaign.ask(ADA)
    campaign.play(GM, Unseat(seat=PLAYER.seat, player="Pat"))
    assert ADA in ids(campaign.table.characters)
    assert (ids(on_hand(campaign.table)), asked(campaign, PLAYER)) == ([BEN, CARETAKER], [])
    campaign.play(GM, TO_THE_OTHER)
    assert (ADA in ids(on_hand(campaign.table)), asked(campaign, OTHER_PLAYER)) == (True, [ADA])


def test_a_portrait_is_its_players_to_set(campaign):
    portrait = SetPortrait(character=ADA, portrait="abc")
    with refused(Reason.FORBIDDEN):
        campaign.play(OTHER_PLAYER, portrait)
    campaign.play(PLAYER, portrait)
    assert campaign.character(ADA).portrait == "abc"
