"""A page whose server is too busy to take its action at once."""

from playwright.sync_api import expect

from tests.support.browser.screens import entries, field, live


def test_a_roll_that_is_turned_away_is_sent_again_with_its_key(shared, visit):
    page, keys = live(visit(shared.links("Player")[0])), []

    def busy_once(route):
        keys.append(route.request.post_data_json["key"])
        if len(keys) == 1:
            route.fulfill(status=503, headers={"Retry-After": "1"}, body="Busy")
        else:
            expect(page.locator(".roller .problem")).to_contain_text("Trying again")
            route.continue_()

    page.route("**/moves/*/", busy_once)
    field(page, "Question").fill("Is anybody there?")
    page.locator(".roller button.primary").click()
    expect(entries(page, "Is anybody there?")).to_have_count(1)
    expect(page.locator(".roller .problem")).to_be_empty()
    assert keys == [keys[0]] * 2
