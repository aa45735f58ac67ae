"""Importing notes in a browser."""

from playwright.sync_api import expect

from tests.support.browser.audit import Audit
from tests.support.browser.screens import LAPTOP, button, go
from tests.support.notes import vault_files, zipped


def test_a_gm_previews_a_vault_and_imports_it(demo, visit):
    gm, audit = go(visit(demo.links("GM")[0], LAPTOP), "notebook/import/"), Audit()
    vault = {"name": "vault.zip", "mimeType": "application/zip", "buffer": zipped(vault_files())}
    gm.get_by_label("Notes, pictures or a zip").set_input_files(vault)
    button(gm, "Preview").click()
    gm.get_by_role("link", name="Players may read these").click()
    gm.locator("summary", has_text="Tobiah Vetch").click()
    expect(gm.get_by_text("A stooped man who counts the stairs aloud. He trusts")).to_be_visible()
    audit(gm)
    button(gm, "Import").click()
    expect(gm.get_by_role("progressbar")).to_be_visible()
    gm.get_by_role("link", name="Open the notebook").click()
    expect(gm.get_by_role("link", name="Tobiah Vetch").first).to_be_visible()
    assert not audit.faults, "\n".join(audit.faults)
