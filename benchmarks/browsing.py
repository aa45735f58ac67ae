"""From a tap on Roll to the card on the GM's screen, in Chromium."""

from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.orders import Staged
from tests.support.chromium import find_chromium

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
BETWEEN_TAPS_MS = 1000

# Both pages read one clock. The GM's is read in the frame that paints the card.
NOTE_TAPS = "addEventListener('pointerup', () => (window.at = Date.now()), true)"
NOTE_CARDS = """addEventListener('table:added', () =>
    requestAnimationFrame(() => (window.at = Date.now())))"""


def tap_to_screen(port: int, staged: Staged, taps: int) -> float | None:
    """The median in milliseconds; None without a browser."""
    with sync_playwright() as playwright:
        if not (path := find_chromium(playwright)):
            return None
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        gm = browser.new_page(viewport={"width": 1440, "height": 900})
        player = browser.new_page(viewport={"width": 390, "height": 844})
        for page, place, script in zip(
            (gm, player), staged.places, (NOTE_CARDS, NOTE_TAPS), strict=False
        ):
            page.add_init_script(script)
            page.goto(f"http://127.0.0.1:{port}{place.link}")
            page.wait_for_selector("body[data-connection=live]")
        times = []
        for _ in range(taps):
            gm.evaluate("window.at = 0")
            player.locator(".roller .primary").first.click()
            gm.wait_for_timeout(BETWEEN_TAPS_MS)
            if not (shown := gm.evaluate("window.at")):
                raise RuntimeError("A roll did not reach the GM's screen.")
            times.append(shown - player.evaluate("window.at"))
        browser.close()
    return float(median(times))
