"""A guest who has lost their seat says "That's me", and a GM answers."""

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.models import SeatClaim
from campaigns.services import claims
from campaigns.services import seats as seat_services
from tests.support.accounts import forget, holds, sign_in, sign_out
from tests.support.cast import nothing_written
from tests.support.markup import read

pytestmark = pytest.mark.postgres


def ask(cast, browser, seat):
    return browser.client.post(
        reverse("ask-for-seat", args=[cast.now.invitation]), {"seat": seat.pk}
    )


def claim(cast, browser=None):
    """Ask for Pat's seat, and return the waiting page's address and the claim."""
    return ask(cast, browser or cast.stranger, cast.player.seat).url, SeatClaim.objects.last()


def approve(cast, asked):
    return cast.gm.post("answer-claim", asked.pk, approve="yes")


def test_a_taken_name_offers_thats_me_and_an_approval_leads_to_the_sheet(cast):
    phone = cast.stranger
    (offer,) = read(phone.client.post(cast.invitation, {"name": "pat"})).by_class("claimable")
    assert offer.text == "Pat That's me"
    address = phone.client.post(offer["action"], offer.fields).url
    asked, waiting = SeatClaim.objects.get(), phone.client.get(address)
    assert waiting.status_code == 202
    assert str(asked.code) in read(waiting).text
    assert f"Is this Pat? Their screen shows {asked.code}" in cast.gm.page().by_id("waiting").text
    assert "Is this Pat" not in "".join(cast.other.everything().values())
    assert not holds(phone, cast.player.seat)

    assert approve(cast, asked).status_code == 204
    assert "Ines" in read(phone.client.get(address, follow=True)).by_id("heading").text
    assert "Is this Pat" not in cast.gm.page().by_id("waiting").text
    assert "greta lets another device into Pat's seat" in cast.other.page().text
    assert holds(cast.player, cast.player.seat)


def test_only_the_browser_whose_claim_was_approved_gets_the_seat(cast):
    impostor = cast.newcomer()
    (false, other), (true, asked) = claim(cast, impostor), claim(cast)
    assert other.code != asked.code
    assert "Several devices" in cast.gm.page().by_id("waiting").text
    approve(cast, asked)
    assert impostor.client.get(false).status_code == 202
    for browser in (impostor, cast.newcomer()):
        assert browser.client.get(true).status_code == 404
        assert not holds(browser, cast.player.seat)


def test_a_declined_claim_says_so_and_cannot_be_approved_after_all(cast):
    address, asked = claim(cast)
    cast.gm.post("answer-claim", asked.pk)
    assert approve(cast, asked).status_code == 404
    assert "The GM declined" in cast.stranger.client.get(address).text


def test_only_a_guest_players_seat_at_this_table_is_offered_or_can_be_asked_for(cast):
    seat_services.attach(cast.other.seat, cast.elsewhere.seat.user)
    foreign = cast.join("Far", campaign=cast.elsewhere.campaign)
    barred = (cast.gm, cast.co_gm, cast.watcher, cast.removed, cast.other, foreign)
    offers = read(cast.stranger.client.get(cast.invitation)).by_class("claimable")
    assert [each.text for each in offers] == ["Pat That's me"]
    with nothing_written():
        for person in barred:
            assert ask(cast, cast.stranger, person.seat).status_code == 422
    assert (
        "That seat is in an account"
        in cast.stranger.client.post(cast.invitation, {"name": "Olu"}).text
    )


CHANGES = {
    "expiry": lambda cast: SeatClaim.objects.update(expires=timezone.now()),
    "removal": lambda cast: cast.gm.post("remove-seat", cast.player.seat.pk),
    "new link": lambda cast: cast.gm.post("reissue", cast.player.seat.pk),
    "promotion": lambda cast: cast.gm.post("set-role", cast.player.seat.pk, gm="yes"),
    "account": lambda cast: seat_services.attach(cast.player.seat, cast.elsewhere.seat.user),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_claim_lapses_whether_or_not_it_has_been_approved(cast, change):
    (address, approved), (_, unanswered) = claim(cast), claim(cast, cast.newcomer())
    approve(cast, approved)
    CHANGES[change](cast)
    assert "Is this Pat" not in cast.gm.page().by_id("waiting").text
    assert approve(cast, unanswered).status_code == 404
    assert cast.stranger.client.get(address).status_code == 410
    assert not holds(cast.stranger, cast.player.seat)


def test_closing_the_invitation_ends_unanswered_claims_and_takes_no_more(cast):
    late = cast.newcomer()
    (address, approved), (lapsed, _) = claim(cast), claim(cast, late)
    approve(cast, approved)
    cast.gm.post("set-invitation")
    assert "This request has ended" in late.client.get(lapsed).text
    assert ask(cast, late, cast.player.seat).status_code == 410
    assert cast.stranger.client.get(address).status_code == 302


def test_a_browser_has_one_claim_and_can_withdraw_it(cast):
    assert claim(cast) == claim(cast)
    address = ask(cast, cast.stranger, cast.other.seat).url
    assert [each.seat for each in SeatClaim.objects.all()] == [cast.other.seat]
    assert cast.stranger.client.post(address).url == cast.invitation
    assert not SeatClaim.objects.exists()


def test_claims_are_limited_for_a_seat_and_for_a_campaign(cast, monkeypatch):
    monkeypatch.setattr(claims, "MOST_FOR_A_CAMPAIGN", 4)
    seats = [cast.player.seat] * 4 + [cast.other.seat] * 2
    replies = [ask(cast, cast.newcomer(), seat) for seat in seats]
    assert [each.status_code for each in replies] == [302, 302, 302, 422, 302, 422]
    assert "Too many requests are waiting" in replies[-1].text


def test_an_approval_does_not_outlast_forgetting_the_seat_or_signing_out(cast):
    signed_in = sign_in(cast.newcomer(), cast.elsewhere.seat.name)
    for browser, leave in (
        (cast.stranger, lambda b: forget(b, cast.player.seat)),
        (signed_in, sign_out),
    ):
        address, asked = claim(cast, browser)
        approve(cast, asked)
        browser.client.get(address)
        assert holds(browser, cast.player.seat)
        leave(browser)
        browser.client.get(address)
        assert not holds(browser, cast.player.seat)
