"""The top bar: the box that finds anything, and the choice of theme."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.screens import (
    LAPTOP,
    TOUCH_PHONE,
    button,
    campaign_menu,
    count_loads,
    field,
    fight,
    find,
    live,
)

DARK_PAGE = "rgb(20, 17, 15)"


@pytest.fixture
def gm(shared, visit):
    return live(visit(shared.links("GM")[0], LAPTOP))


def ask_for(page, words):
    page.keyboard.press("/")
    page.keyboard.type(words)


def test_the_keyboard_finds_a_page_and_a_rule_without_leaving_the_table(gm):
    loads, drawer = count_loads(gm), gm.get_by_role("dialog", name="Notebook")
    ask_for(gm, "okon")
    gm.keyboard.press("Enter")
    expect(drawer).to_contain_text("She has worked this crossing")
    expect(drawer).to_be_focused()
    gm.keyboard.press("Escape")
    expect(drawer).to_be_hidden()
    gm.keyboard.press("Escape")

    ask_for(gm, "afflictions")
    gm.keyboard.press("Enter")
    expect(drawer.get_by_role("heading", name="Afflictions").first).to_be_in_viewport()
    assert loads == []


def test_the_keyboard_finds_a_table_and_rolls_on_it(shared, gm):
    ask_for(gm, "sounds")
    table = button(gm, "Roll on Sounds aboard")
    expect(table).to_be_visible()
    for _ in range(gm.locator("#found [data-result]").count()):
        gm.keyboard.press("ArrowDown")
        if table.evaluate("each => each === document.activeElement"):
            break
    shared.will_roll(5)
    gm.keyboard.press("Enter")
    expect(gm.locator("#found .rolled")).to_contain_text("Somebody counting")
    gm.keyboard.press("Escape")
    expect(table).to_be_hidden()


def test_the_keyboard_runs_a_command_even_one_in_a_shut_drawer(gm):
    ask_for(gm, "add clock")
    gm.keyboard.press("Enter")
    expect(field(gm, "New clock")).to_be_focused()
    gm.keyboard.press("Escape")
    for command, fights in (("start combat", 1), ("end combat", 0)):
        ask_for(gm, command)
        gm.keyboard.press("Enter")
        expect(fight(gm)).to_have_count(fights)
    ask_for(gm, "end adv")
    gm.keyboard.press("Enter")
    expect(button(gm, "Yes, end the adventure")).to_be_visible()
    ask_for(gm, "safety")
    gm.keyboard.press("Enter")
    expect(gm).to_have_url(re.compile("/safety/"))


def test_a_player_finds_only_what_they_may_read(shared, visit):
    ines = live(visit(shared.links("Player")[0]))
    with ines.expect_response("**/find/?q=passenger"):
        found = find(ines, "passenger")
    expect(found.get_by_role("link", name="Search everything")).to_be_visible()
    expect(found.locator(".result")).to_contain_text(["A notice by the stairs"])
    assert "Passenger 42" not in ines.content()
    found.get_by_role("link", name="A notice by the stairs").click()
    expect(ines.get_by_role("dialog")).to_contain_text("Passengers are reminded")


def test_a_chosen_theme_outlasts_a_reload_and_can_be_left_to_the_device_again(shared, visit):
    page = live(visit(shared.links("Player")[0], color_scheme="light"))
    body = page.locator("body")
    expect(body).not_to_have_css("background-color", DARK_PAGE)
    campaign_menu(page).get_by_label("Theme").select_option(label="Dark")
    expect(body).to_have_css("background-color", DARK_PAGE)
    assert 'data-theme="dark"' in page.reload().text()
    expect(body).to_have_css("background-color", DARK_PAGE)

    page.emulate_media(color_scheme="dark")
    campaign_menu(page).get_by_label("Theme").select_option(label="Light")
    page.goto(shared.url)
    expect(body).not_to_have_css("background-color", DARK_PAGE)
    page.get_by_label("Theme").select_option(label="The device's")
    page.reload()
    expect(body).to_have_css("background-color", DARK_PAGE)


@pytest.mark.parametrize("size", [LAPTOP, TOUCH_PHONE])
def test_a_toast_covers_neither_pause_nor_a_banner(shared, visit, size):
    player = live(visit(shared.links("Player")[0], size))
    player.context.set_offline(True)
    banner = player.locator("#connection")
    expect(banner).not_to_be_empty()
    player.evaluate("toasts.innerHTML = '<p><span>A notice</span></p>'")
    for uncovered in (banner, player.get_by_role("button", name=re.compile("^Pause"))):
        uncovered.click(trial=True, timeout=2000)
