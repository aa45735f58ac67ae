"""The costliest requests that are within the stated limits."""

import io
import random
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice, product
from string import ascii_lowercase
from typing import Any

import httpx
from PIL import Image

from benchmarks import cast, world

PASSWORD = "fog on the car deck"


Request = Callable[[], object]


def client() -> httpx.Client:
    return httpx.Client(follow_redirects=True, timeout=300, trust_env=False)


def _post(
    http: httpx.Client, url: httpx.URL, files: Mapping[str, Any] | None = None, **form: str
) -> httpx.URL:
    headers = {"X-CSRFToken": http.cookies["toughluck_csrf"]}
    return http.post(url, data=form, files=files, headers=headers).raise_for_status().url


def import_notes(http: httpx.Client, table: httpx.URL, vault: bytes) -> None:
    """Upload a zip of notes, open the preview and accept it, as the GM."""
    preview = _post(http, table.join("notebook/import/"), {"files": ("notes.zip", vault)})
    _post(http, preview)


def demand_imported(http: httpx.Client, table: httpx.URL, title: str) -> None:
    """Raise unless a page can be found. An import that fails is answered like one that works."""
    if f">{title}</b>" not in http.get(table.join("search/"), params={"q": title}).text:
        raise RuntimeError(f"The import did not make the page {title}.")


def requests(
    first_account: str, seat_link: str, pages: Mapping[str, int]
) -> Iterator[tuple[str, Request]]:
    """Yield each request's name and a function that makes it. Its input is built beforehand."""
    with client() as http:
        post = partial(_post, http)

        def download(url: httpx.URL) -> None:
            with http.stream("GET", url) as reply:
                for _ in reply.raise_for_status().iter_raw():
                    pass

        post(http.get(first_account).url, username="host", password1=PASSWORD, password2=PASSWORD)
        table, clue = http.get(seat_link).url, pages["Notice 1"]
        save = partial(post, table.join("words/"), place=f"page.{pages['Party notes']}.text")
        base, theirs, mine = merge()
        save(text=base, base=cast.PROSE * 8)
        save(text=theirs, base=base)
        yield "merge", partial(save, text=mine, base=base)
        place = f"page.{clue}.text"
        yield "markdown", partial(save, place=place, text=markdown(), base=cast.PROSE * 4)
        yield "words", partial(save, place=f"page.{clue}.secret", text=different_words(), base="")
        for kind in ("PNG", "WEBP", "JPEG"):
            upload = table.join(f"notebook/{clue}/picture/")
            yield kind.lower(), partial(post, upload, {"picture": picture(kind)})
        yield "notes", partial(import_notes, http, table, world.vault(longest_notes()))
        demand_imported(http, table, "Page 0")
        archive = http.get(table.join("export.zip")).content
        yield "import", partial(post, table.join("/campaigns/import/"), {"file": archive})
        newest = max(map(int, re.findall(r"/campaigns/(\d+)/", http.get(table.join("/")).text)))
        large = table.join(f"/campaigns/{newest}/")
        for name, path in (
            ("page", "notebook/"),
            ("search", "search/?q=\u4e01"),
            ("export", "export.zip"),
            ("notebook_export", "notebook/export/"),
        ):
            yield name, partial(download, large.join(path))
        yield "delete", partial(post, large.join("delete/"), name="The Night Ferry")


def different_words() -> str:
    """Return a text of the greatest length, with 12,500 words to index."""
    return " ".join(map("".join, islice(product(ascii_lowercase, repeat=3), 12_500)))


def markdown() -> str:
    """Return a text that is just within the limit on formatting."""
    return "- a wet ticket stub\n" * 2490


def merge() -> tuple[str, str, str]:
    """Return a note, what another seat has saved since, and a save that merges with that."""
    base = "top\n" + "a\nb\n" * 4_000 + "end"
    return base, base.replace("top", "head"), "top\n" + "b\nb\na\nc\n" * 2_000 + "end"


def picture(kind: str) -> bytes:
    """Return the largest "PNG", "WEBP" or "JPEG"."""
    mode, size = {
        "PNG": ("RGBA", (7070, 7070)),
        "WEBP": ("RGBA", (4123, 4123)),
        "JPEG": ("RGB", (8000, 6000)),
    }[kind]
    out = io.BytesIO()
    Image.new(mode, size, "white").save(out, kind, lossless=True, method=0, compress_level=1)
    return out.getvalue()


def longest_notes(count: int = 340) -> list[world.Note]:
    """Return notes of the greatest length, in Chinese: nearly all that one import takes."""
    text = "".join(map(chr, random.Random(1).choices(range(0x4E00, 0x4E80), k=499))) * 100
    return [world.Note("handout", f"Page {n}", text, "") for n in range(count)]
