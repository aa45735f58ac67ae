"""Links that are meant for a phone."""

import pytest
import segno
from django.urls import reverse

from campaigns.web import links
from tests.support.markup import read

LAN = "http://192.0.2.7:8000"
VPN = "http://198.51.100.4:8000"


def link_box(person, host):
    page = read(person.client.get(person.url("table"), headers={"Host": host}, follow=True))
    return page.by_class("link-box")[0]


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000"])
def test_at_the_servers_own_screen_the_invitation_has_the_lan_address(cast, settings, host):
    settings.LAN_ORIGIN = LAN
    box = link_box(cast.gm, host)
    assert box.by_id("link").value == LAN + cast.invitation
    assert "--lan" not in box.text


def test_a_personal_link_has_the_lan_address_too(cast, settings):
    settings.LAN_ORIGIN = LAN
    link = link_box(cast.player, "localhost:8000").by_id("link").value
    assert link == LAN + reverse("take-seat", args=[cast.player.seat.token])


def test_a_gm_who_came_by_another_name_passes_that_name_on(cast, settings):
    settings.LAN_ORIGIN, settings.ALLOWED_HOSTS = LAN, ["club.test"]
    link = link_box(cast.gm, "club.test:8443").by_id("link").value
    assert link == f"http://club.test:8443{cast.invitation}"


def test_an_invitation_that_no_phone_could_open_says_what_to_do(cast):
    box = link_box(cast.gm, "localhost:8000")
    assert box.by_id("link").value == f"http://localhost:8000{cast.invitation}"
    assert "--lan" in box.text


def test_the_qr_code_holds_the_same_link_on_white(cast, settings):
    settings.LAN_ORIGIN = LAN
    code = segno.make_qr(LAN + cast.invitation)
    picture = link_box(cast.gm, "localhost:8000").all("img")[0]["src"]
    assert picture == code.svg_data_uri(light="white", border=3, omitsize=True)


@pytest.fixture
def two_addresses(settings, tmp_path):
    settings.LAN_ORIGIN, settings.LAN_ORIGINS = LAN, {LAN: "wlan0", VPN: "zt0, VPN"}
    settings.LAN_CHOICE_FILE = tmp_path / "lan-address"
    settings.ALLOWED_HOSTS = ["localhost", "testserver", "192.0.2.7"]


def choose(person, origin):
    return person.client.post(person.url("choose-address"), {"origin": origin})


@pytest.mark.usefixtures("two_addresses")
def test_links_follow_the_gms_choice_except_a_players_own_that_is_known_to_work(cast):
    assert choose(cast.gm, VPN).status_code == 204
    for host in ("localhost:8000", "192.0.2.7:8000"):
        assert link_box(cast.gm, host).by_id("link").value == VPN + cast.invitation
    assert link_box(cast.player, "localhost:8000").by_id("link").value.startswith(VPN)
    box = link_box(cast.player, "192.0.2.7:8000")
    assert box.by_id("link").value.startswith(LAN)
    assert not box.all("select")


@pytest.mark.usefixtures("two_addresses")
def test_only_a_gm_chooses_and_only_among_the_machines_addresses(cast):
    assert choose(cast.player, VPN).status_code == 403
    assert "no longer has that address" in choose(cast.gm, "http://elsewhere.test").text
    assert links.chosen_origin() == ""


@pytest.mark.usefixtures("two_addresses")
def test_a_choice_follows_its_adapter_to_a_new_address_and_lapses_without_it(settings):
    links.choose_origin(VPN)
    settings.LAN_ORIGINS = {LAN: "wlan0", "http://198.51.100.9:9000": "zt0, VPN"}
    assert links.chosen_origin() == "http://198.51.100.9:9000"
    settings.LAN_ORIGINS = {LAN: "wlan0", "http://198.51.100.9:9000": "eth0"}
    assert links.chosen_origin() == ""
