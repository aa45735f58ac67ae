"""Requests that arrive slowly, in pieces, in part, or too large."""

import io
import re
import socket

import pytest
from PIL import Image

from campaigns.pictures import MOST_BYTES, TOO_HEAVY
from tests.toughluck.wire import numbers_in
from toughluck.gateway import LARGEST_BODY, LARGEST_PICTURE, THREADS


@pytest.fixture
def player(shared, visit):
    return visit(shared.links("Player")[0])


def test_slow_uploads_block_no_roll_and_count_once_they_are_whole(player):
    form = player.roll_form("Is this the slow one?")
    uploads = [player.begin_roll(len(form), form[:-5]) for _ in range(THREADS * 3)]

    assert player.roll() == player.cursor + 1

    uploads[0].sendall(form[-5:])
    assert uploads[0].recv(4096).startswith(b"HTTP/1.1 204")
    assert "Is this the slow one?" in player.log()


def test_a_chunked_body_arrives_whole(player):
    form = player.roll_form("Did every last piece of this arrive?")
    reply = player.post_roll(form[at : at + 7] for at in range(0, len(form), 7))
    assert reply.request.headers["Transfer-Encoding"] == "chunked"
    assert reply.status_code == 204
    assert "Did every last piece of this arrive?" in player.log()


def test_half_a_post_is_not_stored(player):
    form = player.roll_form("Halfway there, or all the way?")
    upload = player.begin_roll(len(form), form[:-10])  # what did arrive would make a lawful roll
    upload.shutdown(socket.SHUT_WR)
    assert upload.recv(4096) == b""

    assert player.roll() == player.cursor + 1
    assert "Halfway" not in player.log()


@pytest.mark.parametrize("frame", [bytes, lambda body: iter([body])], ids=["whole", "chunked"])
def test_a_body_over_the_limit_gets_413_and_one_at_the_limit_is_a_roll(player, frame):
    form = player.roll_form(padding="")

    refused = player.post_roll(frame(form.ljust(LARGEST_BODY + 1, b"x")))
    assert (refused.status_code, refused.text) == (413, "That is too much to send at once.")

    assert player.post_roll(frame(form.ljust(LARGEST_BODY, b"x"))).status_code == 204
    assert numbers_in(player.log())[0] == player.cursor + 1


def heavy_picture(size):
    """A red JPEG whose pixels come last, after comments, so that only the whole file shows them."""
    out = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(out, "JPEG")
    start, rest = out.getvalue()[:2], out.getvalue()[2:]
    comment = b"\xff\xfe\xff\xff".ljust(2 + 0xFFFF, b"x")
    comments, spare = divmod(size - len(start + rest), len(comment))
    return start + comment * comments + b"\xff" * spare + rest


def test_a_picture_of_20_mb_arrives_whole_and_one_byte_more_is_refused_in_words(player):
    def send(size):
        files = {"picture": ("portrait.jpg", heavy_picture(size))}
        return player.http.post(player.url.join("picture/"), files=files)

    assert send(MOST_BYTES).status_code == 204
    address = re.search(r'src="([^"]+\.webp[^"]*)"', player.http.get(player.url).text)[1]
    served = Image.open(io.BytesIO(player.http.get(player.url.join(address)).content))
    assert served.getpixel((7, 7)) == pytest.approx((255, 0, 0), abs=8)

    refused = send(MOST_BYTES + 1)
    assert (refused.status_code, refused.text) == (422, TOO_HEAVY)


def test_even_a_pictures_address_takes_only_so_much_and_no_other_takes_a_picture(player):
    refused = player.http.post(player.url.join("picture/"), content=bytes(LARGEST_PICTURE + 1))
    assert (refused.status_code, refused.text) == (413, TOO_HEAVY)

    disguised = player.roll_url.copy_with(query=b"next=/picture/")
    assert player.http.post(disguised, content=bytes(LARGEST_BODY + 1)).status_code == 413
