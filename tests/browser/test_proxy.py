"""A page's own scripts, behind nginx and when the server turns them away."""

import json
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.support.browser.screens import button, entries, field, live, roll
from tests.support.servers.nginx import in_front_of
from tests.support.servers.server import own_server

SLOW_DOWN = "This seat is sending too much too fast. Wait a moment."


def assert_fit_for_a_home_screen(page, home):
    read = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = read["manifest"]
    assert read["errors"] == []
    assert manifest["startUrl"] == manifest["scope"] == home
    icons = [urljoin(read["url"], icon["src"]) for icon in json.loads(read["data"])["icons"]]
    icons.append(page.locator("[rel=apple-touch-icon]").evaluate("link => link.href"))
    for icon in icons:
        assert page.request.get(icon).headers["content-type"] == "image/png"


def test_a_sheet_works_under_a_sub_path_and_keeps_words_that_are_throttled(tmp_path, staged, visit):
    with own_server(tmp_path, staged) as server, in_front_of(server, tmp_path) as nginx:
        page = visit("about:blank", ignore_https_errors=True)
        replies = []
        page.on("response", replies.append)
        page.goto(server.links("Player")[0])
        roll(live(page), "Does it get through?")
        page.evaluate("document.fonts.ready")
        assert [each.url for each in replies if each.status >= 400] == []
        assert all(each.url.startswith(f"{nginx.url}/") for each in replies)
        assert any(each.url.endswith(".woff2") for each in replies)
        assert not any("/seat/" in each.request.headers.get("referer", "") for each in replies)
        assert_fit_for_a_home_screen(page, f"{nginx.url}/")

        keys = []

        def throttle(route):
            keys.append(route.request.post_data_json.get("key"))
            route.fulfill(status=429, content_type="text/plain", body=SLOW_DOWN)

        page.route("**/{say,words}/", throttle)
        page.set_viewport_size({"width": 1440, "height": 900})
        field(page, "Say or roll").fill("Hold the door")
        button(page, "Send").click()
        expect(page.locator("#talk .problem")).to_have_text(SLOW_DOWN)
        notes = page.locator("textarea[data-place]:visible").first
        notes.fill("The purser lies.")
        notes.blur()
        expect(page.get_by_text(f"Not saved yet. {SLOW_DOWN}")).to_be_visible()

        page.unroute("**/{say,words}/")
        with page.expect_request("**/say/") as again:
            button(page, "Send").click()
        assert again.value.post_data_json["key"] == keys[0]
        expect(entries(page, "Hold the door")).to_have_count(1)
        expect(page.get_by_text("Not saved yet.")).to_have_count(0)
        expect(notes).to_have_value("The purser lies.")
