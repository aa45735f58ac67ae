"""What differs on an iPhone and in Firefox for Android, as far as Chromium can imitate them."""

from playwright.sync_api import expect

from tests.support.browser.screens import button, field, live, open_notes, roll_button, show_tab

LANDSCAPE = {"viewport": {"width": 844, "height": 390}}
NOTCH_PX = 47
FIREFOX = "Mozilla/5.0 (Android 14; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"


def test_in_landscape_the_page_and_the_drawer_keep_clear_of_a_notch(shared, visit):
    page = live(visit(shared.links("Player")[0], LANDSCAPE))
    insets = {"insets": {"left": NOTCH_PX, "right": NOTCH_PX}}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", insets)
    boxes = [each.bounding_box() for each in (roll_button(page), page.locator("#edit"))]
    open_notes(page, "Party notes")
    boxes.append(button(page.get_by_role("dialog"), "Close").bounding_box())
    for box in boxes:
        assert NOTCH_PX <= box["x"] <= 844 - NOTCH_PX - box["width"]


def test_offline_with_the_drawer_open_neither_pause_nor_close_is_covered(shared, visit):
    page = live(visit(shared.links("Player")[0]))
    open_notes(page, "Party notes")
    page.context.set_offline(True)
    expect(page.get_by_text("Not connected")).to_be_visible()
    button(page, "Pause").click()
    toast = page.locator("#toasts p")
    expect(toast).to_contain_text("Can't reach the server")
    close = button(page.get_by_role("dialog"), "Close").bounding_box()
    assert toast.bounding_box()["y"] >= close["y"] + close["height"]


def test_a_home_screen_app_gets_its_seat_from_a_pasted_link(shared, visit):
    page = visit(shared.url)
    box = field(page, "Personal link or invitation")
    expect(box).to_be_hidden()
    page.add_init_script("navigator.standalone = true")
    page.reload()
    box.fill("my table")
    button(page, "Open").click()
    expect(page.get_by_role("alert")).to_contain_text("not a personal link")
    box.fill(shared.links("Player")[0].replace(shared.url, "https://table.test"))
    button(page, "Open").click()
    expect(roll_button(live(page))).to_be_visible()


def test_firefox_is_offered_no_buzz(shared, visit):
    page = show_tab(live(visit(shared.links("Player")[0], user_agent=FIREFOX)), "More")
    expect(page.get_by_role("link", name="Sign out")).to_be_visible()
    expect(page.locator("#buzz")).to_be_hidden()
