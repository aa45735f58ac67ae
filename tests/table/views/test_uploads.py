"""Which files are taken as pictures, what the others are told, and what stays on the disk."""

import struct
import zlib

import pytest
from PIL import Image

from campaigns import picture_decoder, pictures
from campaigns.picture_decoder import FORMATS
from tests.support.desk import done, handout, refused, saved, show, upload

ROUTE = "set-handout-picture"
DAMAGED = "That picture is damaged or cut short. Try saving it again."
DOT = Image.new("RGB", (8, 8))


@pytest.fixture(autouse=True)
def on_disk(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    return lambda: {path.stem for path in tmp_path.rglob("*") if path.is_file()}


def png_claiming(width, height):
    """The header of a picture of this size, with hardly any of its pixels."""
    png = saved(Image.new("1", (8, 8)))
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:-20]


def test_any_other_file_is_told_what_it_is_and_leaves_nothing_behind(cast, on_disk):
    number = handout(cast, "A map")
    for what, content in {
        "a HEIC photo": b"\0\0\0\x18ftypheic\0\0\0\0mif1heic",
        "a video": b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom",
        "an SVG drawing": b'<?xml version="1.0"?>\n<svg><script>alert(1)</script></svg>',
        "a PDF": saved(DOT, "PDF"),
        "a BMP picture": saved(DOT, "BMP"),
        "a TIFF picture": saved(DOT, "TIFF"),
        "not a picture": b"Dear Ines,\n",
    }.items():
        answer = refused(upload, cast.gm, ROUTE, number, content, "map.jpg")
        assert answer == (422, f"That is {what}. Use a JPEG, PNG, WebP, GIF or AVIF.")
    assert refused(upload, cast.gm, ROUTE, number, b"") == (422, "That file is empty.")
    assert refused(cast.gm.post, ROUTE, number) == (422, "Choose a picture first.")
    assert on_disk() == set()


def test_a_picture_that_is_cut_short_is_refused_and_the_old_one_stays(cast, on_disk):
    number = handout(cast, "A map")
    done(upload(cast.gm, ROUTE, number))
    for kind in FORMATS:
        whole = saved(Image.radial_gradient("L"), kind)
        for length in (12, 40, len(whole) // 2):
            answer = refused(upload, cast.gm, ROUTE, number, whole[:length])
            assert answer == (422, DAMAGED), (kind, length)
    assert on_disk() == {cast.campaign.pages.get().picture}


def test_a_file_of_twenty_megabytes_is_taken_and_one_byte_more_is_not(cast, on_disk):
    number = handout(cast, "A map")
    heaviest = saved(DOT).ljust(20 * 1024 * 1024, b"\0")
    answer = refused(upload, cast.gm, ROUTE, number, heaviest + b"\0")
    assert (answer, on_disk()) == (
        (422, "That file is over 20 MB. Choose a smaller picture."),
        set(),
    )
    done(upload(cast.gm, ROUTE, number, heaviest))
    assert len(on_disk()) == 1


def test_over_fifty_megapixels_is_refused_before_any_room_is_made_for_them(cast):
    number = handout(cast, "A map")
    at_the_limit = refused(upload, cast.gm, ROUTE, number, png_claiming(10_000, 5_000))
    assert at_the_limit == (422, DAMAGED)  # its size passed, and its pixels were looked for

    over, far_over = png_claiming(10_000, 5_001), png_claiming(60_000, 60_000)
    # Merely opening a GIF fills the area that its first frame asks to have cleared.
    side = struct.pack("<HH", 60_000, 60_000)
    gif = b"GIF89a" + side + b"\0\0\0" + b"!\xf9\4\x08\0\0\0\0" + b",\0\0\0\0" + side + b"\0\2\0;"
    answer = refused(upload, cast.gm, ROUTE, number, over)
    assert answer == (422, "That picture is 10000 × 5001, which is over 50 megapixels.")
    for content in (far_over, gif):
        status, text = refused(upload, cast.gm, ROUTE, number, content)
        assert (status, "over 50 megapixels" in text) == (422, True)


def test_a_webp_is_refused_by_its_header_before_pillow_makes_room_for_it(monkeypatch):
    dot = Image.new("RGBA", (3, 2))
    kinds = [saved(dot.convert("RGB"), "WEBP"), saved(dot, "WEBP", lossless=True)]
    kinds.append(saved(dot, "WEBP"))
    assert [each[12:16] for each in kinds] == [b"VP8 ", b"VP8L", b"VP8X"]
    monkeypatch.setattr(picture_decoder, "MOST_WEBP_PIXELS", 5)
    monkeypatch.delattr(Image, "open")
    for content in kinds:
        with pytest.raises(
            picture_decoder.PictureError, match=r"3 × 2, which is over .* for a WebP"
        ):
            picture_decoder.converted(content, 480)


def test_each_picture_that_would_take_too_much_memory_or_time_is_refused_with_the_cause(cast):
    def jpeg(width, height, **options):
        small = saved(Image.new("RGB", (17, 19)), "JPEG", **options)
        return small.replace(struct.pack(">HH", 19, 17), struct.pack(">HH", height, width), 1)

    number, progressive = handout(cast, "A map"), jpeg(17, 19, progressive=True)
    last_scan = progressive[progressive.rindex(b"\xff\xda") : -2]
    webp = b"RIFF\x1e\0\0\0WEBPVP8L\x11\0\0\0/" + struct.pack("<I", 7069 | 7069 << 14)
    for content, cause in [
        (webp + bytes(13), "7070 × 7070, which is over 17 megapixels, the most for a WebP"),
        (jpeg(8000, 6000, progressive=True), "25 megapixels, the most for a progressive JPEG"),
        (progressive[:-2] + last_scan * 5000 + progressive[-2:], "too much work"),
        (progressive[:2] + b"\xff\xe5\0\2" * 5000 + progressive[2:], "too much work"),
        (png_claiming(1, 50_000_000), "over 65,535 pixels on one side"),
    ]:
        status, text = refused(upload, cast.gm, ROUTE, number, content)
        assert (status, cause in text) == (422, True), text
    done(upload(cast.gm, ROUTE, number, progressive))
    done(upload(cast.gm, ROUTE, number, jpeg(8000, 6000)))  # a phone's


@pytest.mark.parametrize(("limit", "value"), [("MOST_PICTURES", 1), ("MOST_STORED_BYTES", 50)])
def test_a_campaign_full_of_pictures_takes_no_more(cast, on_disk, monkeypatch, limit, value):
    number, content = handout(cast, "A map"), saved(Image.new("RGB", (8, 8)))
    done(upload(cast.gm, ROUTE, number, content))
    monkeypatch.setattr(pictures, limit, value)
    _, text = refused(upload, cast.player, "set-portrait", cast.player.character, content)
    assert text.startswith("A campaign holds")
    assert len(on_disk()) == 1


def test_a_picture_that_is_replaced_removed_or_deleted_leaves_the_disk(
    cast, on_disk, django_capture_on_commit_callbacks
):
    def after(send, *args, **fields):
        with django_capture_on_commit_callbacks(execute=True):
            done(send(*args, **fields))
        return on_disk()

    number, pat = handout(cast, "A map"), cast.player
    for person, route, of in ((cast.gm, ROUTE, number), (pat, "set-portrait", pat.character)):
        (first,) = after(upload, person, route, of)
        (second,) = after(upload, person, route, of)
        assert first != second
        assert person.get("picture", first).status_code == 404
        assert after(person.post, route, of, remove="yes") == set()
    assert after(upload, cast.gm, ROUTE, number)
    assert after(cast.gm.post, "delete-handout", number)  # it can still be restored
    with django_capture_on_commit_callbacks(execute=True):
        cast.gm.post("purge-page", number)
    assert on_disk() == set()


def test_a_good_picture_whose_use_is_refused_is_not_kept(cast, on_disk):
    number = handout(cast, "A map")
    assert refused(upload, cast.gm, ROUTE, number + 1)[1] == "There is no such handout."
    assert refused(upload, cast.player, ROUTE, number)[0] == 403
    assert refused(upload, cast.player, "set-portrait", cast.other.character)[0] == 403
    assert on_disk() == set()


def test_a_browser_keeps_a_picture_but_must_ask_again_before_showing_it(cast):
    number = handout(cast, "A map")
    done(upload(cast.gm, ROUTE, number))
    show(cast, number)
    address = cast.player.url("picture", cast.campaign.pages.get().picture)
    first = cast.player.client.get(address)
    assert first.getvalue().startswith(b"RIFF")
    assert set(first["Cache-Control"].split(", ")) == {"private", "no-cache"}
    again = {"If-None-Match": first["ETag"]}
    assert cast.player.client.get(address, headers=again).status_code == 304
    done(cast.gm.post("take-back-handout", number))
    assert cast.player.client.get(address, headers=again).status_code == 404
