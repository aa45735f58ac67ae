"""Whose forwarded headers are believed, and the page for each wrong setting."""

import runpy
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import Client
from django.urls import reverse

from tests.support.markup import read
from toughluck import urls
from toughluck.config import environment

FORWARDED = {"Host": "club.test", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}


@pytest.fixture
def hosted(db, settings):
    """A browser for a server with these variables, from which requests come by 127.0.0.1."""

    def hosted(url="https://club.test/game", proxy="127.0.0.1", **options):
        public = environment.public_url(url)
        settings.PUBLIC_ORIGIN, settings.PUBLIC_HOST = public.origin, public.host
        settings.PUBLIC_URL, settings.SUB_PATH = url, public.path
        settings.PROXIES, settings.OTHER_HOSTS = environment.proxies(proxy), ["second.test"]
        settings.ALLOWED_HOSTS = ["club.test", "second.test", "127.0.0.1"]
        settings.ROOT_URLCONF = type("Urls", (), runpy.run_path(urls.__file__))
        settings.WHITENOISE_AUTOREFRESH = True
        return Client(headers=FORWARDED, **options)

    return hosted


def test_every_thread_makes_links_under_the_sub_path(hosted):
    hosted()
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(reverse, "sign-in").result() == "/game/sign-in/"


@pytest.mark.parametrize(
    ("chain", "visitor"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("198.51.100.1, 192.0.2.7, 10.0.0.5", "192.0.2.7"),
        ("192.0.2.7:4711", "192.0.2.7"),
        ("[2001:db8::7]:4711", "2001:db8::7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("192.0.2.7, unknown", "127.0.0.1"),
        ("", "127.0.0.1"),
    ],
)
def test_the_visitor_is_the_last_address_that_is_no_named_proxy(hosted, chain, visitor):
    page = hosted(proxy="127.0.0.1 10.0.0.0/8").get("/game/", headers={"X-Forwarded-For": chain})
    assert page.wsgi_request.META["REMOTE_ADDR"] == visitor


def test_the_forwarded_headers_of_anybody_else_are_ignored(hosted):
    said = {"X-Forwarded-Host": "elsewhere.test", "X-Forwarded-Prefix": "/other"}
    request = hosted("", proxy="").get("/", headers=said).wsgi_request
    assert request.build_absolute_uri() == "http://club.test/"
    assert request.META["REMOTE_ADDR"] == "127.0.0.1"


@pytest.mark.parametrize(
    ("variables", "path", "headers", "fix"),
    [
        ({}, "/game/", {"Host": "other.test"}, "TOUGHLUCK_PUBLIC_URL=https://other.test/game"),
        ({}, "/game/", {"Host": "club.test:8443"}, "PUBLIC_URL=https://club.test:8443/game"),
        ({}, "/game/", {"X-Forwarded-Proto": "http"}, "PUBLIC_URL=http://club.test/game"),
        ({"url": "http://club.test"}, "/", {}, "PUBLIC_URL=https://club.test."),
        ({"proxy": "10.0.0.1"}, "/game/", {}, "TOUGHLUCK_PROXY=127.0.0.1"),
        ({"url": "https://club.test"}, "/game/", {}, "PUBLIC_URL=https://club.test/game"),
        ({"url": "https://club.test"}, "/a/b/sign-in/", {}, "PUBLIC_URL=https://club.test/a/b."),
        ({"url": "https://club.test"}, "/", {"X-Forwarded-Prefix": "/game"}, "club.test/game"),
        ({"url": ""}, "/", {"Host": "other.test"}, "set TOUGHLUCK_PUBLIC_URL"),
    ],
)
def test_a_wrong_setting_is_named_and_nothing_redirects(hosted, variables, path, headers, fix):
    page = hosted(**variables).get(path, headers=headers)
    assert page.status_code in (400, 404)
    assert fix in read(page).text.replace(" .", ".")


@pytest.mark.parametrize("path", ["/campaigns/7/", "/campaigns/7/nothing/", "/join/", "/x.ico"])
def test_a_page_that_is_merely_missing_blames_no_setting(hosted, path):
    assert "Nothing here" in hosted("https://club.test").get(path).text


def test_a_form_through_a_proxy_that_nobody_set_up_names_both_settings(hosted):
    browser = hosted("", proxy="", enforce_csrf_checks=True)
    page = browser.post("/sign-in/", headers={"Origin": "https://club.test"})
    assert page.status_code == 403
    assert all(name in page.text for name in ("TOUGHLUCK_PUBLIC_URL", "TOUGHLUCK_PROXY"))


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "CLUB.test:443"},
        {"Host": "second.test"},
        {"Host": "127.0.0.1:8000", "X-Forwarded-Host": "club.test"},
    ],
)
def test_other_spellings_and_listed_names_are_served(hosted, headers):
    assert hosted().get("/game/", headers=headers).status_code == 200


def test_a_sub_path_named_like_one_of_our_pages_works_stripped_or_not(hosted):
    browser = hosted("https://club.test/campaigns")
    for path in ("/campaigns/new/", "/campaigns/campaigns/new/"):
        assert browser.get(path).url == "/campaigns/sign-in/?next=/campaigns/campaigns/new/"


def test_our_cookie_wins_over_that_of_a_server_at_the_root(hosted):
    page = hosted().get("/game/", headers={"Cookie": "toughluck_seats=ours; toughluck_seats=root"})
    assert page.wsgi_request.COOKIES["toughluck_seats"] == "ours"
