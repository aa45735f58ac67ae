"""The values of a host's variables."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from toughluck.config.environment import PublicUrl, pace, proxies, public_url


@pytest.mark.parametrize(
    ("text", "origin", "host", "path"),
    [
        (" ", "", "", ""),
        ("HTTPS://Club.Test:443/", "https://club.test", "club.test", ""),
        ("http://club.test:443/a/Game/ ", "http://club.test:443", "club.test", "/a/Game"),
        ("https://würfel.test", "https://xn--wrfel-kva.test", "xn--wrfel-kva.test", ""),
        ("http://[0::1]:81/game", "http://[::1]:81", "[::1]", "/game"),
    ],
)
def test_a_public_url_is_spelt_as_a_browser_sends_it(text, origin, host, path):
    assert public_url(text) == PublicUrl(origin, host, path)


@pytest.mark.parametrize(
    "text",
    [
        *("club.test", "club.test:8443/game", "ftp://club.test", "https://", "https://[::1"),
        *("https://club.test:0", "https://club.test:99999", "https://*", "https://a b.test"),
        *("https://me@club.test", "https://club.test/?a", "https://club.test/#a", "https://a..b"),
        *("https://club.test/a b", "https://club.test//a", "https://club.test/../a"),
        *("https://club.test/<int:a>", "https://club.test/würfel"),
    ],
)
def test_a_bad_public_url_is_refused_with_an_example(text):
    with pytest.raises(ImproperlyConfigured, match=r"TOUGHLUCK_PUBLIC_URL .* such as https://"):
        public_url(text)


def test_proxies_are_addresses_or_networks():
    found = proxies("127.0.0.1, ::1 10.1.2.3/8")
    assert list(map(str, found)) == ["127.0.0.1/32", "::1/128", "10.0.0.0/8"]
    for text in ("nginx", "127.0.0.1:80", "*"):
        with pytest.raises(ImproperlyConfigured, match=r"TOUGHLUCK_PROXY .* such as 127"):
            proxies(text)


def test_a_pace_is_two_numbers_or_off():
    assert [pace("P", text, (3, 4)) for text in ("", "OFF", "5, 6")] == [(3, 4), None, (5, 6)]
    for text in ("5", "5,0", "-5,6", "many"):
        with pytest.raises(ImproperlyConfigured, match="such as 3,4, or write off"):
            pace("P", text, (3, 4))
