"""Running an evening from the notebook."""

import re

from playwright.sync_api import expect

from tests.support.browser.screens import LAPTOP, button, card, field, go, live, preview_ending
from tests.support.notes import vault_files, zipped

DOCTOR = "Dr. Ysolde Quennell"
SCENES = {
    "Scenes/The inn.md": "Low beams. The way on is [[The belfry]].",
    "Scenes/The belfry.md": "The rope is wet. Somebody left [[A prescription]].",
    "Clues/A prescription.md": f"It is signed by [[{DOCTOR}]].",
}


def vault():
    files = vault_files() | {f"vault/{name}": text for name, text in SCENES.items()}
    return {"name": "vault.zip", "mimeType": "application/zip", "buffer": zipped(files)}


def go_on(gm, title, *, offered):
    onward = gm.locator("#onward")
    (button(onward, title) if offered else onward.locator("#onward-to-other")).click()
    if not offered:
        onward.get_by_label("Scene to play").select_option(label=title)
    onward.get_by_role("button", name="End this scene and play").click()
    expect(field(gm, "Scene title")).to_have_value(title)


def test_a_gm_plays_imported_scenes_and_comes_back_to_the_same_wounded_person(demo, visit):
    gm = go(visit(demo.links("GM")[0], LAPTOP), "notebook/import/")
    ines = live(visit(demo.links("Player")[0]))
    gm.get_by_label("Notes, pictures or a zip").set_input_files(vault())
    button(gm, "Preview").click()
    gm.get_by_role("link", name="Players may read these").click()
    gm.wait_for_url(re.compile("public"))
    button(gm, "Import").click()
    gm.get_by_role("link", name="Open the notebook").click()

    first = "Session 01 \N{EN DASH} Low Tide"
    gm.get_by_role("link", name=first).first.click()
    live(gm).get_by_label("Somebody who is present").select_option(label=DOCTOR)
    button(gm, "Mark as present").click()
    expect(button(gm, f"Remove {DOCTOR}")).to_be_visible()
    button(gm, "Play this scene").click()
    gm.get_by_role("button", name="End this scene and play").click()
    expect(field(gm, "Scene title")).to_have_value(first)
    expect(card(live(gm), "Passenger 42")).to_have_count(0)

    doctor = card(gm, DOCTOR)
    button(doctor, "Reveal").click()
    button(doctor, "Harm").click()
    field(doctor, "Name of the new affliction").fill("Cut hand")
    doctor.get_by_role("button", name=re.compile("^medium", re.IGNORECASE)).click()
    expect(doctor).to_contain_text("Cut hand")

    go_on(gm, "The inn", offered=False)
    expect(doctor).to_have_count(0)
    field(gm, "New NPC").press_sequentially("Tob")
    button(gm, "+ Tobiah Vetch").click()
    expect(card(gm, "Tobiah Vetch")).to_be_visible()
    expect(field(gm, "New NPC")).to_have_value("")

    button(gm.locator("#onward"), "The belfry").click()
    gm.locator("#onward").get_by_label("Tobiah Vetch").check()
    with gm.expect_response(re.compile("stage/next")):  # an update must not undo the tick
        ines.get_by_role("button", name=re.compile("^Roll")).click()
    gm.get_by_role("button", name="End this scene and play").click()
    expect(ines.locator("#setting")).to_contain_text("The belfry")
    expect(card(gm, "Tobiah Vetch")).to_be_visible()

    button(gm, "Show A prescription").click()
    button(gm, "Show everybody").click()
    expect(gm.locator("#props")).to_contain_text("Found")
    gm.keyboard.press("Escape")
    ines.get_by_role("button", name=re.compile("^Log")).click()
    ines.get_by_role("log").get_by_role("link", name=re.compile("A prescription")).click()
    drawer = ines.locator("#notebook-drawer")
    drawer.get_by_role("link", name=DOCTOR).first.click()
    expect(drawer).to_contain_text("PUBLIC-01")
    expect(drawer).not_to_contain_text("GMONLY")

    go_on(gm, first, offered=False)
    expect(doctor).to_contain_text("Cut hand")
    expect(card(gm, "Tobiah Vetch")).to_be_visible()  # he was still ticked to stay


def test_an_npc_who_stayed_is_still_ticked_and_leaves_once_unticked(demo, visit):
    gm = live(visit(demo.links("GM")[0], LAPTOP))
    stays = gm.get_by_role("group", name="Who stays").get_by_label("Passenger 42")
    for was_ticked in (False, True):
        preview_ending(gm, "scene")
        expect(stays).to_be_checked(checked=was_ticked)
        stays.set_checked(not was_ticked, force=True)
        button(gm, "Yes, end the scene").click()
        expect(gm.locator("#end-scene")).to_be_hidden()
    expect(card(gm, "Passenger 42")).to_have_count(0)
