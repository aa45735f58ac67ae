"""Looking a page over: axe in both themes, and the reach of a thumb on a small phone."""

from pathlib import Path
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from django.urls import Resolver404, resolve
from playwright.sync_api import Page

from tests.browser.screens import LAPTOP

SMALL_PHONE = {"viewport": {"width": 360, "height": 740}}
THUMB_PX = 44

AXE = Axe().axe_script
REACH = Path(__file__).with_name("reach.js").read_text()
# Only the violations leave the page: carrying all that passed takes longer than finding it.
VIOLATIONS = """async (options) => {
  const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`));
}"""
# WCAG 2.2's least size for a mouse, which axe leaves off by default.
WITH_TARGETS = {"rules": {"target-size": {"enabled": True}}}
# The themes differ in nothing but colours, and these are the default rules that look at any.
OF_COLOUR = {"runOnly": ["color-contrast", "link-in-text-block"]}
OPEN_DRAWERS = """() => {
  for (const drawer of document.querySelectorAll(".drawer, .targets")) drawer.dataset.open = "";
  for (const details of document.querySelectorAll("details")) details.open = true;
}"""


class Audit:
    """Gathers every fault, so that one run shows them all."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self.routes: set[str | None] = set()

    def __call__(self, page: Page, state: str = "", *, wide: bool = False) -> None:
        """With `wide`, axe sees a laptop's layout, which has all of a phone's tabs on show."""
        path = urlsplit(page.url).path
        try:
            self.routes.add(resolve(path).url_name)
        except Resolver404:
            self.routes.add(None)
        page.set_viewport_size(SMALL_PHONE["viewport"])
        found = self._reach(page)
        if wide:
            page.set_viewport_size(LAPTOP["viewport"])
        found += self._axe(page, WITH_TARGETS if wide else {})
        self.faults += [f"{path} {state}: {fault}" for fault in dict.fromkeys(found)]

    def _reach(self, page: Page) -> list[str]:
        found: list[str] = page.evaluate(REACH, THUMB_PX)
        tabs = page.locator(".tabs button").all()
        for tab in tabs[1:]:
            tab.dispatch_event("click")
            found += page.evaluate(REACH, THUMB_PX)
        if tabs:
            tabs[0].dispatch_event("click")
        return found

    def _axe(self, page: Page, options: object) -> list[str]:
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE)
        page.emulate_media(color_scheme="light")
        found: list[str] = page.evaluate(VIOLATIONS, options)
        page.emulate_media(color_scheme="dark")
        return [*found, *page.evaluate(VIOLATIONS, OF_COLOUR)]


def open_drawers(page: Page) -> Page:
    page.evaluate(OPEN_DRAWERS)
    return page
