"""An evening of Karma, with clocks, as a GM and the players see it."""

from playwright.sync_api import expect

from tests.support.browser.audit import Audit, open_drawers
from tests.support.browser.screens import (
    LAPTOP,
    TOUCH_PHONE,
    arrive,
    button,
    card,
    count_loads,
    details,
    editing,
    end,
    entries,
    field,
    live,
    outcome,
    roll,
    roll_button,
    waiting,
)


def holds(page, words):
    expect(page.get_by_role("button", name=words, exact=True)).to_be_visible()


def offer(page, words):
    return page.locator("#latest").get_by_role("button", name=words)


def test_an_evening_of_awards_a_pool_proposals_clocks_and_trades(demo, visit):
    gm = live(visit(demo.links("GM")[3], LAPTOP))
    cosima, nell = (live(visit(demo.links("Player")[index])) for index in (9, 11))
    loads = count_loads(gm, cosima, nell)

    button(waiting(gm), "2").click()
    button(nell, "Take it for 2 Story Luck").click()
    holds(nell, "4 Story Luck")
    button(gm, "Award").click()
    field(gm, "Amount").fill("10")
    button(gm, "Instant Karma").click()
    holds(cosima, "12 Karma")

    for name in ("gentlewoman thief d8", "Add a bonus d6", "Add a bonus d6", "Discord Die"):
        button(cosima, name).click()
    button(cosima, "Luck d6s, 1 Karma each: more").click()
    expect(roll_button(cosima)).to_have_text("Roll 4d6 d8")
    demo.will_roll(5, 1, 1, 1, 2, 5)
    roll(cosima, "Do I reach the mail van?")
    expect(outcome(cosima)).to_have_text("Failure")
    expect(roll_button(cosima)).to_have_text("Roll d6")
    offer(cosima, "Protect a 5").click()
    expect(outcome(cosima)).to_have_text("Costly success")
    offer(cosima, "Make it clean 3 Karma").click()
    expect(outcome(cosima)).to_have_text("Success")
    holds(cosima, "7 Karma")

    button(gm, "Add a clock").click()
    field(gm, "New clock").fill("Secret saboteur")
    gm.get_by_label("Hidden").check()
    button(gm, "Add clock").click()
    expect(gm.get_by_role("group", name="Secret saboteur")).to_contain_text("0 of 6 · hidden")
    expect(cosima.locator("#movable .listed")).to_have_count(1)
    button(cosima, "Move The guard's suspicion back").click()
    expect(gm.get_by_role("group", name="The guard's suspicion")).to_contain_text("1 of 6")
    assert "saboteur" not in cosima.content()

    button(cosima, "Propose").click()
    field(cosima, "Your proposal").fill("a loose skylight")
    button(cosima, "Ask the price").click()
    cosima.get_by_role("radio").last.focus()  # which is not typing
    field(gm, "Another price").fill("1")
    button(waiting(gm), "Set").click()
    expect(button(cosima, "Take it for 1 Karma")).to_be_in_viewport()
    button(cosima, "Take it for 1 Karma").click()
    expect(nell.locator("#board")).to_contain_text("a loose skylight")

    button(gm, "Ask everybody").click()
    button(gm, "Call a Damage Phase").click()
    expect(nell.get_by_text("The GM asks for a Damage Phase roll")).to_be_visible()
    for page in (cosima, nell):
        expect(button(page, "Luck d6s, 1 Karma each: more")).to_be_in_viewport(ratio=1)
    button(cosima, "3 Story Luck").click()
    end(gm, "scene")
    expect(nell.locator("#board")).not_to_contain_text("a loose skylight")
    holds(cosima, "0 Karma")
    history = cosima.get_by_role("list", name="History of Story Luck").get_by_role("listitem")
    expect(history).to_contain_text(["Traded from 5 Karma", "Moving", "The Luck Die"])

    demo.will_roll(2, 2, 2)
    end(gm, "adventure")
    button(cosima, "Or this much Downtime: more").click()
    cosima.get_by_role("button", name="Split it so").press("Enter")
    for words in ("2 Story Luck", "1 Downtime", "1.3 Char. Points"):
        holds(cosima, words)
    expect(entries(gm, "for 1 Downtime and 0.3 Character Points")).to_have_count(1)
    demo.will_roll(3)
    button(cosima, "Buy d6 Karma 1 Story Luck").click()
    holds(cosima, "3 Karma")
    assert loads == []


def tap_die(page, name, die):
    page.get_by_role("radiogroup", name=name).get_by_role("radio", name=die).check()


def test_k9_a_character_is_made_by_tapping_and_advanced_later(demo, visit):
    audit = Audit()
    gm = live(visit(demo.links("GM")[3], LAPTOP))
    button(gm, "Invite").click()
    wren = arrive(visit, gm, "Noor", "Wren")
    balance = wren.locator("#karma-balance")
    tap_die(wren, "Combat", "d12")
    wren.get_by_role("textbox", name="Trademark 1").fill("whip")
    tap_die(wren, "Die of trademark 1", "d6")
    expect(balance).to_contain_text("1 Character Point too many")
    tap_die(wren, "Combat", "d10")
    tap_die(wren, "Brains", "no die")
    expect(balance).to_contain_text("3 Character Points left · 2 skills")
    wren.get_by_label("Hooks, one on each line").fill("afraid of nothing")
    wren.reload()
    expect(balance).to_contain_text("3 Character Points left · 2 skills")
    audit(wren)
    button(wren, "Create character").click()
    holds(live(wren), "3 Char. Points")

    button(waiting(gm), "Allow").click()
    holds(wren, "4 Char. Points")
    button(wren, "Advance").click()
    for words, logged in [
        ("whip: Up to d8 2 CP", "spends 2 Character Points on whip, from d6 to d8"),
        ("Heroics: Up to d6 1 CP", "spends 1 Character Point on Heroics, from d4 to d6"),
    ]:
        button(wren, words).click()
        expect(entries(gm, logged)).to_have_count(1)
    field(wren, "New trademark").fill("old hat")
    button(wren, "New trademark: d4 1 CP").click()
    expect(entries(gm, "spends 1 Character Point on a trademark: old hat d4")).to_have_count(1)
    expect(button(wren, "Heroics: Up to d8 2 CP")).to_be_disabled()

    button(wren, "Add a skill (2 left)").click()
    field(wren, "New skill").fill("riding")
    button(wren, "Add skill").click()
    expect(button(wren, "riding")).to_be_visible()
    button(details(gm, "Wren"), "Add a condition").click()
    field(card(gm, "Wren"), "New condition").fill("winded")
    button(card(gm, "Wren"), "Add condition").click()
    expect(button(wren, "End winded")).to_be_visible()
    expect(card(gm, "Wren").get_by_role("list", name="Hooks")).to_have_text("afraid of nothing")
    audit(open_drawers(wren))
    editing(gm, "Wren")
    audit(gm, wide=True)
    assert audit.faults == []


def test_the_factors_and_price_beside_a_button_are_those_that_the_log_records(demo, visit):
    gm = live(visit(demo.links("GM")[3], LAPTOP))
    cosima = live(visit(demo.links("Player")[9]))
    shown = cosima.locator("#next-karma li")

    # The second trope and the second trademark replace the first.
    for name in ("Brains d4", "Skulduggery d8", "gentlewoman thief d8", "silk ladder d4", "safes"):
        button(cosima, name).click()
    button(cosima, "Add a bonus d6").click()
    button(cosima, "Luck d6s, 1 Karma each: more").click()
    factors = ["Skulduggery d8", "silk ladder d4", "skill: safes", "bonus d6"]
    factors.append("1 Luck Die for 1 Karma")
    expect(shown).to_have_text(["target 5", "1 needed", *factors])
    demo.will_roll(6, 1, 1, 1, 1)
    roll(cosima, "Does the safe open?")
    logged = entries(gm, "Does the safe open?")
    expect(logged).to_contain_text("at 5+, 1 needed")
    expect(logged).to_contain_text(", ".join(factors))
    holds(cosima, "1 Karma")
    expect(shown).to_have_text(["target 5", "1 needed"])

    button(details(gm, "Cosima Bell"), "+ Karma").click()
    offer(cosima, "Make it clean 2 Karma").click()
    expect(entries(gm, "spends 2 Karma on a clean success")).to_have_count(1)

    button(cosima, "Propose").click()
    cosima.get_by_label("What you propose").select_option("shortcut")
    field(cosima, "Your proposal").fill("over the coal")
    button(cosima, "Ask the price").click()
    button(waiting(gm).locator(".waiting", has_text="over the coal"), "1").click()
    button(cosima, "Pay more, to cut its time or cost: more").click()
    button(details(gm, "Cosima Bell"), "+ Karma").click()  # which draws the sheet again
    holds(cosima, "1 Karma")
    button(cosima, "Take it for 2 Story Luck").click()
    expect(entries(gm, "spends 2 Story Luck on a shortcut")).to_have_count(1)
    holds(cosima, "2 Story Luck")


def test_two_rows_of_offers_fit_on_a_phone(demo, visit):
    cosima = live(visit(demo.links("Player")[9]))
    for name in ("gentlewoman thief d8", "Add a bonus d6", "Add a bonus d6", "Discord Die"):
        button(cosima, name).click()
    demo.will_roll(5, 6, 1, 1, 5)
    roll(cosima, "Do I reach the mail van?")
    expect(outcome(cosima)).to_have_text("Costly success")
    for width, height in ((390, 844), (375, 667)):
        cosima.set_viewport_size({"width": width, "height": height})
        expect(outcome(cosima)).to_be_in_viewport(ratio=1)
        expect(offer(cosima, "Make it clean").last).to_be_in_viewport(ratio=0.9)


def test_a_tap_is_not_taken_for_a_proposal_that_has_just_jumped_into_view(demo, visit):
    gm = live(visit(demo.links("GM")[3], LAPTOP))
    nell = live(visit(demo.links("Player")[11], TOUCH_PHONE))
    now = nell.evaluate("Date.now()") / 1000
    nell.clock.set_fixed_time(now)
    button(waiting(gm), "2").click()
    take = button(nell, "Take it for 2 Story Luck")
    expect(take).to_be_in_viewport()
    take.tap()
    expect(nell.get_by_text("That moved just as you clicked")).to_be_visible()
    holds(nell, "6 Story Luck")

    nell.clock.set_fixed_time(now + 1)
    button(nell, "Dismiss").tap()
    take.tap()
    holds(nell, "4 Story Luck")
