"""Choosing which of the server's addresses goes into links."""

import json

import segno
from playwright.sync_api import expect

from tests.support.browser.screens import LAPTOP, live
from tests.support.servers.server import own_server

ADAPTERS = {"nordlynx": "10.5.0.2", "wlan0": "192.168.1.23"}


def test_links_and_codes_follow_the_gms_choice_which_outlasts_a_restart(visit, staged, tmp_path):
    (tmp_path / "lan").mkdir()
    with own_server(tmp_path / "lan", staged) as server:
        server.module = "tests.support.servers.pretend"
        server.environment["PRETENDED_ADAPTERS"] = json.dumps(ADAPTERS)
        server.start("--demo", "--lan")
        home, vpn, here = (
            f"http://{host}:{server.port}" for host in ("192.168.1.23", "10.5.0.2", "127.0.0.1")
        )
        gm = live(visit(server.links("GM")[0].replace(home, here), LAPTOP))
        gm.goto(f"{here}/campaigns/1/seats/")
        gm.get_by_label("Name of the new seat").fill("Telly")
        gm.get_by_role("button", name="Add seat").click()
        boxes = [gm.locator("#fresh"), gm.locator("#invitation")]
        links = [box.get_by_role("textbox").input_value() for box in boxes]
        assert all(link.startswith(home) for link in links)

        with gm.expect_response("**/address/") as saved:
            boxes[1].get_by_role("combobox").select_option(label="10.5.0.2 (nordlynx, VPN)")
        assert saved.value.status == 204
        for box, link in zip(boxes, (each.replace(home, vpn) for each in links), strict=True):
            expect(box.get_by_role("textbox")).to_have_value(link)
            code = segno.make_qr(link).svg_data_uri(light="white", border=3, omitsize=True)
            expect(box.get_by_role("img")).to_have_attribute("src", code)

        server.stop()
        assert f"Tough Luck is at {vpn}/" in server.start("--lan").output
        gm.reload()
        expect(boxes[1].get_by_role("combobox")).to_have_value(vpn)
