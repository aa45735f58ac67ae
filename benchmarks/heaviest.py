"""The costliest requests that are within the stated limits."""

import io
import json
import random
import re
from collections.abc import Callable, Iterator
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile

import httpx
from PIL import Image

from benchmarks import cast

PASSWORD = "fog on the car deck"


def requests(first_account: str, seat_link: str) -> Iterator[tuple[str, Callable[[], object]]]:
    """Yield each request's name and a function that makes it. Its input is built beforehand."""
    with httpx.Client(follow_redirects=True, timeout=300, trust_env=False) as http:

        def post(url: httpx.URL, files: dict[str, bytes] | None = None, **form: str) -> httpx.URL:
            headers = {"X-CSRFToken": http.cookies["toughluck_csrf"]}
            return http.post(url, data=form, files=files, headers=headers).raise_for_status().url

        def download(url: httpx.URL) -> None:
            with http.stream("GET", url) as reply:
                for _ in reply.raise_for_status().iter_raw():
                    pass

        post(http.get(first_account).url, username="host", password1=PASSWORD, password2=PASSWORD)
        table = http.get(seat_link).url
        archive = with_handouts(http.get(table.join("export.zip")).content)
        handout = re.findall(r'id="handout-(\d+)"', http.get(table.join("handouts/")).text)[0]
        save = partial(post, table.join("words/"), place="paper.note.party")
        base, theirs, mine = merge()
        save(text=base, base=cast.PROSE * 8)
        save(text=theirs, base=base)
        yield "merge", partial(save, text=mine, base=base)
        place = f"paper.handout.{handout}.text"
        yield "markdown", partial(save, place=place, text=markdown(), base=cast.PROSE * 4)
        for kind in ("PNG", "WEBP", "JPEG"):
            upload = table.join(f"handouts/{handout}/picture/")
            yield kind.lower(), partial(post, upload, {"picture": picture(kind)})
        yield "import", partial(post, table.join("/campaigns/import/"), {"file": archive})
        newest = max(map(int, re.findall(r"/campaigns/(\d+)/", http.get(table.join("/")).text)))
        large = table.join(f"/campaigns/{newest}/")
        for name, path in (
            ("page", "handouts/"),
            ("search", "search/?q=é"),
            ("export", "export.zip"),
        ):
            yield name, partial(download, large.join(path))
        yield "delete", partial(post, large.join("delete/"), name="The Night Ferry")


def markdown() -> str:
    """Return a text that is just within the limit on formatting."""
    return "- a wet ticket stub\n" * 2490


def merge() -> tuple[str, str, str]:
    """Return a note, what another seat has saved since, and a save that merges with that."""
    base = "top\n" + "a\nb\n" * 12_000 + "end"
    return base, base.replace("top", "head"), "top\n" + "b\nb\na\nc\n" * 6_000 + "end"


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


def with_handouts(archive: bytes, count: int = 506) -> bytes:
    """Return an archive with this many handouts of the greatest length, in Chinese."""
    text = "".join(map(chr, random.Random(1).choices(range(0x4E00, 0x4E80), k=500))) * 100
    out = io.BytesIO()
    with ZipFile(io.BytesIO(archive)) as old, ZipFile(out, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            content = old.read(name)
            if name == "campaign.json":
                handouts = [{"title": f"Page {n}", "text": text} for n in range(count)]
                manifest = json.loads(content) | {"handouts": handouts}
                content = json.dumps(manifest, ensure_ascii=False).encode()
            new.writestr(name, content)
    return out.getvalue()
