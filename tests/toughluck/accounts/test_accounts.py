"""The first account, signing in, and signing out."""

from functools import partial

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from tests.support.accounts import account
from tests.support.cast import PASSWORD, at_once
from tests.support.markup import read
from toughluck.accounts.views import first_account_path

pytestmark = [pytest.mark.postgres, pytest.mark.django_db]


def test_the_first_account_is_signed_in_and_sent_on_to_make_a_campaign(client):
    response = client.post(first_account_path(), account(), follow=True)
    assert read(response).all("h1")[0].text == "New campaign"
    assert get_user(client) == User.objects.get(username="greta", is_superuser=True)


def test_a_preview_of_the_link_does_not_use_it_up(client):
    link = first_account_path()
    assert Client().get(link).status_code == Client().head(link).status_code == 200
    assert client.post(link, account()).status_code == 302


def test_the_link_works_once(client):
    link = first_account_path()
    Client().post(link, account())
    response = client.post(link, account("mallory"))
    assert response.status_code == 410
    assert "This link has been used" in response.text
    assert [user.username for user in User.objects.all()] == ["greta"]
    assert get_user(client).is_anonymous
    assert first_account_path() is None


@pytest.mark.django_db(transaction=True)
def test_of_several_who_open_the_link_at_once_only_one_gets_an_account():
    link = first_account_path()
    browsers = [Client() for _ in range(6)]
    for browser in browsers:
        browser.get(link)
    responses = at_once(
        *(partial(each.post, link, account(f"gm{index}")) for index, each in enumerate(browsers))
    )
    assert sorted(response.status_code for response in responses) == [302, *[410] * 5]
    assert User.objects.count() == 1


def test_a_new_server_cannot_be_claimed_without_the_link(client):
    guess = reverse("first-account", args=["0" * 32])
    assert client.post(guess, account()).status_code == 404
    assert not User.objects.exists()


def test_the_front_page_of_a_new_server_says_where_the_link_is_without_giving_it(client):
    page = client.get(reverse("front")).text
    assert "terminal" in page
    assert first_account_path().split("/")[-2] not in page


def test_each_install_has_a_link_of_its_own(settings):
    ours = first_account_path()
    settings.SECRET_KEY = "the key of another install"
    assert first_account_path() != ours


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        (account(username=""), "username", "required"),
        (account(username="two words"), "username", "valid username"),
        (account(username="g" * 151), "username", "150"),
        (account(username="gre\0ta"), "username", "not allowed"),
        (account(password="fog"), "password2", "too short"),
        (account(password="password123"), "password2", "too common"),
        (account(again="something else"), "password2", "match"),
    ],
)
def test_a_bad_first_account_gets_a_message_and_keeps_only_the_name(client, typed, field, message):
    response = client.post(first_account_path(), typed)
    page = read(response)
    assert response.status_code == 422
    assert message in page.problem_with(field)
    assert page.fields["username"] == typed["username"]
    assert page.fields["password1"] == page.fields["password2"] == ""
    assert first_account_path()


def sign_in(person, password=PASSWORD, username="greta", then=""):
    typed = {"username": username, "password": password}
    return person.submit(f"{reverse('sign-in')}?next={then}", typed)


def test_signing_in_on_another_device_gives_the_gm_their_tables(cast):
    laptop = cast.newcomer()
    assert sign_in(laptop).url == reverse("front")
    assert "The Night Ferry" in laptop.client.get(reverse("front")).text
    assert laptop.page().by_id("waiting")


@pytest.mark.parametrize("username", ["greta", "nobody", "gre\0ta"])
def test_a_failed_sign_in_gets_a_message_and_keeps_the_name(cast, username):
    page = read(sign_in(cast.stranger, "a wrong guess", username))
    assert page.by_class("alert-danger") or page.problem_with("username")
    assert (page.fields["username"], page.fields["password"]) == (username, "")
    assert cast.stranger.get("table").status_code == 404


def test_signing_in_returns_to_the_page_that_asked_for_it(cast):
    assert sign_in(cast.stranger, then=reverse("new-campaign")).url == reverse("new-campaign")


def test_signing_in_never_leads_off_the_site(cast):
    assert sign_in(cast.stranger, then="https://elsewhere.invalid/").url == reverse("front")


def test_signing_out_leaves_nothing_of_the_gms_seat_in_the_browser(cast):
    assert cast.gm.home().status_code == 200
    cast.gm.client.post(reverse("sign-out"))
    assert cast.gm.get("table").status_code == 404


def test_cookies_have_names_of_our_own_and_work_over_plain_http(cast):
    sign_in(cast.player)
    cookies = cast.player.client.cookies
    assert len(cookies) == 3
    assert all(name.startswith("toughluck_") and not cookies[name]["secure"] for name in cookies)
