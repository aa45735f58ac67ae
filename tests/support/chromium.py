"""Finding a Chromium for the browser tests. As a program, it prints the path or exits with 1."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

# The first draws pages just as the rest do, without building a browser's window around each.
NAMES = (
    "chromium-headless-shell",
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
)


def find_chromium(playwright: Any) -> str | None:
    candidates = [
        os.environ.get("TOUGHLUCK_CHROMIUM"),
        *map(shutil.which, NAMES),
        playwright.chromium.executable_path,
    ]
    return next((path for path in candidates if path and Path(path).is_file()), None)


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        found = find_chromium(playwright)
    if not found:
        sys.exit(1)
    print(found)
