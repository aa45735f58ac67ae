"""A guest puts their seat on an account."""

from django.contrib.auth.models import User
from django.urls import reverse

from campaigns.services import seats as seat_services
from rules.refusal import Reason
from tests.support.accounts import account
from tests.support.cast import PASSWORD, nothing_written
from tests.support.markup import read
from tests.support.rules.cast import refused


def take_seat(browser, person):
    return browser.client.post(reverse("take-seat", args=[person.seat.token]))


def test_a_guests_account_holds_the_seat_in_place_of_the_link_and_runs_no_games(cast):
    pat, old_phone, cursor = cast.player, cast.player.second_tab(), cast.cursor
    assert pat.submit(pat.url("keep-seat"), account("pat")).status_code == 302
    assert pat.home().status_code == 200
    assert "signed out" in old_phone.follow(cursor).why
    assert old_phone.home().status_code == take_seat(cast.stranger, pat).status_code == 404

    laptop = cast.newcomer()
    laptop.submit(reverse("sign-in"), {"username": "pat", "password": PASSWORD})
    assert laptop.get("sheet", pat.character).status_code == 200
    assert "New campaign" not in laptop.client.get(reverse("front")).text
    with nothing_written():
        assert laptop.client.post(reverse("new-campaign")).status_code == 403

    pat.client.post(reverse("sign-out"))
    assert pat.home().status_code == 404


def test_a_refused_account_leaves_the_seat_and_its_link_as_they_were(cast):
    with nothing_written():
        refusal = cast.player.submit(cast.player.url("keep-seat"), account("Greta"))
    assert "already exists" in read(refusal).problem_with("username")
    assert take_seat(cast.stranger, cast.player).status_code == 302


def test_an_account_that_exists_takes_one_seat_at_a_table_and_no_second(cast):
    rudi = cast.rival
    for person, status in ((cast.player, 302), (cast.other, 422)):
        take_seat(rudi, person)
        reply = rudi.client.post(f"{rudi.url('keep-seat')}?seat={person.seat.pk}")
        assert reply.status_code == status
    assert "rudi has a seat at this table already" in reply.text
    assert cast.campaign.seats.get(user__username="rudi") == cast.player.seat


def test_a_seat_that_was_reissued_meanwhile_is_not_put_on_the_old_holders_account(cast):
    cast.gm.post("reissue", cast.player.seat.pk)
    with refused(Reason.OUTDATED, "changed hands"):
        seat_services.attach(cast.player.seat, User.objects.create_user("pat"))
