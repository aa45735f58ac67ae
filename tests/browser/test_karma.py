"""An evening of Karma, with trackers, as a GM and the players see it."""

from playwright.sync_api import expect

from tests.browser.screens import (
    LAPTOP,
    button,
    count_loads,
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


def test_an_evening_of_awards_a_pool_proposals_trackers_and_trades(demo, visit):
    gm = live(visit(demo.links("GM")[3], LAPTOP))
    cosima, nell = (live(visit(demo.links("Player")[index])) for index in (9, 11))
    loads = count_loads(gm, cosima, nell)

    button(waiting(gm), "2").click()
    button(nell, "Take it for 2 Story Luck").click()
    holds(nell, "4 Story Luck")
    button(gm, "Award luck or Karma").click()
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

    button(gm, "Add a tracker").click()
    field(gm, "New tracker").fill("Secret saboteur")
    gm.get_by_label("Hidden").check()
    button(gm, "Add tracker").click()
    expect(gm.get_by_role("group", name="Secret saboteur")).to_contain_text("0 of 6 · hidden")
    expect(cosima.locator("#movable .listed")).to_have_count(1)
    button(cosima, "Move The guard's suspicion back").click()
    expect(gm.get_by_role("group", name="The guard's suspicion")).to_contain_text("1 of 6")
    assert "saboteur" not in cosima.content()

    button(cosima, "Propose").click()
    field(cosima, "Your proposal").fill("a loose skylight")
    button(cosima, "Ask the price").click()
    field(gm, "Another price").fill("1")
    button(waiting(gm), "Set").click()
    button(cosima, "Take it for 1 Karma").click()
    expect(nell.locator("#board")).to_contain_text("a loose skylight")

    button(gm, "Ask for a roll").click()
    button(gm, "Call a Damage Phase").click()
    expect(nell.get_by_text("The GM asks for a Damage Phase roll")).to_be_visible()
    button(cosima, "3 Story Luck").click()
    end(gm, "scene")
    expect(nell.locator("#board")).not_to_contain_text("a loose skylight")
    holds(cosima, "0 Karma")
    history = cosima.get_by_role("list", name="History of Story Luck").get_by_role("listitem")
    expect(history).to_contain_text(["Traded from 5 Karma", "Moving", "The Luck Die"])

    demo.will_roll(2, 2, 2)
    end(gm, "adventure")
    button(cosima, "Or this much Downtime: more").click()
    cosima.get_by_role("button", name="Split it so").click()
    for words in ("2 Story Luck", "1 Downtime", "1.3 Char. Points"):
        holds(cosima, words)
    expect(entries(gm, "for 1 Downtime and 0.3 Character Points")).to_have_count(1)
    demo.will_roll(3)
    button(cosima, "Buy d6 Karma 1 Story Luck").click()
    holds(cosima, "3 Karma")
    assert loads == []
