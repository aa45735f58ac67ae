"""The host's invitations for GMs, links that reset a password, and sign-up."""

from datetime import timedelta
from functools import partial

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.support.accounts import NEW_PASSWORD, account
from tests.support.cast import PASSWORD, at_once, nothing_written
from tests.support.markup import read
from toughluck.accounts.views import first_account_path
from toughluck.models import GmInvitation

pytestmark = pytest.mark.postgres


@pytest.fixture
def host(db, settings):
    settings.WHITENOISE_AUTOREFRESH = True
    browser = Client()
    browser.post(first_account_path(), account("hana"))
    return browser


@pytest.fixture
def pat(host):
    """Signed in to an account that only plays."""
    browser = Client()
    browser.force_login(User.objects.create_user("pat", password=PASSWORD))
    return browser


def order(host, what):
    return host.post(reverse("host"), {"do": what})


def link_from(host, what):
    return read(order(host, what)).by_id("link").value


def runs_games(browser):
    return browser.get(reverse("new-campaign")).status_code == 200


def test_an_invitation_outlasts_previews_and_mistakes_and_makes_one_gm_who_is_no_host(host, client):
    link = link_from(host, "invite")
    with nothing_written():
        assert Client().get(link).status_code == Client().head(link).status_code == 200
        assert client.post(link, account("Hana")).status_code == 422
    assert client.post(link, account("rudi")).url == reverse("new-campaign")
    assert runs_games(client)
    with nothing_written():
        assert order(client, "invite").status_code == 403
        assert Client().post(link, account("mallory")).status_code == 410


def test_an_account_that_only_plays_accepts_an_invitation_by_a_post(host, pat):
    link = link_from(host, "invite")
    assert "Accept as pat" in pat.get(link).text
    assert not runs_games(pat)
    pat.post(link)
    assert runs_games(pat)
    assert Client().get(link).status_code == 410


@pytest.mark.django_db(transaction=True)
def test_of_several_who_accept_one_invitation_at_once_only_one_gets_an_account(host):
    link = link_from(host, "invite")
    replies = at_once(*(partial(Client().post, link, account(f"gm{n}")) for n in range(3)))
    assert [reply.status_code for reply in replies].count(302) == 1
    assert User.objects.count() == 2


def test_an_invitation_ends_after_a_week_or_when_it_is_withdrawn(host, client):
    link = link_from(host, "invite")
    for hours, status in ((7 * 24 - 1, 200), (7 * 24 + 1, 410)):
        GmInvitation.objects.update(created=timezone.now() - timedelta(hours=hours))
        assert client.get(link).status_code == status
    withdrawn = link_from(host, "invite")
    assert "Withdraw 1 unused invitation" in host.get(reverse("host")).text
    order(host, "withdraw")
    with nothing_written():
        assert {client.post(each, account()).status_code for each in (link, withdrawn)} == {410}


def test_a_reset_link_outlasts_a_preview_works_once_and_signs_out_other_devices(host, pat, client):
    link = link_from(host, "reset pat")
    assert "A new password for pat" in Client().get(link, follow=True).text
    assert client.post(client.get(link).url, NEW_PASSWORD).url == reverse("front")
    assert get_user(client).username == "pat"
    assert not get_user(pat).is_authenticated
    assert "no longer works" in Client().get(link, follow=True).text
    assert not client.login(username="pat", password=PASSWORD)
    assert client.login(username="pat", password=NEW_PASSWORD["new_password1"])


def test_a_reset_link_is_for_one_account_and_for_three_days(host, pat, client, monkeypatch):
    link, hosts = link_from(host, "reset pat"), link_from(host, "reset hana")
    assert (
        "no longer works"
        in client.get(
            link.replace(*(f"/reset/{each.split('/')[-3]}/" for each in (link, hosts)))
        ).text
    )
    now = default_token_generator._now()
    for hours, works in ((71, True), (73, False)):
        later = now + timedelta(hours=hours)
        monkeypatch.setattr(default_token_generator, "_now", lambda later=later: later)
        assert ("A new password" in client.get(link, follow=True).text) == works


def test_sign_up_is_closed_except_while_the_host_has_it_open(host, client):
    def offered():
        return reverse("sign-up") in Client().get(reverse("sign-in")).text

    def assert_closed():
        with nothing_written():
            assert Client().post(reverse("sign-up"), account("mallory")).status_code == 403
        assert not offered()

    assert_closed()
    order(host, "open")
    assert offered()
    client.post(reverse("sign-up"), account("rudi"))
    assert runs_games(client)
    assert not get_user(client).is_superuser
    order(host, "close")
    assert_closed()


def test_the_host_lets_an_account_run_games_and_takes_that_back(host, pat):
    for what, runs, label in (("allow", True, "runs games"), ("forbid", False, "only plays")):
        order(host, f"{what} pat")
        assert runs_games(pat) == runs
        assert f"pat {label}" in read(host.get(reverse("host"))).text


def test_the_host_has_no_seat_at_another_gms_table(host, cast):
    assert host.get(cast.gm.url("table")).status_code == 404
    assert "Night Ferry" not in host.get(reverse("front")).text
