"""What becomes of a picture between the upload and the reader's screen."""

import io
import struct

import pytest
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from campaigns.picture_decoder import FORMATS
from campaigns.pictures import PAGE_SIDE, PORTRAIT_SIDE
from tests.support.desk import done, handout, saved, upload
from tests.support.markup import read

RED, GREEN, BLUE, WHITE = (220, 30, 30), (30, 200, 30), (30, 30, 220), (255, 255, 255)
CORNERS = [RED, GREEN, BLUE, WHITE]

# By EXIF orientation: what a camera that was held so does to an upright picture.
AS_STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


@pytest.fixture
def served(cast):
    """Upload a file as a handout's picture, and answer with the bytes that are served."""
    number = handout(cast, "A photograph")

    def through(content, name="picture.png"):
        done(upload(cast.gm, "set-handout-picture", number, content, name))
        response = cast.gm.get("picture", cast.campaign.pages.get().picture)
        assert response["Content-Type"] == "image/webp"
        return response.getvalue()

    return through


def quartered(width=64, height=32):
    image = Image.new("RGB", (2, 2))
    image.putdata(CORNERS)
    return image.resize((width, height), Image.Resampling.NEAREST)


def opened(content):
    return Image.open(io.BytesIO(content), formats=["WEBP"])


def corners(content, mode="RGB"):
    image = opened(content).convert(mode)
    across, down = image.width // 4, image.height // 4
    return [image.getpixel((across * x, down * y)) for y in (1, 3) for x in (1, 3)]


def near(colours):
    return [pytest.approx(colour, abs=12) for colour in colours]


def chunks(webp):
    names, at = set(), 12
    while at < len(webp):
        name, length = struct.unpack_from("<4sI", webp, at)
        names.add(name)
        at += 8 + length + length % 2
    return names


def test_each_format_is_taken_whatever_the_file_is_called(served):
    assert FORMATS == ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
    names = ("a.png", "a.pdf", "no extension", "été.html", "a.jpg")
    for kind, name in zip(FORMATS, names, strict=True):
        content = served(saved(quartered(), kind), name)
        assert (opened(content).size, corners(content)) == ((64, 32), near(CORNERS)), kind


def test_a_photograph_comes_out_upright_however_the_camera_was_held(served):
    for kind in ("JPEG", "PNG", "WEBP", "AVIF"):
        for orientation in range(1, 9):
            exif = Image.Exif()
            exif[ExifTags.Base.Orientation] = orientation
            turn = AS_STORED.get(orientation)
            stored = quartered() if turn is None else quartered().transpose(turn)
            content = served(saved(stored, kind, exif=exif))
            assert opened(content).size == (64, 32), (kind, orientation)
            assert corners(content) == near(CORNERS), (kind, orientation)


def test_a_large_picture_is_shrunk_in_proportion_and_a_portrait_further(cast, served):
    for kind, size, shrunk in [
        ("JPEG", (4400, 220), (PAGE_SIDE, 100)),
        ("PNG", (110, 2200), (100, PAGE_SIDE)),
        ("GIF", (9000, 2), (PAGE_SIDE, 1)),
    ]:
        assert opened(served(saved(quartered(*size), kind))).size == shrunk
    pat = cast.player
    done(upload(pat, "set-portrait", pat.character, saved(quartered(960, 240))))
    address = pat.url("picture", pat.row.portrait)
    assert address in [each["src"] for each in read(cast.other.get("home")).all("img")]
    content = cast.other.client.get(address).getvalue()
    assert (opened(content).size, corners(content)) == ((PORTRAIT_SIDE, 120), near(CORNERS))


def test_nothing_but_the_pixels_survives(served):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "telltale"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (59.0, 19.0, 46.0)}
    text = PngImagePlugin.PngInfo()
    text.add_text("Comment", "telltale")
    text.add_itxt("XML:com.adobe.xmp", "<x>telltale</x>")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    extras = {"exif": exif, "xmp": b"<x>telltale</x>", "comment": b"telltale", "pnginfo": text}
    for kind in FORMATS:
        sent = saved(quartered(), kind, icc_profile=profile, **extras)
        assert b"telltale" in sent
        content = served(sent + b"telltale")
        assert chunks(content) == {b"VP8 "}, kind
        assert b"telltale" not in content, kind
        assert corners(content) == near(CORNERS), kind


def test_broken_metadata_is_no_reason_to_refuse_a_picture(served):
    for broken in ({"exif": b"Exif\0\0not a directory"}, {"icc_profile": b"not a profile"}):
        for kind in ("JPEG", "PNG", "WEBP"):
            assert corners(served(saved(quartered(), kind, **broken))) == near(CORNERS), kind


def test_what_was_transparent_stays_so(served):
    cut_out = quartered().convert("RGBA")
    cut_out.paste((0, 0, 0, 0), (0, 0, 32, 16))
    palette = quartered().quantize(4)
    keyed = {"transparency": palette.getpixel((0, 0))}
    for what, sent in {
        "PNG": saved(cut_out),
        "WebP": saved(cut_out, "WEBP", lossless=True),
        "grey": saved(cut_out.convert("LA")),
        "one colour": saved(quartered(), transparency=RED),
        "palette": saved(palette, **keyed),
        "GIF": saved(palette, "GIF", **keyed),
    }.items():
        seen = corners(served(sent), "RGBA")
        assert [alpha for *_, alpha in seen] == [0, 255, 255, 255], what
        assert seen[3:] == near([(*WHITE, 255)]), what


def test_palette_cmyk_grey_and_sixteen_bit_pictures_keep_their_look(served):
    def flat(mode, colour):
        return Image.new(mode, (16, 16), colour)

    for what, (sent, expected) in {
        "palette": (saved(quartered().quantize(4)), CORNERS),
        "CMYK": (saved(quartered().convert("CMYK"), "JPEG"), CORNERS),
        "grey": (saved(flat("L", 90), "JPEG"), [(90, 90, 90)] * 4),
        "one bit": (saved(flat("1", 1)), [WHITE] * 4),
        "16 bits": (saved(flat("I;16", 90 * 257)), [(90, 90, 90)] * 4),
    }.items():
        assert corners(served(sent)) == near(expected), what


def test_of_an_animation_the_first_frame_is_kept(served):
    later = [Image.new("RGB", (64, 32), "black")]
    for kind in ("GIF", "PNG", "WEBP", "MPO"):  # the last is a phone's JPEG with a depth map
        content = served(saved(quartered(), kind, save_all=True, append_images=later))
        assert (opened(content).n_frames, corners(content)) == (1, near(CORNERS)), kind
