"""The screens when they are fullest: six players, eight NPCs, a fight, a request and a result."""

import pytest
from playwright.sync_api import expect

from rules.registry import GAMES
from tests.support.browser.screens import (
    LAPTOP,
    TOUCH_PHONE,
    button,
    card,
    entries,
    field,
    fight,
    figure,
    live,
    more,
    outcome,
    roll_button,
    show_tab,
)
from tests.support.browser.tables import Stagehand, gm_link, player_link

ABOUT_FIFTY = 55
CONTROLS = """() => [...document.querySelectorAll("a, button, input, select, textarea, summary")]
  .filter((each) => each.checkVisibility() && !each.closest("#log-column")).length"""
PHONES = [(390, 844), (360, 640), (844, 390), (640, 360)]
STRANGERS = ("Abel", "Bosun Krell", "Cook", "Deckhand", "Eel", "Ferryman", "Gull", "Hale")


def assert_all_in_sight(gm, npc_rows):
    rows = gm.locator(".cast-row")
    expect(rows).to_have_count(6 + npc_rows)
    for part in (*rows.all(), gm.locator("#scene-title"), entries(gm).first, *fight(gm).all()):
        expect(part).to_be_in_viewport(ratio=1)
    assert gm.evaluate("document.documentElement.scrollHeight") <= 900


def crowded(server, visit, game, npcs):
    """Return the dashboard of a demo with six players, in a fight with just these NPCs."""
    link = gm_link(server, "lucky6" if game == "mixed" else game)
    with Stagehand(link) as stagehand:
        stagehand.seat_players(4, 5, 6)
        if game == "mixed":
            stagehand.switch_on_every_game()
        stagehand.clear_the_stage()
        stagehand.add_npcs(*npcs)
        stagehand.move("reveal-all-npcs")
    gm = live(visit(link, LAPTOP))
    if game not in ("fortune", "karma"):
        button(gm, "Start combat").click()
        expect(fight(gm)).to_be_visible()
    return gm


@pytest.mark.parametrize("game", [*GAMES, "mixed"])
def test_six_players_and_eight_npcs_fit_a_laptop_with_about_fifty_controls(demo, visit, game):
    gm = crowded(demo, visit, game, ["cultist x4", "hound x3", "Brother Tallow"])
    assert_all_in_sight(gm, npc_rows=3)
    assert gm.evaluate(CONTROLS) <= ABOUT_FIFTY


@pytest.mark.parametrize("game", ["lucky6", "horror", "mixed"])
def test_eight_different_npcs_are_in_view_too(demo, visit, game):
    gm = crowded(demo, visit, game, STRANGERS)
    assert_all_in_sight(gm, npc_rows=8)


def test_a_row_of_all_four_games_shows_what_its_drawer_changes(demo, visit):
    gm = crowded(demo, visit, "mixed", ["cultist x2"])
    row = card(gm, "Passenger 4")
    for name in ("+ Luck", "+ Karma", "Lose 1 of Wounds"):
        button(more(row), name).click()
    for words in ("2 luck", "2 of 3 Wounds", "1 Karma"):
        expect(figure(row, words)).to_be_in_viewport()


@pytest.mark.parametrize("game", [*GAMES, "mixed"])
def test_the_dock_takes_at_most_two_fifths_of_a_phone(demo, visit, game):
    gm = crowded(demo, visit, game, ["cultist x2"])
    player = live(visit(player_link(demo, "lucky6" if game == "mixed" else game), TOUCH_PHONE))
    demo.will_roll(4, 4, 4, 4)
    roll_button(player).tap()
    expect(outcome(player).last).to_be_visible()
    button(gm, "Ask everybody").click()
    field(gm, "What it is for").fill("Do you get clear before the whole deck tilts into the sea?")
    gm.locator("#ask .primary:visible").click()
    expect(player.locator("#prompt")).to_contain_text("The GM asks")
    expect(gm.locator("#ask")).to_be_hidden()

    for width, height in PHONES:
        player.set_viewport_size({"width": width, "height": height})
        assert player.locator(".dock").bounding_box()["height"] <= 0.4 * height + 0.01
        for needed in (roll_button(player), player.get_by_text("The GM asks for")):
            expect(needed).to_be_in_viewport(ratio=1)
        expect(player.locator("#heading .figures")).to_be_in_viewport(ratio=1)


def test_a_whole_partys_requests_are_cancelled_with_one_tap(demo, visit):
    gm = crowded(demo, visit, "lucky6", STRANGERS)
    button(gm, "Ask everybody").click()
    gm.locator("#ask .primary:visible").click()
    expect(gm.locator("#requests")).to_contain_text("asked for 6 rolls")
    button(gm, "Cancel all").click()
    expect(gm.locator("#still-out")).to_be_hidden()


@pytest.mark.parametrize(("width", "height"), [(1280, 480), (390, 844)])
def test_the_round_stays_in_view_while_the_gm_scrolls_through_the_crowd(demo, visit, width, height):
    gm = crowded(demo, visit, "lucky6", STRANGERS)
    gm.set_viewport_size({"width": width, "height": height})
    if width < height:
        show_tab(gm, "Party")
    gm.locator("#npc-name").focus()
    expect(gm.locator("#party > *").first).not_to_be_in_viewport()
    expect(fight(gm)).to_be_in_viewport(ratio=0.99)
    expect(more(fight(gm))).to_be_in_viewport()
    expect(gm.locator("#party > *").first).not_to_be_in_viewport()


def test_a_keyboard_skips_from_the_choices_to_the_dock(demo, visit):
    player = live(visit(player_link(demo, "lucky6"), LAPTOP))
    player.get_by_role("link", name="Skip to the dice").press("Enter")
    player.keyboard.press("Tab")
    expect(player.locator(".dock :focus")).to_have_count(1)
    assert "#" not in player.url
