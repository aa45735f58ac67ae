"""Playing through a tunnel that holds streams back, and from hidden tabs."""

from playwright.sync_api import expect

from tests.support.browser.screens import (
    LAPTOP,
    button,
    entries,
    entry_numbers,
    expand,
    field,
    live,
    roll,
    set_hidden,
)
from tests.support.servers.server import own_server
from tests.support.servers.tunnel import tunnel_to

FALLBACK_MS = 15_000


def test_a_remote_player_and_the_room_play_together_through_a_tunnel(tmp_path, staged, visit):
    with own_server(tmp_path, staged) as server, tunnel_to(server, tmp_path) as public:
        gm = live(visit(server.links("GM")[0], LAPTOP))
        near = live(visit(server.links("Player")[0]))
        far = visit(server.links("Player")[1].replace(server.url, public), ignore_https_errors=True)
        expect(far.locator("body")).to_have_attribute(
            "data-connection", "live", timeout=FALLBACK_MS
        )

        roll(far, "Can you hear me?")
        roll(near, "Is the purser lying?", "GM only")
        roll(near, "Does the door hold?", "Everyone")
        expect(entries(far, "Does the door hold?")).to_have_count(1)
        expect(entries(gm, "Can you hear me?")).to_have_count(1)
        (secret,) = set(entry_numbers(near)[:3]) - set(entry_numbers(far))
        assert entry_numbers(far)[:2] == [secret + 1, secret - 1]
        assert "purser lying" not in far.content()
        assert {cookie["secure"] for cookie in far.context.cookies()} == {True}
        assert {cookie["secure"] for cookie in near.context.cookies()} == {False}

        with far.expect_request("**/stream/**") as first:
            far.reload()
        assert "mode=poll" in first.value.url
        live(far)

        invite = expand(button(gm, "Invite"))
        path = field(invite, "Invitation link").input_value().removeprefix(server.url)
        assert path.startswith("/join/")
        expect(invite.get_by_label("Remote, from anywhere")).to_have_value(public + path)
        invite.get_by_text("Somebody is remote").click()
        expect(invite.get_by_text(f"tailscale funnel {server.port}")).to_be_visible()


def test_a_page_goes_back_to_streaming_after_a_slow_start(demo, visit):
    page = visit("about:blank")
    page.clock.install()
    page.route("**/stream/**", lambda route: None, times=1)
    with page.expect_request("**/stream/*mode=poll*", timeout=FALLBACK_MS):
        page.goto(demo.links("Player")[0])
    live(page).clock.fast_forward("01:00")
    page.wait_for_function("() => !Object.values(sessionStorage).includes('true')")
    polls = []
    page.on("request", lambda request: "mode=poll" in request.url and polls.append(request))
    roll(live(page), "Is it streaming again?")
    assert polls == []


def test_hidden_tabs_keep_up_and_leave_the_connections_free(demo, visit):
    first = live(visit(demo.links("Player")[0]))
    tabs = [first]
    for _ in range(7):
        set_hidden(tabs[-1], True)
        tabs.append(first.context.new_page())
        tabs[-1].goto(first.url)
        live(tabs[-1])
    roll(tabs[-1], "Is anybody looking?")
    for tab in tabs:
        expect(entries(tab, "Is anybody looking?")).to_have_count(1, timeout=FALLBACK_MS)
