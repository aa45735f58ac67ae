"""What a browser loses by signing out or by forgetting a seat, and what it keeps."""

from functools import partial

import pytest

from campaigns.models import Seat, SignOut
from campaigns.web import seat_holders
from campaigns.web.auth import COOKIE
from table.live.updates import Dismissal, UpdateRequest, updates_for
from tests.support.accounts import forget, holds, link, sign_in, sign_out
from tests.support.cast import KEY, Person
from tests.support.markup import read
from toughluck.accounts import services as account_services


def stream(browser, seat):
    """Open a stream, and return a function that says whether its next update ends it."""
    seat = Seat.objects.get(pk=seat.pk)
    browser.get("home", seat=seat.pk)
    request = browser.get("home", seat=seat.pk).wsgi_request
    screen = Person(browser.cast, browser.campaign, seat).screen
    ask = UpdateRequest(
        screen, browser.cast.cursor, seat.token, seat_holders.holders(request, seat)
    )
    return partial(_ended, browser.campaign.pk, ask)


def _ended(campaign_id, ask):
    return isinstance(updates_for(campaign_id, [ask], present=())[ask], Dismissal)


@pytest.fixture
def rudi(cast):
    """A browser that is signed in to an account with no seat at the table."""
    return sign_in(cast.newcomer(), cast.elsewhere.seat.name)


def test_a_link_opened_while_signed_in_ends_with_the_sign_out_and_returns_with_the_account(
    cast, rudi
):
    cleo = cast.co_gm.seat
    assert rudi.client.get(link(cast.co_gm)).status_code == 302
    laptop = sign_in(cast.newcomer(), "rudi")
    here, there, owner = (stream(each, cleo) for each in (rudi, laptop, cast.co_gm))
    sign_out(rudi)
    for route in ("table", "sheet-fields", "export-campaign"):
        assert rudi.get(route).status_code == 404
    assert (here(), there(), owner()) == (True, False, False)
    assert not stream(sign_in(rudi, "rudi"), cleo)()


def test_signing_out_ends_the_accounts_own_seat_in_that_browser_only(cast):
    here, there = (
        stream(sign_in(b, "greta"), cast.gm.seat) for b in (cast.stranger, cast.newcomer())
    )
    sign_out(cast.stranger)
    assert (here(), there()) == (True, False)


def test_signing_in_as_somebody_else_ends_the_first_accounts_streams(cast, rudi):
    ended = stream(sign_in(rudi, "greta"), cast.gm.seat)
    sign_in(rudi, "rudi")
    assert ended()


def test_a_gms_second_seats_spoil_no_link_and_end_with_the_sign_out(cast):
    greta = sign_in(cast.newcomer(), "greta")
    greta.client.post(link(cast.co_gm))
    greta.client.post(cast.invitation, {"name": "Trial", "key": KEY})
    seats = (cast.gm.seat, cast.co_gm.seat, cast.campaign.seats.get(name="Trial"))
    assert all(holds(greta, seat) for seat in seats)
    (form,) = greta.page().by_class("sign-out")
    assert set(form["data-forgets"].split()) == {str(seat.pk) for seat in seats}
    sign_out(greta)
    greta.client.post(cast.invitation, {"name": "Trial", "key": KEY})
    assert not any(holds(greta, seat) for seat in seats)
    cast.stranger.client.get(link(cast.co_gm))
    assert holds(cast.stranger, cast.co_gm.seat)


def test_a_shared_screen_and_a_seat_from_before_the_sign_in_outlast_the_sign_out(cast):
    phone = sign_in(cast.player, "greta")
    phone.client.get(link(cast.watcher))
    kept = (cast.player.seat, cast.watcher.seat)
    streams = [stream(phone, seat) for seat in kept]
    sign_out(phone)
    assert all(holds(phone, seat) for seat in kept)
    assert not any(ended() for ended in streams)
    assert not holds(phone, cast.gm.seat)


def test_a_seat_that_an_earlier_release_left_in_the_cookie_moves_to_the_account(cast):
    cleo, screen = cast.co_gm.seat, cast.watcher.seat
    cast.gm.client.cookies[COOKIE] = f"{cleo.token}.{screen.token}"
    ended = stream(cast.gm, cleo)
    sign_out(cast.gm)
    assert ended()
    assert (holds(cast.gm, cleo), holds(cast.gm, screen)) == (False, True)
    assert holds(sign_in(cast.gm, "greta"), cleo)


def test_a_new_link_takes_a_saved_seat_from_the_account(cast, rudi):
    rudi.client.get(link(cast.player))
    cast.gm.post("reissue", cast.player.seat.pk)
    assert rudi.get("home").status_code == 404


def test_a_new_password_ends_the_streams_of_a_saved_seat_but_not_its_guests(cast, rudi):
    rudi.client.get(link(cast.player))
    thief, guest = stream(rudi, cast.player.seat), stream(cast.player, cast.player.seat)
    owner = cast.newcomer()
    form = owner.client.get(account_services.reset_path(cast.elsewhere.seat.user))["Location"]
    owner.client.post(form, dict.fromkeys(("new_password1", "new_password2"), "a longer stair"))
    assert (thief(), guest(), stream(owner, cast.player.seat)()) == (True, False, False)


def test_a_guest_is_warned_and_forgets_one_seat_in_one_browser_until_they_take_it_again(cast):
    pat, tablet = cast.player.seat, cast.stranger
    for person in (cast.player, cast.other):
        tablet.client.post(link(person))
    page = read(tablet.get("forget-seat", seat=pat.pk))
    assert "only way in" in page.text
    assert page.by_id("link").value.endswith(link(cast.player))
    here, phone = stream(tablet, pat), stream(cast.player, pat)
    neighbour = stream(tablet, cast.other.seat)
    forget(tablet, pat)
    assert (here(), phone(), neighbour()) == (True, False, False)
    assert forget(tablet, pat).status_code == 404
    assert (holds(tablet, pat), holds(tablet, cast.other.seat)) == (False, True)
    tablet.client.post(link(cast.player))
    assert not stream(tablet, pat)()


def test_the_form_that_took_a_forgotten_seat_does_not_take_it_again(cast):
    form = {"name": "Noor", "key": KEY}
    cast.stranger.client.post(cast.invitation, form)
    forget(cast.stranger, cast.campaign.seats.get(name="Noor"))
    assert cast.stranger.client.post(cast.invitation, form).status_code == 422


def test_a_saved_seat_can_be_forgotten_but_not_the_accounts_own(cast):
    cast.gm.client.post(link(cast.co_gm))
    ended = stream(cast.gm, cast.co_gm.seat)
    forget(cast.gm, cast.co_gm.seat)
    assert ended()
    assert not holds(sign_in(cast.stranger, "greta"), cast.co_gm.seat)
    assert forget(cast.gm, cast.gm.seat).status_code == 403


def test_a_guest_is_told_of_the_browsers_other_seats_and_can_forget_them_all(cast):
    tablet, pat = cast.stranger, cast.player.seat
    for person in (cast.player, cast.co_gm):
        tablet.client.post(link(person))
    assert "Cleo" in read(tablet.get("forget-seat", seat=pat.pk)).all("main")[0].text
    tablet.client.post(f"{tablet.url('forget-seat')}?seat={pat.pk}", {"all": "yes"})
    assert tablet.get("table").status_code == 404


def test_a_shared_screen_is_never_shown_its_link(cast):
    for route in ("own-seat", "forget-seat"):
        assert cast.watcher.seat.token not in cast.watcher.get(route).text


def test_sign_outs_do_not_pile_up(cast):
    for _ in range(seat_holders.MOST_SIGN_OUTS + 2):
        forget(Person(cast, cast.campaign, cast.player.seat).sit_down(), cast.player.seat)
    assert SignOut.objects.count() == seat_holders.MOST_SIGN_OUTS


def test_every_kind_of_page_offers_to_sign_out(cast):
    newcomer = cast.join("Noor")
    for person in (cast.gm, cast.player, cast.watcher, newcomer):
        for page in (person.home(), person.get("rules")):
            assert any("Sign out" in nav.text for nav in read(page).all("nav"))
    for page in (
        cast.gm.client.get("/"),
        cast.gm.client.get("/nowhere/"),
        cast.gm.get("print-blank"),
    ):
        assert read(page).by_class("sign-out")
