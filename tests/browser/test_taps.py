"""Taps count once, and a page that was away catches up."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.screens import (
    LAPTOP,
    PHONE,
    TOUCH_PHONE,
    button,
    count_loads,
    details,
    editing,
    entries,
    entry_numbers,
    expand,
    hold_posts,
    live,
    luck,
    more,
    roll,
    roll_button,
    set_hidden,
    show_tab,
    spend_button,
)


def set_asleep(page, asleep):
    """Hide a page and cut it off from updates, as a locked phone is, or bring it back."""
    if asleep:
        page.route("**/stream/**", lambda route: route.abort())
    else:
        page.unroute("**/stream/**")
    set_hidden(page, asleep)


def settle(gm, page):
    """Wait until a page has had everything that was sent before this call."""
    button(gm, "End session").click()
    expect(entries(page).first).to_contain_text("Session 1 ends")


def rolls_by(page, name):
    return page.locator("#log .roll header", has_text=name)


def test_taps_repeated_on_a_slow_link_make_one_roll_and_one_spend(demo, ferry):
    gm, _, teodor = ferry
    demo.will_roll(2, 2)
    for control, outcome in ((roll_button(teodor), "No"), (spend_button(teodor), "No, but")):
        held = hold_posts(teodor, "**/moves/**")
        control.click()
        control.click()
        teodor.unroute("**/moves/**")
        expect(teodor.locator("#latest .question")).to_have_count(0)
        expect(teodor.locator("#latest .outcome")).to_have_text(outcome)
        assert len(held) == 1
    settle(gm, teodor)
    expect(rolls_by(teodor, "Teodor Brandt")).to_have_count(2)
    expect(luck(teodor, 1)).to_be_visible()


def test_a_double_tap_counts_once_even_when_the_first_is_already_answered(ferry):
    gm, _, teodor = ferry
    roll_button(teodor).click()
    expect(rolls_by(teodor, "Teodor Brandt")).to_have_count(2)
    teodor.mouse.down(click_count=2)
    teodor.mouse.up(click_count=2)
    settle(gm, teodor)
    expect(rolls_by(teodor, "Teodor Brandt")).to_have_count(2)


def test_a_roll_whose_answer_was_lost_is_not_made_again_by_a_retry(ferry):
    gm, _, teodor = ferry
    teodor.route("**/moves/**", lambda route: (route.fetch(), route.abort()), times=1)
    roll_button(teodor).click()
    expect(teodor.locator(".roller")).to_contain_text("Can't reach the server")
    roll_button(teodor).click()
    expect(teodor.get_by_text("That had already gone through")).to_be_visible()
    settle(gm, teodor)
    expect(rolls_by(teodor, "Teodor Brandt")).to_have_count(2)


@pytest.fixture
def slid(demo, ferry):
    """The ferry, just after one Complicate has taken another's place under the GM's mouse."""
    gm, ines, teodor = ferry
    button(teodor, "pipe wrench").click()
    demo.will_roll(1, 5)
    roll(teodor, "Does it turn?")
    expect(button(gm, "Complicate")).to_have_count(2)
    button(gm, "Complicate").first.hover()
    gm.clock.set_fixed_time(gm.evaluate("Date.now()") / 1000)  # so the click comes in no time
    spend_button(ines).click()
    expect(button(gm, "Complicate")).to_have_count(1)
    return ferry


def test_a_ruling_that_slides_under_the_mouse_is_not_taken_for_the_one_aimed_at(slid):
    gm, _, teodor = slid
    button(gm, "Complicate").click()
    expect(gm.get_by_text("That moved just as you clicked")).to_be_visible()
    settle(gm, teodor)
    expect(entries(teodor, "Does it turn?").first).not_to_contain_text("complication")


def test_a_ruling_that_slid_can_be_clicked_once_the_mouse_has_left_it_and_come_back(slid):
    gm, _, teodor = slid
    gm.mouse.move(0, 0)
    button(gm, "Complicate").click()
    expect(entries(teodor, "Does it turn?").first).to_contain_text("complication")


def test_practice_leaves_the_real_roll_open_to_a_spend_and_focus_stays_near(ferry):
    ines = ferry.ines
    roll(ines, "Just trying", "Practice")
    spend_button(ines).press("Enter")
    expect(entries(ferry.gm, "wet footprints").locator(".outcome")).to_have_text("Yes")
    expect(spend_button(ines)).to_have_count(0)
    expect(ines.locator("#dock-news:focus")).to_have_count(1)


def test_two_tabs_show_one_roll_and_spend_one_point(demo, ferry):
    teodor = ferry.teodor
    twin = teodor.context.new_page()
    twin.goto(teodor.url)
    set_asleep(live(twin), True)  # so that it still offers the spend afterwards
    spend_button(teodor).click()
    expect(luck(teodor, 1)).to_be_visible()
    spend_button(twin).click()
    expect(twin.locator("#toasts")).to_contain_text("one point a roll")
    set_asleep(twin, False)
    expect(luck(twin, 1)).to_be_visible()
    assert entry_numbers(twin) == entry_numbers(teodor)


def test_five_quick_taps_on_plus_luck_count_five(ferry):
    button(details(ferry.gm, "Ines Calloway"), "+ Luck").click(click_count=5)
    expect(luck(ferry.ines, 6)).to_be_visible()


@pytest.mark.parametrize("how", ["offline", "asleep"])
def test_a_phone_that_was_away_gets_each_entry_once_and_in_order(ferry, how):
    gm, ines, teodor = ferry

    def set_away(away):
        if how == "offline":
            ines.context.set_offline(away)
        else:
            set_asleep(ines, away)

    loads = count_loads(ines)
    set_away(True)
    for question in ("One?", "Two?", "Three?"):
        roll(teodor, question)
    button(more(entries(gm, "my own voice")), "Reveal").click()
    expect(entries(teodor, "my own voice")).to_have_count(2)
    expect(entries(ines, "One?")).to_have_count(0)

    set_away(False)
    expect(entries(ines, "my own voice")).to_have_count(2)
    numbers = entry_numbers(ines)
    assert numbers == entry_numbers(teodor) == sorted(set(numbers), reverse=True)
    assert loads == []


def test_the_log_keeps_to_its_length_and_earlier_entries_come_back_on_request(ferry):
    gm, ines, _ = ferry
    oldest = entry_numbers(gm)[-1]
    button(details(gm, "Ines Calloway"), "+ Luck").click(click_count=70)
    expect(luck(ines, 71)).to_be_visible(timeout=30_000)
    expect(entries(ines)).to_have_count(90)
    button(show_tab(ines, "Log"), "Show earlier entries").click()
    expect(entries(ines).last).to_have_id(f"entry-{oldest}")
    expect(button(ines, "Show earlier entries")).to_be_hidden()


def test_roll_stays_put_under_a_thumb_and_is_the_only_button_of_its_name(demo, visit):
    wren = live(visit(demo.links("Player")[2], TOUCH_PHONE))
    place = roll_button(wren).bounding_box()
    button(wren, "+ other").tap()
    wren.keyboard.type("Rolling deck")
    button(wren, "Hinders").tap()
    roll_button(wren).tap()
    expect(entries(wren, "Rolling deck")).to_have_count(1)
    for tab in ("Log", "Party", "Sheet"):
        button(wren, tab).tap()
        assert roll_button(wren).bounding_box() == place


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_no_page_scrolls_sideways(demo, visit, device):
    gm, ines = (live(visit(demo.links(role)[0], device)) for role in ("GM", "Player"))
    if device is PHONE:
        show_tab(gm, "Party")
    editing(gm, "Ines Calloway")
    expand(button(ines, "Edit"))
    for page in (gm, ines):
        overflowing = page.locator("html, main, .column, .dock").evaluate_all(
            "all => all.filter(x => x.scrollWidth > x.clientWidth).map(x => x.className)"
        )
        assert overflowing == []


def test_a_declined_question_reports_no_failure_and_can_be_asked_again(ferry):
    gm = ferry.gm
    gm.evaluate("() => { window.confirm = () => false; }")
    button(gm, "End session").click()
    expect(gm.locator("[data-busy]")).to_have_count(0)
    assert gm.locator("#toasts").inner_text() == ""
    gm.evaluate("() => { window.confirm = () => true; }")
    button(gm, "End session").click()
    expect(button(gm, "Start session")).to_be_visible()


def test_a_chip_stays_under_the_thumb_between_its_two_taps(ferry):
    ines = ferry.ines
    for chip in (ines.locator(f"[id^={kind}]").first for kind in ("pick-trait", "pick-scene")):
        chip.scroll_into_view_if_needed()
        width = chip.bounding_box()["width"]
        for _ in range(2):
            chip.click()
            expect(chip).to_have_attribute("aria-pressed", "true")
            assert chip.bounding_box()["width"] == pytest.approx(width, abs=0.1)
