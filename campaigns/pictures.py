"""Pictures: checked, turned upright, shrunk, stripped, and kept in the data folder."""

import io
import os
import secrets
import shutil
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import OperationalError, connection, transaction
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from rules.refusal import Reason, Refusal

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MOST_BYTES = 20 * 1024 * 1024
MOST_PIXELS = 50_000_000
HANDOUT_SIDE = 2000
PORTRAIT_SIDE = 480

TOO_HEAVY = "That file is over 20 MB. Choose a smaller picture."
_ACCEPTED = "Use a JPEG, PNG, WebP or GIF."
# What people try instead, by a mark near the start of the file.
_OTHERS = {
    b"ftyphei": "a HEIC photo",
    b"ftypmif1": "a HEIC photo",
    b"ftypavi": "an AVIF picture",
    b"ftyp": "a video",
    b"%PDF": "a PDF",
    b"<svg": "an SVG drawing",
}
_OTHERS_BY_START = {
    b"BM": "a BMP picture",
    b"II*\0": "a TIFF picture",
    b"MM\0*": "a TIFF picture",
    b"8BPS": "a Photoshop file",
    b"PK\3\4": "a zip file or a document",
}
_STARTS = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8")

# Opening a GIF can fill its whole area before our check, so Pillow's own has to stay on. It warns
# above this limit, and refuses above twice as much.
Image.MAX_IMAGE_PIXELS = MOST_PIXELS
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
_one_at_a_time = threading.Lock()  # the largest takes 200 MB to decode


def _refusal(text: str) -> Refusal:
    return Refusal(Reason.INVALID, text)


def prepared(file: IO[bytes], side: int) -> bytes:
    """A WebP no longer than `side` either way. Of an animation, the first frame."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    head = file.read(1024)
    if not size:
        raise _refusal("That file is empty.")
    if size > MOST_BYTES:
        raise _refusal(TOO_HEAVY)
    try:
        with _one_at_a_time, Image.open(file, formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise _refusal(
                    f"That picture is {image.width} × {image.height}, which is over 50 megapixels."
                )
            return _encoded(_upright_and_small(image, side))
    except Image.DecompressionBombError as error:
        raise _refusal("That picture is far over 50 megapixels. Choose a smaller one.") from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        if isinstance(error, UnidentifiedImageError) and not _starts_as_a_picture(head):
            raise _refusal(f"That is {_what(head)}. {_ACCEPTED}") from error
        raise _refusal("That picture is damaged or cut short. Try saving it again.") from error


def as_it_was(content: bytes, side: int) -> bytes:
    """One that `prepared` could have made loses nothing by travelling. Any other is prepared."""
    with (
        suppress(OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError),
        Image.open(io.BytesIO(content), formats=["WEBP"]) as image,
    ):
        extras = image.info.keys() & {"exif", "xmp", "icc_profile"}
        if max(image.size) <= side and not (extras or getattr(image, "is_animated", False)):
            image.load()
            return content
    return prepared(io.BytesIO(content), side)


def _starts_as_a_picture(head: bytes) -> bool:
    return head.startswith(_STARTS) or head[8:12] == b"WEBP"


def _what(head: bytes) -> str:
    by_start = (what for start, what in _OTHERS_BY_START.items() if head.startswith(start))
    by_mark = (what for mark, what in _OTHERS.items() if mark in head)
    return next(by_start, None) or next(by_mark, "not a picture")


def _upright_and_small(image: Image.Image, side: int) -> Image.Image:
    image.draft(None, (side, side))
    image.load()
    profile = image.info.get("icc_profile")
    with suppress(Exception):  # broken metadata is no reason to refuse a picture
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip to white
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        image = image.convert("RGBA")
    elif image.mode not in ("RGB", "CMYK", "L"):
        image = image.convert("RGB")
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:  # it is about to be stripped, so its colours are brought into sRGB first
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode)
                or image
            )
    return image.convert(mode)


def _encoded(image: Image.Image) -> bytes:
    bare = Image.frombytes(image.mode, image.size, image.tobytes())  # the pixels, and nothing else
    out = io.BytesIO()
    bare.save(out, "WEBP", quality=85)
    return out.getvalue()


def _folder(campaign_id: int) -> Path:
    folder: Path = settings.DATA_FOLDER / "pictures" / str(campaign_id)
    return folder


def path_of(campaign_id: int, name: str) -> Path:
    return _folder(campaign_id) / f"{name}.webp"


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as out:
        out.write(content)
        out.flush()
        os.fsync(out.fileno())


@contextmanager
def kept(campaign_id: int, content: bytes | None) -> Iterator[str]:
    """Yield the name of a picture that is safely on disk, and remove it if its use is refused."""
    if content is None:
        yield ""
        return
    name = secrets.token_hex(16)
    path = path_of(campaign_id, name)
    try:
        write(path, content)
        yield name
    except BaseException as error:
        # A database server that was lost may have committed first, and then needs the file.
        if connection.vendor == "sqlite" or not isinstance(error, OperationalError):
            path.unlink(missing_ok=True)
        raise


def discard_later(campaign_id: int, name: str) -> None:
    """Once the transaction that lets go of it has committed."""
    if name:
        transaction.on_commit(partial(path_of(campaign_id, name).unlink, missing_ok=True))


def discard_all(campaign_id: int) -> None:
    shutil.rmtree(_folder(campaign_id), ignore_errors=True)
