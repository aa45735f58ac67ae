"""The site through the nginx example: over HTTPS, on another port and under /game/."""

import html
import io
import json
import re
import socket
import subprocess
import sys

import pytest
from PIL import Image

from tests.support.cast import PASSWORD
from tests.support.markup import read
from tests.support.servers.nginx import in_front_of
from tests.support.servers.server import ROOT, own_server
from tests.support.servers.wire import client, get
from toughluck.server.uploads import LARGEST_PICTURE

pytestmark = pytest.mark.slow

STRIPPING = {"proxy_pass ": "rewrite ^/game(/.*) $1 break; proxy_pass "}


@pytest.fixture(scope="module")
def site(tmp_path_factory, staged):
    folder = tmp_path_factory.mktemp("proxied")
    with own_server(folder, staged) as server, in_front_of(server, folder) as nginx:
        yield server, nginx


@pytest.fixture
def proxy(site):
    """Start nginx again, with these changes to the example."""
    server, nginx = site

    def proxy(changes=None, port=server.port):
        nginx.stop()
        return nginx.start(port, changes)

    return proxy


@pytest.fixture
def browser(site):
    with client(headers={"Origin": site[1].origin, "Accept": "text/html"}) as browser:
        yield browser


def submit(browser, url, **typed):
    page = browser.get(url).raise_for_status()
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    key = re.search(r'name="key" value="([^"]+)"', page.text)
    fields = {"csrfmiddlewaretoken": token, "key": key[1] if key else ""}
    return browser.post(page.url, data=fields | typed).raise_for_status()


def address_in(text, pattern):
    return html.unescape(re.search(pattern, text)[1])


def test_an_account_is_made_and_signs_in_with_secure_cookies_of_the_sub_path(site, proxy, browser):
    (link,), nginx = site[0].links("Create the first account"), proxy()
    submit(browser, link, username="hana", password1=PASSWORD, password2=PASSWORD)
    browser.cookies.clear()

    page = submit(browser, f"{nginx.url}/host/", username="hana", password=PASSWORD)

    assert page.url == f"{nginx.url}/host/"
    assert page.headers["Strict-Transport-Security"]
    with client() as guest:
        guest.get(site[0].links("Player")[0])
    cookies = {each.name: each for each in (*browser.cookies.jar, *guest.cookies.jar)}
    assert cookies.keys() >= {"toughluck_csrf", "toughluck_session", "toughluck_seats"}
    assert {(each.path, each.secure) for each in cookies.values()} == {("/game/", True)}


@pytest.mark.parametrize("changes", [None, STRIPPING], ids=["as shipped", "stripping"])
def test_invitation_files_pictures_and_live_updates_work(site, proxy, browser, changes):
    nginx = proxy(changes)
    dashboard = browser.get(site[0].links("GM")[0]).raise_for_status()
    for path in re.findall(r'(?:href|src)="([^"]+/static/[^"]+)"', dashboard.text):
        assert path.startswith("/game/static/")
        browser.get(nginx.origin + path).raise_for_status()

    invitation = address_in(dashboard.text, r'value="([^"]+/join/[^"]+)"')
    assert invitation.startswith(f"{nginx.url}/join/")
    with client(headers={"Origin": nginx.origin}) as guest:
        seated = submit(guest, invitation, name=f"Guest {bool(changes)}")
    assert str(seated.url).startswith(str(dashboard.url))

    sheet = submit(browser, site[0].links("Player")[0])  # it asks before changing seats
    stream = address_in(sheet.text, r'data-stream="([^"]+)"')
    cursor = address_in(sheet.text, r'data-cursor="(\d+)"')
    picture = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(picture, "PNG")
    with browser.stream("GET", f"{nginx.origin}{stream}&cursor={cursor}") as live:
        updates = (line[6:] for line in live.iter_lines() if line.startswith("data: "))
        next(updates)
        browser.post(
            sheet.url.join("picture/"),
            files={"picture": ("me.png", picture.getvalue() + bytes(2_000_000))},
            headers={"X-CSRFToken": browser.cookies["toughluck_csrf"]},
        ).raise_for_status()
        drawn = "".join(region["html"] for region in json.loads(next(updates))["regions"])
    portrait = address_in(drawn, r'src="(/game/[^"]+\.webp[^"]*)"')
    assert browser.get(nginx.origin + portrait).headers["Content-Type"] == "image/webp"

    refused = browser.post(sheet.url.join("picture/"), content=bytes(LARGEST_PICTURE + 1))
    assert (refused.status_code, "over 20 MB" in refused.text) == (413, True)


@pytest.mark.parametrize(
    ("changes", "path", "fix"),
    [
        ({"$http_host": "$host"}, "/game/", "proxy_set_header Host $http_host"),
        ({"Proto $scheme": "Proto ''"}, "/game/", "X-Forwarded-Proto $scheme"),
        ({"/game/": "/play/"}, "/play/", "TOUGHLUCK_PUBLIC_URL={origin}/play"),
        (
            {"proxy_http_version": "proxy_bind 127.0.0.2; proxy_http_version"},
            "/game/",
            "TOUGHLUCK_PROXY=127.0.0.2",
        ),
    ],
    ids=["port dropped", "scheme unsaid", "another path", "unnamed proxy"],
)
def test_a_wrong_setting_gives_a_page_that_names_the_fix(proxy, browser, changes, path, fix):
    if "proxy_http_version" in changes and sys.platform != "linux":
        pytest.skip("Only Linux has a second loopback address.")
    nginx = proxy(changes)
    page = browser.get(nginx.origin + path)
    assert (page.status_code, page.history) == (400, [])
    assert fix.format(origin=nginx.origin) in read(page).text


def test_plain_http_and_the_bare_sub_path_lead_to_the_front_page(proxy, browser):
    nginx = proxy()
    page = browser.get(f"http://127.0.0.1:{nginx.plain_port}/game").raise_for_status()
    assert page.url == f"{nginx.url}/"


def test_the_health_check_answers_directly_and_a_page_says_where_to_go(site):
    server, nginx = site
    assert get(f"{server.url}/healthz").text == "ok\n"
    assert f'href="{nginx.url}/"' in get(server.url).text


def test_nginx_logs_no_token_and_no_pause_even_with_the_server_down(site, proxy, browser):
    token = site[0].links("Player")[0].split("/")[-2]
    paths = [f"{kind}/{token}/" for kind in ("invited", "join", "reset/MQ", "seat", "welcome")]
    paths += [f"sign-in/?next=/game/invited/{token}/", "campaigns/1/pause/", "campaigns/1/"]
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        nginx = proxy(port=deaf.getsockname()[1])
        assert {browser.get(f"{nginx.url}/{path}").status_code for path in paths} == {502}
    nginx.stop()
    assert '"GET /game/seat/[token]/" 502' in nginx.logs
    assert "Connection refused" in nginx.logs
    assert token not in nginx.logs
    assert "pause" not in nginx.logs


def test_djangos_deployment_checks_pass(site):
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    real = {"DJANGO_SETTINGS_MODULE": "toughluck.settings"}
    checked = subprocess.run(
        command, cwd=ROOT, env=site[0].environment | real, capture_output=True, text=True
    )
    assert checked.returncode == 0, checked.stderr
