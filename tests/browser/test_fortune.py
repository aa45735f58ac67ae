"""An evening of Fortune, as a GM and the players see it."""

from playwright.sync_api import expect

from tests.browser.screens import (
    LAPTOP,
    button,
    card,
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


def level(page):
    return page.get_by_role("list", name="Luck").locator("[aria-current]")


def assign(gm, name, nature):
    button(card(gm, name), "New luck").click()
    card(gm, name).get_by_label("Nature").select_option(label=nature)
    button(card(gm, name), "Assign this luck").click()
    expect(card(gm, name).locator(".nature")).to_contain_text(nature)


def test_an_evening_of_triples_a_new_d100_links_auras_and_destiny(demo, visit):
    gm = live(visit(demo.links("GM")[2], LAPTOP))
    odile, wren = (live(visit(demo.links("Player")[index])) for index in (6, 8))
    loads = count_loads(gm, odile, wren)
    expect(waiting(gm)).to_contain_text("Barnaby Finch brings about a disaster")
    button(waiting(gm), "Narrated").click()

    expect(level(odile)).to_have_text("+1")
    button(odile, "Modifier: more").click()
    expect(roll_button(odile)).to_have_text("Roll d4 d8 d12 +1")
    demo.will_roll(1, 4, 12)
    roll(odile, "Do I get the rail?")
    thrown = entries(gm, "Do I get the rail?")
    expect(thrown).to_contain_text("6 against 6")
    expect(thrown.get_by_role("img", name="4 on a d8, read")).to_be_visible()
    expect(roll_button(odile)).to_have_text("Roll d4 d8 d12")

    button(card(gm, "Odile Marsh"), "−2 Specially bad").click()
    expect(level(odile)).to_have_text("−2")
    demo.will_roll(4, 4, 4)
    roll(odile, "Does the girth hold?")
    expect(level(odile)).to_have_text("−4")
    expect(odile.get_by_text("Can't succeed")).to_be_visible()
    button(waiting(gm), "Grant a new d100").click()
    demo.will_roll(24)
    button(odile, "Throw the d100").click()
    expect(entries(wren, "throws 24 on the d100: Connected luck")).to_have_count(1)

    button(odile, "Choose the link").click()
    odile.get_by_label("Whose luck it is tied to").select_option(label="Wren Achterberg")
    button(odile, "Link").click()
    expect(odile.get_by_text("65% succeed")).to_be_visible()
    end(gm, "scene")
    expect(level(wren)).to_have_text("+2")
    expect(odile.get_by_text("88% succeed")).to_be_visible()

    assign(gm, "Barnaby Finch", "Calamitous")
    expect(wren.get_by_text("The aura of Barnaby Finch: −2")).to_be_visible()
    expect(card(gm, "Odile Marsh")).to_contain_text("the aura of Barnaby Finch")
    expect(wren.get_by_text("12% succeed")).to_be_visible()

    assign(gm, "Wren Achterberg", "Fated")
    button(card(gm, "Wren Achterberg"), "Ask").click()
    field(gm, "Difficulty").fill("9")
    button(gm, "Ask them to roll").click()
    expect(wren.get_by_text("difficulty 9")).to_be_visible()
    demo.will_roll(2, 3, 8)
    roll_button(wren).click()
    expect(outcome(wren)).to_have_text("Failure")
    button(gm, "Declare a success").click()
    expect(outcome(wren)).to_have_text("Success")
    assert loads == []
