"""A program that converts a picture on standard input to a small WebP without metadata.

It is a process of its own because Pillow holds the GIL while it decodes a WebP, can't be stopped
in the middle of a picture, and trusts the sizes in metadata. So it imports nothing of Django.
"""

import io
import re
import sys
from contextlib import suppress

from PIL import AvifImagePlugin, ExifTags, Image, ImageCms, UnidentifiedImageError

from campaigns.picture_protocol import DAMAGED, KEEP, REFUSED, TOO_MUCH_WORK, most_bytes_at

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")

# Decoding takes 4 bytes a pixel, but up to 10 for a progressive JPEG and 17 for a WebP or AVIF.
MOST_PIXELS = 50_000_000
MOST_PROGRESSIVE_PIXELS = 25_000_000
MOST_WEBP_PIXELS = 17_000_000
LONGEST_SIDE = 65_535
MOST_SCANS = 100
MOST_JPEG_SEGMENTS = 2_000
MOST_MEMORY = 450 * 1024 * 1024
PIXELS_IN_A_STRIP = 1_000_000

_ACCEPTED = "Use a JPEG, PNG, WebP, GIF or AVIF."
# Unsupported formats that people often upload, by a signature near the start of the file.
_FORMATS_BY_MARK = {
    b"ftyphei": "a HEIC photo",
    b"ftypmif1": "a HEIC photo",
    b"ftyp": "a video",
    b"%PDF": "a PDF",
    b"<svg": "an SVG drawing",
}
_FORMATS_BY_PREFIX = {
    b"BM": "a BMP picture",
    b"II*\0": "a TIFF picture",
    b"MM\0*": "a TIFF picture",
    b"8BPS": "a Photoshop file",
    b"PK\3\4": "a zip file or a document",
}
_JPEG_START = b"\xff\xd8\xff"
_JPEG_MARKER = re.compile(rb"\xff([\xc0-\xcf\xd9-\xfe])")
_END_OF_IMAGE, _START_OF_SCAN, _SEQUENTIAL_FRAMES = b"\xd9", b"\xda", (b"\xc0", b"\xc1")
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class PictureError(Exception):
    """A picture that is refused. The message is shown to the user."""


def converted(content: bytes, side: int, *, keep: bool = False) -> bytes:
    try:
        if _is_webp(content):  # Pillow makes room for the whole picture as it opens one
            _demand_size(_webp_size(content), MOST_WEBP_PIXELS, "WebP")
        one_pass = not content.startswith(_JPEG_START) or _is_sequential(content)
        with Image.open(io.BytesIO(content), formats=FORMATS) as image:
            _demand_size(image.size, MOST_PIXELS)
            if image.format == "AVIF":
                _demand_size(image.size, MOST_WEBP_PIXELS, "picture in AVIF")
            if not one_pass:
                _demand_size(image.size, MOST_PROGRESSIVE_PIXELS, "progressive JPEG")
            if keep and len(content) <= most_bytes_at(side) and _needs_no_conversion(image, side):
                image.load()
                return content
            return _encoded(_upright_and_small(image, side))
    except Image.DecompressionBombError as error:
        raise PictureError(
            "That picture is far over 50 megapixels. Choose a smaller one."
        ) from error
    except MemoryError as error:
        raise PictureError(TOO_MUCH_WORK) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        known = content.startswith((_JPEG_START, b"\x89PNG", b"GIF8")) or _is_webp(content)
        known = known or content[4:11] == b"ftypavi"
        if isinstance(error, UnidentifiedImageError) and not known:
            raise PictureError(
                f"That is {_describe_format(content[:1024])}. {_ACCEPTED}"
            ) from error
        raise PictureError(DAMAGED) from error


def _demand_size(size: tuple[int, int], most: int, kind: str = "") -> None:
    width, height = size
    over = f"That picture is {width} × {height}, which is over"
    if width * height > most:
        advice = f", the most for a {kind}. Shrink it, or save it as a plain JPEG" if kind else ""
        raise PictureError(f"{over} {most // 1_000_000} megapixels{advice}.")
    if max(size) > LONGEST_SIDE:
        raise PictureError(f"{over} {LONGEST_SIDE:,} pixels on one side.")


def _is_webp(content: bytes) -> bool:
    return content.startswith(b"RIFF") and content[8:12] == b"WEBP"


def _webp_size(content: bytes) -> tuple[int, int]:
    """Read the size from the first chunk, as RFC 9649 lays it out."""
    head = int.from_bytes(content[20:30], "little")

    def bits(start: int, count: int) -> int:
        return head >> start & (1 << count) - 1

    match content[12:16]:
        case b"VP8X":
            return bits(32, 24) + 1, bits(56, 24) + 1
        case b"VP8L":
            return bits(8, 14) + 1, bits(22, 14) + 1
        case b"VP8 ":
            return bits(48, 14), bits(64, 14)
    raise PictureError(DAMAGED)


def _is_sequential(jpeg: bytes) -> bool:
    """Return whether a JPEG is decoded row by row. Any other is held whole, even to shrink it."""
    scans: list[bytes] = []  # how many components each has
    components, at = None, 2
    for _ in range(MOST_JPEG_SEGMENTS):
        marker = _JPEG_MARKER.search(jpeg, at)
        if marker is None or marker[1] == _END_OF_IMAGE:
            return scans in ([], [components])
        at = marker.end()
        if marker[1] in _SEQUENTIAL_FRAMES:
            components = jpeg[at + 7 : at + 8]
        elif marker[1] == _START_OF_SCAN:
            scans.append(jpeg[at + 2 : at + 3])
        if len(scans) > MOST_SCANS:
            break
        at += int.from_bytes(jpeg[at : at + 2])
    raise PictureError(TOO_MUCH_WORK)


def _needs_no_conversion(image: Image.Image, side: int) -> bool:
    extras = image.info.keys() & {"exif", "xmp", "icc_profile"}
    animated = getattr(image, "is_animated", False)
    return image.format == "WEBP" and max(image.size) <= side and not (extras or animated)


def _describe_format(head: bytes) -> str:
    by_start = (what for start, what in _FORMATS_BY_PREFIX.items() if head.startswith(start))
    by_mark = (what for mark, what in _FORMATS_BY_MARK.items() if mark in head)
    return next(by_start, None) or next(by_mark, "not a picture")


def _upright_and_small(image: Image.Image, side: int) -> Image.Image:
    scale = min(1, side / max(image.size))
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    image.draft(None, size)
    image.load()
    profile, turn = image.info.get("icc_profile"), None
    with suppress(Exception):  # broken metadata is no reason to refuse a picture
        turn = _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    small = _resize_width(image, size[0])
    image.close()
    small = small.resize(size, Image.Resampling.LANCZOS)
    if turn is not None:
        small = small.transpose(turn)
    mode = "RGBA" if small.mode == "RGBA" else "RGB"
    if profile:  # it is about to be stripped, so its colours are brought into sRGB first
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            small = (
                ImageCms.profileToProfile(small, io.BytesIO(profile), srgb, outputMode=mode)
                or small
            )
    return small.convert(mode)


def _resize_width(image: Image.Image, width: int) -> Image.Image:
    """Convert and resize a strip at a time, since each of those steps copies what it is given."""
    rows = max(1, PIXELS_IN_A_STRIP // image.width)
    narrow = Image.new(_normalise_mode(image.crop((0, 0, 1, 1))).mode, (width, image.height))
    for top in range(0, image.height, rows):
        strip = _normalise_mode(image.crop((0, top, image.width, min(top + rows, image.height))))
        narrow.paste(strip.resize((width, strip.height), Image.Resampling.LANCZOS), (0, top))
    return narrow


def _normalise_mode(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip to white
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        return image.convert("RGBA")
    return image if image.mode in ("RGB", "CMYK", "L") else image.convert("RGB")


def _encoded(image: Image.Image) -> bytes:
    bare = Image.frombytes(image.mode, image.size, image.tobytes())  # the pixels, and nothing else
    out = io.BytesIO()
    bare.save(out, "WEBP", quality=85)
    return out.getvalue()


def main(side: str, *options: str) -> int:
    if sys.platform == "linux":
        import resource

        inherited = resource.getrlimit(resource.RLIMIT_AS)[0]
        most = MOST_MEMORY if inherited == resource.RLIM_INFINITY else min(inherited, MOST_MEMORY)
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
    # Opening a GIF can fill its whole area before our check, so Pillow's own has to stay on.
    Image.MAX_IMAGE_PIXELS = MOST_PIXELS
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1  # each thread's stack counts against the limit above
    try:
        sys.stdout.buffer.write(converted(sys.stdin.buffer.read(), int(side), keep=KEEP in options))
    except PictureError as error:
        sys.stdout.buffer.write(str(error).encode())
        return REFUSED
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
