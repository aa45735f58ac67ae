"""A browser with several seats at one table."""

from django.urls import reverse

from tests.support.accounts import link
from tests.support.cast import nothing_written
from tests.support.markup import read


def seat_of(response):
    return int(read(response).all("body")[0]["data-seat"])


def test_a_link_says_whose_it_is_before_it_replaces_ones_own_seat(cast):
    address = link(cast.co_gm)
    with nothing_written():
        page = read(cast.gm.client.get(address))
    assert "co-GM seat of Cleo" in page.text
    assert "Stay as greta" in page.text
    assert seat_of(cast.gm.home()) == cast.gm.seat.pk


def test_links_that_name_no_seat_stay_in_the_chosen_one_of_two_gm_seats(cast):
    greta, cleo, browser = cast.gm.seat.pk, cast.co_gm.seat.pk, cast.gm
    assert seat_of(browser.client.post(link(cast.co_gm), follow=True)) == cleo
    assert seat_of(browser.get("sheet-fields")) == cleo
    settings = browser.submit(browser.url("campaign-settings"), {})
    assert seat_of(browser.client.get(settings.url)) == cleo
    assert "Cleo" in browser.get("private-writing")["Content-Disposition"].title()

    (back,) = (a for a in read(browser.get("own-seat")).all("a") if a.text == "Switch to greta")
    assert seat_of(browser.client.get(back["href"])) == greta
    assert seat_of(browser.get("sheet-fields")) == greta


def test_the_front_page_opens_each_of_two_gm_seats(cast):
    cast.gm.client.post(link(cast.co_gm), follow=True)
    rows = read(cast.gm.client.get(reverse("front"))).by_class("table-link")
    for row, person in zip(rows, (cast.gm, cast.co_gm), strict=True):
        assert person.seat.name in row.text
        assert {seat_of(cast.gm.client.get(a["href"])) for a in row.all("a")} == {person.seat.pk}


def test_a_choice_gains_no_seat_that_the_browser_does_not_hold(cast):
    cast.player.client.cookies[f"toughluck_choice_{cast.campaign.pk}"] = cast.gm.seat.pk
    assert seat_of(cast.player.get("home")) == cast.player.seat.pk
