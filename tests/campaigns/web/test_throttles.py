"""Too many passwords, writes or new seats, and who is not held up by them."""

from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.db.models import F
from django.urls import reverse

from campaigns.services import seats as seat_services
from campaigns.web import throttle
from tests.support.accounts import NEW_PASSWORD
from tests.support.cast import PASSWORD, entry_of, nothing_written
from tests.support.markup import read
from toughluck import settings as real
from toughluck.accounts import services as account_services

pytestmark = pytest.mark.postgres


@pytest.fixture
def clock(monkeypatch):
    """Empty counts, and a time that stands still until the test sets `clock[0]`."""
    now = [1000.0]
    monkeypatch.setattr(throttle, "monotonic", lambda: now[0])
    for buckets in (throttle.writes, throttle.joins, throttle.passwords):
        monkeypatch.setattr(buckets, "_full_at", {})
        monkeypatch.setattr(buckets, "_swept", 0.0)
    return now


def sign_in(cast, password=PASSWORD, username="greta", address="192.0.2.1"):
    typed = {"username": username, "password": password}
    return cast.newcomer().client.post(reverse("sign-in"), typed, REMOTE_ADDR=address)


@pytest.fixture
def locked(cast, settings):
    settings.AXES_FAILURE_LIMIT = 2
    assert [sign_in(cast, "a guess").status_code for _ in range(2)] == [200, 429]


def test_wrong_passwords_lock_one_name_at_one_address_for_a_while(cast, locked):
    for spelling in ("greta", " greta "):
        page = sign_in(cast, username=spelling)
        assert (page.status_code, page["Retry-After"]) == (429, "600")
        assert "Wait 10 minutes" in page.text
    assert sign_in(cast, address="192.0.2.2").status_code == 302
    assert sign_in(cast, username=cast.elsewhere.seat.user.username).status_code == 302
    assert "a guess" not in str(list(AccessAttempt.objects.values()))

    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=11))
    assert sign_in(cast).status_code == 302


def test_a_new_password_ends_the_lock(cast, locked, client):
    client.post(client.get(account_services.reset_path(cast.gm.seat.user)).url, NEW_PASSWORD)
    assert sign_in(cast, NEW_PASSWORD["new_password1"]).status_code == 302


def test_an_endless_name_is_counted_and_so_is_a_whole_ipv6_network(cast, settings):
    settings.AXES_FAILURE_LIMIT = 2
    tries = [sign_in(cast, username="g" * 999, address=f"2001:db8::{n}") for n in (1, 2)]
    assert [each.status_code for each in tries] == [200, 429]


def test_one_address_cannot_try_a_password_on_name_after_name(cast, settings, clock):
    settings.PASSWORD_PACE = (2, 6)
    assert [sign_in(cast).status_code for _ in range(3)] == [302] * 3
    tries = [sign_in(cast, "a guess", name) for name in ("ann", "bo", "greta")]
    assert [each.status_code for each in tries] == [200, 200, 429]
    assert "Too many wrong passwords" in tries[-1].text
    assert sign_in(cast, address="192.0.2.2").status_code == 302
    clock[0] += 10
    assert sign_in(cast).status_code == 302


def test_one_address_cannot_sign_up_without_end(cast, settings, clock, monkeypatch):
    settings.PASSWORD_PACE = (2, 6)
    monkeypatch.setattr(account_services, "sign_up_is_open", lambda: True)

    def sign_up(name):
        typed = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        return cast.newcomer().client.post(reverse("sign-up"), typed).status_code

    assert [sign_up(name) for name in ("ann", "bo", "cy")] == [302, 302, 429]
    assert not User.objects.filter(username="cy")


def test_a_seat_that_writes_too_fast_waits_alone_and_can_still_pause(cast, settings, clock):
    settings.WRITE_PACE = (2, 30)
    player = cast.player
    for _ in range(2):
        entry_of(player.post("say", text="Again"))
    with nothing_written():
        refused = player.post("say", text="Again")
    assert (refused.status_code, refused["Retry-After"]) == (429, "2")
    assert refused.text == "This seat is sending too much too fast. Wait a moment."

    counts = dict(throttle.writes._full_at)
    assert player.home().status_code == 200
    assert player.post("odds", "lucky6.roll", character=player.character).status_code == 200
    for person in (player, cast.other):
        assert person.post("pause").status_code == 204
        assert person.post("add-boundary", text="Spiders").status_code == 204
    assert throttle.writes._full_at == counts
    entry_of(cast.other.post("say", text="Not me"))

    clock[0] += 2
    assert [player.post("say", text="Now").status_code for _ in range(2)] == [204, 429]


def test_the_usual_pace_lets_a_script_make_4000_rolls_at_100_a_second(settings, clock):
    settings.WRITE_PACE = real.WRITE_PACE
    for _ in range(4000):
        clock[0] += 0.01
        throttle.writes.take("script")
    clock[0] += 600
    throttle.writes.take("another")
    assert list(throttle.writes._full_at) == ["another"]


def test_only_new_seats_count_as_joining_and_a_flood_shuts_out_nobody_seated(cast, settings, clock):
    settings.JOIN_PACE = (2, 6)

    def join(name, person=None, address="192.0.2.1"):
        cast.campaign.refresh_from_db()
        link = reverse("join", args=[cast.campaign.invitation])
        browser = (person or cast.newcomer()).client
        return browser.post(link, {"name": name}, REMOTE_ADDR=address)

    tries = [join(name).status_code for name in ("Pat", "", "Pat", "Ann", "Bo")]
    assert tries == [422, 422, 422, 302, 302]
    with nothing_written():
        refused = join("Cy")
    assert (refused.status_code, refused["Retry-After"]) == (429, "10")
    assert read(refused).fields["name"] == "Cy"
    assert "Too many people" in refused.text

    assert join("Pat", cast.player).status_code == 302
    assert join("Di", address="192.0.2.2").status_code == 302
    seat_services.set_invitation(cast.gm.seat, is_open=True)
    assert join("Cy").status_code == 302
