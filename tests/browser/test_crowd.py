"""The dashboard with six players."""

from playwright.sync_api import expect

from tests.support.browser.screens import LAPTOP, button, card, entries, live, waiting
from tests.support.servers.wire import client

# What every game asks of a new character.
CONCEPT = {
    "lucky6-trait0": "night porter",
    **{f"horror-{each}": n for n, each in enumerate(("class", "brains", "brawn", "reflex"), 1)},
    **{f"horror-{each}": "moths" for each in ("occupation", "hobby", "weakness", "terror")},
    "fortune-origin": "neutral",
}


def submit(http, url, typed):
    """Send a page's form without a browser, which is far quicker."""
    page = http.get(url)
    token = {"csrfmiddlewaretoken": http.cookies["toughluck_csrf"]}
    return http.post(page.url, data=typed | token).raise_for_status().url


def assert_all_in_sight(gm):
    cards = gm.locator("#party > section")
    expect(cards).to_have_count(6)
    for part in (*cards.all(), waiting(gm), gm.locator("#scene"), entries(gm).first):
        expect(part).to_be_in_viewport(ratio=1)
    assert gm.evaluate("document.documentElement.scrollHeight") <= 900


def test_six_players_fit_a_laptop_in_each_game_and_in_all_four(demo, visit):
    gm = visit(demo.url, LAPTOP)
    for link in demo.links("GM"):
        gm.goto(link)
        invitation = gm.locator("#link").input_value()
        for number in (4, 5, 6):
            with client() as http:
                lobby = submit(http, invitation, {"name": f"Player {number}"})
                submit(http, lobby, CONCEPT | {"name": f"Passenger {number}"})
        assert_all_in_sight(live(gm))
        if button(gm, "Start combat").count():
            button(gm, "Start combat").click()
            expect(gm.get_by_role("region", name="Combat")).to_be_in_viewport(ratio=1)
            assert_all_in_sight(gm)

    gm.get_by_role("link", name="Settings").click()
    for title in ("Lucky 6", "A Lite Game of Horror", "Winds of Fortune"):
        gm.get_by_role("checkbox", name=title).check()
    gm.get_by_label("A one-shot").check()
    button(gm, "Save settings").click()
    unfinished = live(gm).get_by_role("link", name="Finish it for them")
    with client() as http:
        http.get(link)
        for url in unfinished.evaluate_all("all => all.map(each => each.href)"):
            submit(http, url, CONCEPT)
    expect(unfinished).to_have_count(0)
    assert_all_in_sight(gm)

    folded = card(gm, "Passenger 4")
    for name in ("Harm", "Medium", "+ Luck", "+ Karma", "Lose 1 of Wounds"):
        button(folded, name).click()
    for gist in ("1 luck medium", "W 2", "1 K"):
        expect(folded.locator(".gists")).to_contain_text(gist)
    for name in ("Harm", "Light", "Regain 1 of Wounds"):
        button(folded, name).click()
    expect(folded.locator(".gists")).to_contain_text("W 3")
    expect(folded.locator(".gists .bad")).to_have_text("medium")  # only the worst
    button(folded, "All of the card").click()
    expect(button(folded, "Award")).to_be_visible()
