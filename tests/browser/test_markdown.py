"""Pasting tables, rolling on them, and following a link to a heading."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.screens import LAPTOP, button, entries, field, live

PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  field.focus();
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
PASTED = {
    'd4\tSky\r\n1-3\t"Fog\nand | rain"\r\n4\tSun\r\n': (
        "| d4 | Sky |\n| --- | --- |\n| 1-3 | Fog<br>and \\| rain |\n| 4 | Sun |\n\n"
    ),
    "01-40 Weed\nand cork\n41-99 A boot\n00 A note": (
        "| d100 | Result |\n| --- | --- |\n| 01-40 | Weed and cork |\n| 41-99 | A boot |\n"
        "| 00 | A note |\n\n"
    ),
    "2d6 Mood\n2 Doors slam\n3+ Tea": (
        "| 2d6 | Mood |\n| --- | --- |\n| 2 | Doors slam |\n| 3+ | Tea |\n\n"
    ),
    # These are left to the browser, which does nothing with a scripted paste.
    "\tIt was dark.\n\tThen light.": "",
    "1. Fog\n2. Rain\n3. Hail\n4. Sun": "",
    "3 men came.\nThey left.": "",
}


@pytest.fixture
def gm(demo, visit):
    return live(visit(demo.links("GM")[0], LAPTOP))


def new_table(gm, title):
    """Create a table page, and return the field for its readers' text."""
    root = gm.locator("#notebook-drawer").get_attribute("data-root")
    gm.goto(gm.evaluate("url => new URL(url, location).href", f"{root}new/?kind=table"))
    field(live(gm), "Title").fill(title)
    button(gm, "Create").click()
    gm.wait_for_url("**/edit/")
    return live(gm).locator("textarea[data-markdown]").first


def test_rows_that_are_pasted_become_a_table(gm):
    text = new_table(gm, "Weather")
    for pasted, expected in PASTED.items():
        text.fill("")
        text.evaluate(PASTE, pasted)
        expect(text).to_have_value(expected)
    text.evaluate(PASTE, "a\tb\nc\td")
    button(gm, "Paste as text").click()
    expect(text).to_have_value("a\tb\nc\td")


def test_a_gm_rolls_in_the_drawer_and_tells_the_table(gm, demo, visit):
    player, dashboard = live(visit(demo.links("Player")[0], LAPTOP)), gm.url
    filler = "More.\n\n" * 60
    with gm.expect_response("**/words/"):
        new_table(gm, "Names").fill(
            f"[[#Sailors]]\n\n{filler}## Sailors\n|d6|Name|\n|-|-|\n|1-6|Bram Oake|\n\n`2d6*0`"
        )
    gm.get_by_role("link", name="Done").click()
    gm.get_by_role("link", name="Sailors").click()
    expect(gm.get_by_role("heading", name="Sailors")).to_be_in_viewport()

    gm.goto(dashboard)
    field(live(gm), "Say or roll").fill("[[Names#sailors]]")
    gm.keyboard.press("Enter")
    entries(gm).get_by_role("link", name="Names").click()
    drawer = gm.get_by_role("dialog", name="Notebook")
    expect(drawer.get_by_role("heading", name="Sailors")).to_be_in_viewport()

    # Markdown in a region is wrapped like this, and its buttons must work there too.
    drawer.locator(".markdown").first.evaluate("text => text.setAttribute('hx-ignore', '')")
    button(drawer, "Roll 2d6*0").click()
    expect(gm.locator("#toasts")).to_contain_text(": 0")
    button(drawer, "Roll d6").click()
    expect(drawer.locator(".lit")).to_contain_text("Bram Oake")
    button(drawer, "Tell the table").click()
    expect(entries(player, "Bram Oake")).to_have_count(1)
    expect(entries(player, "Sailors")).to_have_count(0)
    drawer.get_by_role("link", name="Make a person").click()
    expect(field(drawer, "Title")).to_have_value("Bram Oake")

    button(drawer, "Close").click()
    field(gm, "Say or roll").fill("/table names")
    gm.keyboard.press("Enter")
    expect(entries(gm, "rolls d6 on Names")).to_have_count(2)
    button(entries(gm).first, "Tell the table").click()
    expect(entries(player, "Bram Oake")).to_have_count(2)
